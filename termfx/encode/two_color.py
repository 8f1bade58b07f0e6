"""Fitting two colours and a pattern to the eight pixels of each cell.

The axis along which a cell's colours vary most is found by one step of power iteration, from lightness. The
cell is split at the middle of its spread along that axis, and each side takes its mean colour.
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER
from termfx.encode.mosaics import Mosaic
from termfx.encode.packing import pack, to_levels

ACROSS, DOWN = 2, 4
# A cell keeps its pattern while that explains this share of what a new one would, less a little for
# rounding. Without that, near ties flicker.
_LOYALTY, _ROUNDING = 0.85, 12
# Uneven, so that two different colours are hardly ever equally light.
_LIGHTNESS = np.array([0.2991, 0.5873, 0.1136], np.float32)


class TwoColorFit:
    def __init__(self, mosaic: Mosaic) -> None:
        self._mosaic = mosaic
        # How much of each part is each of the eight pixels.
        rows = np.eye(mosaic.down).repeat(DOWN, axis=1).reshape(mosaic.down, DOWN, -1).sum(axis=2) / DOWN
        self._to_parts = np.kron(rows, np.eye(ACROSS)).astype(np.float32)
        self._bits = 1 << np.arange(mosaic.parts, dtype=np.uint8)[:, None]
        self._masks = (np.arange(mosaic.full + 1) >> np.arange(mosaic.parts)[:, None] & 1).astype(np.float32)
        inked = self._masks.sum(axis=0)
        self._shares = np.array(
            [-1 / np.maximum(mosaic.parts - inked, 1), 1 / np.maximum(inked, 1)], np.float32
        )
        self._gains = self._shares[INK] - self._shares[PAPER]
        self._patterns: Ints | None = None

    def __call__(self, pixels: Floats, clear: Bools | None, background: np.uint32) -> Packed:
        mosaic = self._mosaic
        eight = _by_cell(to_levels(pixels).astype(np.uint8))
        parts = eight if mosaic.parts == 8 else self._to_parts @ eight
        mean = np.add.reduce(parts, axis=1) * np.float32(1 / mosaic.parts)
        spread = parts - mean[:, None]

        patterns = self._split(spread)
        sums, explained = self._sides(spread, patterns)
        if self._patterns is not None and len(self._patterns) == len(patterns):
            old_sums, old_explained = self._sides(spread, self._patterns)
            stays = old_explained >= _LOYALTY * explained - _ROUNDING
            patterns, sums = np.where(stays, self._patterns, patterns), np.where(stays, old_sums, sums)
        if clear is not None:
            lit = self._to_parts @ _by_cell(~clear[..., None])[0] > 0.4
            lit_patterns = self._pattern_of(lit)
            see_through = lit_patterns != mosaic.full
            patterns = np.where(see_through, lit_patterns, patterns)
            sums = self._sides(spread, patterns)[0]
        self._patterns = patterns

        cells = np.empty((3, len(patterns)), np.uint32)
        shares = self._shares.take(patterns, axis=1)
        cells[:GLYPH] = pack(mean[:, None] + sums[:, None] * shares)
        cells[GLYPH] = patterns
        if clear is not None:
            cells[PAPER, see_through] = background
            cells[INK, lit_patterns == 0] = background
        return cells

    def _split(self, spread: Floats) -> Ints:
        """Patterns whose ink is the lighter side, so that neighbours tend to share their colours."""
        lightness = _LIGHTNESS.dot(spread.reshape(3, -1)).reshape(spread.shape[1:])
        along = np.einsum("cpn,cn->pn", spread, np.einsum("cpn,pn->cn", spread, lightness))
        middle = (np.maximum.reduce(along) + np.minimum.reduce(along)) * 0.5
        return self._pattern_of(along > middle)

    def _pattern_of(self, inked: Bools) -> Ints:
        return np.bitwise_or.reduce(inked.view(np.uint8) * self._bits).astype(np.intp)

    def _sides(self, spread: Floats, patterns: Ints) -> tuple[Floats, Floats]:
        """The summed spread under the ink, and how much squared error the split removes."""
        sums = np.einsum("cpn,pn->cn", spread, self._masks.take(patterns, axis=1))
        return sums, np.einsum("cn,cn->n", sums, sums) * self._gains.take(patterns)


def _by_cell(values: Ints | Bools) -> Floats:
    """(height, width, channels) as (channels, 8, cells)."""
    height, width, channels = values.shape
    blocks = values.reshape(height // DOWN, DOWN, width // ACROSS, ACROSS, channels).transpose(4, 1, 3, 0, 2)
    return blocks.astype(np.float32, order="C").reshape(channels, ACROSS * DOWN, -1)
