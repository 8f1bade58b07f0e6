"""Through a real sshd and ssh. Lag is judged by bytes left in the link, not by the clock."""

import subprocess

import pytest

from tests.benchmarks.links import PROMPT, session
from tests.support.sink import Sink
from tests.support.ssh import SshLink
from tests.support.terminal import MODERN, TERMFX, Terminal, environment


@pytest.mark.parametrize(("name", "tmux"), [("fire", False), ("inferno", False), ("fire", True)])
def test_a_slow_link_is_never_filled(name, tmux):
    with session(f"termfx {name}", 1e6, 0.1, tmux) as (sink, _):
        sink.pump(4)
        before = sink.received
        sink.type("q")
        sink.awaits(PROMPT)
        assert before > 100_000
        assert sink.received - before < 125_000, "a second's worth, of the eight that the buffer holds"


def test_quit_during_a_stall_leaves_nothing_for_the_shell():
    with session("termfx fire; read line; echo got:$line:", 10e6, 0.05) as (sink, link):
        sink.pump(1.5)
        link.down.stalled = True
        sink.pump(2)
        sink.type("q")
        sink.pump(1)
        link.down.stalled = False
        sink.awaits(rb"\x1b\[\?1049l")
        sink.type("\r")
        sink.awaits(rb"got::")


def test_truecolor_survives_ssh_and_no_reply_reaches_the_shell(tmp_path):
    with SshLink(tmp_path, round_trip=0.3) as link:
        command = link.command("termfx fire; echo after; read line; echo got:$line:")
        with Terminal(command, answers=MODERN) as terminal:
            terminal.until(lambda: b"48;2;20;18;28" in terminal.output)
            terminal.type("q")
            terminal.shows("after")
            terminal.type("\r")
            terminal.shows("got::")


def test_without_a_terminal_the_error_says_to_add_t(tmp_path):
    with SshLink(tmp_path) as link:
        command = link.command("termfx fire", tty=False)
        result = subprocess.run(
            command, capture_output=True, text=True, env=environment(), stdin=subprocess.DEVNULL
        )
    assert result.returncode == 2
    assert "ssh -t" in result.stderr


def test_bandwidth_is_a_ceiling():
    with Sink([TERMFX, "inferno", "--bandwidth", "500k", "--duration", 4]) as sink:
        sink.pump(30)
        assert 50_000 < sink.received < 500_000 / 8 * 4 + 15_000
