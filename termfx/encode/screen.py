"""The second stage: the cells that the terminal really shows, and which of them must change.

Invariants:

- `shown` is what was sent, not what was asked for, so errors never pile up.
- A colour is pinned, and so sent exactly, if it is the background, the terminal's own, or the one at which its
  cell last stayed for SETTLE_FRAMES. So a still picture becomes exact, and what passes over it leaves no trace.
- The two cells of a wide character are sent together.
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Bools, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, RIGHT_HALF, TEXT, differ
from termfx.encode.packing import UNKNOWN, distance, unpack
from termfx.encode.text import split_widths
from termfx.frame.graphemes import FIRST_CLUSTER

SETTLE_FRAMES = 24
_WATCH_EVERY = 4
# About what an exact cell takes, doubled so that settling leaves room for what moves.
_BUDGET_TO_SETTLE = 50
# A one-pixel sliver with less contrast than this, in squared levels, cannot be seen.
_VISIBLE_OVERHANG = 400
_BOX_CHARACTERS = range(TEXT + 0x2500, TEXT + 0x25A0)


class Screen:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows
        self.shown = np.full((3, rows * columns), UNKNOWN)
        self.shown[GLYPH] = 0
        self.rest = self.shown.copy()
        self._previous = self.shown.copy()
        self._still = np.zeros(rows * columns, np.uint8)
        self._frames = 0

    def forget(self, cells: slice | Bools) -> None:
        self.shown[:GLYPH, cells] = UNKNOWN

    def painted(self, rows: range) -> Ints:
        first = rows.start * self.columns
        return first + (self.shown[PAPER, first : rows.stop * self.columns] != UNKNOWN).nonzero()[0]

    def stale(self, wanted: Packed, budget: float) -> Ints:
        """The cells that differ from those of the next frame."""
        if self._frames % _WATCH_EVERY == 0:
            self._watch(wanted, budget)
        self._frames += 1
        stale = differ(wanted, self.shown)
        if wanted[GLYPH].max() >= TEXT + FIRST_CLUSTER:
            stale |= self._forget_after_clusters(wanted, stale)
        return stale.nonzero()[0]

    def pinned(self, at: Ints, cells: Packed, background: np.uint32) -> Bools:
        """(2, count), for paper and ink."""
        colors = cells[:GLYPH]
        return (colors == background) | (colors == self.rest[:GLYPH].take(at, axis=1))

    def completed(self, at: Ints, cells: Packed, overhang: bool) -> tuple[Ints, Packed]:
        """The changes, with the neighbours that must be sent along with them."""
        wide = bool((cells[GLYPH] >= TEXT).any())
        if not (wide or overhang):
            return at, cells
        after, due = self.shown.copy(), np.zeros(self.shown.shape[1], bool)
        due[at] = True
        _put(after, at, cells)
        if overhang:
            due[self._overhung(due, after)] = True
        if wide:
            right = (after[GLYPH] == RIGHT_HALF).nonzero()[0]
            right = right[due[right] | due[right - 1]]
            # A right half whose character has gone is stale too, and is not ours to send again.
            right = right[after[GLYPH, right - 1] > RIGHT_HALF]
            due[right] = due[right - 1] = True
            after[:GLYPH, right] = after[:GLYPH, right - 1]
        at = due.nonzero()[0]
        return at, after.take(at, axis=1)

    def record(self, at: Ints, cells: Packed) -> None:
        _put(self.shown, at, cells)

    def _watch(self, wanted: Packed, budget: float) -> None:
        """Count how long each cell has been still, and note the colours that it comes to rest at."""
        moved, looks = differ(wanted, self._previous), SETTLE_FRAMES // _WATCH_EVERY
        self._previous = wanted
        self._still += self._still <= looks
        self._still *= ~moved
        settling = (self._still == looks).nonzero()[0]
        if len(settling):
            # Making a cell exact costs bytes, so on a tight budget they take turns.
            turn = int(min(len(settling), budget / _BUDGET_TO_SETTLE + 1))
            self._still[settling[turn:]] -= 1
            _put(self.rest, settling[:turn], wanted.take(settling[:turn], axis=1))

    def _forget_after_clusters(self, wanted: Packed, stale: Bools) -> Bools:
        """Some terminals draw a joined emoji as several, over the cells after it. So those are sent again."""
        at = (stale & (wanted[GLYPH] >= TEXT + FIRST_CLUSTER)).nonzero()[0]
        spoilt = np.zeros((self.rows, self.columns), bool)
        spoilt.reshape(-1)[at] = split_widths(wanted[GLYPH].take(at) - TEXT) > 1
        spoilt = np.logical_or.accumulate(spoilt, axis=1).reshape(-1)
        self.forget(spoilt)
        return spoilt

    def _overhung(self, due: Bools, after: Packed) -> Ints:
        """A font's block spills a pixel into a space of the same paper. When it goes, that would stay."""
        paper = self.shown[PAPER]
        inked = paper != self.shown[INK]
        going = due & inked & ((after[PAPER] != paper) | (after[PAPER] == after[INK]))
        staying = ~(due | inked)
        pairs = ((paper[1:] == paper[:-1]) & (going[1:] & staying[:-1] | going[:-1] & staying[1:])).nonzero()[
            0
        ]
        on_right = going.take(pairs)
        blocks = self.shown.take(pairs + ~on_right, axis=1)
        levels, glyphs = unpack(blocks[:GLYPH]), blocks[GLYPH]
        spills = (glyphs < TEXT) | (glyphs - _BOX_CHARACTERS.start < len(_BOX_CHARACTERS))
        return (pairs + on_right).compress(
            spills & (distance(levels[:, 0], levels[:, 1]) > _VISIBLE_OVERHANG)
        )


def _put(planes: Packed, at: Ints, cells: Packed) -> None:
    for plane, values in zip(planes, cells, strict=True):  # far quicker than planes[:, at]
        plane[at] = values
