"""Smooth random patterns that repeat, made once and then only looked up."""

from __future__ import annotations

import numpy as np

from termfx.arrays import Floats, Ints

SIZE = 512
"""Entries along each side. A power of two, so that wrapping is a mask."""


def tile(rng: np.random.Generator, *octaves: tuple[int, int, float]) -> Floats:
    """(SIZE, SIZE) with mean 0 and deviation 1. An octave is (bumps down, bumps across, strength)."""
    total = np.zeros((SIZE, SIZE), np.float32)
    for down, across, strength in octaves:
        knots = rng.standard_normal((down, across), np.float32) * strength
        total += _blend(down) @ knots @ _blend(across).T
    total -= total.mean()
    total /= total.std()
    return total


def wrap(position: Floats) -> Ints:
    """The entries of a tile at these positions, where 1 is its whole side."""
    return np.floor(position * SIZE).astype(np.intp) & (SIZE - 1)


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
