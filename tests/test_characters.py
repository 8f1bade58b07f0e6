"""`canvas.text`, the clock and the message, as a terminal shows them."""

import time

import numpy as np
import pytest

from termfx import Canvas, Encoder
from termfx.overlay.captions import clock_reading, countdown_reading, with_captions
from tests.support.emulator import Emulator


def shown(frame):
    screen = Emulator(*frame.geometry[:2])
    screen.feed(Encoder(*frame.geometry[:2], quality="exact").encode(frame))
    assert screen.scrolled == 0
    return screen


def lines(frame):
    return ["".join(cell.data or "_" for cell in row).rstrip() for row in shown(frame).rows()]


def test_each_character_has_its_own_ink_and_the_picture_as_paper():
    canvas = Canvas(4, 2, "#102030")
    canvas.text([0, 1], 0, ["a", "b"], [(1, 0, 0), (0, 1, 0)])
    canvas.text(2, 0, "c", "#0000ff", paper="#ffffff")
    cells = [cell[:3] for cell in shown(canvas.frame()).rows()[0][:3]]
    assert cells == [("a", "ff0000", "102030"), ("b", "00ff00", "102030"), ("c", "0000ff", "ffffff")]


def test_wide_characters_take_their_cells_and_leave_no_halves():
    canvas = Canvas(8, 8)
    canvas.text(0, 0, "火🔥e\u0301x")
    canvas.text(-1, 1, "火火火火火")
    canvas.text(0, 2, "火火")
    canvas.text(1, 2, "x")
    canvas.text(0, 3, "\x1b[2J and on past the edge\nand the bottom")
    assert lines(canvas.frame()) == ["火_🔥_éx", " 火_火_火_", " x火_", r"\x1b[2J"]


def test_a_message_is_centred_as_one_block_and_stays_text():
    art = [" /\\_/\\", "( o.o )  火", " > ^ <", "\x1b[31m\x07"]
    rows = [row for row in lines(with_captions(Canvas(41, 20).frame(), message="\n".join(art))) if row]
    assert rows == [" " * 14 + line for line in (art[0], art[1] + "_", art[2], r"\x1b[31m\x07")]


@pytest.mark.parametrize(("hour", "hours", "reading"), [(0, 12, "12:05"), (13, 12, "1:05"), (9, 24, "09:05")])
def test_clock_readings(hour, hours, reading):
    assert clock_reading(time.struct_time((2027, 1, 1, hour, 5, 0, 0, 1, 0)), hours) == reading


def test_countdown_readings():
    assert list(map(countdown_reading, (0, 0.1, 1500, 5400))) == ["0:00", "0:01", "25:00", "1:30:00"]


def test_the_clock_is_legible_on_white_and_drifts():
    corners, morning = set(), time.struct_time((2027, 1, 1, 8, 30, 0, 0, 1, 0))
    for minute in range(30):
        frame = with_captions(Canvas(80, 48, "#fff").frame(), clock=24, drift=60 * minute, time=morning)
        rows, columns = (frame.pixels[..., 0] < 0.3).nonzero()
        assert np.ptp(rows) >= 13 and np.ptp(columns) >= 40
        corners.add((rows.min(), columns.min()))
    assert len(corners) > 20


@pytest.mark.parametrize("earlier_frames", [0, 2])
def test_on_a_tight_budget_a_new_menu_comes_before_the_picture(earlier_frames):
    canvas, encoder, screen = Canvas(40, 40), Encoder(40, 20), Emulator(40, 20)
    canvas.pixels = np.random.default_rng(1).random(canvas.pixels.shape)
    for _ in range(earlier_frames):
        screen.feed(encoder.encode(canvas.frame(), 1000))
    canvas.text(5, 15, "\n".join(["a line of a menu"] * 4), paper="#000000")
    screen.feed(encoder.encode(canvas.frame(), 1000))
    assert screen.text.count("a line of a menu") == 4
