"""Drawing with the density of characters, where blocks or colours are not to be had."""

import numpy as np

from termfx.arrays import Floats, Packed
from termfx.encode.cells import GLYPH, INK, TEXT
from termfx.encode.packing import pack, unpack

# From faint to full: for a cell lit mostly above, evenly, and mostly below.
ASCII_RAMPS = (" `'\"^*Y7PM@", " .:;+*x%&#@", " ..,_ivwma@")
BLOCK_RAMPS = (" ░░▀▀▀▀▓▓██", " ░░░▒▒▒▓▓██", " ░░▄▄▄▄▓▓██")
_STEPS = len(ASCII_RAMPS[0])


def shade(cells: Packed, background: np.uint32, ramps: tuple[str, ...]) -> None:
    """Turn half blocks into characters on the background."""
    lit = ((cells[0] != background) | (cells[1] != background)).nonzero()[0]
    levels = unpack(cells[:GLYPH].take(lit, axis=1))
    away = np.abs(levels - unpack(np.array([background]))[:, None]) / 255
    upper, lower = 0.5 * away.max(axis=0) + 0.15 * away[0] + 0.3 * away[1] + 0.05 * away[2]
    light = (upper + lower) / 2
    step = ((light - 0.06).clip(0) ** 0.8 * (1.15 * _STEPS) + 0.3).astype(np.intp).clip(0, _STEPS - 1)
    lean = 1 + (lower > 2 * upper + 0.05).astype(np.intp) - (upper > 2 * lower + 0.05)

    cells[:GLYPH] = background
    seen = step.nonzero()[0]
    at, codes = lit.take(seen), np.frombuffer("".join(ramps).encode("utf-32-le"), np.uint32)
    cells[GLYPH][at] = TEXT + codes.take((lean * _STEPS + step).take(seen))
    cells[INK][at] = pack(_brightened(levels.mean(axis=1))).take(seen)


def _brightened(levels: Floats) -> Floats:
    """A glyph covers little of its cell, so its ink is lifted; coarse steps keep changes few."""
    peak = levels.max(axis=0) + 1
    return np.round(levels * np.minimum(255, 70 + 1.2 * peak) / peak / 17) * 17
