"""Saving bytes where colours are few: the terminal's palette, or one chosen to suit what moves.

Such cells are sent one colour at a time, so a run of equal cells costs a move and its characters, whatever
its colour. A run is sent if it removes enough error for those bytes. So a cell keeps its colour until another
is clearly nearer, contours move in whole pieces, and a change of palette does not repaint the screen.
"""

from math import inf

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode.budget import ErrorBudget
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT, differ
from termfx.encode.changes import Changes
from termfx.encode.fit import Fit
from termfx.encode.indexed import Nearest
from termfx.encode.packing import distance, unpack

# In bytes: a change of colour (which is what a weight is the price of), a move, and what a block adds to a
# space.
_COLOR_BYTES, _MOVE_BYTES, _BLOCK_BYTES = 19, 5.5, 9
# Colours from outside the palette are rounded to four levels, so that neighbours share them.
_ROUNDED_BITS, _ROUNDED_MIDDLE = np.uint32(0xFCFCFC), np.uint32(0x020202)
_FLAT = 2


def posterized(
    changes: Changes,
    true_colors: Packed,
    fit: Fit,
    palette: Nearest | None,
    weight: float,
    budget: ErrorBudget,
) -> tuple[Ints, Packed]:
    """The cells to send, and what to send there. Without a `palette`, the terminal's serves."""
    mosaic, per_byte = fit.mosaic, weight / _COLOR_BYTES
    at, wanted, truth, old_error, pinned, urgent = budget.without_the_near(changes, weight / 2)
    colors, glyphs = true_colors.take(at, axis=1), wanted[GLYPH]

    # Paper, ink, and the one colour of a flat cell.
    ideal = np.concatenate((colors, mosaic.mean(colors, glyphs)[None]))
    offered = palette(ideal) if palette else np.concatenate((wanted[:GLYPH], fit.flat_palette(ideal[_FLAT:])))
    np.putmask(offered[:_FLAT], pinned, wanted[:GLYPH])
    levels = fit.places(offered)
    if not fit.palette:
        _escape(offered[_FLAT], levels[:, _FLAT], ideal[_FLAT], weight)
    error = mosaic.error(truth, glyphs, levels[:, :_FLAT], None)
    flat_error = mosaic.error(truth, glyphs, levels[:, _FLAT:], None)
    flattens = (
        (flat_error < error + per_byte * _BLOCK_BYTES) & (glyphs < TEXT) & ~(pinned[PAPER] | pinned[INK])
    )
    cells = wanted.copy()
    cells[:GLYPH], error = (
        np.where(flattens, offered[_FLAT], offered[:_FLAT]),
        np.where(flattens, flat_error, error),
    )
    fit.limit(cells)
    mosaic.tidy(cells)

    due = urgent | _worth_sending(at, cells, (old_error - error) / per_byte)
    if budget.left < inf:
        too_far = (~budget.grant(np.where(due, error, old_error), np.ones_like(due))).nonzero()[0]
        cells[:, too_far], due[too_far] = wanted.take(too_far, axis=1), True
    return at.compress(due), cells.compress(due, axis=1)


def _escape(offered: Packed, levels: Floats, ideal: Packed, weight: float) -> None:
    """A flat cell takes a colour of its own where that is worth its bytes, so gradients have no bands."""
    far = (distance(levels, unpack(ideal)) > weight / 2).nonzero()[0]
    offered[far] = own = ideal.take(far) & _ROUNDED_BITS | _ROUNDED_MIDDLE
    levels[:, far] = unpack(own)


def _worth_sending(at: Ints, cells: Packed, gain: Floats) -> Bools:
    """`gain` is the error that each cell would remove, in bytes' worth."""
    helps = gain > 0
    starts = np.ones(len(at), bool)
    starts[1:] = (at[1:] != at[:-1] + 1) | differ(cells[:, 1:], cells[:, :-1]) | ~helps[:-1]
    run = starts.astype(np.intp).cumsum()
    surplus = gain - (1 + 2 * (cells[PAPER] != cells[INK]).view(np.uint8))
    return (np.bincount(run, surplus * helps) > _MOVE_BYTES).take(run) & helps
