"""Motion that is the same at any frame rate."""

import numpy as np

from termfx.arrays import Floats


class FixedStep:
    """For a simulation that needs steps of one length: `for _ in self.ticks.due(dt): ...`."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.share = 0.0
        """How far time has run into the next step, from 0 to 1, for drawing between steps."""

    def due(self, dt: float) -> range:
        # The small bias keeps a sum of equal steps from falling just short.
        count = int(self.share + dt / self.seconds + 1e-6)
        self.share = max(0.0, self.share + dt / self.seconds - count)
        return range(count)


class Births:
    """Turns a rate into whole births, spread evenly in time whatever the length of a step."""

    def __init__(self) -> None:
        self._owed = 0.0

    def ages(self, rate: float, dt: float) -> Floats:
        """How old each particle born during this step is by its end, oldest first."""
        count, self._owed = divmod(self._owed + rate * dt, 1)
        return (np.arange(count - 1, -1, -1) + self._owed) / rate if count else np.empty(0)
