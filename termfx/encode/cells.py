"""Cells, as every stage of the encoder holds them: a (3, count) array of paper, ink and glyph.

A glyph below TEXT is a pattern, with a bit set for each part of the cell that the ink covers. Any other is
TEXT plus the code of a character. A patterned cell whose two colours are equal is flat, and is sent as a
space.
"""

from typing import NamedTuple

import numpy as np

from termfx.arrays import Bools, Ints, Packed
from termfx.frame.graphemes import CONTINUATION

PAPER, INK, GLYPH = range(3)
TEXT = 256
RIGHT_HALF = TEXT + CONTINUATION
"""The glyph of the second cell that a wide character takes. Its colours are those of the first."""

_SCATTER = np.uint32(0x9E3779B1)


class Picture(NamedTuple):
    """A frame, fitted to every cell of the screen."""

    cells: Packed
    """In colours that the terminal has."""
    true_colors: Packed
    """(2, count): paper and ink as they were before that."""
    background: np.uint32
    has_text: bool
    """Whether the frame brought characters, which may be wide or in the terminal's own ink."""


def differ(first: Packed, second: Packed) -> Bools:
    unequal = first != second
    return unequal[PAPER] | unequal[INK] | unequal[GLYPH]


def color_order(cells: Packed) -> Ints:
    """The indices of the cells by paper, then by ink, then as they were."""
    # Sixteen bits are sorted in linear time. Colours that share a hash cost only a few bytes.
    paper, ink = cells[:GLYPH] * _SCATTER
    return (paper >> 22 << 6 | ink >> 26).astype(np.uint16).argsort(kind="stable")


def put(planes: Packed, at: Ints, cells: Packed) -> None:
    for plane, values in zip(planes, cells, strict=True):  # far quicker than planes[:, at]
        plane[at] = values
