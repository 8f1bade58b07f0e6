"""tmux and mosh for real, and stand-ins for what cannot be installed."""

import contextlib
import subprocess
import time

import pytest

from tests.support.fake_console import FakeConsole
from tests.support.terminal import Terminal, environment, named, need, play

SYNC = {rb"\?2026\$p": b"\x1b[?2026;2$y"}
DEAD_CONNECTION = "127.0.0.1 1 127.0.0.1 2"
COUNTING = """import termfx
class Counting(termfx.Effect):
    def draw(self, canvas):
        canvas.pixels = self.stage.rng.random(3)
        with open("frames", "a") as file: file.write(".")
"""


@pytest.mark.parametrize(
    ("env", "name"),
    [({"TERM": "tmux-256color"}, "tmux 3.7"), ({"ZELLIJ": "0"}, "Zellij(4301)"), ({}, "Zellij(4301)")],
)
def test_a_multiplexer_gets_truecolor_half_blocks_and_no_synchronized_updates(env, name):
    console = FakeConsole(answers=named(name) | SYNC, env=env | {"COLORTERM": ""}).play(
        "fire", duration=1, fps=8
    )
    later = console.output(0.1)
    assert (
        b"2026" not in later
        and b"48;2;" in later
        and set(later.decode()) - set(map(chr, range(128))) == {"▄"}
    )


@pytest.mark.parametrize("env", [{"TERM": "tmux-256color"}, {"ZELLIJ": "0"}])
def test_a_multiplexers_answers_are_not_taken_for_the_far_terminals(env):
    console = FakeConsole((80, 24), env=env | {"SSH_CONNECTION": DEAD_CONNECTION}).play("inferno", duration=3)
    assert len(console.output(1)) < 2 * 75_000


def test_terminal_app_over_ssh_is_asked_nothing_that_it_would_print():
    answers = {rb"\x1b\[>c": b"\x1b[>1;95;0c"}
    console = FakeConsole(answers=answers, env={"COLORTERM": "", "SSH_TTY": "/dev/pts/0"})
    output = console.play("fire", duration=1, fps=5, theme="terminal").output()
    assert not any(part in output for part in (b"$p", b"\x1bP", b"\x1b]", b"\x1b_", b"\x1b7"))


def test_a_terminal_with_no_name_is_still_asked_for_its_modes():
    answers = {rb"\x1b\[>c": b"\x1b[>0;10;1c"} | SYNC
    console = FakeConsole(answers=answers, env={"COLORTERM": ""}).play("fire", duration=1, fps=5)
    assert b"48;2;" in console.output(0.5)


@pytest.mark.parametrize(
    "env",
    [
        {"LANG": None, "LC_CTYPE": "UTF-8", "TERM": "tmux-256color"},
        {"LANG": "C", "LC_CTYPE": "C.UTF-8", "PYTHONUTF8": 1},
    ],
)
def test_a_utf_8_ctype_gives_half_blocks(env):
    with play("fire", env=env, delay=None) as terminal:
        terminal.shows("▄")


@contextlib.contextmanager
def tmux(home):
    def tell(*words):
        done = subprocess.run(
            ["tmux", *words], env=environment(TMUX_TMPDIR=home), cwd=home, capture_output=True
        )
        return done.stdout.decode()

    need("tmux")
    (home / "counting.py").write_text(COUNTING)
    (home / "frames").touch()
    try:
        yield tell
    finally:
        tell("kill-server")


def test_nothing_is_drawn_in_a_hidden_window_or_a_detached_session(home):
    def stops_drawing():
        before = (home / "frames").stat().st_size
        terminal.pump(0.6)
        return before and (home / "frames").stat().st_size == before

    command = ["tmux", "-f", "/dev/null", "new", "termfx run counting.py --fps 10"]
    with tmux(home) as tell, Terminal(command, env={"TMUX_TMPDIR": home}, cwd=home) as terminal:
        terminal.shows("q quits")
        for hide, show in (
            (["new-window"], ["last-window"]),
            (["split-window", "-Z"], ["resize-pane", "-Z"]),
        ):
            tell(*hide)
            terminal.until(stops_drawing)
            tell(*show)
            terminal.until(lambda: not stops_drawing())
        tell("detach-client")
        terminal.until(stops_drawing)


def test_an_unseen_countdown_still_ends(home):
    with tmux(home) as tell:
        tell("-f", "/dev/null", "new", "-d", "termfx run counting.py --countdown 3; echo $? >status")
        deadline = time.monotonic() + 20
        while (
            not ((home / "status").exists() and (home / "status").read_text()) and time.monotonic() < deadline
        ):
            time.sleep(0.1)
        assert (home / "status").read_text() == "0\n" and (home / "frames").stat().st_size < 45


def mosh(home, script):
    """A local server, started as ssh would have started it."""
    env = {"COLORTERM": None, "TMUX_TMPDIR": home, "MOSH_SERVER_NETWORK_TMOUT": 5}
    server = f"--server=env SSH_CONNECTION='{DEAD_CONNECTION}' mosh-server"
    command = [need("mosh"), "--local", "--predict=never", server, "127.0.0.1", "--", "sh", "-c", script]
    return Terminal(command, env=env, cwd=home, size=(100, 20))


def test_under_mosh_it_has_truecolor_and_keeps_the_text(home):
    with mosh(
        home, "echo first; echo second; termfx aurora; echo after; read line; echo got:$line:; read x"
    ) as t:
        t.until(lambda: b"48;2;" in t.output and (t.screen.pixels()[4:] >= 0).mean() > 0.9)
        t.type("q")
        t.shows("after")
        t.type("\r")
        t.shows("first\nsecond\nafter\n\ngot::")
        t.type("\r")
        t.ends()


def test_tmux_under_mosh_is_not_held_to_the_modest_rate(home):
    with tmux(home), mosh(home, "tmux -f /dev/null new 'termfx inferno --stats'") as terminal:

        def kilobits():
            text = terminal.screen.text.partition(" kbit/s")[0].rpartition(" ")[2].replace(",", "")
            return int(text) if text.isdecimal() else 0

        terminal.until(lambda: kilobits() > 1000)
        terminal.type("q")
        terminal.ends()
