"""The real console."""

import errno
import fcntl
import os
import selectors
import signal
import struct
import termios
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from time import monotonic, sleep

from termfx.engine.settings import LONGEST_SIDE, MOST_CELLS
from termfx.errors import UsageError
from termfx.terminal.console import Access, Ended, Gone, Size
from termfx.terminal.environment import can_move_cursor
from termfx.terminal.held_output import held_output
from termfx.terminal.keyboard import Keyboard
from termfx.terminal.signals import Signals
from termfx.terminal.writer import Writer

_STANDARD_OUTPUT = 1
_CANCEL_SEQUENCE = b"\x18\x1b\\"  # a string, such as an image, also needs its terminator
_IN_BACKGROUND = b"termfx: it cannot play in the background; use fg, timeout --foreground, or --duration\r\n"
# The session has already waited, so this is only for a few bytes to be taken.
_LAST_WRITE_SECONDS = 0.4


class PosixConsole:
    """With `guards_host`, what the process has written is shown even if it crashes."""

    def __init__(self, guards_host: bool = False) -> None:
        self._guards_host = guards_host
        self.env: Mapping[str, str] = os.environ
        self._terminal = _STANDARD_OUTPUT
        self._reading = self._was_in_front = False
        if not os.isatty(_STANDARD_OUTPUT):
            if "SSH_CONNECTION" in self.env and "SSH_TTY" not in self.env:
                raise UsageError(
                    "ssh gave no terminal; add -t (ssh -t host termfx ...), or use --output FILE"
                )
            raise UsageError("standard output is not a terminal; to render to a file, use --output FILE")
        if not can_move_cursor(self.env):
            term = self.env.get("TERM")
            raise UsageError(
                f"TERM is {term or 'not set'}, so the cursor cannot move; try TERM=xterm-256color"
            )
        self.name = os.ttyname(_STANDARD_OUTPUT)

    now = staticmethod(monotonic)

    @property
    def ending(self) -> int | None:
        return self._signals.ending

    @property
    def last_progress(self) -> float:
        return self._writer.last_progress

    def size(self) -> Size:
        try:
            reply = fcntl.ioctl(self._terminal, termios.TIOCGWINSZ, bytes(8))
        except OSError:
            raise Gone from None
        rows, columns, width, height = struct.unpack("4H", reply)
        if not columns or not rows:
            return Size(80, 24)
        aspect = height * columns / (width * rows) if width and height else None
        columns = min(columns, LONGEST_SIDE)
        return Size(columns, min(rows, LONGEST_SIDE, MOST_CELLS // columns), aspect)

    @contextmanager
    def opened(self) -> Iterator[None]:
        with ExitStack() as stack:
            self._keyboard = Keyboard(_STANDARD_OUTPUT)
            stack.callback(self._keyboard.close)
            self._signals = Signals()
            stack.callback(self._signals.close)
            self._terminal = os.dup(_STANDARD_OUTPUT)
            stack.callback(setattr, self, "_terminal", _STANDARD_OUTPUT)
            stack.callback(os.close, self._terminal)
            stack.enter_context(held_output(self._terminal, self._guards_host))
            self._writer = Writer(self._terminal, self._signals.wake)
            stack.callback(self._writer.close)
            self._selector = stack.enter_context(selectors.DefaultSelector())
            self._selector.register(self._signals.wakeups, selectors.EVENT_READ)
            yield

    def claim(self) -> bool:
        if not self.in_front():
            self._wait_to_be_in_front()
        self._was_in_front = True
        return self._lock(fcntl.LOCK_EX | fcntl.LOCK_NB)

    def take_input(self, wanted: Access, signal_keys: bool) -> Access:
        try:
            access = self._keyboard.take(wanted, signal_keys)
        except termios.error:
            raise Gone from None
        self._listen(access is Access.READ)
        return access

    def return_input(self, discard_input: bool) -> None:
        self._listen(False)
        self._keyboard.give_back(discard_input)

    def yield_claim(self) -> None:
        self._lock(fcntl.LOCK_UN)
        if self._was_in_front and not self.in_front():
            self._make_the_shell_redraw()

    def unread(self) -> int:
        return self._keyboard.unread()

    def in_front(self) -> bool:
        try:
            return os.tcgetpgrp(self._terminal) == os.getpgrp()
        except OSError:  # it is not our controlling terminal, so there are no jobs
            return True

    def write(self, data: bytes) -> None:
        if self._writer.failed:
            raise Gone
        self._writer.write(data)

    def is_writing(self) -> bool:
        return self._writer.is_busy()

    def write_last(self, data: bytes) -> None:
        self._writer.write(data)
        if self._finishes():
            return
        self._writer.drop()
        self._finishes(discarding=True)
        self._writer.write(_CANCEL_SEQUENCE + data)
        self._finishes()

    def wait(self, seconds: float) -> bytes:
        data = b""
        for key, _ in self._selector.select(max(0, seconds)):
            if key.fd == self._signals.wakeups:
                self._signals.clear_wakeups()
            else:
                data = self._keyboard.read()
        return data

    def notices(self) -> set[int]:
        if self._signals.ending:
            raise Ended
        notices, self._signals.notices = self._signals.notices, set()
        return notices

    def interruptible(self) -> Signals:
        return self._signals

    def stop_job(self) -> None:
        self._signals.stop_job()

    def _listen(self, reading: bool) -> None:
        if reading != self._reading and (descriptor := self._keyboard.descriptor) is not None:
            self._reading = reading
            if reading:
                self._selector.register(descriptor, selectors.EVENT_READ)
            else:
                self._selector.unregister(descriptor)

    def _lock(self, operation: int) -> bool:
        """One byte for each session, since /dev/tty is the same file on every terminal."""
        try:
            fcntl.lockf(self._terminal, operation, 1, os.getsid(0))
        except OSError as error:
            return error.errno not in (errno.EACCES, errno.EAGAIN)
        return True

    def _wait_to_be_in_front(self) -> None:
        self.write_last(_IN_BACKGROUND)
        while not self.in_front():
            os.killpg(0, signal.SIGTTOU)
            sleep(0.01)  # another thread may be the one that takes the signals
            if signal.SIGCONT not in self.notices():  # it did not stop, so no shell will bring it forward
                raise Ended

    def _make_the_shell_redraw(self) -> None:
        """A script has ended before its job, so the next prompt went onto our screen. A resize redraws it."""
        with suppress(OSError, termios.error):
            rows, columns = termios.tcgetwinsize(self._terminal)
            for height in (rows + 1, rows):
                sleep(0.03)
                termios.tcsetwinsize(self._terminal, (height, columns))

    def _finishes(self, discarding: bool = False) -> bool:
        deadline = monotonic() + _LAST_WRITE_SECONDS
        while True:
            busy = self._writer.is_busy()
            if discarding:
                with suppress(termios.error):
                    termios.tcflush(self._terminal, termios.TCOFLUSH)
                    # Making room does not wake a blocked write, but restarting the output does.
                    termios.tcflow(self._terminal, termios.TCOOFF)
                    termios.tcflow(self._terminal, termios.TCOON)
            if not busy or monotonic() > deadline:
                return not busy
            sleep(0.001)
