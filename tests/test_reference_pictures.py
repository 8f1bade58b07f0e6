"""The look of each effect and each colour mode does not change by accident."""

import numpy as np
import pytest
from PIL import Image

from termfx import Encoder, effects
from tests.support.emulator import Emulator
from tests.support.pictures import FOLDER, picture, reference

MODES = FOLDER.with_name("modes")


@pytest.mark.parametrize("effect", effects.names())
def test_an_effect_looks_like_its_reference(effect):
    # Loose enough for another processor's rounding, which a fluid or a flock magnifies.
    assert np.abs(picture(effect) - reference(effect)).mean() < 1.5


def halves(data):
    """Each cell's two colours, whichever way up its block is; other characters with their ink."""
    screen = Emulator(64, 20)
    screen.feed(data)
    blocks = {" ": ("bg", "bg"), "▀": ("fg", "bg"), "▄": ("bg", "fg")}
    return [
        tuple(getattr(cell, part) for part in blocks.get(cell.data, ("data", "fg")))
        for row in screen.rows()
        for cell in row
    ]


@pytest.mark.parametrize("mode", ["truecolor-half", "256-half", "16-half", "none-ascii", "truecolor-ascii"])
def test_a_colour_mode_looks_like_its_reference(mode):
    colors, glyphs = mode.split("-")
    frame = np.asarray(Image.open(MODES / "frame.png"))
    shown = halves(Encoder(64, 20, colors, "exact", glyphs=glyphs).encode(frame))
    expected = halves((MODES / f"{mode}.ans").read_bytes())
    assert np.mean([one == other for one, other in zip(shown, expected, strict=True)]) > 0.99
