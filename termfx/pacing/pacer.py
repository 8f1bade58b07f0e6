"""When the next frame may go, and how large it may be. Pure logic: it is told the time.

The aim is a link that is busy but has next to nothing queued, since all that is queued is lag. With
no answers to go by, it sends at a rate that is safe for the situation instead.
"""

from __future__ import annotations

from math import inf

from termfx.pacing.ladder import Ladder
from termfx.pacing.link import Link

# Bytes a second.
MODEST_RATE = 70_000.0
_OPENING_RATE = 30_000.0
_LOCAL_RATE = 50e6
_STALLED_RATE = 4_000.0

_OPENING_BUDGET, _LEAST_BUDGET = 12_000, 1500
_NEARBY_SECONDS = 0.03
_AT_ONCE_SECONDS, _SPOT_CHECK_SECONDS = 0.01, 0.15
_QUEUE_SECONDS = 0.02
_OVERDUE_SECONDS = 0.06
_SILENT_SECONDS = 1.0
_LONGEST_STALL = 15.0
_PROBE_EVERY = 2.0


class Pacer:
    def __init__(self, now: float, quality: str, remote: bool, ceiling: float | None = None) -> None:
        self.link = Link(_OPENING_RATE)
        self.ladder = Ladder(quality)
        self.ladder.start_cautiously(now)
        self.remote = remote
        self.blind = False
        """Marks come back, but from this side of the link."""
        self._ceiling = ceiling
        self._began = self._last_mark = self._last_probe = now
        self._last_starved = self._last_sent = -inf
        self._last_size = self._unmarked = 0
        self._mute = False

    def assume_mute(self, now: float) -> None:
        """No answer will come, or none has for too long."""
        self._mute = True
        if not self.remote and not self._ceiling:
            self.ladder.move(0, now)

    def wait(self, now: float) -> float:
        """Seconds until a frame that is due may go. Ask again after any arrival."""
        grace = _SILENT_SECONDS * (1.5 if self.remote else 0.5)
        if self.link.round_trip is None and not self._mute and now > self._began + grace:
            self.assume_mute(now)
        # A frame sent before the answers stopped is not charged at the thin rate that follows.
        fell_silent = self.link.round_trip is not None and not self._guided(now)
        size = min(self._last_size, self.budget(now)) if fell_silent else self._last_size
        seconds = self._last_sent + size / self._allowed_rate(now) - now
        if self._guided(now):
            overdue = self.link.overdue_seconds(now)
            # Either no mark is coming back, or they come back ever later: the estimate is too high.
            late = max(overdue, self.link.backlog_seconds(now) - 2 * self._frame_seconds())
            if late > _OVERDUE_SECONDS + 2 * self.link.jitter:
                seconds = max(seconds, _SILENT_SECONDS - overdue + 1e-3)
            seconds = max(seconds, self.link.queue_seconds(now) - _QUEUE_SECONDS - 1.5 * self.link.jitter)
        elif not self._mute and self.link.round_trip is None:
            seconds = min(seconds, self._began + grace - now + 1e-3)
        if seconds <= 1e-4:
            return 0.0
        self._last_starved = now
        return seconds

    def budget(self, now: float) -> float:
        """The most bytes for one frame, so that no frame holds up the next for long."""
        if self.ladder.fixed:
            return inf
        if self._last_sent == -inf:
            return max(_OPENING_BUDGET, self._budget(now))
        return self._budget(now)

    def wants_mark(self, now: float) -> bool:
        """Few marks go into a silence: each might come back late, to the shell."""
        link = self.link
        if link.round_trip is None:
            return not self._mute
        if not link.flights and link.round_trip + link.last_delay < _AT_ONCE_SECONDS:
            return now - self._last_mark > _SPOT_CHECK_SECONDS  # each answer wakes both ends
        return self._guided(now) or now - self._last_mark > _PROBE_EVERY

    def wants_probe(self, now: float) -> bool:
        """A mark alone in an idle link tells a longer round trip from a queue."""
        return not self.link.flights and self.link.last_delay > 0.1 and now - self._last_probe > _PROBE_EVERY

    def probed(self, now: float, mark: int) -> None:
        self._last_probe = now
        self.link.sent(now, mark, 0)

    def sent(self, now: float, size: int, mark: int | None, fps: float) -> None:
        self._unmarked += size
        if mark is not None:
            self.link.sent(now, mark, self._unmarked)
            self._unmarked, self._last_mark = 0, now
        self._last_sent, self._last_size = now, size
        self.ladder.record(now, size)
        if self.link.round_trip is not None or self._mute:
            lag = (self.link.round_trip or 0) + 0.15
            starved = now - self._last_starved < 0.3
            self.ladder.adapt(now, self._rate(now), fps, 1 / self._frame_seconds(), lag, starved)

    def arrived(self, now: float, mark: int) -> None:
        first = self.link.round_trip is None
        self.link.arrived(now, mark)
        if first and self.link.round_trip is not None:
            self._mute = False
            if not self.remote and self.link.round_trip < _NEARBY_SECONDS:
                self.link.presume(_LOCAL_RATE)
                if not self._ceiling:
                    self.ladder.move(0, now)

    def _guided(self, now: float) -> bool:
        return self.link.round_trip is not None and self.link.overdue_seconds(now) < _SILENT_SECONDS

    def _allowed_rate(self, now: float) -> float:
        """The limit that applies whatever the marks say."""
        unguided = self._ceiling or (MODEST_RATE if self.remote else inf)
        if self.link.round_trip is None:
            return unguided if self._mute else min(unguided, _OPENING_RATE)
        if self._guided(now):
            return unguided if self.blind else self._ceiling or inf
        if self.link.overdue_seconds(now) > _LONGEST_STALL:
            return unguided
        # A stall and a terminal that has stopped answering look alike. Keep playing, but so
        # thinly that what piles up in a stall is soon cleared.
        return min(unguided, 0.15 * self.link.rate, _STALLED_RATE if self.remote else inf)

    def _rate(self, now: float) -> float:
        return min(self._allowed_rate(now), self.link.rate if self._guided(now) else inf)

    def _frame_seconds(self) -> float:
        """How long a frame may take to send. On a long link a little more is not noticed."""
        return 0.048 + 0.17 * min(0.5, self.link.round_trip or 0)

    def _budget(self, now: float) -> float:
        return max(_LEAST_BUDGET, 1.5 * self._frame_seconds() * self._rate(now))
