"""Saving bytes in truecolor, where colours are many.

A terminal keeps its two colours until told otherwise, even across a cursor move. The cells to send
therefore form two streams, paper (every cell) and ink (cells that are not a space), and nearly all
bytes go on changes within a stream. So cells are made flat, and neighbouring runs in each stream are merged.
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Ints, Packed
from termfx.encode.budget import ErrorBudget
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT
from termfx.encode.changes import Changes
from termfx.encode.mosaics import Mosaic
from termfx.encode.packing import TAG_BITS, distance, pack
from termfx.encode.runs import PINNED, merge_runs

# Making a cell flat saves fewer bytes than merging two runs, so it may cost less error.
_FLAT_SHARE = 0.5
_WEIGHTS = np.array([1, PINNED], np.float32)


def merged(changes: Changes, mosaic: Mosaic, budget: ErrorBudget) -> tuple[Ints, Packed]:
    """The cells to send, and what to send there."""
    at, cells, levels, _, pinned, _ = budget.without_the_near(changes, budget.weight)
    if not (count := len(at)):
        return at, cells
    tags = cells[:GLYPH] & TAG_BITS
    weight = _WEIGHTS.take(pinned)
    if mosaic.parts > 2:
        weight *= mosaic.weights(cells[GLYPH])
    paper, ink = levels[:, PAPER], levels[:, INK]
    ink_share = weight[INK] / (weight[PAPER] + weight[INK])
    cost = distance(paper, ink) * weight[PAPER] * ink_share
    may_flatten = (cells[GLYPH] < TEXT) & (tags[PAPER] == tags[INK])
    flat = budget.grant(cost, (cost <= budget.weight * _FLAT_SHARE) & may_flatten)
    inked = (~flat).nonzero()[0]

    # A flat cell's paper now stands for both of its colours.
    paper += (ink - paper) * (ink_share * flat)
    weight[PAPER] += weight[INK] * flat
    streams = np.concatenate((paper, ink.take(inked, axis=1)), axis=1)
    means, lengths = merge_runs(
        streams, np.concatenate((weight[PAPER], weight[INK].take(inked))), count, budget
    )
    colors = pack(means).repeat(lengths)
    cells[:GLYPH] = colors[:count]
    cells[INK][inked] = colors[count:]
    cells[:GLYPH] |= tags
    mosaic.tidy(cells)
    return at, cells
