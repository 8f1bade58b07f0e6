"""Saving bytes where colours are few: the terminal's palette, or one chosen for a slow link.

Such cells are sent one colour at a time, so a run of equal cells costs a move and its characters, whatever its
colour. A run is sent if it removes enough error for those bytes. So a cell keeps its colour until another is
clearly nearer, contours move in whole pieces, and a change of palette does not repaint the screen.
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT, Picture, differ, mean_color
from termfx.encode.detail import Detail
from termfx.encode.fit import Fit
from termfx.encode.packing import OWN, RGB_BITS, UNKNOWN, distance, is_own, pack, unpack
from termfx.encode.palette import AdaptivePalette
from termfx.encode.screen import Screen

# In bytes: a change of colour (which is what a weight is the price of), a move, and what a block adds to a space.
_COLOR_BYTES, _MOVE_BYTES, _BLOCK_BYTES = 19, 5.5, 9
_LEAST_WEIGHT = 150
_RARE_COLOR = 1.0


class Posterizer:
    def __init__(self, fit: Fit) -> None:
        self._fit = fit
        self._palette = AdaptivePalette(fit.palette)

    def __call__(self, at: Ints, picture: Picture, screen: Screen, detail: Detail) -> tuple[Ints, Packed]:
        """Of the stale cells `at`, those to send and what to send there."""
        fit, mosaic = self._fit, self._fit.mosaic
        per_byte = max(detail.weight, _LEAST_WEIGHT) / _COLOR_BYTES
        wanted, shown = picture.cells.take(at, axis=1), screen.shown.take(at, axis=1)
        true_colors = picture.true_colors.take(at, axis=1)
        own = is_own(wanted[:GLYPH])
        pinned = screen.pinned(at, wanted, picture.background) | own
        settled = pinned[PAPER] & pinned[INK]
        if detail.colors:
            background = picture.background & RGB_BITS if is_own(picture.background) else picture.background
            handicap = _RARE_COLOR * detail.weight
            nearest = self._palette.update(true_colors[~pinned], background, detail.colors, handicap)
            places = unpack
        else:
            assert fit.palette
            nearest, places = fit.palette, fit.palette.places
        truth, glyphs = places(true_colors), wanted[GLYPH]

        cells = wanted.copy()
        np.copyto(cells[:GLYPH], nearest(true_colors), where=~(own | settled))
        error = mosaic.error(truth, glyphs, places(cells[:GLYPH]), glyphs)
        flat = nearest(pack(mean_color(unpack(true_colors), mosaic.weights(glyphs))))
        flat_error = mosaic.error(truth, glyphs, places(flat)[:, None], glyphs)
        flattens = flat_error < error + per_byte * _BLOCK_BYTES
        flattens &= (glyphs < TEXT) & ~(settled | own[PAPER] | own[INK])
        np.copyto(cells[:GLYPH], flat, where=flattens)
        np.copyto(error, flat_error, where=flattens)
        fit.limit(cells)
        mosaic.tidy(cells)

        gain = mosaic.error(truth, glyphs, places(shown[:GLYPH]), shown[GLYPH]) - error
        wrong = own != is_own(shown[:GLYPH])
        must = settled | wrong[PAPER] | wrong[INK] | (shown[PAPER] == UNKNOWN)
        must |= (glyphs != shown[GLYPH]) & (glyphs | shown[GLYPH] >= TEXT)
        changed = differ(cells, shown).nonzero()[0]
        at, cells = at.take(changed), cells.take(changed, axis=1)
        due = (must.take(changed) | _worth_sending(at, cells, gain.take(changed) / per_byte)).nonzero()[0]
        return at.take(due), cells.take(due, axis=1)


def _worth_sending(at: Ints, cells: Packed, gain: Floats) -> Bools:
    """`gain` is the error that each cell would remove, in bytes' worth."""
    starts = np.ones(len(at), bool)
    starts[1:] = (at[1:] != at[:-1] + 1) | differ(cells[:, 1:], cells[:, :-1])
    run = starts.cumsum() - 1
    surplus = gain - np.where(cells[PAPER] == cells[INK], 1, 3)
    return (np.bincount(run, surplus) > _MOVE_BYTES).take(run)
