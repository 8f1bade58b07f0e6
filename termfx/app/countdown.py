"""A countdown in real time, which goes on through a pause, Ctrl-Z and a laptop's sleep."""

import time
from collections.abc import Callable


def real_time() -> float:
    """Linux's monotonic clock stops while the machine sleeps; that of macOS, which has no other, does not."""
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class Countdown:
    def __init__(self, seconds: float, clock: Callable[[], float] = real_time) -> None:
        self._clock = clock
        self._end = clock() + seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - self._clock())

    @property
    def next_tick(self) -> float:
        """Seconds until its reading changes."""
        return self.left % 1 or 1.0
