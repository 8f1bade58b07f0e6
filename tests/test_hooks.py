"""`termfx hook`, in the real shells and multiplexers."""

import shlex
import subprocess

import pytest

from tests.support.hooked import AFTER, MULTIPLEXERS, SAVER, SHELLS, cases, printed, side_by_side
from tests.support.terminal import ROOT, TERMFX, need, run

FZF = "source /usr/share/doc/fzf/examples/key-bindings."
STOOD_ASIDE = "termfx: your own lock"


def two_line_prompt(program):
    return (
        "function fish_prompt; echo top; echo 'ready> '; end" if program == "fish" else "PS1=$'top\\nready> '"
    )


def printed_by_0_1(program):
    return "\n" + (ROOT / "tests/fixtures/hooks-0.1" / program).read_text().replace("/TERMFX", TERMFX)


@cases(*SHELLS, *MULTIPLEXERS)
def it_starts_wakes_and_rearms_with_all_as_it_was(start, program):
    terminal = start(program, lines=lambda new: new * 2)
    terminal.type("echo before'-'saver\r")
    terminal.shows("before-saver")
    began = len(terminal.output)
    terminal.wakes()
    terminal.shows(SAVER)
    terminal.resize(70, 18)
    terminal.is_back() if program == "screen" else terminal.wakes()  # a resize ends screen's blanker
    terminal.type("echo $COLUMNS=$_=\r" if program != "fish" else "echo $COLUMNS=before-saver=\r")
    terminal.shows("70=before-saver=")
    assert "\nbefore-saver\n" in terminal.screen.text.replace("own-start ", "")
    assert b"\x1b[3J" not in terminal.output[began:]

    if program in SHELLS:
        terminal.type("sh -c 'exit 7'\r")
        terminal.shows("own-hook 7")
    if program == "bash":
        terminal.type("wait; jobs; echo no'-'jobs\r")
        terminal.shows("own-start no-jobs")
        terminal.type("export PROMPT_COMMAND; bash --norc -i <<< 'echo child-$((1 + 1))'\r")
        terminal.shows("child-2")
    if program == "tmux":
        overrides = terminal.tell("show", "-s", "terminal-overrides")
        assert "own:Tc" in overrides and "E3@" in overrides
    assert b"not found" not in terminal.output


@cases(*((program, "") for program in SHELLS + MULTIPLEXERS), ("bash", "new"), ("tmux", "new"))
def the_lines_of_0_1_still_work(start, program, followed_by):
    terminal = start(program, lines=lambda new: printed_by_0_1(program) + new * bool(followed_by))
    terminal.wakes()
    terminal.type("echo after'-'saver\r")
    terminal.shows("after-saver")


@cases(
    *((program, "sh -c 'read line'\r", "\r") for program in SHELLS + MULTIPLEXERS),
    *((program, "read line\r", "\r") for program in SHELLS + MULTIPLEXERS),
    ("bash", "echo \\\r", "\r"),
    ("zsh", "echo \\\r", "\r"),
    ("tmux", "tmux split-window; cat\r", "tmux send-keys -t .0 C-d\r"),
    ("tmux", "tmux popup -E cat\r", "\x04"),
)
def it_waits_for_a_command_to_end(start, program, command, ending):
    terminal = start(program)
    terminal.type(command)
    terminal.stays_awake()
    terminal.type(ending)
    terminal.wakes()


@cases(
    ("tmux", ["new", "top"], ""),
    ("tmux", ["new", "sh -c 'top; true'"], ""),
    ("screen", ["top"], ""),
    ("tmux", [], "exec top\r"),
    ("screen", [], "exec top\r"),
    ("bash", [], "exec top\r"),
)
def a_program_in_place_of_the_shell_is_not_covered(start, program, words, typed):
    terminal = start(program, words=words, expect="ready>" if typed else "PID")
    terminal.type(typed)
    terminal.shows("PID")
    terminal.stays_awake()


@cases(
    *((program, "", "echo half'-'", "typed\r", "half-typed") for program in SHELLS),
    ("bash", "history -s 'echo $((6 * 7))'", "\x12", "6 *\r", "42"),
    ("bash", "history -s 'echo $((6 * 7))'; set -o vi", "\x1b/", "6 \r\r", "42"),
    ("bash", "", "\x16", "e\x05cho $((6 * 7))\r", "42"),
    ("bash", "bind 'set disable-completion off'", "\t\t", "necho $((6 * 7))\r", "42"),
    ("bash", f"{FZF}bash; history -s 'echo $((6 * 7))'; history -s :", "\x12", "\x03", "ready>"),
    ("zsh", "print -s 'echo $((6 * 7))'", "\x12", "6 *\r", "42"),
    ("zsh", f"{FZF}zsh", "\x14", "\x03", "ready>"),
    ("fish", f"{FZF}fish; fzf_key_bindings", "\x14", "\x03", "ready>"),
)
def what_is_open_at_the_prompt_is_undisturbed(start, program, own, opening, closing, result):
    terminal = start(program, own)
    terminal.type(opening)
    terminal.stays_awake()
    terminal.type(closing)
    terminal.shows(result)
    terminal.pump(1)
    assert b"\x1b[5n" not in terminal.output and SAVER.encode() not in terminal.output


@cases(*MULTIPLEXERS)
def a_half_typed_line_survives_under_a_multiplexer(start, program):
    terminal = start(program)
    terminal.type("echo half'-'")
    terminal.wakes()
    terminal.type("typed\r")
    terminal.shows("half-typed")


@cases(*SHELLS)
def it_waits_for_a_job_and_keeps_what_that_wrote(start, program):
    terminal = start(program, two_line_prompt(program))
    job = "until [ -e go ]; do sleep 0.2; done; printf 'BUILD %s\\nLOG %s' FAILED KEPT"
    terminal.type(f"sh -c {shlex.quote(job)} &\r" if program != "fish" else f'sh -c "{job}" &\r')
    terminal.stays_awake()
    (terminal.home / "go").touch()
    terminal.shows("BUILD FAILED")
    terminal.pump(0.5)
    kept = [line for line in ("BUILD FAILED", "LOG KEPT") if line in terminal.screen.text]
    terminal.wakes()
    terminal.type("echo after'-'saver\r")
    terminal.shows("after-saver")
    assert all(line in terminal.screen.text for line in kept), terminal.screen.text
    assert b"suspended" not in terminal.output
    assert terminal.screen.main_screen is None and not terminal.screen.has_mode(1003)


@cases(("bash", "own"), ("bash", "typed"), ("zsh", "own"))
def a_shell_that_logs_out_when_idle_does_so_cleanly(start, program, where):
    setting = f"readonly TMOUT={AFTER + 2}"
    terminal = start(program, setting * (where == "own"))
    terminal.type(f"{setting}\r" * (where == "typed"))
    terminal.ends()
    assert terminal.screen.main_screen is None and SAVER.encode() not in terminal.output


@cases(
    ("tmux", "set -g lock-command vlock-of-mine", ""),
    ("tmux", "set -g lock-after-time 600", ""),
    ("tmux", "bind X lock-client", ""),
    ("tmux", "bind X confirm-before lock-server", "0.1"),
)
def tmux_keeps_the_users_lock_and_says_so(start, program, own, earlier):
    lines = printed_by_0_1(program) * bool(earlier)
    terminal = start(program, own, lines=lambda new: lines + new, expect=STOOD_ASIDE)
    assert "termfx" not in terminal.tell("show", "-g", "lock-command")
    assert terminal.tell("show", "-gv", "lock-after-time").strip() == ("600" if "600" in own else "0")


@cases(
    ("tmux", "", "", "tmux lock-client\r"),
    ("tmux", "", "bind -n F5 lock-client\n", "\x1b[15~"),
    ("tmux", "", f"set -g lock-after-time {AFTER + 1}\n", ""),
    ("screen", f"idle {AFTER + 1} lockscreen", "", ""),
    ("screen", "", f"idle {AFTER + 1} lockscreen\n", ""),
    ("screen", f"blankerprg lock\nidle {AFTER + 1} blanker", "", ""),
)
def a_lock_still_locks(start, program, before, after, typed):
    expect = STOOD_ASIDE if program == "screen" else "ready>"
    terminal = start(program, before, lines=lambda new: new + after, expect=expect)
    terminal.type(typed)
    terminal.until(
        lambda: "password" in terminal.screen.text.lower() or "Key:" in terminal.screen.text, "a lock"
    )
    assert SAVER.encode() not in terminal.output


@cases(*SHELLS, *MULTIPLEXERS)
def a_typo_in_the_config_file_is_shown(start, program):
    terminal = start(program, config="fsp = 8\n")
    terminal.until(lambda: "'fsp'" in terminal.screen.text.replace("\n", ""), "the reason")
    terminal.pump(1)
    assert "'fsp'" in terminal.screen.text.replace("\n", "")


@cases(*((program, lines) for program in SHELLS for lines in (1, 2)))
def word_of_discarded_input_stays(start, program, lines):
    terminal = start(program, two_line_prompt(program) * (lines == 2))
    terminal.type("echo before'-'saver\r")
    terminal.wakes()
    terminal.pump(0.5)
    assert terminal.screen.text.count("top") == 2 * (lines == 2)
    assert terminal.screen.text.count("ready>") == 2
    terminal.shows(SAVER)
    terminal.type("touch sent-by-a-tool\r")
    terminal.until(lambda: b"was discarded" in terminal.output, "the message")
    terminal.pump(0.5)
    terminal.type("echo after'-'saver\r")
    terminal.shows("after-saver")
    assert "\ntermfx: input that arrived while it played was discarded" in terminal.screen.text
    assert "before-saver" in terminal.screen.text and not (terminal.home / "sent-by-a-tool").exists()


@cases("bash", "zsh")
def a_shell_directly_under_mosh_is_left_alone(start, program):
    stand_in = """ln -s /bin/sh mosh-server; exec ./mosh-server -c '"$@"; exit' sh "$@" """
    terminal = start(program, under=["sh", "-c", stand_in, "sh"])
    terminal.stays_awake()
    assert terminal.screen.text.count("ready>") == 1


@cases("tmux")
def the_hook_burns_every_pane_and_leaves_them_whole(start, program):
    terminal = start(program, flags=["--burn-screen"])
    terminal.type("tmux split-window -h 'echo right-pane; bash --norc'; clear; echo left'-'pane\r")
    terminal.shows("right-pane")
    terminal.shows("left-pane")
    before = terminal.screen.text.split("\n")[0].replace("│", " ").split()
    terminal.until(lambda: terminal.screen.has_mode(1003) and terminal.frames, "the screensaver")
    assert terminal.screen.text.split("\n")[0].split() == before
    terminal.until(lambda: "-pane" not in terminal.screen.text, "the text to burn")
    terminal.wakes()
    terminal.shows("right-pane")
    terminal.shows("left-pane")


def test_a_hook_plays_and_gives_everything_back():
    side_by_side(
        it_starts_wakes_and_rearms_with_all_as_it_was,
        it_waits_for_a_job_and_keeps_what_that_wrote,
        word_of_discarded_input_stays,
        a_half_typed_line_survives_under_a_multiplexer,
        the_hook_burns_every_pane_and_leaves_them_whole,
    )


def test_a_hook_does_not_fire_over_anything():
    side_by_side(
        it_waits_for_a_command_to_end,
        a_program_in_place_of_the_shell_is_not_covered,
        what_is_open_at_the_prompt_is_undisturbed,
        a_shell_directly_under_mosh_is_left_alone,
    )


def test_a_hook_respects_the_users_set_up():
    side_by_side(
        the_lines_of_0_1_still_work,
        a_shell_that_logs_out_when_idle_does_so_cleanly,
        a_lock_still_locks,
        tmux_keeps_the_users_lock_and_says_so,
        a_typo_in_the_config_file_is_shown,
    )


def test_the_shell_files_pass_shellcheck():
    files = [ROOT / "termfx/cli/hooks" / name for name in ("hook.bash", "tmux-lock.sh")]
    done = subprocess.run([need("shellcheck"), *files], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("shell", SHELLS)
def test_a_shell_can_parse_its_lines(shell):
    assert subprocess.run([need(shell), "-n"], input=printed(shell), text=True).returncode == 0


@pytest.mark.parametrize(
    ("words", "reason"),
    [("csh", "csh"), ("zsh --after 0", "--after"), ("screen --burn-screen", "needs tmux")],
)
def test_bad_words_print_no_lines(words, reason):
    done = run("hook", *words.split())
    assert (done.returncode, done.stdout) == (2, "") and reason in done.stderr
