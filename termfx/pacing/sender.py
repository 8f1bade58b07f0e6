"""Joins the pacer to the real terminal: sends frames, and tells the pacer what has arrived."""

from __future__ import annotations

from collections import deque
from math import inf

from termfx.engine.settings import Settings
from termfx.pacing.pacer import Pacer
from termfx.terminal.session import Session

# A multiplexer has passed a frame on to sshd this long after it answered the frame's mark.
_RELAY_SECONDS = 0.004
_POLL_SECONDS = 0.008


class Flow:
    def __init__(self, session: Session, settings: Settings) -> None:
        self._session = session
        self._settings = settings
        self.restart()

    def restart(self) -> None:
        """For a session that has just entered the screen."""
        session, settings = self._session, self._settings
        ceiling = settings.bandwidth and settings.bandwidth / 8
        self.pacer = Pacer(session.opened_at, settings.quality, session.abilities.remote, ceiling)
        self._answered: deque[tuple[int, float]] = deque()
        self._relayed: deque[tuple[int, int]] = deque()
        if session.opening_mark is None:
            self.pacer.assume_mute(session.opened_at)
        else:
            self.pacer.probed(session.opened_at, session.opening_mark)

    def shown(self, now: float, mark: int) -> None:
        if self._session.abilities.multiplexer and self._session.send_queue.connection:
            self._answered.append((mark, now))
        else:
            self.pacer.arrived(now, mark)

    def poll(self, now: float) -> float:
        """Behind a multiplexer, follow each frame through the ssh connection. Gives when to poll again."""
        if not (self._answered or self._relayed):
            return inf
        reading = self._session.send_queue.read()
        self.pacer.blind = reading is None
        self.pacer.link.least_round_trip = reading.round_trip if reading else 0.0
        while self._answered and (reading is None or now >= self._answered[0][1] + _RELAY_SECONDS):
            self._relayed.append((self._answered.popleft()[0], reading.written if reading else 0))
        while self._relayed and (reading is None or reading.acknowledged >= self._relayed[0][1]):
            self.pacer.arrived(now, self._relayed.popleft()[0])
        return _POLL_SECONDS if self._answered or self._relayed else inf

    def wait(self, now: float) -> float:
        """Seconds until a frame that is due may go."""
        if self._session.device.unsent:
            return inf  # the session wakes when there is room
        if self.pacer.wants_probe(now) and (mark := self._session.send(b"", mark=True)):
            self.pacer.probed(now, mark)
        return self.pacer.wait(now)

    def send(self, now: float, data: bytes, fps: float) -> None:
        self.pacer.sent(now, len(data), self._session.send(data, self.pacer.wants_mark(now)), fps)
        queue = self._session.send_queue
        before = queue.connection
        queue.follow_reattach()
        if queue.connection != before:
            self.pacer.remote, self.pacer.blind = queue.connection is not None, False
            self.pacer.link.least_round_trip = 0.0
            self._answered.clear()
            self._relayed.clear()
