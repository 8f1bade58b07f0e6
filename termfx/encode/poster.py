"""A picture for a starved link: what moves gets a few flat colours, what rests stays as it is.

The background and any still scenery keep their true colours, so a change of detail never repaints them.
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Floats, Ints, Packed
from termfx.encode.detail import LADDER, Detail
from termfx.encode.indexed import Nearest, oklab, terminal_palette
from termfx.encode.packing import distance, unpack

_MOST_COLORS = max(detail.colors for detail, _ in LADDER)
_SAMPLES, _CANDIDATES = 768, 128
_REVIEW_EVERY = 8
_LOYALTY = 60
# An entry of the terminal's palette costs half the bytes of RGB, which is worth this much error.
_SHORT_CODE_REACH = 0.045


class Poster:
    def __init__(self, columns: int, rows: int, short_codes: bool) -> None:
        self._shape = rows, columns
        self._short_codes = short_codes
        self._block, self._source = 1, np.arange(2 * rows * columns).reshape(2, -1)
        self._choice = np.empty(0, np.uint32)
        self._nearest: Nearest | None = None
        self._frames = 0

    def reduce(self, pixels: Packed, rest: Packed, background: np.uint32, detail: Detail) -> Packed:
        """`rest` is the colour at which each pixel was last still."""
        source = self._sources(detail.block)
        away = pixels != rest
        moving = (away | away.take(source)).reshape(-1).nonzero()[0]
        result = rest.copy()
        if not len(moving):
            return result
        sampled_at = source.take(moving)
        colors = pixels.take(sampled_at)
        flat = self._palette(colors, background, detail.colors)(colors)

        # A block rests if that is nearer the truth than any flat colour, and so does each pixel in it.
        # One that has never been still borrows the block's colour, or it would be a speck of background.
        levels, block_rest = unpack(colors), rest.take(sampled_at)
        block_rests = distance(levels, unpack(block_rest)) <= distance(levels, unpack(flat)) + _LOYALTY
        own_rest = rest.take(moving)
        unlearnt = (own_rest == background) & (block_rest != background)
        result.reshape(-1)[moving] = np.where(block_rests, np.where(unlearnt, block_rest, own_rest), flat)
        return result

    def _sources(self, block: int) -> Ints:
        """For each pixel, the one in the middle of its block."""
        if block != self._block:
            rows, columns = self._shape
            y = np.minimum(np.arange(2 * rows) // block * block + block // 2, 2 * rows - 1)
            x = np.minimum(np.arange(columns) // block * block + block // 2, columns - 1)
            source = (y % 2 * rows + y // 2)[:, None] * columns + x
            self._block, self._source = block, np.stack((source[0::2].ravel(), source[1::2].ravel()))
        return self._source

    def _palette(self, colors: Packed, background: np.uint32, count: int) -> Nearest:
        """A new palette repaints all that moves, so the old one stays until it is clearly worse."""
        if self._frames % _REVIEW_EVERY == 0:
            sample = colors.take(np.arange(_SAMPLES) * len(colors) // _SAMPLES)
            places = oklab(unpack(sample))
            fresh = self._choose(sample, places, background)
            old, new = (_misfit(choice[:count], places) for choice in (self._choice, fresh))
            if old > 1.7 * new + 2e-4 or self._choice[0] != background:
                self._choice, self._nearest = fresh, None
        self._frames += 1
        if self._nearest is None or len(self._nearest.palette) != count:
            self._nearest = Nearest(self._choice[:count])
        return self._nearest

    def _choose(self, sample: Packed, places: Floats, background: np.uint32) -> Packed:
        """Colours in order of use, so that every shorter palette is a prefix and a step is subtle."""
        candidates = sample[:: _SAMPLES // _CANDIDATES].copy()
        if self._short_codes:
            short = terminal_palette("256")(candidates)
            near = distance(oklab(unpack(short)), oklab(unpack(candidates))) < _SHORT_CODE_REACH**2
            candidates = np.where(near, short, candidates)
        candidates[0] = background
        errors = _errors(candidates, places)
        chosen, error = [0], errors[0]
        while len(chosen) < _MOST_COLORS:
            chosen.append(int(np.minimum(errors, error).sum(axis=1).argmin()))
            error = np.minimum(error, errors[chosen[-1]])
        return candidates.take(chosen)


def _errors(palette: Packed, places: Floats) -> Floats:
    return distance(oklab(unpack(palette))[:, :, None], places[:, None])


def _misfit(palette: Packed, places: Floats) -> float:
    return float(_errors(palette, places).min(axis=0, initial=1).mean())
