"""A model of the way to the screen, learnt from when acks come back. It reads no clock.

The link is a queue that drains at `rate`, plus a fixed `round_trip`. A frame's service time is how long
its ack took beyond the later of the previous ack's return and its own earliest possible return.

Size over service time can only understate the rate, since noise only adds time. So a sample may always
raise the estimate, but lowers it only if it is slow even after allowing for noise. That is what tells
distance, jitter and small frames from congestion.
"""

from collections import deque
from math import inf
from typing import NamedTuple

from termfx.pacing.slow_start import SlowStart

_WINDOW_SECONDS = 0.8
_CLOCK_NOISE = 0.002
_WAKING_NOISE = 0.006
_MOST_JITTER = 0.08
_QUEUED_SECONDS = 0.01
_TELLING_SECONDS = 0.05
# Headers and a shaper's slack let this many bytes through any idle link in no measurable time.
_FREE_BYTES = 400
_LEAST_RATE = 1000.0
_STALL_SECONDS = 1.0


class _Flight(NamedTuple):
    ack: int
    sent: float
    size: int


class _Sample(NamedTuple):
    arrived: float
    size: int
    service: float
    delay: float


class Link:
    def __init__(self, rate: float) -> None:
        self.rate = rate
        """Bytes a second."""
        self.round_trip: float | None = None
        self.least_round_trip = 0.0
        """Known by other means."""
        self.jitter = 0.0
        self.last_delay = 0.0
        """How much longer than the round trip the latest ack took."""
        self.flights: deque[_Flight] = deque(maxlen=1000)
        self._samples: deque[_Sample] = deque()
        self._last_arrival = -inf
        self._slow_start = SlowStart(rate)

    def presume(self, rate: float) -> None:
        self.rate, self._slow_start = rate, SlowStart(rate)

    def sent(self, now: float, ack: int, size: int) -> None:
        """A size of 0, sent into an idle link, measures the round trip afresh."""
        self.flights.append(_Flight(ack, now, size))

    def arrived(self, now: float, ack: int) -> None:
        landed = []
        while self.flights and self.flights[0].ack <= ack:
            landed.append(self.flights.popleft())
        if not landed:
            return
        size, took = sum(flight.size for flight in landed), now - landed[-1].sent
        if self.round_trip is None or not size:
            self.round_trip = took
            self._samples.clear()
        self.round_trip = max(self.least_round_trip, min(self.round_trip, took))
        self.last_delay = max(0.0, took - self.round_trip)
        service = max(0.0, now - max(self._last_arrival, landed[0].sent + self.round_trip))
        self._last_arrival = now
        if size:
            self._learn(_Sample(now, size, service, self.last_delay))

    def queue_seconds(self, now: float) -> float:
        """How long a frame sent now should have to wait behind the others."""
        round_trip, free = self.round_trip or 0.0, self._last_arrival
        for flight in self.flights:
            free = max(now, max(free, flight.sent + round_trip) + flight.size / self.rate)
        return max(0.0, free - now - round_trip)

    def backlog_seconds(self, now: float) -> float:
        """How long the oldest frame has been on its way, beyond the round trip."""
        return now - self.flights[0].sent - (self.round_trip or 0) if self.flights else 0.0

    def overdue_seconds(self, now: float) -> float:
        """How late the oldest ack is; negative while it is not yet due."""
        if not self.flights:
            return -inf
        oldest = self.flights[0]
        return now - max(self._last_arrival, oldest.sent + (self.round_trip or 0)) - oldest.size / self.rate

    def _learn(self, sample: _Sample) -> None:
        samples = self._samples
        samples.append(sample)
        while len(samples) > 3 and samples[0].arrived < sample.arrived - _WINDOW_SECONDS:
            samples.popleft()
        size = service = idle_starts = total_delay = falls = deepest_fall = fastest = 0.0
        queued_size = queued_service = unexplained = 0.0
        least_delay = previous_delay = samples[0].delay
        for each in samples:
            size += each.size
            service += each.service
            idle_starts += each.service >= each.delay - 1e-9
            total_delay += each.delay
            unexplained = max(unexplained, each.service - each.size / self.rate)
            if (fall := previous_delay - each.delay) > 0:
                falls, deepest_fall = falls + fall, max(deepest_fall, fall)
            least_delay, previous_delay = min(least_delay, each.delay), each.delay
            fastest = max(fastest, (each.size - _FREE_BYTES) / (each.delay + _CLOCK_NOISE))
            if queued := each.delay - each.service > _QUEUED_SECONDS + 2 * self.jitter:
                fastest, queued_size, queued_service = (
                    0.0,
                    queued_size + each.size,
                    queued_service + each.service,
                )
        # Jitter spreads the delays and makes them fall again and again; a queue that drains does so once.
        # Frames of uneven size do the same, but then their sizes explain it.
        spread = total_delay / len(samples) - least_delay
        self.jitter = min(_MOST_JITTER, spread, 2 * unexplained, 4 * (falls - deepest_fall) / len(samples))

        if queued and queued_service > _TELLING_SECONDS:
            self._slow_start.saw_limit(sample.arrived, queued_size / queued_service)
        elif sample.service > _TELLING_SECONDS + 2 * self.jitter:
            self._slow_start.saw_slowness(sample.arrived, sample.size / sample.service)
        at_least = max(fastest, (size - idle_starts * _FREE_BYTES) / (service + _CLOCK_NOISE))
        beyond_doubt = service - idle_starts * (_WAKING_NOISE + self.jitter)
        at_most = size / beyond_doubt if beyond_doubt > 0 else inf
        carried = size / max(_WINDOW_SECONDS, sample.arrived - samples[0].arrived + samples[0].service)
        estimate = max(_LEAST_RATE, at_least, min(self.rate, at_most))
        self.rate = self._slow_start.ramped(sample.arrived, estimate, carried, self.round_trip or 0)
        if sample.service > _STALL_SECONDS:  # let whatever comes next speak for itself
            samples.clear()
