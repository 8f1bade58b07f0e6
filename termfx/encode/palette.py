"""A few colours that suit what is moving, chosen from the frames seen so far."""

from __future__ import annotations

import numpy as np

from termfx.arrays import Floats, Packed
from termfx.encode.indexed import Nearest, terminal_palette
from termfx.encode.packing import pack, unpack

_SAMPLES, _MOST_SAMPLES, _CANDIDATES = 384, 1536, 192
_REVIEW_EVERY = 12
_REFINEMENTS = 3
# A new palette slowly repaints all that moves, so the old one stays until it is this much worse.
_LOYALTY, _NEGLIGIBLE = 1.3, 4


class AdaptivePalette:
    def __init__(self, available: Nearest | None) -> None:
        self._available = available
        self._samples = np.empty((3, 0), np.float32)
        self._colors = np.empty(0, np.uint32)
        self._nearest: Nearest | None = None
        self._request = 0, 0.0
        self._frames = 0

    def update(self, colors: Packed, background: np.uint32, count: int, handicap: float) -> Nearest:
        """For a frame whose moving parts have these colours.

        A rare colour, such as a spark's, goes to the terminal's own palette if that is nearer by `handicap`.
        """
        self._frames += 1
        if self._nearest and self._request == (count, handicap) and self._frames % _REVIEW_EVERY:
            return self._nearest
        fresh = (
            colors.take(np.arange(_SAMPLES) * 7919 % len(colors)) if len(colors) else np.array([background])
        )
        self._samples = np.concatenate((unpack(fresh), self._samples), axis=1)[:, :_MOST_SAMPLES]
        chosen = self._choose(background, count)
        if (
            self._nearest is None
            or self._request != (count, handicap)
            or self._misfit(self._colors) > _LOYALTY * self._misfit(chosen) + _NEGLIGIBLE
        ):
            spare = (self._available or terminal_palette("256")).palette
            handicaps = np.repeat(np.array([0, handicap], np.float32), [len(chosen), len(spare)])
            self._nearest = Nearest(np.concatenate((chosen, spare)), lambda levels: levels, handicaps)
            self._colors, self._request = chosen, (count, handicap)
        return self._nearest

    def _choose(self, background: np.uint32, count: int) -> Packed:
        """Greedily, and then by k-means. The background is always one of them."""
        samples = self._samples
        spacing = max(1, samples.shape[1] // _CANDIDATES)
        candidates = np.concatenate((unpack(np.array([background])), samples[:, ::spacing]), axis=1)
        errors = _errors(candidates, samples[:, :: max(1, spacing // 2)])
        chosen, error = [0], errors[0]
        while len(chosen) < count:
            chosen.append(int(np.minimum(errors, error).sum(axis=1).argmin()))
            error = np.minimum(error, errors[chosen[-1]])
        centres = candidates.take(list(dict.fromkeys(chosen)), axis=1)
        for _ in range(_REFINEMENTS):
            members = _errors(centres, samples).argmin(axis=0) == np.arange(1, centres.shape[1])[:, None]
            centres[:, 1:] = (samples @ members.T + centres[:, 1:]) / (members.sum(axis=1) + 1)
        colors = self._available(pack(centres)) if self._available else pack(centres)
        colors[0] = background
        return colors

    def _misfit(self, colors: Packed) -> float:
        return float(_errors(unpack(colors), self._samples).min(axis=0).mean())


def _errors(centres: Floats, samples: Floats) -> Floats:
    """(centres, samples)"""
    return (centres**2).sum(axis=0)[:, None] + (samples**2).sum(axis=0) - 2 * centres.T @ samples
