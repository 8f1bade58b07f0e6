import pytest

from termfx.frame.geometry import Geometry
from tests.support.scenes import assert_near, mean_levels, scene


@pytest.mark.parametrize("fps", [10, 60])
def test_the_fire_matches_its_original_at_any_frame_rate(fps):
    original = {20: (58, 46, 53), 30: (78, 37, 37), 40: (101, 28, 22), 50: (134, 33, 24), 60: (205, 78, 37)}
    assert_near(mean_levels("fire", 100, 80, fps, sway=0), original | {70: (253, 247, 185)}, 4)


def test_a_resize_keeps_the_fire_burning():
    running = scene("fire", sway=0)
    lit = (running.draw().pixels[..., 0] > 0.5).mean()
    running.resize(Geometry.of_pixels(160, 96))
    assert (running.draw().pixels[..., 0] > 0.5).mean() == pytest.approx(lit, rel=0.1)
