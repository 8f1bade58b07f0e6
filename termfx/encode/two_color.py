"""Fitting two colours and a pattern to the eight pixels of each cell.

The axis along which a cell's colours vary most is found by one step of power iteration, from lightness. The
cell is split at the middle of its spread along that axis, and each side takes its mean colour.
"""

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, put
from termfx.encode.mosaics import Mosaic
from termfx.encode.packing import pack, to_levels

ACROSS, DOWN = 2, 4
# A cell keeps its pattern until a part is on the wrong side by this share of the spread, and so many levels
# more. Without that, near ties flicker.
_LOYALTY, _ROUNDING = 0.06, 1.6
# With more than this share changed, picking the cells out costs more than fitting them all.
_MOSTLY = 0.8
# A sextant's part can be half in a lit pixel.
_LEAST_LIT = 0.4
# Uneven, so that two different colours are hardly ever equally light.
_LIGHTNESS = np.array([0.2991, 0.5873, 0.1136], np.float32) / 2


class TwoColorFit:
    def __init__(self, mosaic: Mosaic) -> None:
        # How much of each part is each of the eight pixels.
        rows = np.eye(mosaic.down).repeat(DOWN, axis=1).reshape(mosaic.down, DOWN, -1).sum(axis=2) / DOWN
        self._to_parts = np.kron(rows, np.eye(ACROSS)).astype(np.float32)
        # One product gives each part's distance from the mean, and then that mean.
        mean = np.full((1, ACROSS * DOWN), 1 / (ACROSS * DOWN), np.float32)
        self._to_spread = np.concatenate((self._to_parts - mean, mean))
        self._bits = 1 << np.arange(mosaic.parts, dtype=np.uint8)[:, None]
        masks = np.arange(mosaic.full + 1) & self._bits != 0
        self._full, self._signs = mosaic.full, np.where(masks, 1, -1).astype(np.float32)
        inked = masks.sum(axis=0)
        self._shares = np.array(
            [-0.5 / np.maximum(mosaic.parts - inked, 1), 0.5 / np.maximum(inked, 1)], np.float32
        )
        self._fitted_for: object = None
        self._cells = np.zeros((3, 0), np.uint32)

    def __call__(self, pixels: Floats, clear: Bools | None, background: np.uint32) -> Packed:
        """Only cells whose pixels have changed are fitted again."""
        eight = _by_cell(to_levels(pixels).astype(np.uint8))
        if clear is not None:
            eight = np.concatenate((eight, _by_cell(~clear[..., None])))
        if self._cells.shape[1] != eight.shape[1]:
            self._cells = np.zeros((3, eight.shape[1]), np.uint32)
        if self._fitted_for != (key := (eight.shape, None if clear is None else background)):
            self._fitted_for, self._eight = key, ~eight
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
        planes = eight.reshape(-1, ACROSS * DOWN, eight.shape[1])
        parts = self._to_spread @ planes[:3].astype(np.float32)
        spread, mean = parts[:, :-1], parts[:, -1]

        patterns = self._split(parts, old_patterns)
        if partly_clear := len(planes) > 3:
            lit_patterns = self._pattern_of(self._to_parts @ planes[3] > _LEAST_LIT)
            see_through = lit_patterns != self._full
            patterns = np.where(see_through, lit_patterns, patterns)

        surplus = np.einsum("cpn,pn->cn", spread, self._signs.take(patterns, axis=1, mode="wrap"))
        sides = surplus[:, None] * self._shares.take(patterns, axis=1, mode="wrap")
        sides += mean[:, None]
        cells = np.empty((3, len(patterns)), np.uint32)
        cells[:GLYPH], cells[GLYPH] = pack(sides), patterns
        if partly_clear:
            cells[PAPER, see_through] = background
            cells[INK, lit_patterns == 0] = background
        return cells

    def _split(self, parts: Floats, old_patterns: Packed) -> Ints:
        """Patterns whose ink is the lighter side, so that neighbours tend to share their colours."""
        spread, old_signs = parts[:, :-1], self._signs.take(old_patterns, axis=1, mode="wrap")
        guess = _LIGHTNESS.dot(parts.reshape(3, -1)).reshape(parts.shape[1:])[:-1]
        guess += old_signs  # which decides where lightness hardly varies
        axis = np.einsum("cpn,pn->cn", spread, guess)
        along = np.einsum("cpn,cn->pn", spread, axis)
        low, high = np.minimum.reduce(along), np.maximum.reduce(along)
        along -= (low + high) * 0.5
        margin = _LOYALTY * (low - high) - _ROUNDING * np.sqrt(np.add.reduce(axis * axis))
        old_signs *= along
        outdated = np.minimum.reduce(old_signs) < margin
        return np.where(outdated, self._pattern_of(along > 0), old_patterns).astype(np.intp)

    def _pattern_of(self, inked: Bools) -> Ints:
        return np.bitwise_or.reduce(inked.view(np.uint8) * self._bits)


def _by_cell(values: Ints | Bools) -> Ints:
    """(height, width, channels) as (channels * 8, cells)."""
    height, width, channels = values.shape
    blocks = values.reshape(height // DOWN, DOWN, width // ACROSS, ACROSS, channels).transpose(4, 1, 3, 0, 2)
    return blocks.astype(np.uint8, order="C").reshape(channels * ACROSS * DOWN, -1)
