"""Fitting two colours and a pattern to the eight pixels of each cell.

The axis along which a cell's colours vary most is found by one step of power iteration, from lightness. The
cell is split at the middle of its spread along that axis, and each side takes its mean colour.
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, put
from termfx.encode.mosaics import Mosaic
from termfx.encode.packing import pack, to_levels

ACROSS, DOWN = 2, 4
# A cell keeps its pattern while that explains this share of what a new one would, less a little for
# rounding. Without that, near ties flicker.
_LOYALTY, _ROUNDING = 0.85, 12
# With more than this share changed, picking the cells out costs more than fitting them all.
_MOSTLY = 0.8
# A sextant's part can be half in a lit pixel.
_LEAST_LIT = 0.4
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
        self._fitted_for: object = None

    def __call__(self, pixels: Floats, clear: Bools | None, background: np.uint32) -> Packed:
        """Only cells whose pixels have changed are fitted again."""
        eight = _by_cell(to_levels(pixels).astype(np.uint8))
        if clear is not None:
            eight = np.concatenate((eight, _by_cell(~clear[..., None])))
        if self._fitted_for != (eight.shape, background):
            self._fitted_for, self._eight = (eight.shape, background), ~eight
            self._cells = np.zeros((3, eight.shape[1]), np.uint32)
        at = np.logical_or.reduce(eight != self._eight).nonzero()[0]
        self._eight = eight
        if len(at) > _MOSTLY * eight.shape[1]:
            self._cells = self._fitted(eight, self._cells[GLYPH], background)
        elif len(at):
            fitted = self._fitted(eight.take(at, axis=1), self._cells[GLYPH].take(at), background)
            put(self._cells, at, fitted)
        return self._cells.copy()

    def _fitted(self, eight: Ints, old_patterns: Packed, background: np.uint32) -> Packed:
        """`eight` has a row for each pixel of red, green, blue and perhaps whether it is lit."""
        mosaic = self._mosaic
        parts = eight.astype(np.float32).reshape(-1, ACROSS * DOWN, eight.shape[1])
        if mosaic.parts < ACROSS * DOWN:
            parts = self._to_parts @ parts
        mean = np.add.reduce(parts[:3], axis=1) * np.float32(1 / mosaic.parts)
        spread = parts[:3] - mean[:, None]

        patterns = self._split(spread)
        sums, explained = self._sides(spread, patterns)
        old_sums, old_explained = self._sides(spread, old_patterns)
        stays = old_explained >= _LOYALTY * explained - _ROUNDING
        patterns, sums = np.where(stays, old_patterns, patterns), np.where(stays, old_sums, sums)
        if partly_clear := len(parts) > 3:
            lit_patterns = self._pattern_of(parts[3] > _LEAST_LIT)
            see_through = lit_patterns != mosaic.full
            patterns = np.where(see_through, lit_patterns, patterns)
            sums = self._sides(spread, patterns)[0]

        cells = np.empty((3, len(patterns)), np.uint32)
        cells[:GLYPH] = pack(mean[:, None] + sums[:, None] * self._shares.take(patterns, axis=1))
        cells[GLYPH] = patterns
        if partly_clear:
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


def _by_cell(values: Ints | Bools) -> Ints:
    """(height, width, channels) as (channels * 8, cells)."""
    height, width, channels = values.shape
    blocks = values.reshape(height // DOWN, DOWN, width // ACROSS, ACROSS, channels).transpose(4, 1, 3, 0, 2)
    return blocks.astype(np.uint8, order="C").reshape(channels * ACROSS * DOWN, -1)
