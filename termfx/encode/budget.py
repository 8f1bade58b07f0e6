"""How much error a frame may have, and the first way to spend it: leaving alone what is near enough."""

from math import inf
from typing import NamedTuple

import numpy as np

from termfx.arrays import Bools, Floats
from termfx.encode.cells import GLYPH, Picture
from termfx.encode.changes import Changes
from termfx.encode.detail import Detail

# Errors hide in a picture that moves and show as bands in a calm one, so the weight follows how far
# the cells to be sent typically are from the screen, up to the point where more hides no more.
_CALM_WEIGHT, _MOTION_WEIGHT, _MOST_MOTION = 44, 540, 600
# A picture is in rapid motion from this share of that.
_RAPID = 0.4
# Cells left as they are show as specks behind a moving thing, so that threshold has a cap. Under three
# levels a channel nothing shows, and that halves the bytes of a calm picture.
_LEAST_SKIPPED, _MOST_SKIPPED = 50, 220
_ROUNDING_ERROR = 0.8


class Leniency(NamedTuple):
    skip_share: float
    """The share of the weight up to which a cell is left as it is."""
    decibels: float
    """Taken from what the detail asks for."""


# Two colours for eight pixels are already further from the truth than the budget goes, and a patterned cell
# takes more bytes than a half block, so leaving it saves more.
FOR_HALVES, FOR_PATTERNS = Leniency(0.4, 0), Leniency(1.1, 1.5)


class ErrorBudget:
    """The most error: `weight` for any one saving, `each` for the average pixel, and `left` for all."""

    def __init__(self, detail: Detail, changes: Changes, picture: Picture, leniency: Leniency) -> None:
        self.weight, self.each, self.left = detail.weight, inf, inf
        self.rapid, self._skip_share = False, leniency.skip_share
        if detail.decibels:
            errors = np.minimum(changes.error, _MOST_MOTION)
            motion = float(np.add.reduce(errors)) / (len(errors) * _MOST_MOTION)
            self.rapid = motion >= _RAPID
            masked = 10 ** (detail.masking * self.rapid / 10)
            self._skip_share /= masked  # what is left behind does not move, so motion does not mask it
            self.weight = max(detail.weight, (_CALM_WEIGHT + _MOTION_WEIGHT * motion * motion) * masked)
            self.each = (
                3 * 255**2 / 10 ** ((detail.decibels - leniency.decibels) / 10) * masked - _ROUNDING_ERROR
            )
            self.left = self.each * int(np.count_nonzero(picture.cells[:GLYPH] != picture.background))

    def waive(self) -> None:
        """For a terminal on which the promise cannot be kept."""
        self.left = inf

    def grant(self, cost: Floats, wanted: Bools) -> Bools:
        """The wanted savings, or as many of the cheapest as can be paid for."""
        total = float(cost.dot(wanted))
        if total <= self.left:
            self.left -= total
            return wanted
        rising = cost.compress(wanted)
        rising.sort()
        affordable = min(len(rising) - 1, int(rising.cumsum().searchsorted(self.left, side="right")))
        self.left = 0
        return wanted & (cost < rising[affordable])

    def without_the_near(self, changes: Changes, weight: float) -> Changes:
        near = changes.error <= min(max(weight * self._skip_share, _LEAST_SKIPPED), _MOST_SKIPPED)
        return changes.take((~self.grant(changes.error, near > changes.urgent)).nonzero()[0])
