"""`termfx hook`, in the real shells and multiplexers."""

import contextlib
import subprocess

import pytest

from tests.support.terminal import TERMFX, Terminal, environment, need

AFTER = 2
SAVER = "SAVING"
SHELLS, MULTIPLEXERS = ["bash", "zsh", "fish"], ["tmux", "screen"]
# Each is the user's own set-up, which comes before the hook.
OWN = {
    "bash": "PS1='ready> '; PS0='own-start '; PROMPT_COMMAND='echo own-hook $?'",
    "zsh": "PS1='ready> '; precmd() { echo own-hook $? }; TRAPALRM() { : own-trap }",
    "fish": "set fish_greeting; set fish_autosuggestion_enabled 0\n"
    "function fish_prompt; echo 'ready> '; end\n"
    "function own --on-event fish_postexec; echo own-hook $status; end",
    "tmux": "set -ga terminal-overrides ',own:Tc'; set -g default-command 'bash --norc'; set -g status off",
    "screen": "startup_message off\nshell bash",
}


@pytest.fixture
def hooked(home, config_file):
    """Starts a program whose start-up file ends in the hook, with termfx at an awkward path."""
    config_file.write_text(f'fps = 8\n[screensaver]\neffects = ["fire"]\nmessage = "{SAVER}"\n')
    awkward = home / 'it\'s $(touch pwned) "#{a}" \\\\ ^A;%s' / "termfx"
    awkward.parent.mkdir()
    awkward.symlink_to(TERMFX)
    (home / "screens").mkdir(mode=0o700)
    (home / ".bashrc").write_text("PS1='ready> '")
    env = {"ZDOTDIR": home, "SCREENDIR": home / "screens", "PS1": "ready> ", "TMUX_TMPDIR": home}

    def start(program, own="", times=1, expect="ready>"):
        words = [awkward, "hook", program, "--after", str(AFTER)]
        lines = subprocess.check_output(words, text=True, env=environment())
        rc = home / ".zshrc"
        rc.write_text(f"{OWN[program]}\n{own}\n{lines * times}")
        flags = {
            "bash": ["--rcfile", rc],
            "zsh": ["--no-globalrcs"],
            "fish": ["--no-config", "--init-command", f"source {rc}"],
            "tmux": ["-f", rc],
            "screen": ["-c", rc],
        }
        terminal = stack.enter_context(Terminal([need(program), *flags[program]], env=env, cwd=home))
        if program in MULTIPLEXERS:
            stop = ["kill-server"] if program == "tmux" else ["-X", "quit"]
            stack.callback(subprocess.run, [program, *stop], env=environment(**env), capture_output=True)
        terminal.shows(expect)
        return terminal

    with contextlib.ExitStack() as stack:
        yield start
    assert not (home / "pwned").exists()


def wake(terminal):
    terminal.shows(SAVER)
    terminal.type("z")
    terminal.until(
        lambda: SAVER not in terminal.screen.text and "ready>" in terminal.screen.text, "the prompt"
    )


@pytest.mark.parametrize("program", SHELLS + MULTIPLEXERS)
def test_it_starts_wakes_and_rearms_with_the_screen_kept(hooked, program):
    terminal = hooked(program, times=2)
    terminal.type("echo before'-'saver\r")
    terminal.shows("before-saver")
    start = len(terminal.output)
    wake(terminal)
    wake(terminal)
    terminal.type("echo after'-'saver\r")
    terminal.shows("after-saver")
    assert "before-saver" in terminal.screen.text
    assert "zecho" not in terminal.screen.text
    assert b"\x1b[3J" not in terminal.output[start:]


@pytest.mark.parametrize("program", SHELLS + MULTIPLEXERS)
def test_it_waits_for_a_command_to_end(hooked, program):
    terminal = hooked(program)
    terminal.type("sh -c 'read line; echo \"got:$line:\"'\r")
    terminal.pump(2 * AFTER + 1)
    assert SAVER.encode() not in terminal.output
    terminal.type("mine\r")
    terminal.shows("got:mine:")
    wake(terminal)


@pytest.mark.parametrize(
    ("program", "typed"),
    [("tmux", "read line"), ("screen", "read line"), ("bash", "read line"), ("bash", "echo \\")],
)
def test_it_waits_for_a_builtin_or_a_second_line(hooked, program, typed):
    terminal = hooked(program)
    terminal.type(typed + "\r")
    terminal.pump(2 * AFTER + 1)
    assert SAVER.encode() not in terminal.output
    terminal.type("\r")
    wake(terminal)


def test_tmux_waits_for_a_command_in_another_pane(hooked):
    terminal = hooked("tmux")
    terminal.type("tmux split-window; cat\r")
    terminal.pump(2 * AFTER + 1)
    assert SAVER.encode() not in terminal.output
    terminal.type("tmux send-keys -t .0 C-d\r")
    wake(terminal)


@pytest.mark.parametrize("program", SHELLS + MULTIPLEXERS)
def test_a_half_typed_line_survives(hooked, program):
    terminal = hooked(program)
    terminal.type("echo half'-'")
    if program in SHELLS:
        terminal.pump(AFTER + 2)
        assert SAVER.encode() not in terminal.output
    else:
        wake(terminal)
    terminal.type("typed\r")
    terminal.shows("half-typed")


@pytest.mark.parametrize("program", SHELLS)
def test_the_users_own_hooks_still_run(hooked, program):
    terminal = hooked(program)
    wake(terminal)
    terminal.type("sh -c 'exit 7'\r")
    terminal.shows("own-hook 7")
    if program == "bash":
        assert "own-start" in terminal.screen.text
        terminal.type("wait; jobs; echo no'-'jobs\r")
        terminal.shows("own-start no-jobs")
    if program == "zsh":
        terminal.type("which TRAPALRM\r")
        terminal.shows("own-trap")


def test_tmux_keeps_the_users_overrides(hooked):
    terminal = hooked("tmux")
    terminal.type("tmux show -s terminal-overrides\r")
    terminal.shows("own:Tc")
    assert "E3@" in terminal.screen.text


def test_tmux_keeps_a_real_lock(hooked):
    terminal = hooked("tmux", own="set -g lock-command 'my-lock'", expect="termfx:")
    terminal.type("q")
    terminal.shows("ready>")
    terminal.type("tmux show -g lock-command; tmux show -g lock-after-time\r")
    terminal.shows("lock-after-time 0")
    assert "lock-command my-lock" in terminal.screen.text
