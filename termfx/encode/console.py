"""Cells for the Linux console, which has the eight bright colours as ink but not as paper."""

from __future__ import annotations

import numpy as np

from termfx.arrays import Ints, Packed
from termfx.encode.cells import FULL_BLOCK, LOWER_HALF, SPACE, UPPER_HALF, Cells
from termfx.encode.emit import FIRST_INDEXED_TAG
from termfx.encode.packing import TAG_SHIFT

_BLACK, _FIRST_BRIGHT = (np.uint32((FIRST_INDEXED_TAG + entry) << TAG_SHIFT) for entry in (0, 8))


def console_cells(at: Ints, pixels: Packed) -> Cells:
    """The half that is later in the palette is the ink. If both are bright, the upper fills the cell."""
    upper, lower = pixels
    paper, ink = np.minimum(upper, lower), np.maximum(upper, lower)
    full = paper >= _FIRST_BRIGHT
    glyph = np.select([full, upper > lower, upper < lower], [FULL_BLOCK, UPPER_HALF, LOWER_HALF], SPACE)
    inked = (glyph != SPACE).nonzero()[0]
    return Cells(at, glyph, np.where(full, _BLACK, paper), inked, np.where(full, upper, ink).take(inked))
