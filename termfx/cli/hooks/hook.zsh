# termfx screensaver. It is not a lock.
zmodload zsh/sched zsh/parameter zsh/datetime
autoload -Uz add-zsh-hook
_termfx_arm() {
    emulate -L zsh
    local pending=${zsh_scheduled_events[(I)*:_termfx_due*]}
    (( pending )) && sched -$pending
    typeset -g _termfx_due_at=$(( EPOCHSECONDS + @AFTER@ ))
    # The last argument keeps $_ as it was.
    sched +@AFTER@ _termfx_due "${1:-quiet}" '"$_"'
}
_termfx_due() {
    emulate -L zsh
    if (( TMOUT && ! $+functions[TRAPALRM] )); then
        return # the shell is to log out when idle
    elif [[ ${jobstates[(r)running:*]} ]]; then
        _termfx_arm jobs
    # An event that comes late was held up by a widget, so the user is here.
    elif zle && (( TTYIDLE >= @AFTER@ - 1 && EPOCHSECONDS <= _termfx_due_at + 1 )); then
        zle _termfx_play -- $1
    else
        _termfx_arm $1
    fi
}
_termfx_play() {
    emulate -L zsh
    setopt nonotify # or the end of a job takes the terminal back
    if [[ -z $BUFFER && $CONTEXT == start && $WIDGET != *search* ]] && (( ! PENDING )); then
        if [[ $1 == jobs ]]; then
            zle -I # redrawing the prompt in place could erase what a job wrote
        else
            # With the prompt taken down, it comes back under anything that termfx has to say.
            () { local PS1= RPS1= RPROMPT=; zle .reset-prompt; zle -R }
        fi
        @TERMFX@ hook zsh --fire@FLAGS@ </dev/tty >/dev/tty
        local failed=$?
        zle .reset-prompt
        (( failed )) && return 0
    fi
    _termfx_arm
}
zle -N _termfx_play
add-zsh-hook precmd _termfx_arm
