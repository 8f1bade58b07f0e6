"""Waking, resting, the playlist, the clock and the message."""

import time
from itertools import groupby, pairwise

import numpy as np
import pytest

from termfx import effects
from termfx.app.playlist import Act, Playlist
from termfx.app.saver import Saver
from termfx.engine.settings import SaverSettings, Settings
from termfx.overlay import clock
from termfx.terminal.events import Focus
from tests.support.terminal import MODERN, play

WAKERS = {
    "letter": "a",
    "escape": "\x1b",
    "ctrl-c": "\x03",
    "ctrl-z": "\x1a",
    "arrow": "\x1b[A",
    "f5": "\x1b[15~",
    "paste": "\x1b[200~" + "echo pasted\r" * 2000 + "\x1b[201~",
    "click": "\x1b[<0;5;5M\x1b[<0;5;5m",
    "move": "".join(f"\x1b[<35;{column};5M" for column in range(5, 15)),
}


@pytest.mark.parametrize("waker", WAKERS)
def test_it_wakes_and_the_shell_gets_nothing(waker):
    with play(*(["screensaver"] if waker != "arrow" else ["fire", "--screensaver"])) as terminal:
        terminal.plays()
        terminal.type(WAKERS[waker])
        assert terminal.ends() == 0
        terminal.assert_restored()
        assert not terminal.screen.text.strip()


def test_what_is_not_a_person_does_not_wake_it():
    with play("screensaver", "fire", answers=MODERN, delay=0.2, env={"COLORTERM": None}) as terminal:
        terminal.type("\r")
        terminal.until(lambda: terminal.screen.has_mode(1004))
        terminal.type("\r")
        for column in (10, 11, 10, 9, 10):
            terminal.mouse(column, 5)
        terminal.type("\x1b[O\x1b[I\x1b[0n\x1b[?62;4c")
        terminal.resize(50, 12)
        terminal.plays(40)
        terminal.type("\r")
        assert terminal.ends() == 0


def test_it_rests_in_time_and_when_unfocused():
    saver = Saver(SaverSettings())
    assert (saver.fps(30, 299), saver.fps(30, 301), saver.fps(2, 301)) == (30, 10, 2)
    saver.wakes(Focus(False), 1)
    assert saver.fps(30, 2) == 5


def test_an_unfocused_window_gets_few_frames():
    with play("screensaver", "fire", "--duration", 2) as terminal:
        terminal.plays(1)
        terminal.type("\x1b[O")
        terminal.ends()
        assert terminal.frames < 25


def playlist(names, seed=1):
    return Playlist([Act(name, Settings(seed=seed)) for name in names], (20, 10), 4, seed)


def test_every_effect_plays_in_each_round_and_none_twice_running():
    show, seen = playlist(effects.names()), []
    for _ in range(3 * 4 * len(effects.names())):
        seen.append(show.act.effect)
        show.advance(1)
    order = [name for name, _ in groupby(seen)]
    rounds = [order[start : start + 8] for start in (0, 8, 16)]
    assert [sorted(names) for names in rounds] == [effects.names()] * 3
    assert rounds[0] != rounds[1]


def test_effects_cross_fade():
    show, brightness = playlist(["inferno", "starfield"]), []
    for _ in range(7 * 30):
        show.advance(1 / 30)
        brightness.append(show.draw()[0].clip(0, 1).mean())
    assert (
        max(abs(after - before) for before, after in pairwise(brightness))
        < abs(brightness[0] - brightness[-1]) / 4
    )


def test_it_uses_each_effects_table(config_file):
    config_file.write_text('[fire]\nbackground = "#102030"\n[screensaver]\neffects = ["fire"]\n')
    with play("screensaver") as terminal:
        terminal.looks(lambda pixels: (pixels[0, 0] == (16, 32, 48)).all())


@pytest.mark.parametrize(("hour", "hours", "reading"), [(0, 12, "12:05"), (13, 12, "1:05"), (9, 24, "09:05")])
def test_clock_readings(hour, hours, reading):
    assert clock.reading(time.struct_time((2027, 1, 1, hour, 5, 0, 0, 1, 0)), hours) == reading


def test_the_clock_is_legible_on_white_and_drifts():
    saver, corners = Saver(SaverSettings(clock=24, message="hi")), set()
    for minute in range(30):
        frame = np.ones((48, 80, 3), np.float32)
        (label,) = saver.decorate(frame, 60 * minute, True)
        rows, columns = (frame[..., 0] < 0.3).nonzero()
        assert np.ptp(rows) >= 14 and np.ptp(columns) >= 40 and label.row * 2 >= rows.max()
        corners.add((rows.min(), columns.min()))
    assert len(corners) > 20


def test_the_clock_shows_as_text_where_digits_cannot_fit():
    with play("screensaver", "--clock", "fire", size=(20, 3)) as terminal:
        terminal.until(lambda: time.strftime("%H:%M") in terminal.screen.text)


def test_a_message_is_placed_right_and_stays_text():
    message = "火の用心 🔥\ncafe\u0301\n\x1b[31m\x07\x9b"
    with play("screensaver", "fire", "--message", message, "--fps", 10) as terminal:
        terminal.shows(r"\x1b[31m\x07\x9b")
        terminal.plays()
        rows = ["".join(cell.data or "_" for cell in row) for row in terminal.screen.rows()]
        wanted = ["火_の_用_心_ 🔥_", "café", r"\x1b[31m\x07\x9b"]
        middles = [row.index(text) + len(text) / 2 for text in wanted for row in rows if text in row]
        assert len(middles) == 3 and np.ptp(middles) <= 1
        assert b"\x07" not in terminal.output and b"\x1b[31m" not in terminal.output
