"""Signals, held until the loop is at a safe point and passed on once the terminal is back."""

from __future__ import annotations

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_NOTICES = (signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)


class Ended(BaseException):
    """A signal asked us to stop. It is no Exception, so that an effect's own handlers let it by."""


class Signals:
    def __init__(self) -> None:
        self.notices: set[int] = set()
        self.ending: int | None = None
        self._interruptible = False
        self._previous: dict[int, Any] = {
            number: signal.signal(number, self._note)
            for number in (*_ENDINGS, *_NOTICES)
            if signal.getsignal(number) != signal.SIG_IGN
        }
        self.wake, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        self._previous_waker = signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)

    def check(self) -> None:
        if self.ending:
            raise Ended

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """For code that leaves the terminal alone but might never return, such as a user's effect."""
        try:
            self._interruptible = True
            self.check()
            yield
        finally:
            self._interruptible = False

    def stop_job(self) -> None:
        """Stop as Ctrl-Z would have, and return after `fg`."""
        if signal.SIGTSTP in self._previous:
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(0, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, self._note)

    def close(self) -> None:
        """Put the handlers back, and end as the signal asked, if one came."""
        signal.set_wakeup_fd(self._previous_waker)
        os.close(self.wake)
        os.close(self._waker)
        for number, handler in self._previous.items():
            signal.signal(number, handler or signal.SIG_DFL)
        if self.ending is None:
            return
        if not callable(self._previous[self.ending]):
            raise SystemExit(128 + self.ending)
        signal.raise_signal(self.ending)

    def _note(self, number: int, _: FrameType | None) -> None:
        if number in _NOTICES:
            self.notices.add(number)
            return
        self.ending = self.ending or number
        if self._interruptible:
            self._interruptible = False
            raise Ended
