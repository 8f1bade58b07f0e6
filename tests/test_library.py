"""The public names."""

import io
import sys
from itertools import islice

import numpy as np
import pytest
from rich.console import Console
from rich.panel import Panel

import termfx
from tests.support.emulator import Emulator, levels
from tests.support.terminal import Terminal


def python(code, **keywords):
    return Terminal([sys.executable, "-c", code], **keywords)


def test_importing_touches_neither_the_terminal_nor_the_environment():
    code = """
import os, signal
state = lambda: (dict(os.environ), [signal.getsignal(number) for number in signal.valid_signals()])
before = state()
from termfx import *
assert state() == before
"""
    with python(code) as terminal:
        assert terminal.ends() == 0 and terminal.output == b""
        terminal.assert_restored()


def test_every_public_name_is_documented():
    assert all(getattr(termfx, name).__doc__ for name in termfx.__all__)


def test_frames_are_safe_to_keep():
    source = termfx.frames("fire", 31, 17, seed=1, palette="gas", background="#000")
    first = next(source)
    copy, later = first.copy(), list(islice(source, 5))
    assert first.shape == (17, 31, 3) and first.dtype == np.float32 and not first[0, 0].any()
    assert (first == copy).all() and (first != later[-1]).any()


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("fier", 9, 9), {}, "did you mean 'fire'"),
        (("fire", 0, 9), {}, "0x9"),
        (("fire", 9, 9), {"fps": 0}, "fps"),
        (("fire", 9, 9), {"swey": 0}, "did you mean 'sway'"),
    ],
)
def test_frames_refuses_at_the_call(arguments, options, cause):
    with pytest.raises(termfx.UsageError, match=cause):
        termfx.frames(*arguments, **options)


def test_play_gives_the_terminal_back_and_can_be_called_again():
    code = """
import signal, termfx
class Blue(termfx.Effect):
    def draw(self, canvas):
        canvas.pixels = (0, 0, 1)
termfx.play("fire", duration=0.2, palette="gas")
termfx.play(Blue())
assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
print("carried on")
"""
    with python(code) as terminal:
        terminal.looks(lambda pixels: (pixels[4:] == (0, 0, 255)).all())
        terminal.type("q")
        assert terminal.ends() == 0 and "carried on" in terminal.screen.text
        terminal.assert_restored()


def printed(renderable, columns=32, **keywords):
    console = Console(file=io.StringIO(), width=columns, force_terminal=True, _environ={}, **keywords)
    console.print(renderable)
    screen = Emulator(columns, 12)
    screen.feed(console.file.getvalue().replace("\n", "\r\n").encode())
    return screen


def test_an_animation_in_a_panel_shows_the_frames_as_time_passes():
    times = iter([5.0, 5.1])
    panel = Panel(termfx.Animation("fire", rows=8, seed=1, clock=lambda: next(times)), padding=0)
    for frame in islice(termfx.frames("fire", 30, 16, fps=10, seed=1), 2):
        screen = printed(panel, color_system="truecolor")
        assert np.abs(screen.pixels()[2:18, 1:31] - levels(frame)).max() <= 1
        assert screen.text.splitlines()[9] == "╰" + "─" * 30 + "╯"


@pytest.mark.parametrize("system", ["256", "standard", None])
def test_an_animation_suits_the_console_and_follows_its_size(system):
    animation = termfx.Animation("inferno", seed=1)
    for columns in (40, 20):
        screen = printed(Panel(animation, height=10, padding=0), columns, color_system=system)
        assert all(
            line[0] == line[-1] == "│" and len(line) == columns for line in screen.text.split("\n")[1:9]
        )
        assert len({cell for row in screen.rows()[1:9] for cell in row}) > 4
