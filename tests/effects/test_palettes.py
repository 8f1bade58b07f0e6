import numpy as np
import pytest

from termfx.frame.color import LUMA
from termfx.paint.palette import NAMED
from tests.support.scenes import scene


def test_every_palette_can_run_from_light_to_dark():
    for name, palette in NAMED.items():
        light = palette.by_brightness().ramp(32) @ LUMA
        assert light[0] > 0.8 and light[-1] < 0.25 and np.diff(light).max() < 0.01, name


@pytest.mark.parametrize("backdrop", ["night", "none"])
def test_a_gas_campfire_is_blue_and_not_white(backdrop):
    pixels = scene("campfire", (120, 100), palette="gas", backdrop=backdrop).draw().pixels.clip(0, 1)
    assert np.median(pixels[pixels[..., 2] > 0.9][:, 0]) < 0.6


def test_an_inferno_in_the_campfires_palette_is_warm_to_its_tips():
    pixels = scene("inferno", palette="hearth").draw().pixels
    assert (pixels[..., 2] <= pixels[..., 0]).all()
