"""Waking, resting, the playlist, the clock and the message."""

import gc
import time
import weakref
from itertools import groupby, pairwise

import numpy as np
import pytest

from termfx.app.entry import Entry
from termfx.app.playlist import Playlist
from termfx.engine.settings import Settings
from termfx.frame.geometry import Geometry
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
        assert ("discarded" in terminal.screen.text) == (waker == "paste")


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


def playlist(names, seed=1):
    return Playlist(
        [Entry(name, Settings(seed=seed)) for name in names], Geometry.of_cells(20, 5), cycle=4, seed=seed
    )


def test_every_effect_plays_in_each_round_and_none_twice_running():
    names = ["fire", "lava", "snow", "matrix", "plasma"]
    show, seen = playlist(names), []
    for _ in range(3 * 4 * len(names)):
        seen.append(show.entry.effect)
        show.advance(1)
    order = [name for name, _ in groupby(seen)]
    rounds = [order[start : start + 5] for start in (0, 5, 10)]
    assert [sorted(each) for each in rounds] == [sorted(names)] * 3
    assert rounds[0] != rounds[1]


def test_effects_cross_fade():
    show, brightness = playlist(["inferno", "starfield"]), []
    for _ in range(7 * 30):
        show.advance(1 / 30)
        brightness.append(show.draw().pixels.clip(0, 1).mean())
    assert (
        max(abs(after - before) for before, after in pairwise(brightness))
        < abs(brightness[0] - brightness[-1]) / 4
    )


def test_it_uses_each_effects_table(config_file):
    config_file.write_text('[fire]\nbackground = "#102030"\n[screensaver]\neffects = ["fire"]\n')
    with play("screensaver") as terminal:
        terminal.looks(lambda pixels: (pixels[0, 0] == (16, 32, 48)).all())


def test_the_clock_shows_as_text_where_digits_cannot_fit():
    with play("screensaver", "--clock", "fire", size=(20, 3)) as terminal:
        terminal.until(lambda: time.strftime("%H:%M") in terminal.screen.text)


def test_characters_cross_fade():
    show, inks = playlist(["matrix", "lava"]), []
    for _ in range(10 * 10):
        show.advance(0.1)
        characters = show.draw().characters
        inks.append(0 if characters is None else characters.ink[:, 3].max())
    assert max(inks) > 0.9 and min(inks) == 0 and np.abs(np.diff(inks)).max() < 0.3


def test_text_drifts_against_burn_in():
    show, places = Playlist([Entry("lava", Settings(text="HI"))], Geometry.of_cells(80, 24)), set()
    for minute in range(10):
        show.drift(60 * minute)
        show.draw()
        places.add(show.scene.stage.shape.box)
    assert len(places) > 7


@pytest.mark.parametrize("name", ["fire", "fireworks", "snow", "torch"])
def test_an_effect_that_has_faded_out_is_freed_at_once(name):
    show = playlist([name, "plasma"])
    show.go_to([entry.effect for entry in show.entries].index(name))
    gc.disable()
    try:
        show.draw()
        stage = weakref.ref(show.scene.stage)
        show.advance(1)
        show.go_to(show.index + 1)
        show.advance(1)
        assert stage() is None
    finally:
        gc.enable()
