"""Signals, held until the loop is at a safe point and passed on once the terminal is back."""

import os
import signal
from contextlib import suppress
from types import FrameType
from typing import Any

from termfx.terminal.console import Ended

_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
_NOTICES = (signal.SIGWINCH, signal.SIGTSTP, signal.SIGCONT)
_NO_SIGNAL = b"\0"


class Signals:
    """Inside a `with` block on it, an ending signal raises Ended at once."""

    def __init__(self) -> None:
        self.notices: set[int] = set()
        self.ending: int | None = None
        self._interruptible = self._resized = False
        self._previous: dict[int, Any] = {
            number: signal.signal(number, self._note)
            for number in (*_ENDINGS, *_NOTICES)
            if signal.getsignal(number) != signal.SIG_IGN
        }
        self.wakeups, self._waker = os.pipe()
        os.set_blocking(self._waker, False)
        os.set_blocking(self.wakeups, False)
        self._hosts_waker = signal.set_wakeup_fd(self._waker, warn_on_full_buffer=False)

    def __enter__(self) -> None:
        self._interruptible = True
        if self.ending:
            self._interruptible = False
            raise Ended

    def __exit__(self, *_: object) -> None:
        self._interruptible = False

    def wake(self) -> None:
        with suppress(OSError):
            os.write(self._waker, _NO_SIGNAL)

    def clear_wakeups(self) -> None:
        """asyncio learns of a signal only from its byte, so those of the host's own signals are passed on."""
        with suppress(OSError):
            hosts = os.read(self.wakeups, 4096).translate(None, _NO_SIGNAL + bytes(self._previous))
            if hosts and self._hosts_waker >= 0:
                os.write(self._hosts_waker, hosts)

    def stop_job(self) -> None:
        if signal.SIGTSTP in self._previous:
            signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.killpg(0, signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, self._note)

    def close(self) -> None:
        """Put the handlers back, and end as the signal asked, if one came."""
        signal.set_wakeup_fd(self._hosts_waker)
        self.clear_wakeups()
        os.close(self.wakeups)
        os.close(self._waker)
        for number, handler in self._previous.items():
            signal.signal(number, handler or signal.SIG_DFL)
        if self._resized:
            signal.raise_signal(signal.SIGWINCH)
        if self.ending is None:
            return
        if not callable(self._previous[self.ending]):
            raise SystemExit(128 + self.ending)
        signal.raise_signal(self.ending)

    def _note(self, number: int, _: FrameType | None) -> None:
        if number in _NOTICES:
            self.notices.add(number)
            self._resized |= number == signal.SIGWINCH
            return
        self.ending = self.ending or number
        if self._interruptible:
            self._interruptible = False
            raise Ended
