# termfx screensaver. It is not a lock.
# One timer runs at a time. SIGURG is ignored by default, so a late one harms no other process.
function __termfx_arm --on-event fish_prompt
    set -g __termfx_due (math (command date +%s) + @AFTER@)
    set -e __termfx_saw_job
    __termfx_sleep @AFTER@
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
    set -l left (math $__termfx_due - (command date +%s))
    if test $left -gt 0
        __termfx_sleep $left
        return
    end
    for pid in (jobs --pid)
        if command ps -o stat= -p $pid | string match -qr '^ *[^TZ ]'
            __termfx_arm
            set -g __termfx_saw_job
            return
        end
    end
    # A signal that comes late was held up by a key binding's command, so the user is here.
    if test $left -ge -1
        and not string length -q -- (commandline)
        and not commandline --paging-mode
        and not commandline --search-mode
        # fish repaints from the rows above the cursor. Make room for them under what a job or termfx wrote.
        set -l above (string replace -r '.*' '' -- (fish_prompt))[2..]
        if set -q __termfx_saw_job
            echo
        else
            printf '\r\e[K%s' (string repeat -n (count $above) \e'[A')
        end
        @TERMFX@ hook fish --fire@FLAGS@ </dev/tty >/dev/tty
        set -l failed $status
        string repeat -N -n (count $above) \n
        commandline -f repaint
        test $failed = 0; or return
    end
    __termfx_arm
end
