"""The lines that make a shell or a multiplexer start the screensaver when idle."""

from __future__ import annotations

import os
import re
import shlex
import sys

from termfx.errors import UsageError, printable

# A command is running on a terminal if its foreground (`+` to ps) holds anything but the first
# process there (`s`) and shells with no script. A builtin such as `read` has no process, but shows
# in the line mode (icanon), which bash and zsh turn off at their prompts.
_BUSY = (
    "for tty in {ttys}; do"
    ' ps -o stat=,args= -t $tty | grep "^[^ s]*+" | grep -vE "^[^ ]+ +[^ ]*sh( -[^ ]+)*$";'
    ' ps -o stat=,comm= -t $tty | grep -qE "[+].*(ba|z)sh$" && cd /dev && stty -a <$tty | grep " icanon";'
    " done | grep -q ."
)
# A lock command runs outside tmux, so it is told where the server is.
_TMUX_TTYS = '$(tmux -S #{q:socket_path} list-panes -t $(tty): -F "##{pane_tty}")'
# Of screen's children, two have this window's number: its shell, and this very command.
_SCREEN_TTY = (
    "$(ps eww -o tty=,args= -p $(pgrep -d, -P $PPID)"
    ' | grep -w WINDOW=$WINDOW | grep -v blanker | cut -d" " -f1)'
)

_TMUX = """\
# termfx screensaver. It is not a lock, so it stands aside for a lock of your own.
if -F '#{m/r:^0(lock -np|vlock)$|termfx,#{lock-after-time}#{lock-command}}' {
    set -g lock-after-time <after>
    set -gF lock-command <tmux_guard>
    set -ga lock-command <tmux_command>
    # Or tmux clears the terminal's scrollback each time.
    set -s 'terminal-overrides[987]' '*:E3@'
} {
    display 'termfx: your own lock is set, so the screensaver is not'
}
"""

_SCREEN = """\
# termfx screensaver. It is not a lock.
blankerprg <command> --blanker
idle <after> exec sh -c <screen_guard>
"""

_ZSH = """\
# termfx screensaver. It is not a lock.
zmodload zsh/sched
autoload -Uz add-zsh-hook
_termfx_arm() {
    emulate -L zsh
    local pending=${zsh_scheduled_events[(I)*:_termfx_due]}
    (( pending )) && sched -$pending
    sched +<after> _termfx_due
}
_termfx_due() {
    zle && zle _termfx_play
    _termfx_arm
}
_termfx_play() {
    [[ -z $BUFFER && $CONTEXT == start ]] || return 0
    <command> </dev/tty >/dev/tty
    zle reset-prompt
}
zle -N _termfx_play
add-zsh-hook precmd _termfx_arm
"""

# One timer at a time. SIGURG is ignored by default, so a late one harms no other process.
_FISH = """\
# termfx screensaver. It is not a lock.
function __termfx_arm --on-event fish_prompt
    set -g __termfx_due (math (date +%s) + <after>)
    __termfx_sleep <after>
end
function __termfx_disarm --on-event fish_preexec
    set -g __termfx_due
end
function __termfx_sleep
    set -q __termfx_sleeping; and return
    set -g __termfx_sleeping
    command sh -c '(sleep $1; kill -URG $0) </dev/null >/dev/null 2>&1 &' $fish_pid $argv
end
function __termfx_wake --on-signal URG
    set -e __termfx_sleeping
    set -q __termfx_due[1]; or return
    set -l left (math $__termfx_due - (date +%s))
    if test $left -gt 0
        __termfx_sleep $left
        return
    end
    if not string length -q -- (commandline)
        <command> </dev/tty >/dev/tty
        commandline -f repaint
    end
    __termfx_arm
end
"""

# Only a key binding can see whether the line is empty. So the timer asks the terminal for its
# status, and the answer is the key. It sends no signal, and ends when its pipe does.
_BASH = r"""# termfx screensaver. It is not a lock.
_termfx_tell() {
    local status=$?
    (echo "$1" >&"$_termfx_pipe") 2>/dev/null
    return $status
}
_termfx_timer() {
    trap '' INT QUIT TSTP TTOU
    local state TMOUT=
    while read -r state; do
        while [[ $state == prompt ]]; do
            read -r -t <after> state && continue
            (($? > 128)) || return
            [[ $(ps -o stat= -p $$) == *+* ]] && printf '\e[5n' >/dev/tty
        done
    done
}
_termfx_play() {
    [[ $READLINE_LINE ]] || <command>
    _termfx_tell prompt
}
if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 404)); then
    echo 'termfx: the screensaver hook needs bash 4.4 or later' >&2
elif [[ $- == *i* ]]; then
    [[ ${_termfx_pipe-} ]] && exec {_termfx_pipe}>&-
    exec {_termfx_pipe}> >(_termfx_timer <&0 >/dev/null 2>&1 &)
    [[ ${PS0-} == *_termfx_tell* ]] || PS0+='$(_termfx_tell busy)'
    [[ ${PS2-} == *_termfx_tell* ]] || PS2+='$(_termfx_tell busy)'
    [[ ${PROMPT_COMMAND[*]-} == *_termfx_tell* ]] || PROMPT_COMMAND+=$'\n_termfx_tell prompt'
    bind -m emacs -x '"\e[0n": _termfx_play'
    bind -m vi-insert -x '"\e[0n": _termfx_play'
    bind -m vi-command -x '"\e[0n": _termfx_play'
fi
"""

_TEMPLATES = {"tmux": _TMUX, "screen": _SCREEN, "zsh": _ZSH, "fish": _FISH, "bash": _BASH}


def hook(program: str, after: int) -> str:
    # tmux and GNU screen read quotes as sh does.
    quote = _fish_quote if program == "fish" else shlex.quote
    command = " ".join(map(quote, [*_invocation(), "screensaver"]))
    fields = {
        "after": str(after),
        "command": command,
        "tmux_guard": quote(_BUSY.format(ttys=_TMUX_TTYS)),
        "tmux_command": quote(f" || exec {command}"),
        "screen_guard": quote(_BUSY.format(ttys=_SCREEN_TTY) + " || screen -X blanker"),
    }
    return re.sub(r"<(\w+)>", lambda match: fields[match[1]], _TEMPLATES[program])


def _invocation() -> list[str]:
    """How to run this same termfx from anywhere, whatever the PATH is then."""
    as_module = os.path.basename(sys.argv[0]) == "__main__.py"
    path = sys.executable if as_module else os.path.abspath(sys.argv[0])
    if printable(path) != path:
        raise UsageError(f"{path}: a path with control characters cannot go in a hook")
    return [path, "-m", "termfx"] if as_module else [path]


def _fish_quote(word: str) -> str:
    return "'" + word.replace("\\", "\\\\").replace("'", "\\'") + "'"
