"""What every text style owes, and the burning screen."""

from itertools import combinations

import numpy as np
import pytest

from termfx.engine.scene import Scene
from termfx.engine.settings import SceneSettings
from termfx.frame import ansi
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import CONTINUATION
from termfx.text import burn_screen, styles
from termfx.text.style import SECONDS, SETTLED

PAGE = "\n".join(["\x1b[32mgreen\x1b[m 漢字 and \x1b[44mpaper\x1b[m, then some plain words"] * 12)


def frames(name, text, away=False, columns=40, spare_rows=0, across=1, aspect=2.0, fps=15):
    style = styles.find(name)(ansi.read(text, columns), away, spare_rows)
    geometry = Geometry.of_cells(columns, style.rows, across, aspect)
    scene = Scene(style, geometry, SceneSettings(background="terminal", seed=1))
    for _ in range(int(SECONDS * fps)):
        frame = scene.draw()
        yield frame._replace(pixels=frame.pixels.copy())
        scene.advance(1 / fps)


def letters(characters):
    return set() if characters is None else set(zip(characters.at, characters.code, strict=True))


@pytest.mark.parametrize("away", [False, True])
@pytest.mark.parametrize("name", styles.names())
def test_it_goes_by_degrees_between_nothing_and_the_text_with_light_on_the_way(name, away):
    played = list(frames(name, PAGE, away, fps=30))
    whole = letters(ansi.read(PAGE, 40).placed(played[0].geometry, 0, 0))
    shares = np.array([len(letters(frame.characters) & whole) / len(whole) for frame in played])
    shares = 1 - shares if away else shares
    assert shares[0] < 0.05 and shares[-1] == 1 and np.abs(np.diff(shares)).max() < 0.35
    assert shares[int(SETTLED * 30) - 1] > 0.95
    lit = [(~frame.keyed()[1]).sum() for frame in played]
    assert max(lit) > 25 and lit[-1] == 0 and (played[-1].characters is None) == away
    for frame in played:
        if (characters := frame.characters) is not None:
            assert np.array_equal(
                characters.at[characters.wide] + 1, characters.at[characters.code == CONTINUATION]
            )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", styles.names())
@pytest.mark.parametrize(
    ("text", "columns", "spare_rows", "across", "aspect"),
    [
        ("x", 1, 0, 1, 2.0),
        ("x", 80, 20, 2, 2.0),
        ("\n\n" + " " * 78 + "漢", 80, 1, 1, 1.0),
        ("a\n" * 30 + "b", 3, 0, 2, 2.6),
        ("y" * 300, 300, 0, 1, 4.0),
    ],
)
def test_any_shape_of_text_ends_on_the_first_row(name, text, columns, spare_rows, across, aspect):
    *_, last = frames(name, text, False, columns, spare_rows, across, aspect)
    assert letters(last.characters) == letters(ansi.read(text, columns).placed(last.geometry, 0, 0))
    assert all(
        np.isfinite(frame.pixels).all()
        for frame in frames(name, text, True, columns, spare_rows, across, aspect, 5)
    )


def test_there_are_eight_and_no_two_light_the_same_places():
    lit = [np.array([~frame.keyed()[1] for frame in frames(name, PAGE)]) for name in styles.names()]
    assert len(lit) >= 8
    assert all((one & other).sum() < 0.3 * (one | other).sum() for one, other in combinations(lit, 2))


def test_a_burning_screen_starts_as_the_text_and_uncovers_the_effect():
    geometry, art = Geometry.of_cells(50, 16), ansi.read(PAGE)
    effect = Frame(geometry, np.full((32, 50, 3), (0, 0, 1), np.float32), (0, 0, 0))
    opening = burn_screen.BurningScreen(art)
    first = opening(effect, 0)
    assert first.keyed()[1].all() and letters(first.characters) == letters(art.placed(geometry, 0, 0))
    uncovered = [(opening(effect, seconds).pixels == (0, 0, 1)).all(axis=2).mean() for seconds in (1, 2, 3.5)]
    assert 0 < uncovered[0] < uncovered[1] < 0.9 and uncovered[2] == 1
    assert opening(effect, 4) is None


def test_outside_tmux_there_is_no_screen_to_burn(monkeypatch):
    monkeypatch.delenv("TMUX", raising=False)
    assert burn_screen.opening() is None
