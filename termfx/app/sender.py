"""Joins the pacer to a session: sends frames, and tells the pacer what has arrived."""

from collections import deque
from math import inf

from termfx.pacing.pacer import Pacer
from termfx.terminal import mosh
from termfx.terminal.session import Session

# A multiplexer has passed a frame on to sshd this long after it answered the frame's ack.
_RELAY_SECONDS = 0.004
_POLL_SECONDS = 0.008


class FrameSender:
    """For a session that has just entered the screen. `ceiling` is in bytes a second."""

    def __init__(self, session: Session, quality: str, ceiling: float | None) -> None:
        self._session = session
        self._connection = session.pane.connection
        self.pacer = Pacer(session.opened_at, quality, session.capabilities.remote, ceiling)
        self._answered: deque[tuple[int, float]] = deque()
        self._relayed: deque[tuple[int, int]] = deque()
        self._behind_mosh = False
        if session.opening_ack is None:
            self.pacer.assume_silent(session.opened_at)
        else:
            self.pacer.probed(session.opened_at, session.opening_ack)

    def acked(self, now: float, ack: int) -> None:
        if self._session.capabilities.multiplexer and self._connection and not self._behind_mosh:
            self._answered.append((ack, now))
        else:
            self.pacer.arrived(now, ack)

    def poll(self, now: float) -> float:
        """Behind a multiplexer, follow each frame through the ssh connection. Gives when to poll again."""
        if self._session.pane.connection != self._connection:
            self._reattached()
        if not (self._connection and (self._answered or self._relayed)):
            return inf
        reading = self._session.send_queue.read(self._connection)
        self.pacer.sees_far_end = reading is not None
        self.pacer.link.least_round_trip = reading.round_trip if reading else 0.0
        if reading is None and mosh.was_started_by(self._connection):
            self._behind_mosh = True
            self.pacer.assume_local(now)
        while self._answered and (reading is None or now >= self._answered[0][1] + _RELAY_SECONDS):
            self._relayed.append((self._answered.popleft()[0], reading.written if reading else 0))
        while self._relayed and (reading is None or reading.acknowledged >= self._relayed[0][1]):
            self.pacer.arrived(now, self._relayed.popleft()[0])
        return _POLL_SECONDS if self._answered or self._relayed else inf

    def wait(self, now: float) -> float:
        """Seconds until a frame that is due may go."""
        if self._session.console.is_writing():
            return inf
        if self.pacer.wants_probe(now) and (ack := self._session.send(b"", ack=True)):
            self.pacer.probed(now, ack)
        return self.pacer.wait(now)

    def send(self, now: float, data: bytes, fps: float, check: bool, unseen_bytes: int) -> None:
        ack = self._session.send(data, check or self.pacer.wants_ack(now), check)
        self.pacer.sent(now, len(data) + unseen_bytes, ack, fps)

    def _reattached(self) -> None:
        self._connection, self._behind_mosh = self._session.pane.connection, False
        self.pacer.remote, self.pacer.sees_far_end = self._connection is not None, True
        self.pacer.link.least_round_trip = 0.0
        self._answered.clear()
        self._relayed.clear()
