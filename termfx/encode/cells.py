"""Choosing a glyph and two colours for each cell, so that colours change as seldom as possible.

A terminal keeps its two colours until told otherwise, even across a cursor move. The cells to send
therefore form two streams, paper (every cell) and ink (cells that are not a space), and nearly all
bytes go on changes within a stream.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode.merge import PINNED, Allowance, merge_runs
from termfx.encode.packing import RGB_BITS, TAG_SHIFT, TERMINALS_OWN, distance, pack, unpack

# Glyphs are numbers into this string. ASCII stands at its own codes; blocks use those of controls.
GLYPHS = "▄▀░▒▓█".ljust(32) + "".join(map(chr, range(32, 127)))
LOWER_HALF, UPPER_HALF, FULL_BLOCK, SPACE = 0, 1, 5, 32

# Making a cell flat saves fewer bytes than merging two runs, so it may cost less error.
_FLAT_SHARE = 0.6


class Cells(NamedTuple):
    """Cells in the order they are sent. `ink` has one entry for each of `inked`."""

    at: Ints
    glyph: Ints
    paper: Packed
    inked: Ints
    ink: Packed

    def pixels(self) -> Packed:
        """The two planes that these half blocks show."""
        shown = np.empty((2, len(self.at)), np.uint32)
        shown[:] = self.paper
        lower = self.glyph.take(self.inked) == LOWER_HALF
        shown.reshape(-1)[self.inked + lower * len(self.at)] = self.ink
        return shown


def exact_cells(at: Ints, pixels: Packed) -> Cells:
    inked = (pixels[0] != pixels[1]).nonzero()[0]
    halves = pixels.take(inked, axis=1)
    glyph, paper_at, ink_at = _orient(len(at), inked, unpack(halves), _see_through(halves))
    return Cells(at, glyph, pixels.take(paper_at), inked, pixels.take(ink_at))


def merged_cells(at: Ints, pixels: Packed, levels: Floats, pinned: Bools, allowance: Allowance) -> Cells:
    """Like `exact_cells`, but near colours become one. `levels` is `pixels` unpacked; both are used up."""
    count = len(at)
    weight = pinned * np.float32(PINNED - 1) + 1
    cell_weight = weight[0] + weight[1]
    lower_share = weight[1] / cell_weight
    cost = distance(levels[:, 0], levels[:, 1]) * weight[0] * lower_share
    flat = allowance.grant(cost, cost <= allowance.price * _FLAT_SHARE)
    inked = (~flat).nonzero()[0]
    see_through = _see_through(pixels)
    glyph, paper_at, ink_at = _orient(
        count, inked, levels.take(inked, axis=2), None if see_through is None else see_through[:, inked]
    )

    # A flat cell's paper is read from its upper pixel, which now stands for both.
    levels[:, 0] += (levels[:, 1] - levels[:, 0]) * (lower_share * flat)
    weight[0] += weight[1] * flat
    both = np.concatenate((paper_at, ink_at))
    means, lengths = merge_runs(levels.reshape(3, -1).take(both, axis=1), weight.take(both), count, allowance)
    colors = pack(means).repeat(lengths)
    if see_through is not None:
        clear = see_through.take(paper_at) | (flat & see_through[1])
        colors[:count] |= clear * np.uint32(TERMINALS_OWN << TAG_SHIFT)
    return Cells(at, glyph, colors[:count], inked, colors[count:])


def _see_through(pixels: Packed) -> Bools | None:
    if pixels.max(initial=0) <= RGB_BITS:
        return None
    own = pixels >> TAG_SHIFT == TERMINALS_OWN
    return own if own.any() else None


def _orient(count: int, inked: Ints, halves: Floats, see_through: Bools | None) -> tuple[Ints, Ints, Ints]:
    """Pick ▄ or ▀ for each inked cell. Gives the glyphs, and where in the flat planes paper and ink are."""
    now, before = halves[:, :, 1:], halves[:, :, :-1]
    straight, crossed = distance(now, before) + 8, distance(now, before[:, ::-1]) + 8
    # Products, not sums: one stream that need not change at all beats two that nearly need not.
    swaps = np.zeros(len(inked), bool)
    np.less(crossed[0] * crossed[1], straight[0] * straight[1], out=swaps[1:])
    upper = np.bitwise_xor.accumulate(swaps)
    if see_through is not None:  # only paper can be the terminal's own colour
        upper = (upper | see_through[1]) & ~see_through[0]

    glyph = np.full(count, SPACE)
    glyph[inked] = upper
    shift = upper * count
    paper_at = np.arange(count)
    paper_at[inked] = inked + shift
    return glyph, paper_at, inked + count - shift
