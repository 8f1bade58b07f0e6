from itertools import islice, pairwise

import numpy as np
import pytest

from termfx import frames
from tests.support.scenes import scene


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


def test_sparks_come_to_rest_on_the_text():
    running = scene("fireworks", (160, 80), rate=0, text="HI")
    running.advance(2)
    sparks, effect = running.effect.letters, running.effect
    x, y = effect._pixels(sparks.x + sparks.vx / sparks.drag, sparks.y + sparks.vy / sparks.drag)
    assert len(sparks) > 50 and running.stage.shape.mask[y.astype(int), x.astype(int)].mean() > 0.8


def test_no_shells_are_owed_for_a_time_at_rate_0():
    running = scene("fireworks", rate=0)
    for _ in range(10):
        running.advance(3)
    running.effect.rate = 1
    running.advance(0.1)
    assert 0 < len(running.effect.field) < 400
