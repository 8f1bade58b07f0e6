"""Quadrants, sextants and octants."""

from itertools import islice

import numpy as np
import pytest

from termfx import Encoder, frames
from termfx.encode.mosaics import MOSAICS
from tests.support.emulator import levels
from tests.support.viewer import Viewer, inked

FINER = ["quadrant", "sextant", "octant"]


@pytest.mark.parametrize("glyphs", MOSAICS)
def test_each_character_has_the_unicode_name_of_its_pattern(glyphs):
    mosaic = MOSAICS[glyphs]
    assert len(set(mosaic.codes)) == 2**mosaic.parts
    for pattern, code in enumerate(mosaic.codes):
        parts = (pattern >> np.arange(mosaic.parts) & 1).reshape(mosaic.down, mosaic.across)
        assert (inked(chr(code)) == parts.repeat(12 // mosaic.down, 0).repeat(2 // mosaic.across, 1)).all()


@pytest.mark.parametrize(("glyphs", "grain"), [("quadrant", 2), ("octant", 1)])
@pytest.mark.parametrize("own_blocks", [False, True])
def test_two_colours_to_a_cell_are_shown_exactly(glyphs, grain, own_blocks):
    rng = np.random.default_rng(1)
    encoder, viewer = Encoder(30, 10, quality="exact", glyphs=glyphs, own_blocks=own_blocks), Viewer(30, 10)
    for _ in range(4):
        ink, paper = rng.integers(256, size=(2, 10, 30, 3), dtype=np.uint8).repeat(4, 1).repeat(2, 2)
        frame = np.where((rng.random((40 // grain, 60, 1)) < 0.5).repeat(grain, 0), ink, paper)
        viewer.feed(encoder.encode(frame))
        assert (viewer.picture(2, 4) == frame).all()


@pytest.mark.parametrize("name", ["starfield", "fireworks", "inferno"])
def test_finer_glyphs_are_nearer_the_truth(name):
    errors = []
    for glyphs in ["half", *FINER]:
        encoder, viewer = Encoder(40, 12, quality="exact", glyphs=glyphs), Viewer(40, 12)
        for frame in islice(frames(name, 80, 48, fps=10, seed=1), 10, 18):
            halves = frame.reshape(24, 2, 40, 2, 3).mean(axis=(1, 3))
            viewer.feed(encoder.encode(halves if glyphs == "half" else frame))
        errors.append(((viewer.picture(2, 4) - levels(frame)) ** 2).mean())
    half, quadrant, sextant, octant = errors
    # The viewer blends where a third of a cell cuts a pixel, which flatters sextants on a smooth picture.
    assert half > quadrant > octant and half > sextant > 0.9 * octant


@pytest.mark.parametrize("glyphs", FINER)
@pytest.mark.parametrize("quality", ["exact", "high"])
@pytest.mark.parametrize("name", ["inferno", "plasma"])  # the guess at plasma's background wavers
def test_a_still_cells_pattern_does_not_flicker(glyphs, quality, name):
    """A gradient has many splits that are nearly as good as each other, and a little noise reorders them."""
    rng = np.random.default_rng(1)
    frame = next(frames(name, 80, 48, seed=1))
    encoder, viewer, seen = Encoder(40, 12, quality=quality, glyphs=glyphs), Viewer(40, 12), []
    for _ in range(12):
        viewer.feed(encoder.encode(frame + rng.uniform(-0.5, 0.5, frame.shape) / 255))
        seen.append([cell.data for row in viewer.rows() for cell in row])
    before, after = np.array(seen[2:-1]), np.array(seen[3:])
    # A cell whose two colours are a level apart may be flat or not, and looks the same.
    assert ((before != after) & (before != " ") & (after != " ")).mean() < 0.001


@pytest.mark.parametrize("glyphs", FINER)
def test_a_clear_background_stays_clear_around_a_thin_line(glyphs):
    frame = np.zeros((16, 16, 3), np.float32)
    frame[:, 5] = 1, 0.5, 0
    viewer = Viewer(8, 4)
    viewer.feed(Encoder(8, 4, glyphs=glyphs, transparent=True, background="#000").encode(frame))
    assert (viewer.picture(2, 4) == np.where(frame.any(axis=2, keepdims=True), levels(frame), -1)).all()
