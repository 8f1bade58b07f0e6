# shellcheck shell=sh
# tmux's lock-command, printed as one line. tmux runs it on the outer terminal both when its timer is up and
# when somebody asks for a lock. Only the first is ours: the rest get the lock that tmux had before.
ask() { tmux -S "$TERMFX_TMUX_SOCKET" display -p -t "$(tty):" "$1"; };
if [ "$(ask "#{&&:#{==:#{lock-after-time},#{@termfx-after}},#{e|>=:#{e|-:$(($(date +%s) + 1)),#{session_activity}},#{lock-after-time}}}")" = 1 ];
then exec @TERMFX@ hook tmux --fire@FLAGS@;
else eval "$(ask '#{@termfx-lock}')";
fi
