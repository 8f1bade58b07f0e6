"""A few colours that suit what is moving, chosen from the frames seen so far."""

import numpy as np

from termfx.arrays import Floats, Packed
from termfx.encode.cells import Picture
from termfx.encode.changes import Changes
from termfx.encode.indexed import Nearest, terminal_palette
from termfx.encode.packing import RGB_BITS, is_own, pack, unpack

_SAMPLES, _MOST_SAMPLES, _CANDIDATES = 384, 1536, 192
# In frames. Checking the fit is cheap and choosing is not, so that waits until the fit has got worse.
_CHECK_EVERY, _CHOOSE_EVERY = 12, 240
_REFINEMENTS = 3
# A new palette slowly repaints all that moves, so the old one stays until it is this much worse.
_LOYALTY, _NEGLIGIBLE = 1.3, 4


class AdaptivePalette:
    def __init__(self, available: Nearest | None) -> None:
        self.misfit = 0.0
        """The mean error of a moving pixel."""
        self._available = available
        self._samples = np.empty((3, 0), np.float32)
        self._colors = np.empty(0, np.uint32)
        self._nearest: Nearest | None = None
        self._count = self._frames = 0
        self._tolerated = 0.0

    def update(self, changes: Changes, picture: Picture, count: int, handicap: float) -> Nearest:
        """A rare colour, such as a spark's, goes to the terminal's palette if nearer by `handicap`."""
        self._frames += 1
        kept = self._nearest if count == self._count else None
        if kept and self._frames % _CHECK_EVERY:
            return kept
        background = picture.background & RGB_BITS if is_own(picture.background) else picture.background
        moving = np.append(picture.true_colors.take(changes.at, axis=1)[~changes.pinned], background)
        fresh = unpack(
            moving.take(np.arange(_SAMPLES if self._nearest else _MOST_SAMPLES) * 7919 % len(moving))
        )
        self._samples = np.concatenate((fresh, self._samples), axis=1)[:, :_MOST_SAMPLES]
        if kept:
            self.misfit = self._misfit(self._colors)
            if self.misfit <= self._tolerated and self._frames % _CHOOSE_EVERY:
                return kept

        chosen = self._choose(background, count)
        misfit = self._misfit(chosen)
        self._tolerated = _LOYALTY * misfit + _NEGLIGIBLE
        if kept and self.misfit <= self._tolerated:
            return kept
        spare = (self._available or terminal_palette("256")).palette
        handicaps = np.repeat(np.array([0, handicap], np.float32), [len(chosen), len(spare)])
        self._nearest = Nearest(np.concatenate((chosen, spare)), lambda levels: levels, handicaps)
        self._colors, self._count, self.misfit = chosen, count, misfit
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
