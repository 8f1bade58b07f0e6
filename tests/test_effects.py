"""What must hold for every effect."""

from itertools import islice

import numpy as np
import pytest

from termfx import effects, frames
from termfx.engine.settings import SceneSettings
from termfx.frame.geometry import Geometry
from termfx.paint.raster import rasterised
from tests.support.scenes import scene

pytestmark = pytest.mark.filterwarnings("error")
SIZES = [(1, 2), (2, 2), (3, 300), (700, 2), (80, 48), (37, 22)]
VARIANTS = [(name, {}) for name in effects.names()] + [
    ("fireworks", {"classic": True}),
    ("campfire", {"backdrop": "none"}),
]


def ordeal(running, sizes, steps=(0, 1e-6, 1 / 30, 0.5)):
    """Frames through resizes, input at the edges, and steps from nothing to long."""
    for number, size in enumerate(sizes):
        running.resize(Geometry.of_pixels(*size))
        for seconds in steps:
            running.advance(seconds)
            frame = running.draw().pixels
            assert frame.shape == (size[1], size[0], 3) and frame.dtype == np.float32
            assert np.isfinite(frame).all()
            yield frame.sum(dtype=float)
            running.stage.pointer.move_to(number % 2, number // 2 % 2)
            running.click(number % 2, 1)
        for key in ("p", "enter", "left", "+", "x"):
            running.press(key)


def extremes(name):
    for option in (effects.find(name).declared() | SceneSettings.declared()).values():
        if option.name not in ("fps", "seed"):
            yield from ({option.name: value} for value in option.within or ())
    yield from ({"background": color} for color in ("white", "terminal"))
    yield from ({"palette": colors} for colors in ("black", "#fff,#fff"))
    yield {"text": "i"}
    if name == "campfire":
        yield from ({"anchor": corner} for corner in ("0,0", "1,1"))


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_any_size_and_option_stays_finite_and_a_seed_repeats(name, options):
    running = scene(name, SIZES[0], **options)
    first = list(ordeal(running, SIZES))
    assert first == list(ordeal(scene(name, SIZES[0], **options), SIZES))
    assert first[:20] != list(ordeal(scene(name, SIZES[0], seed=2, **options), SIZES[:5]))
    assert len(list(ordeal(running, [(80, 48)], steps=[3600]))) == 1, "a long stall"
    assert len(list(ordeal(running, [(1000, 600)], steps=[0.1]))) == 1
    for extreme in extremes(name):
        assert len(list(ordeal(scene(name, (1, 2), **options | extreme), [(60, 30), (2, 2)], (0, 0.4)))) == 4


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_it_moves_and_takes_a_palette(name, options):
    usual, later = islice(frames(name, 80, 48, seed=4, **options), 0, 31, 30)
    assert np.abs(usual - later).max() > 0.1
    assert (
        np.abs(later - next(islice(frames(name, 80, 48, seed=4, palette="toxic", **options), 30, 31))).max()
        > 0.1
    )


@pytest.mark.parametrize("name", effects.names())
def test_it_answers_the_pointer(name):
    left, right = scene(name), scene(name)
    for running, x in ((left, 0.1), (right, 0.9)):
        running.stage.pointer.move_to(x, 0.3)
        running.advance(2)
    assert np.abs(rasterised(left.draw()).pixels - rasterised(right.draw()).pixels).max() > 0.15


@pytest.mark.parametrize("name", ["fireworks", "campfire", "fire", "torch", "ink"])
def test_holding_a_button_down_is_bounded(name):
    running, counts = scene(name), []
    for _ in range(300):
        for _ in range(5):
            running.click(0.5, 0.5)
            running.press("enter")
        running.advance(0.05)
        held = vars(running.effect.flame if name == "fire" else running.effect)
        counts.append(sum(len(value) for value in held.values() if hasattr(value, "keep")))
    assert 0 < max(counts[200:]) <= 1.25 * max(counts[:150])
