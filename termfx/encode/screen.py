"""The second stage: the cells that the terminal really shows, and which of them must change.

Invariants:

- `shown` is what was sent, not what was asked for, so errors never pile up.
- A colour is pinned, and so sent exactly, if it is the background, the terminal's own, or the one at which
  its cell last stayed for SETTLE_FRAMES. So a still picture becomes exact, and what passes over it leaves no
  trace.
- The two cells of a wide character are sent together.
"""

import numpy as np

from termfx.arrays import Bools, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, RIGHT_HALF, TEXT, Picture, differ, put
from termfx.encode.packing import UNKNOWN, distance, unpack
from termfx.encode.text import split_widths
from termfx.frame.graphemes import FIRST_CLUSTER

SETTLE_FRAMES = 24
_WATCH_EVERY = 4
# About what an exact cell takes, and the share of one frame's bytes that settling may have at each look.
_CELL_BYTES, _COLOR_BYTES, _SETTLING_SHARE = 4, 17, 0.6
# A one-pixel sliver with less contrast than this, in squared levels, cannot be seen.
_VISIBLE_OVERHANG = 400
_BOX_CHARACTERS = range(TEXT + 0x2500, TEXT + 0x25A0)


class Screen:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.shown = np.full((3, rows * columns), UNKNOWN)
        self.shown[GLYPH] = 0
        self.rest = self.shown[:GLYPH].copy()
        self._previous = self.shown.copy()
        self._still = np.zeros(rows * columns, np.uint8)
        self.frames = 0

    def forget(self, cells: slice | Bools) -> None:
        self.shown[:GLYPH, cells] = UNKNOWN

    def painted(self, rows: range) -> Ints:
        first = rows.start * self.columns
        return first + (self.shown[PAPER, first : rows.stop * self.columns] != UNKNOWN).nonzero()[0]

    def stale(self, picture: Picture, budget: float) -> Ints:
        """The cells that differ from those of the next frame."""
        wanted = picture.cells
        if self.frames % _WATCH_EVERY == 0:
            self._watch(wanted, budget)
        self.frames += 1
        stale = differ(wanted, self.shown)
        if picture.has_text and wanted[GLYPH].max() >= TEXT + FIRST_CLUSTER:
            stale |= self._forget_after_clusters(wanted, stale)
        return stale.nonzero()[0]

    def pinned(self, at: Ints, colors: Packed, background: np.uint32) -> Bools:
        """(2, count), for paper and ink."""
        return (colors == background) | (colors == self.rest.take(at, 1, mode="wrap"))

    def with_overhung(self, at: Ints, cells: Packed) -> tuple[Ints, Packed]:
        """A font's block spills a pixel into a space of the same paper, which must be sent along with it."""
        # Only the ends of a run of changes have a neighbour that is not sent anyway.
        breaks = np.empty(len(at) + 1, bool)
        breaks[0] = breaks[-1] = True
        np.greater(at[1:] - at[:-1], 1, out=breaks[1:-1])
        firsts, lasts = at.compress(breaks[:-1]), at.compress(breaks[1:])
        blocks, beside = np.concatenate((firsts, lasts)), np.concatenate((firsts - 1, lasts + 1))
        old, neighbours = (
            self.shown.take(blocks, axis=1),
            self.shown[:GLYPH].take(beside, axis=1, mode="clip"),
        )
        paper = old[PAPER]
        spilt = ((neighbours[PAPER] == paper) & (neighbours[INK] == paper) & (old[INK] != paper)).nonzero()[0]
        if not len(spilt):
            return at, cells
        old = old.take(spilt, axis=1)
        levels, glyphs = unpack(old[:GLYPH]), old[GLYPH]
        shows = (glyphs < TEXT) | (glyphs - _BOX_CHARACTERS.start < len(_BOX_CHARACTERS))
        shows &= distance(levels[:, PAPER], levels[:, INK]) > _VISIBLE_OVERHANG
        return self._including(at, cells, beside.take(spilt.compress(shows)))

    def with_both_halves(self, at: Ints, cells: Packed) -> tuple[Ints, Packed]:
        after, due = self.shown[GLYPH].copy(), np.zeros(self.shown.shape[1], bool)
        after[at], due[at] = cells[GLYPH], True
        right = (after == RIGHT_HALF).nonzero()[0]
        if not len(right := right[due[right] | due[right - 1]]):
            return at, cells
        at, cells = self._including(at, cells, np.concatenate((right - 1, right)))
        halves = at.searchsorted(right)
        cells[:GLYPH, halves] = cells[:GLYPH, halves - 1]
        return at, cells

    def _including(self, at: Ints, cells: Packed, others: Ints) -> tuple[Ints, Packed]:
        """The changes, and the `others` as they are."""
        due = np.zeros(self.shown.shape[1], bool)
        due[others] = True
        due[at] = False
        if not len(others := due.nonzero()[0]):
            return at, cells
        at = np.concatenate((at, others))
        order = at.argsort(kind="stable")
        return at.take(order), np.concatenate((cells, self.shown.take(others, axis=1)), axis=1).take(
            order, axis=1
        )

    def record(self, at: Ints, cells: Packed) -> None:
        put(self.shown, at, cells)

    def _watch(self, wanted: Packed, budget: float) -> None:
        """Count how long each cell has been still, and note the colours that it comes to rest at."""
        moved, looks = differ(wanted, self._previous), SETTLE_FRAMES // _WATCH_EVERY
        self._previous = wanted
        self._still += self._still <= looks
        self._still *= ~moved
        settling = (self._still == looks).nonzero()[0]
        if len(settling):
            # Making a cell exact costs bytes, so on a tight budget they take turns.
            colors = wanted[:GLYPH].take(settling, axis=1)
            costs = _CELL_BYTES + _COLOR_BYTES * (colors[:, 1:] != colors[:, :-1]).sum(axis=0)
            costs *= (colors != self.shown[:GLYPH].take(settling, axis=1)).any(axis=0)[1:]
            turn = 1 + int(costs.cumsum().searchsorted(budget * _SETTLING_SHARE, side="right"))
            self._still[settling[turn:]] -= 1
            put(self.rest, settling[:turn], colors[:, :turn])

    def _forget_after_clusters(self, wanted: Packed, stale: Bools) -> Bools:
        """Some terminals draw a joined emoji as several, over the cells after it. So those are sent again."""
        at = (stale & (wanted[GLYPH] >= TEXT + FIRST_CLUSTER)).nonzero()[0]
        split = np.zeros((self.rows, self.columns), bool)
        split.reshape(-1)[at] = split_widths(wanted[GLYPH].take(at) - TEXT) > 1
        spoilt = np.logical_or.accumulate(split, axis=1).reshape(-1)
        self.forget(spoilt)
        return spoilt
