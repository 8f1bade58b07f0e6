import numpy as np
import pytest

from tests.support.scenes import scene


@pytest.mark.parametrize("name", ["fire", "campfire", "inferno", "torch"])
def test_flames_rise_from_the_letters(name):
    running = scene(name, (160, 80), text="HH     HH", background="black")
    left, top, right, _ = running.stage.shape.box
    burning = []
    for _ in range(20):
        running.advance(0.1)
        burning.append(running.draw().pixels[top - 6 : top - 2, :, 0] > 0.5)
    columns, quarter = np.mean(burning, axis=(0, 1)), (right - left) // 4
    assert min(columns[left : left + quarter].mean(), columns[right - quarter : right].mean()) > 0.25
    assert columns[:3].mean() < 0.1
