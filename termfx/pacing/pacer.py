"""When the next frame may go, and how large it may be. Pure logic: it is told the time.

The aim is a link that is busy but has next to nothing queued, since all that is queued is lag. With
no answers to go by, it sends at a rate that is safe for the situation instead.
"""

from enum import Enum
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


class LinkState(Enum):
    OPENING = "no ack has come back yet"
    ACKED = "acks come back from the far end, and set the pace"
    HIDDEN = "acks come back, but from this side of the link"
    STALLED = "an ack is long overdue"
    SILENT = "no acks are expected"


_ANSWERING = (LinkState.ACKED, LinkState.HIDDEN)


class Pacer:
    def __init__(self, now: float, quality: str, remote: bool, ceiling: float | None = None) -> None:
        self.link = Link(_OPENING_RATE)
        self.ladder = Ladder(quality)
        self.ladder.start_cautiously(now)
        self.remote = remote
        self.sees_far_end = True
        self._ceiling = ceiling
        self._silent_at = now + _SILENT_SECONDS * (1.5 if remote else 0.5)
        self._last_ack = self._last_probe = now
        self._last_held_back = self._last_sent = -inf
        self._last_size = self._unacked = 0
        self._silent = False

    def state(self, now: float) -> LinkState:
        if self.link.round_trip is None:
            return LinkState.SILENT if self._silent else LinkState.OPENING
        if self.link.overdue_seconds(now) >= _SILENT_SECONDS:
            return LinkState.STALLED
        return LinkState.ACKED if self.sees_far_end else LinkState.HIDDEN

    def assume_silent(self, now: float) -> None:
        self._silent = True
        if not self.remote and not self._ceiling:
            self.ladder.move(0, now)

    def assume_local(self, now: float) -> None:
        self.remote, self.sees_far_end, self.link.least_round_trip = False, True, 0.0
        self.link.presume(_LOCAL_RATE)
        if not self._ceiling:
            self.ladder.move(0, now)

    def wait(self, now: float) -> float:
        """Seconds until a frame that is due may go. Ask again after any arrival."""
        if now > self._silent_at and self.state(now) is LinkState.OPENING:
            self.assume_silent(now)
        state = self.state(now)
        # A frame sent before the answers stopped is not charged at the low rate that follows.
        size = min(self._last_size, self.budget(now)) if state is LinkState.STALLED else self._last_size
        seconds = self._last_sent + size / self._allowed_rate(now, state) - now
        if state in _ANSWERING:
            overdue = self.link.overdue_seconds(now)
            # Either no ack is coming back, or they come back ever later: the estimate is too high.
            late = max(overdue, self.link.backlog_seconds(now) - 2 * self._frame_seconds())
            if late > _OVERDUE_SECONDS + 2 * self.link.jitter:
                seconds = max(seconds, _SILENT_SECONDS - overdue + 1e-3)
            seconds = max(seconds, self.link.queue_seconds(now) - _QUEUE_SECONDS - 1.5 * self.link.jitter)
        elif state is LinkState.OPENING:
            seconds = min(seconds, self._silent_at - now + 1e-3)
        if seconds <= 1e-4:
            return 0.0
        self._last_held_back = now
        return seconds

    def budget(self, now: float) -> float:
        """The most bytes for one frame, so that no frame holds up the next for long."""
        if self.ladder.fixed:
            return inf
        least = _OPENING_BUDGET if self._last_sent == -inf else _LEAST_BUDGET
        return max(least, 1.5 * self._frame_seconds() * self._rate(now))

    def wants_ack(self, now: float) -> bool:
        """Few acks go into a silence: each might come back late, to the shell."""
        link, state = self.link, self.state(now)
        if link.round_trip is None:
            return state is LinkState.OPENING
        if not link.flights and link.round_trip + link.last_delay < _AT_ONCE_SECONDS:
            return now - self._last_ack > _SPOT_CHECK_SECONDS  # each answer wakes both ends
        return state in _ANSWERING or now - self._last_ack > _PROBE_EVERY

    def wants_probe(self, now: float) -> bool:
        """An ack alone in an idle link tells a longer round trip from a queue."""
        return not self.link.flights and self.link.last_delay > 0.1 and now - self._last_probe > _PROBE_EVERY

    def probed(self, now: float, ack: int) -> None:
        self._last_probe = now
        self.link.sent(now, ack, 0)

    def sent(self, now: float, size: int, ack: int | None, fps: float) -> None:
        self._unacked += size
        if ack is not None:
            self.link.sent(now, ack, self._unacked)
            self._unacked, self._last_ack = 0, now
        self._last_sent, self._last_size = now, size
        self.ladder.record(now, size)
        if self.state(now) is not LinkState.OPENING:
            lag = (self.link.round_trip or 0) + 0.15
            link_limited = now - self._last_held_back < 0.3
            rate, link = self._rate(now), self.link
            queued = link.last_delay > size / rate + _QUEUE_SECONDS + 3 * link.jitter
            self.ladder.adapt(now, rate, fps, 1 / self._frame_seconds(), lag, link_limited, queued)

    def arrived(self, now: float, ack: int) -> None:
        # A window that has just opened may be slow to give its first answers.
        was_far = self.link.round_trip is None or self.link.round_trip >= _NEARBY_SECONDS
        self.link.arrived(now, ack)
        if was_far and not self.remote and (self.link.round_trip or 0) < _NEARBY_SECONDS:
            self.assume_local(now)

    def _allowed_rate(self, now: float, state: LinkState) -> float:
        """The limit that applies whatever the acks say."""
        if state is LinkState.ACKED:
            return self._ceiling or inf
        unguided = self._ceiling or (MODEST_RATE if self.remote else inf)
        if state is LinkState.OPENING:
            return min(unguided, _OPENING_RATE)
        if state is LinkState.STALLED and self.link.overdue_seconds(now) <= _LONGEST_STALL:
            # A stall and a terminal that has stopped answering look alike. Keep playing, but send
            # so little that what piles up in a stall is soon cleared.
            return min(unguided, 0.15 * self.link.rate, _STALLED_RATE if self.remote else inf)
        return unguided

    def _rate(self, now: float) -> float:
        state = self.state(now)
        return min(self._allowed_rate(now, state), self.link.rate if state in _ANSWERING else inf)

    def _frame_seconds(self) -> float:
        """How long a frame may take to send. On a long link a little more is not noticed."""
        return 0.048 + 0.17 * min(0.5, self.link.round_trip or 0)
