"""`termfx EFFECT --inline`."""

import re

import pytest

from tests.support.terminal import TERMFX, Pty, Terminal, play, shell

REMOTE = {"SSH_CONNECTION": "192.0.2.1 1 192.0.2.2 22", "SSH_TTY": "/dev/pts/0"}


def painted_rows(terminal):
    return [y for y, row in enumerate(terminal.screen.rows()) if all(cell.bg != "default" for cell in row)]


@pytest.mark.parametrize(("before", "first"), [(2, 2), (15, 10)], ids=["near the top", "on the last row"])
def test_it_plays_under_the_text_and_leaves_its_last_frame(before, first):
    script = f"seq {before}; termfx plasma --inline 5 --duration 0.3; printf after"
    with Terminal(["sh", "-c", script]) as terminal:
        assert terminal.ends() == 0
        lines = terminal.screen.text.split("\n")
        assert painted_rows(terminal) == list(range(first, first + 5))
        assert (lines[first - 1], lines[first + 5]) == (str(before), "after")
        assert terminal.screen.scrolled == before - first
        terminal.screen.scrolled = 0
        terminal.assert_restored()


def test_it_ends_by_itself_with_no_hint_and_asks_nothing():
    with play("fire", "--inline", "--fps", "5", size=(80, 16)) as terminal:
        assert terminal.ends() == 0 and terminal.screen.cursor.y == 10
        text = re.sub(rb"\x1b\[[0-9;?]*[ABCDGJKXhlm]", b"", terminal.output).decode()
        assert set(text) <= set(" \r\n\b▀▄█")
        assert not re.search(rb"\x1b\[\?(1049|100\d)", terminal.output)


def test_half_a_line_is_kept_and_too_many_rows_are_cut_to_the_window():
    with Terminal(["sh", "-c", "printf half; termfx plasma --inline 3 --duration 0.1"]) as terminal:
        assert terminal.ends() == 0 and terminal.screen.text.startswith("half\n")
    with play("plasma", "--inline", "99", "--duration", "0.1") as terminal:
        assert terminal.ends() == 0 and painted_rows(terminal) == list(range(15))


@pytest.mark.parametrize("ahead", [False, True])
def test_typing_ends_it_and_reaches_the_shell_whole(ahead):
    with shell() as terminal:
        terminal.type("termfx plasma --inline 4 --duration 60 --fps 10\r")
        terminal.plays(0 if ahead else 1)
        terminal.type("echo typed'-'")
        terminal.until(lambda: "ready> echo typed" in terminal.screen.text, "the prompt")
        terminal.type("whole\r")
        terminal.shows("\ntyped-whole")
        assert len(painted_rows(terminal)) == 4


@pytest.mark.parametrize(
    "words",
    [("plasma", "--inline"), ("text", "pour", "--text", ("x" * 150 + "\n") * 30)],
    ids=["inline", "text"],
)
def test_over_ssh_it_sends_no_more_than_a_slow_link_carries_in_its_time(words):
    """The pty takes everything at once, as sshd's buffers do."""
    output = b""
    with Pty([TERMFX, *words], size=(160, 40), env=REMOTE) as pty:
        while (data := pty.read(0.1)) or pty.process.poll() is None:
            output += data
    assert output.count(b"\x1b[?2026l") > 3 and len(output) < 2.5 * 256_000 / 8
