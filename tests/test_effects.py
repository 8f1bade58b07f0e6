"""What must hold for every effect, and the recipes of the three that have one."""

from itertools import islice, pairwise

import numpy as np
import pytest

from termfx import effects, frames
from termfx.engine.scene import Scene
from termfx.engine.settings import SceneSettings
from termfx.frame.geometry import Geometry

pytestmark = pytest.mark.filterwarnings("error")
SIZES = [(1, 2), (2, 2), (3, 300), (700, 2), (80, 48), (1000, 600), (37, 22)]
VARIANTS = [(name, {}) for name in effects.names()] + [
    ("fireworks", {"classic": True}),
    ("campfire", {"backdrop": "none"}),
]


def scene(name, size=(80, 48), seed=1, **options):
    settings = SceneSettings(seed=seed, **SceneSettings.pick(options))
    return Scene(effects.create(name, SceneSettings.others(options)), Geometry.of_pixels(*size), settings)


def ordeal(running, sizes):
    """Frames through resizes, input at the edges, a step of nothing and a long stall."""
    for number, size in enumerate(sizes):
        running.resize(Geometry.of_pixels(*size))
        for seconds in (0, 1e-6, 1 / 30, 3600):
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
    if name == "campfire":
        yield from ({"anchor": corner} for corner in ("0,0", "1,1"))


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_any_size_and_option_stays_finite_and_a_seed_repeats(name, options):
    first, again = (list(ordeal(scene(name, SIZES[0], **options), SIZES)) for _ in range(2))
    assert first == again != list(ordeal(scene(name, SIZES[0], seed=2, **options), SIZES))
    for extreme in extremes(name):
        assert len(list(ordeal(scene(name, (1, 2), **options | extreme), [(60, 30), (2, 2)]))) == 8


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
    assert np.abs(left.draw().pixels - right.draw().pixels).max() > 0.3


def mean_levels(name, width, height, fps, **options):
    return sum(islice(frames(name, width, height, fps, seed=1, **options), 20 * fps)) * (255 / 20 / fps)


def assert_near(mean, references, tolerance):
    """`references` are the original's mean, in patches of 6x5 pixels down the middle."""
    middle = mean.shape[1] // 2
    errors = [
        mean[y - 2 : y + 3, middle - 3 : middle + 3].mean((0, 1)) - rgb for y, rgb in references.items()
    ]
    assert np.abs(errors).mean() < tolerance


@pytest.mark.parametrize("fps", [10, 60])
def test_the_fire_matches_its_original_at_any_frame_rate(fps):
    original = {20: (58, 46, 53), 30: (78, 37, 37), 40: (101, 28, 22), 50: (134, 33, 24), 60: (205, 78, 37)}
    assert_near(mean_levels("fire", 100, 80, fps, sway=0), original | {70: (253, 247, 185)}, 4)


def test_the_campfire_matches_its_original():
    original = {80: (30, 29, 23), 95: (74, 65, 47), 110: (147, 125, 82), 125: (221, 197, 123)}
    original |= {140: (251, 243, 152), 155: (255, 254, 127), 170: (238, 214, 26)}
    assert_near(mean_levels("campfire", 120, 200, 30, backdrop="none"), original, 11)


def test_a_resize_keeps_the_fire_burning():
    running = scene("fire", sway=0)
    lit = (running.draw().pixels[..., 0] > 0.5).mean()
    running.resize(Geometry.of_pixels(160, 96))
    assert (running.draw().pixels[..., 0] > 0.5).mean() == pytest.approx(lit, rel=0.1)


def test_the_sky_is_never_empty_and_never_strobes():
    clip = np.array(list(islice(frames("fireworks", 80, 48, fps=15, seed=5, background="black"), 15 * 60)))
    busy = (clip.max(axis=3) > 0.3).sum(axis=(1, 2)) > 3
    assert all(busy[start : start + 15].any() for start in range(len(busy)))
    # A flash, as WCAG has it: a quarter of the view rises by a tenth of full luminance.
    luminance = clip**2.2 @ np.array([0.2126, 0.7152, 0.0722], np.float32)
    flashes = [(after - before > 0.1).mean() > 0.25 for before, after in pairwise(luminance)]
    assert max(sum(flashes[start : start + 15]) for start in range(len(flashes))) <= 3
    assert (clip.max(axis=3) > 0.3).mean(axis=(1, 2))[15 * 28 :].max() > 0.25, "a finale"


@pytest.mark.parametrize("classic", [False, True])
def test_a_click_bursts_round_at_the_pointer_and_fades_away(classic):
    running = scene("fireworks", rate=0, gravity=0, classic=classic, background="black")
    running.click(0.3, 0.5)
    running.advance(0.8)
    y, x = (running.draw().pixels.max(axis=2) > 0.25).nonzero()
    assert (x.mean(), y.mean()) == pytest.approx((24, 24), abs=2)
    assert np.hypot(x - 24, y - 24).max() > 8
    assert x.std() == pytest.approx(y.std(), rel=0.35)
    for _ in range(3):
        running.advance(2)
    assert not running.draw().pixels.any()


def test_trails_do_not_depend_on_the_frame_rate():
    slow, fast = (next(islice(frames("fireworks", 80, 48, fps, seed=1), 2 * fps, None)) for fps in (15, 60))
    assert np.abs(slow - fast).mean() < 1e-3


@pytest.mark.parametrize("name", ["fireworks", "campfire", "fire"])
def test_holding_a_button_down_is_bounded(name):
    running, counts = scene(name), []
    for _ in range(300):
        for _ in range(5):
            running.click(0.5, 0.5)
            running.press("enter")
        running.advance(0.05)
        counts.append(sum(len(value) for value in vars(running.effect).values() if hasattr(value, "keep")))
    assert 0 < max(counts[200:]) <= 1.25 * max(counts[:150])


def test_snow_settles_but_never_buries_the_view():
    running = scene("snow", speed=10)
    before = running.effect.drifts.mean()
    for _ in range(20):
        running.advance(3)
    assert before < running.effect.drifts.mean() < 0.2
