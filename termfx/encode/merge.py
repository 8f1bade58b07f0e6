"""Saving bytes in truecolor, within a promised fidelity.

A terminal keeps its two colours until told otherwise, even across a cursor move. The cells to send
therefore form two streams, paper (every cell) and ink (cells that are not a space), and nearly all
bytes go on changes within a stream. Three savings spend from one budget of error: leave alone a cell that is
near enough, make a cell flat, and merge neighbouring runs in each stream.
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT, Picture
from termfx.encode.detail import Detail
from termfx.encode.mosaics import Mosaic
from termfx.encode.packing import RGB_BITS, distance, pack, unpack
from termfx.encode.runs import PINNED, ErrorBudget, merge_runs
from termfx.encode.screen import Screen

# Errors hide in a picture that moves and show as bands in a calm one, so the weight follows how far
# the cells to be sent typically are from the screen, up to the point where more hides no more.
_CALM_WEIGHT, _MOTION_WEIGHT, _MOST_MOTION = 44, 540, 600
# Cells left as they are show as specks behind a moving thing, so that threshold has a cap.
_SKIP_SHARE, _MOST_SKIPPED = 0.4, 220
# Making a cell flat saves fewer bytes than merging two runs, so it may cost less error.
_FLAT_SHARE = 0.6
_ROUNDING_ERROR = 0.8


def merged(at: Ints, picture: Picture, screen: Screen, mosaic: Mosaic, detail: Detail) -> tuple[Ints, Packed]:
    """Of the stale cells `at`, those to send and what to send there."""
    cells, shown = picture.cells.take(at, axis=1), screen.shown.take(at, axis=1)
    colors, levels = cells[:GLYPH], unpack(cells[:GLYPH])
    pinned = screen.pinned(at, cells, picture.background) | (colors > RGB_BITS)
    error = mosaic.error(levels, cells[GLYPH], unpack(shown[:GLYPH]), shown[GLYPH])

    unequal = cells != shown
    wrong = (pinned | (shown[:GLYPH] > RGB_BITS)) & unequal[:GLYPH]
    must = wrong[PAPER] | wrong[INK]
    if unequal[GLYPH].any():
        must |= unequal[GLYPH] & ((cells[GLYPH] | shown[GLYPH] >= TEXT) | pinned[PAPER] | pinned[INK])

    budget = _error_budget(detail, error, picture)
    skipped = budget.grant(error, (error <= min(budget.weight * _SKIP_SHARE, _MOST_SKIPPED)) & ~must)
    due = (~skipped).nonzero()[0]
    cells = cells.take(due, axis=1)
    if len(due):
        _merge(cells, levels.take(due, axis=2), pinned.take(due, axis=1), mosaic, budget)
    return at.take(due), cells


def _error_budget(detail: Detail, error: Floats, picture: Picture) -> ErrorBudget:
    motion = float(np.minimum(error, _MOST_MOTION).sum()) / (len(error) * _MOST_MOTION)
    each = 3 * 255**2 / 10 ** (detail.decibels / 10) - _ROUNDING_ERROR
    lit = np.count_nonzero(picture.cells[:GLYPH] != picture.background)
    return ErrorBudget(max(detail.weight, _CALM_WEIGHT + _MOTION_WEIGHT * motion * motion), float(lit * each))


def _merge(cells: Packed, levels: Floats, pinned: Bools, mosaic: Mosaic, budget: ErrorBudget) -> None:
    count = cells.shape[1]
    tags = cells[:GLYPH] & ~RGB_BITS
    weight = pinned * np.float32(PINNED - 1) + 1
    if mosaic.parts > 2:
        weight *= mosaic.weights(cells[GLYPH])
    ink_share = weight[INK] / (weight[PAPER] + weight[INK])
    cost = distance(levels[:, PAPER], levels[:, INK]) * weight[PAPER] * ink_share
    may_flatten = (cells[GLYPH] < TEXT) & (tags[PAPER] == tags[INK])
    flat = budget.grant(cost, (cost <= budget.weight * _FLAT_SHARE) & may_flatten)
    inked = (~flat).nonzero()[0]

    # A flat cell's paper now stands for both of its colours.
    levels[:, PAPER] += (levels[:, INK] - levels[:, PAPER]) * (ink_share * flat)
    weight[PAPER] += weight[INK] * flat
    streams = np.concatenate((levels[:, PAPER], levels[:, INK].take(inked, axis=1)), axis=1)
    means, lengths = merge_runs(
        streams, np.concatenate((weight[PAPER], weight[INK].take(inked))), count, budget
    )
    colors = pack(means).repeat(lengths)
    cells[:GLYPH] = colors[:count]
    cells[INK][inked] = colors[count:]
    cells[:GLYPH] |= tags
    mosaic.tidy(cells)
