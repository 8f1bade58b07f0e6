"""Slow start: how fast the estimate of a link's rate may rise. It reads no clock.

A shaper saves up unused capacity and lets a burst through at once, so quick frames prove little: acting
on them outright would queue seconds of lag. So the estimate starts from the rate last proved, and
doubles about once a round trip. If it runs ahead only to meet that same rate again, the link is shaped,
and the longer the rate has stood the slower the ramp-up, so that a steady link comes to rest.
"""

_SAME_RATE = 1.4
_LEAST_DOUBLING_SECONDS, _MOST_DOUBLING_SECONDS = 0.05, 40.0
_AFTER_A_QUEUE = 3.0
_WITHOUT_BURST = 0.6
_SHARE_OF_AGE = 0.3


class SlowStart:
    def __init__(self, rate: float) -> None:
        self._proved = rate
        self._proved_at: float | None = None
        self._limited_since: float | None = None
        self._doubling_if_shaped = 0.0
        self._ran_ahead = False

    def saw_limit(self, now: float, rate: float) -> None:
        """Frames that waited behind others left at this rate."""
        if self._limited_since is None or not 1 / _SAME_RATE < rate / self._proved < _SAME_RATE:
            self._limited_since, self._doubling_if_shaped = now, 0.0
        elif self._ran_ahead:
            self._doubling_if_shaped = min(
                _MOST_DOUBLING_SECONDS, _SHARE_OF_AGE * (now - self._limited_since)
            )
        self._proved, self._proved_at, self._ran_ahead = rate, now, False

    def saw_slowness(self, now: float, rate: float) -> None:
        """A frame alone in the link went at this rate, perhaps with the help of a burst."""
        if self._limited_since is None:
            self.saw_limit(now, rate * _WITHOUT_BURST)

    def ramped(self, now: float, estimate: float, carried: float, round_trip: float) -> float:
        """`carried` is the rate really achieved of late."""
        if self._proved_at is None:
            self._proved_at = now
        if carried > self._proved * _SAME_RATE:
            self._limited_since, self._doubling_if_shaped = None, 0.0
        doubling = round_trip + _LEAST_DOUBLING_SECONDS
        if self._limited_since is not None:
            doubling = max(doubling * _AFTER_A_QUEUE, self._doubling_if_shaped)
        growth = 1.05 * 2 ** min(30, (now - self._proved_at) / doubling)
        rate = min(estimate, max(self._proved * growth, carried * 1.1))
        self._ran_ahead |= rate > self._proved * 1.15
        return rate
