"""The right colours and glyphs with no flag, and `termfx doctor`."""

import re
import subprocess

import pytest

from tests.support.terminal import MODERN, Terminal, environment, need, play

PLAIN = {"COLORTERM": None}
STRING_QUERY = re.compile(rb"\x1b[P\]]")


def depth(data):
    kinds = {"truecolor": rb"[34]8;2;", "256": rb"[34]8;5;", "16": rb"\x1b\[(3|4|9|10)[0-7][;m]"}
    return next((name for name, pattern in kinds.items() if re.search(pattern, data)), "none")


def settled_output(terminal):
    terminal.until(lambda: terminal.output.count(b"\x1b[m") > 20)
    start = len(terminal.output)
    terminal.until(lambda: terminal.output.count(b"\x1b[m", start) > 3)
    return terminal.output[start:]


@pytest.mark.parametrize(
    ("env", "answers", "colors", "half_blocks"),
    [
        ({}, {}, "truecolor", True),
        (PLAIN, MODERN, "truecolor", True),
        (PLAIN, {}, "256", True),
        (PLAIN | {"TERM": "xterm-kitty"}, {}, "truecolor", True),
        (PLAIN | {"TERM_PROGRAM": "Apple_Terminal"}, {}, "256", True),
        ({"TERM": "screen.xterm-256color", "STY": "1.x"}, {}, "256", True),
        (PLAIN | {"TERM": "linux"}, {}, "16", True),
        (PLAIN | {"TERM": "xterm"}, {}, "16", True),
        (PLAIN | {"TERM": "vt100"}, {}, "none", False),
        (PLAIN | {"TERM": "never-heard-of"}, {}, "256", True),
        ({"NO_COLOR": "1"}, MODERN, "none", False),
        ({"NO_COLOR": ""}, {}, "truecolor", True),
        ({"LC_ALL": "C"}, {}, "truecolor", False),
        ({"LANG": "C"}, {}, "truecolor", False),
        ({"LANG": "de_DE.ISO-8859-1"}, {}, "truecolor", False),
        ({"LANG": None}, {}, "truecolor", True),
    ],
)
def test_auto(env, answers, colors, half_blocks):
    with play("fire", env=env, answers=answers) as terminal:
        data = settled_output(terminal)
        assert (depth(data), not data.isascii()) == (colors, half_blocks)
        assert answers or not STRING_QUERY.search(terminal.output)
        assert half_blocks or terminal.output.isascii()
        terminal.type("q")
        assert terminal.ends() == 0
        assert not terminal.screen.text.strip()


def test_the_linux_console_gets_bright_colours_only_as_ink():
    with play("inferno", env=PLAIN | {"TERM": "linux"}) as terminal:
        codes = b";".join(re.findall(rb"\x1b\[([\d;]+)m", settled_output(terminal)))
        assert not re.search(rb"\b10\d|(?<!22;)\b3\d", codes) and b"22;31" in codes
        bottom = terminal.screen.rows()[-1]
        assert sum(cell.data == "█" and cell.fg.startswith("bright") for cell in bottom) > len(bottom) / 2


@pytest.mark.parametrize("colors", ["truecolor", "256", "16", "none"])
def test_flags_beat_detection(colors):
    with play(
        "fire", "--colors", colors, "--glyphs", "ascii", env={"NO_COLOR": "1"}, answers=MODERN
    ) as terminal:
        data = settled_output(terminal)
        assert depth(data) == colors and data.isascii()


def test_real_gnu_screen_gets_256_colours_and_prints_no_probe(home):
    (home / "screens").mkdir(mode=0o700)
    env = {"SCREENDIR": home / "screens"}
    inner = "echo before; termfx fire --sway 0; echo after; read line; echo got:$line:; read line"
    with Terminal([need("screen"), "-c", "/dev/null", "sh", "-c", inner], env=env) as terminal:
        try:
            terminal.shows("q quits")
            terminal.until(lambda: "q quits" not in terminal.screen.text and terminal.screen.painted())
            assert set(terminal.screen.text) <= set(" ▀▄░▒\n")
            assert depth(terminal.output) == "256"
            terminal.type("q")
            terminal.shows("after")
            terminal.type("\r")
            terminal.shows("got::")
        finally:
            subprocess.run(["screen", "-X", "quit"], env=environment(**env), capture_output=True)


def doctor(**keywords):
    with play("doctor", size=(110, 40), **keywords) as terminal:
        assert terminal.ends() == 0
        terminal.assert_restored()
        return terminal.screen.text


def test_doctor_says_what_it_found_and_why():
    report = doctor(env=PLAIN, answers=MODERN, delay=0.1)
    for row in ("terminal +XTerm", "colours +truecolor +the terminal confirmed", "glyphs +half", "mouse +yes",
                "sync +no", "multiplexer +none", r"round trip +\d{3} ms", "▄",
                "half +quadrant +sextant +octant +ascii"):  # fmt: skip
        assert re.search(row, report), report


def test_doctor_names_the_fixes():
    report = doctor(env=PLAIN | {"LC_ALL": "C"}, delay=None)
    assert all(fix in report for fix in ("COLORTERM=truecolor", "LC_ALL=C.UTF-8", "--bandwidth"))
