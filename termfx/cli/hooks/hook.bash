# shellcheck shell=bash disable=SC2016
# termfx screensaver. It is not a lock.
# A timer asks the terminal for its status, and a key binding on the answer plays. So that the answer is
# typed into nothing else, it asks only if no key has been read since the prompt: a read moves the
# terminal's access time, which Linux keeps to 8 seconds, so each prompt first sets it that far back.
_termfx_arm() {
    local status=$?
    (
        printf -v now '%(%s)T' -1
        export TZ=UTC0
        printf -v stamp '%(%Y%m%d%H%M.%S)T' $((now - 8))
        [[ ${TMOUT:-0} == 0 && (-o emacs || -o vi) ]] && command touch -act "$stamp" "$_termfx_tty" || now=0
        echo $((now - 8)) >&"$_termfx_pipe"
    ) 2>/dev/null
    return $status
}
_termfx_timer() {
    trap '' INT QUIT TSTP TTOU
    set +e
    local line mark='' fresh_line=''
    while true; do
        read -r -t @AFTER@ line && mark=$line fresh_line='' && continue
        (($? > 128)) && kill -0 $$ || return
        [[ $mark == "$(command stat -c %X "$_termfx_tty" || command stat -f %a "$_termfx_tty")" ]] || continue
        if command ps -A -o ppid= -o stat= | command grep -q "^ *$$  *[^TZ ]"; then
            fresh_line=$'\r\n' # bash will clear the cursor's row, where this job may have written
        elif [[ $(command ps -o stat= -p $$) == *+* ]]; then
            printf '%s\e[5n' "$fresh_line" >"$_termfx_tty"
            mark=''
        fi
    done
}
_termfx_play() {
    [[ $READLINE_LINE ]] && return
    if @TERMFX@ hook bash --fire@FLAGS@; then _termfx_arm; fi
    kill -WINCH $$ # the window may have a new size
}
if [[ $- != *i* || ! -t 0 || ${TERM:-dumb} == dumb ]]; then
    :
elif ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 404)); then
    echo 'termfx: the screensaver hook needs bash 4.4 or later' >&2
elif [[ ${TMOUT:-0} != 0 ]]; then
    echo 'termfx: TMOUT is set, so the screensaver is not' >&2
else
    _termfx_tty=$(command tty)
    [[ ${_termfx_pipe-} ]] && exec {_termfx_pipe}>&-
    exec {_termfx_pipe}> >(_termfx_timer <&0 >/dev/null 2>&1 &)
    # It expands to nothing in a child shell that inherits PROMPT_COMMAND.
    [[ ${PROMPT_COMMAND[*]-} == *_termfx_arm* ]] || PROMPT_COMMAND+=$'\n${_termfx_pipe+_termfx_arm}'
    # The argument keeps $_ as it was.
    bind -m emacs -x '"\e[0n": _termfx_play "$_"'
    bind -m vi-insert -x '"\e[0n": _termfx_play "$_"'
    bind -m vi-command -x '"\e[0n": _termfx_play "$_"'
fi
