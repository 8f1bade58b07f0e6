"""Saving bytes in truecolor, where colours are many.

A terminal keeps its two colours until told otherwise, even across a cursor move. The cells to send
therefore form two streams, paper (every cell) and ink (cells that are not a space), and nearly all
bytes go on changes within a stream. So cells are made flat, and neighbouring runs in each stream are merged.
"""

import numpy as np

from termfx.arrays import Floats, Ints, Packed
from termfx.encode.budget import ErrorBudget
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT
from termfx.encode.changes import Changes
from termfx.encode.mosaics import Mosaic
from termfx.encode.packing import TAG_BITS, pack
from termfx.encode.runs import PINNED, merge_runs

# Making a cell flat saves fewer bytes than merging two runs, so it may cost less error.
_FLAT_SHARE = 0.5
# An edge within a cell hides a change in its colours. At this contrast, in squared levels, that counts half.
_MASKING_CONTRAST = 700
# Fewer merges than this cost us more time than they save the terminal. So, unless bytes are scarce, the next
# frames go without.
_FEWEST_MERGES, _FRAMES_WITHOUT = 150, 23


class Merger:
    def __init__(self, mosaic: Mosaic) -> None:
        self._mosaic = mosaic
        self._frames_without = 0

    def __call__(self, changes: Changes, budget: ErrorBudget, thrifty: bool) -> tuple[Ints, Packed]:
        """The cells to send, and what to send there. With `thrifty`, every byte is worth saving."""
        at, cells, levels, _, pinned, _ = budget.without_the_near(changes, budget.weight)
        if not len(at):
            return at, cells
        tags = cells[:GLYPH] & TAG_BITS
        weight = pinned * PINNED
        weight += self._mosaic.weights(cells[GLYPH]) if self._mosaic.parts > 2 else 1
        paper, ink = levels[:, PAPER], levels[:, INK]
        ink_share = weight[INK] / (weight[PAPER] + weight[INK])
        gap = ink - paper
        contrast = np.add.reduce(gap * gap)
        cost = contrast * weight[PAPER] * ink_share
        may_flatten = (cells[GLYPH] < TEXT) & (tags[PAPER] == tags[INK])
        flat = budget.grant(cost, (cost <= budget.weight * _FLAT_SHARE) & may_flatten)

        # A flat cell's paper now stands for both of its colours.
        gap *= ink_share * flat
        paper += gap
        if self._frames_without and not thrifty:
            self._frames_without -= 1
            np.copyto(cells[:GLYPH], pack(paper), where=flat)
        else:
            if self._mosaic.parts > 2:
                weight *= _MASKING_CONTRAST / (_MASKING_CONTRAST + contrast)
            weight[PAPER] += weight[INK] * flat
            merges = _merge_streams(cells, levels, weight, (~flat).nonzero()[0], budget)
            self._frames_without = _FRAMES_WITHOUT * (merges < _FEWEST_MERGES)
        cells[:GLYPH] |= tags
        self._mosaic.tidy(cells)
        return at, cells


def _merge_streams(cells: Packed, levels: Floats, weight: Floats, inked: Ints, budget: ErrorBudget) -> int:
    """Recolours the cells, and gives how many merges that took."""
    count = cells.shape[1]
    streams = np.empty((4, count + len(inked)), np.float32)
    streams[:3, :count], streams[3, :count] = levels[:, PAPER], weight[PAPER]
    streams[:3, count:], streams[3, count:] = levels[:, INK].take(inked, axis=1), weight[INK].take(inked)
    runs = merge_runs(streams, count, budget)
    colors = pack(runs.means).repeat(runs.lengths)
    cells[:GLYPH] = colors[:count]
    cells[INK][inked] = colors[count:]
    return runs.merges
