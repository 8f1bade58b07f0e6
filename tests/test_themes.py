"""One rule recolours everything."""

import numpy as np
import pytest

from termfx import Effect, frames
from termfx.paint.theme import THEMES
from tests.support.emulator import levels
from tests.support.fake_console import FakeConsole
from tests.support.terminal import MODERN, run

TOLD = MODERN | {
    rb"\x1b\]11;\?": b"\x1b]11;rgb:2020/1818/2222\x1b\\",
    rb"\x1b\]10;\?": b"\x1b]10;rgb:f0/e0/d8\x07",
}
TOLD |= {rb"\x1b\]4;1;\?": b"\x1b]4;1;rgb:ffff/7a7a/6a6a\x1b\\"}
del TOLD[rb"\x1b\]11;\?\x1b\\"]


class Red(Effect):
    def draw(self, canvas):
        canvas.pixels[:, :5] = 1, 0, 0


@pytest.mark.parametrize("name", THEMES)
def test_a_theme_gives_its_own_background_and_accents(name):
    frame = next(frames(Red, 10, 2, theme=name))
    assert np.allclose(frame[0, [0, 9]], [THEMES[name].red, THEMES[name].background], atol=0.01)


@pytest.mark.parametrize(
    "name", ["catppuccin", "gruvbox", "nord", "dracula", "tokyonight", "rose-pine", "solarized"]
)
def test_a_fire_is_still_a_fire(name):
    plain, themed = (next(frames("fire", 60, 40, seed=1, theme=theme)) for theme in (None, name))
    assert np.corrcoef(plain.sum(axis=2).ravel(), themed.sum(axis=2).ravel())[0, 1] > 0.9
    assert np.abs(plain - themed).mean() > 0.02


@pytest.mark.parametrize(
    ("answers", "expected"), [(TOLD, [[255, 122, 106], [32, 24, 34]]), ({}, [[255, 0, 0], [0, 0, 0]])]
)
def test_the_terminals_own_colours_are_asked_for_and_may_not_come(answers, expected):
    console = FakeConsole(answers=answers)
    seen = console.seen_at(1.9, lambda screen: screen.pixels()[-1, [0, -1]])
    console.play(Red, theme="terminal", duration=2)
    assert np.abs(seen[0] - expected).max() <= 2


def test_panels_take_the_theme():
    console = FakeConsole((80, 24)).at(0.5, "?")
    seen = console.seen_at(0.9, lambda screen: screen.rows()[12][40].bg)
    console.play(Red, theme="solarized", duration=1)
    assert (
        np.abs(np.array([*bytes.fromhex(seen[0])]) - levels(np.array(THEMES["solarized"].background))).max()
        < 30
    )


def test_a_users_own_takes_a_few_lines(config_file):
    config_file.write_text('theme = "Dawn"\n[themes.dawn]\nbackground = "#010203"\nforeground = "white"')
    assert "48;2;1;2;3m" in run("fire", "--classic", "--output", "-").stdout
