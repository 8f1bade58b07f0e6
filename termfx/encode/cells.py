"""Cells, as every stage of the encoder holds them: a (3, count) array of paper, ink and glyph.

A glyph below TEXT is a pattern, with a bit set for each part of the cell that the ink covers. Any other is
TEXT plus the code of a character. A patterned cell whose two colours are equal is flat, and is sent as a space.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from termfx.arrays import Bools, Floats, Packed
from termfx.frame.graphemes import CONTINUATION

PAPER, INK, GLYPH = range(3)
TEXT = 256
RIGHT_HALF = TEXT + CONTINUATION
"""The glyph of the second cell that a wide character takes. Its colours are those of the first."""


class Picture(NamedTuple):
    """A frame, fitted to every cell of the screen."""

    cells: Packed
    """In colours that the terminal has."""
    true_colors: Packed
    """(2, count): paper and ink as they were before that."""
    background: np.uint32
    residual: float = 0
    """The error that two colours to a cell could not avoid."""


def differ(first: Packed, second: Packed) -> Bools:
    unequal = first != second
    return unequal[PAPER] | unequal[INK] | unequal[GLYPH]


def mean_color(colors: Floats, weights: Floats) -> Floats:
    """Of unpacked paper and ink, (3, 2, count)."""
    return colors[:, PAPER] + (colors[:, INK] - colors[:, PAPER]) * (weights[INK] / (weights[0] + weights[1]))
