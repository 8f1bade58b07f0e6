"""Smooth random patterns that repeat, made once and then only looked up."""

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.paint.enlarge import between

SIZE = 512
"""Entries along each side. A power of two, so that wrapping is a mask."""
# Keeps positions above 0, where truncating rounds down.
_TURNS_AHEAD = 64


def tile(rng: np.random.Generator, *octaves: tuple[int, int, float]) -> Floats:
    """(SIZE, SIZE) with mean 0 and deviation 1. An octave is (bumps down, bumps across, strength)."""
    total = np.zeros((SIZE, SIZE), np.float32)
    for down, across, strength in octaves:
        knots = rng.standard_normal((down, across), np.float32) * strength
        total += _blend(down) @ knots @ _blend(across).T
    total -= total.mean()
    total /= total.std()
    return total


def wrap(position: Floats, scale: float = 1, offset: float = 0) -> Ints:
    """The entries of a tile at `position * scale + offset`, where 1 is its whole side."""
    exact = position * (scale * SIZE)
    exact += (offset % 1 + _TURNS_AHEAD) * SIZE
    entries = exact.astype(np.int32)
    entries &= SIZE - 1
    return entries


class Noise:
    """Smooth noise over a plane, with about one bump to a unit and a deviation of 1.

    Each further octave adds bumps of half the size, `roughness` times as strong. It repeats every 16 units.
    """

    PERIOD = 16

    def __init__(self, rng: np.random.Generator, octaves: int = 1, roughness: float = 0.5) -> None:
        sizes = [(self.PERIOD << octave, roughness**octave) for octave in range(min(octaves, 5))]
        values = np.pad(tile(rng, *((bumps, bumps, strength) for bumps, strength in sizes)), (0, 1), "wrap")
        self._values = values.ravel()

    def __call__(self, x: Floats | float, y: Floats | float) -> Floats:
        """Blended between entries, so it stays smooth however far it is enlarged.

        A row of x and a column of y, as in `Canvas.grid`, cost far less than a point for every pixel.
        """
        (column, right), (row, lower) = self._split(x), self._split(y)
        if column.ndim == 1 and row.shape[1:] == (1,):
            table = self._values.reshape(SIZE + 1, -1)
            rows = between(table.take(row[:, 0], axis=0), table.take(row[:, 0] + 1, axis=0), lower)
            return between(rows.take(column, axis=1), rows.take(column + 1, axis=1), right)
        at = row * (SIZE + 1) + column
        corners = [self._values[offset:].take(at) for offset in (0, 1, SIZE + 1, SIZE + 2)]
        return between(between(corners[0], corners[1], right), between(corners[2], corners[3], right), lower)

    def drift(self, distance: float) -> float:
        """An offset that stays small. Added to float32 positions, a day's worth would make them jerk."""
        return distance % self.PERIOD

    def _split(self, position: Floats | float) -> tuple[Ints, Floats]:
        exact = np.asarray(position) * (SIZE // self.PERIOD)
        whole = np.floor(exact)
        return whole.astype(np.intp) & (SIZE - 1), (exact - whole).astype(np.float32, copy=False)


class Wave:
    """Smooth noise along a line, with about one bump to a unit, mostly within -1..1."""

    _KNOTS = 64

    def __init__(self, rng: np.random.Generator) -> None:
        values = _blend(self._KNOTS, 4 * SIZE) @ rng.uniform(-1.6, 1.6, self._KNOTS)
        self._values = np.append(values, values[0])
        self._slopes = np.diff(self._values)

    def __call__(self, position: Floats | float) -> Floats:
        exact = np.asarray(position, np.float64) * (4 * SIZE / self._KNOTS)
        whole = np.floor(exact)
        index = whole.astype(np.intp) & (4 * SIZE - 1)
        return (self._values.take(index) + self._slopes.take(index) * (exact - whole)).astype(np.float32)


def _blend(knots: int, size: int = SIZE) -> Floats:
    """(size, knots) weights that blur evenly spaced knots around a loop."""
    apart = np.arange(size, dtype=np.float32)[:, None] * (knots / size) - np.arange(knots, dtype=np.float32)
    apart -= knots * np.round(apart / knots)
    weights = np.exp(-1.4 * np.minimum(apart * apart, 16))
    return weights / weights.sum(axis=1, keepdims=True)
