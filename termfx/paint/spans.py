"""Discs as horizontal runs of pixels. A pixel is inside a disc when its centre is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats, Ints, ranges

MOST_DISCS = 1024
_MOST_PIXELS = 1_000_000


class Spans(NamedTuple):
    """Runs in the order of their discs. A length may be 0."""

    disc: Ints
    row: Ints
    left: Ints
    length: Ints

    def within(self, pixels: Floats) -> tuple[Floats, Ints]:
        """The least patch of the canvas that holds every run, and where each starts in it, flattened."""
        row, right = self.row, self.left + self.length
        top, left = row.item(row.argmin()), self.left.item(self.left.argmin())  # far quicker than min
        patch = pixels[top : row.item(row.argmax()) + 1, left : right.item(right.argmax())]
        return patch, self.row * patch.shape[1] + (self.left - (top * patch.shape[1] + left))


def disc_spans(x: Floats, y: Floats, radius: Floats, width: int, height: int) -> Spans:
    first_row, end_row = _covered(y, radius, height)
    rows_each = end_row - first_row
    disc = np.arange(len(x)).repeat(rows_each)
    row = ranges(first_row, rows_each)
    rise = row.astype(np.float32) - (y - 0.5).take(disc)
    half_width = np.sqrt(np.abs((radius * radius).take(disc) - rise * rise))
    left, right = _covered(x.take(disc), half_width, width)
    return Spans(disc, row, left, right - left)


def _covered(centre: Floats, reach: Floats, size: int) -> tuple[Ints, Ints]:
    """The first pixel within reach and the one after the last, both kept on the canvas."""
    centre = centre + 0.5
    ends = np.array([centre - reach, centre + reach])
    whole = np.fmin(np.fmax(ends, 0, out=ends), size, out=ends).astype(np.intp)
    return whole[0], whole[1]


def batches(radius: Floats, canvas_pixels: int) -> Iterator[slice]:
    """Consecutive groups of discs, each small enough to unroll into pixels at once."""
    if 0 < len(radius) <= MOST_DISCS and 3.2 * float(radius @ radius) < _MOST_PIXELS:
        yield slice(None)
        return
    area = np.fmin(3.2 * radius * radius, canvas_pixels).cumsum(dtype=np.float64)
    start = 0
    while start < len(radius):
        fitting = int(area.searchsorted(area[start] + _MOST_PIXELS))
        end = max(start + 1, min(fitting, start + MOST_DISCS))
        yield slice(start, end)
        start = end
