"""Smooth fields are worked out on a coarse grid, and enlarged to the canvas."""

from functools import lru_cache

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.frame.resample import resample


def enlarged(field: Floats, width: int, height: int) -> Floats:
    """As `resample`, for (rows, columns). Its cost does not grow with the size of the field that is given."""
    rows, columns = field.shape
    # Products are quicker for a small field, and shrinking needs their averages.
    if rows + columns < 120 or rows > height or columns > width:
        return resample(field, width, height)
    if columns < width:
        before, after, share = _neighbours(width, columns)
        field = between(field.take(before, axis=1), field.take(after, axis=1), share)
    if rows < height:
        before, after, share = _neighbours(height, rows)
        field = between(field.take(before, axis=0), field.take(after, axis=0), share[:, None])
    return field


def between(first: Floats, second: Floats, share: Floats) -> Floats:
    """A blend, which overwrites `second`."""
    second -= first
    second *= share
    second += first
    return second


@lru_cache(maxsize=16)
def _neighbours(new: int, old: int) -> tuple[Ints, Ints, Floats]:
    place = ((np.arange(new) + 0.5) * (old / new) - 0.5).clip(0, old - 1)
    before = place.astype(np.intp)
    return before, np.minimum(before + 1, old - 1), (place - before).astype(np.float32)
