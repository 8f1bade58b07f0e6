"""Drawing with the density of characters, where half blocks or colours are not to be had."""

from __future__ import annotations

import numpy as np

from termfx.arrays import Floats, Ints, Packed
from termfx.encode.cells import GLYPHS, SPACE, Cells
from termfx.encode.indexed import Nearest
from termfx.encode.packing import pack, unpack

# From faint to full: for a cell lit mostly above, evenly, and mostly below.
_RAMPS = {
    "ascii": (" `'\"^*Y7PM@", " .:;+*x%&#@", " ..,_ivwma@"),
    "half": (" ░░▀▀▀▀▓▓██", " ░░░▒▒▒▓▓██", " ░░▄▄▄▄▓▓██"),
}
_GLYPH_TABLES = {
    name: np.array([SPACE if char == " " else GLYPHS.index(char) for char in "".join(ramps)], np.uint32)
    for name, ramps in _RAMPS.items()
}
_STEPS = len(_RAMPS["ascii"][0])


def shade(
    pixels: Packed, background: np.uint32, glyphs: str, palette: Nearest | None, colored: bool
) -> Packed:
    """Two planes that hold each cell's ink and its glyph, in place of its two pixels."""
    lit = ((pixels[0] != background) | (pixels[1] != background)).nonzero()[0]
    levels = unpack(pixels.take(lit, axis=1))
    away = np.abs(levels - unpack(np.array([background]))[:, None]) / 255
    upper, lower = 0.5 * away.max(axis=0) + 0.15 * away[0] + 0.3 * away[1] + 0.05 * away[2]
    light = (upper + lower) / 2
    step = ((light - 0.06).clip(0) ** 0.8 * (1.15 * _STEPS) + 0.3).astype(np.intp).clip(0, _STEPS - 1)
    lean = 1 + (lower > 2 * upper + 0.05).astype(np.intp) - (upper > 2 * lower + 0.05)

    result = np.zeros_like(pixels)
    result[1] = SPACE
    result[1, lit] = _GLYPH_TABLES[glyphs].take(lean * _STEPS + step)
    if colored:
        ink = pack(_brightened(levels.mean(axis=1)))
        result[0, lit] = (palette(ink) if palette else ink) * (step > 0)
    return result


def _brightened(levels: Floats) -> Floats:
    """A glyph covers little of its cell, so its ink is lifted; coarse steps keep changes few."""
    peak = levels.max(axis=0) + 1
    return np.round(levels * np.minimum(255, 70 + 1.2 * peak) / peak / 17) * 17


def shaded_cells(at: Ints, planes: Packed, background: np.uint32) -> Cells:
    inked = (planes[1] != SPACE).nonzero()[0]
    return Cells(at, planes[1].astype(np.intp), np.full(len(at), background), inked, planes[0].take(inked))
