import numpy as np
import pytest

from termfx.frame.geometry import Geometry
from tests.support.scenes import assert_near, mean_levels, scene


@pytest.mark.parametrize("fps", [10, 60])
def test_the_classic_fire_matches_its_original_at_any_frame_rate(fps):
    original = {20: (58, 46, 53), 30: (78, 37, 37), 40: (101, 28, 22), 50: (134, 33, 24), 60: (205, 78, 37)}
    assert_near(mean_levels("fire", 100, 80, fps, sway=0, classic=True), original | {70: (253, 247, 185)}, 4)


def test_a_resize_keeps_the_fire_burning():
    running = scene("fire", sway=0)
    lit = (running.draw().pixels[..., 0] > 0.5).mean()
    running.resize(Geometry.of_pixels(160, 96))
    assert (running.draw().pixels[..., 0] > 0.5).mean() == pytest.approx(lit, rel=0.1)


def flame(running):
    red, _, blue = running.draw().pixels.transpose(2, 0, 1)
    return (red > 0.75) & (blue < 0.7)


def test_the_flame_tapers_and_fills_the_window():
    running, burning = scene("fire", (160, 96), background="black"), 0
    for _ in range(40):
        running.advance(0.1)
        burning = burning + flame(running) / 40
    widths = burning.sum(axis=1)
    assert (widths > 1).sum() > 0.6 * 96
    assert widths[66] > 1.5 * widths[42] > 3 * widths[24] > 0


def test_the_light_goes_where_the_fire_is_carried():
    running = scene("fire")
    before = running.draw().pixels[..., 0].copy()
    running.stage.pointer.move_to(0.1, 0.8)
    running.advance(3)
    gain = running.draw().pixels[..., 0] - before
    assert gain[44:, :20].mean() > 0.08 and gain[20:36, 56:60].mean() < -0.08


def test_a_fast_drag_leaves_an_unbroken_trail():
    running = scene("fire", (160, 96), background="black")
    running.stage.pointer.move_to(0.1, 0.7)
    running.advance(2)
    running.stage.pointer.move_to(0.9, 0.7)
    for _ in range(9):
        running.advance(1 / 30)
    assert flame(running)[:, 20:140].any(axis=0).mean() > 0.95


def test_classic_applies_while_it_plays():
    running = scene("fire")
    running.effect.classic = True
    running.advance(1)
    pixels = running.draw().pixels
    assert np.allclose(pixels[:, :8], running.canvas.background) and pixels.max() > 0.9
