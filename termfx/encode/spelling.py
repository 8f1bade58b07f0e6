"""Choosing the character that draws each cell, and which of its colours is the ink."""

import numpy as np

from termfx.arrays import Packed
from termfx.encode.blends import Blends
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT
from termfx.encode.mosaics import Mosaic
from termfx.encode.packing import FIRST_INDEXED_TAG, TAG_SHIFT, TERMINALS_OWN, is_blended

_BLACK, FIRST_BRIGHT = (np.uint32((FIRST_INDEXED_TAG + entry) << TAG_SHIFT) for entry in (0, 8))


def spelt(
    cells: Packed,
    mosaic: Mosaic,
    background: np.uint32,
    own_blocks: bool,
    console: bool,
    blends: Blends | None,
) -> Packed:
    """The cells with a character's code in place of each glyph.

    A pattern and its inverse look the same only where the terminal draws blocks itself: a font's ▀ leaves
    a hairline. So without `own_blocks`, a cell is inverted only if there is no other way to draw it.
    """
    result = cells.copy()
    paper, ink, glyphs = result
    patterned = glyphs < TEXT
    flat = patterned & (paper == ink)
    if console or own_blocks or background >> TAG_SHIFT == TERMINALS_OWN:
        # The background is best as paper, and the terminal's own can be nothing else.
        inverted = patterned & (paper > ink if console else ink == background)
        np.copyto(result[:GLYPH], cells[INK::-1], where=inverted)
        np.bitwise_xor(glyphs, mosaic.full, out=glyphs, where=inverted)
    codes = mosaic.codes.take(glyphs * ~flat, mode="clip")  # the empty pattern is a space
    np.subtract(glyphs, TEXT, out=codes, where=~patterned)
    if console:
        bright = flat & (paper >= FIRST_BRIGHT)
        codes[bright], result[PAPER, bright] = mosaic.codes[mosaic.full], _BLACK
    result[GLYPH] = codes
    if blends:
        mixed = is_blended(paper).nonzero()[0]
        result[:, mixed] = blends.cells(paper.take(mixed))
    return result
