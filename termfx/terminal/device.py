"""The terminal's file descriptors: line settings, size, and reads and writes that never block."""

from __future__ import annotations

import os
import select
import termios
from contextlib import suppress
from typing import Any

from termfx.engine.settings import LONGEST_SIDE, MOST_CELLS
from termfx.errors import UsageError

_OUTPUT = 1
_USUAL_SIZE = 80, 24
_READ_SIZE = 1 << 16
_CANCEL_SEQUENCE = b"\x18"


class Gone(Exception):
    """The terminal has closed."""


def require_terminal() -> None:
    if not os.isatty(_OUTPUT):
        if "SSH_CONNECTION" in os.environ and "SSH_TTY" not in os.environ:
            raise UsageError("ssh gave no terminal; add -t (ssh -t host termfx ...), or use --output FILE")
        raise UsageError("standard output is not a terminal; to render to a file, use --output FILE")
    term = os.environ.get("TERM", "")
    if term in ("", "dumb", "unknown"):
        raise UsageError(f"TERM is {term or 'not set'}, so the cursor cannot move; try TERM=xterm-256color")


def screen_size() -> tuple[int, int]:
    try:
        columns, rows = os.get_terminal_size(_OUTPUT)
    except OSError:
        raise Gone from None
    if not columns or not rows:
        return _USUAL_SIZE
    columns = min(columns, LONGEST_SIDE)
    return columns, min(rows, LONGEST_SIDE, MOST_CELLS // columns)


class Device:
    """`input` is None unless keys and replies can be read from the terminal that we draw on."""

    def __init__(self) -> None:
        self.input = _open_input()
        self.unsent = b""
        self._saved: list[Any] | None = None

    def close(self) -> None:
        if self.input is not None:
            os.close(self.input)

    def take_input(self, signal_keys: bool) -> None:
        """Stop echo and line editing. In a background job this stops until the job is in front."""
        if self.input is None:
            return
        termios.tcdrain(self.input)  # first, so that what we save is not the prompt's own raw mode
        self._saved = self._saved or termios.tcgetattr(self.input)
        mode = termios.tcgetattr(self.input)
        mode[0] &= ~(termios.IXON | termios.ICRNL | termios.ISTRIP)
        mode[1] &= ~termios.OPOST  # the kernel then copies frames without reading through them
        mode[3] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        # Without NOFLSH, Ctrl-C would throw away half a sequence, in either direction.
        mode[3] |= termios.NOFLSH | termios.ISIG * signal_keys
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        # Ctrl-Z comes as a key: a signal would stop a wrapper first, and its shell would get our replies.
        mode[6][termios.VSUSP] = os.fpathconf(self.input, "PC_VDISABLE")
        termios.tcsetattr(self.input, termios.TCSANOW, mode)
        termios.tcflush(self.input, termios.TCIFLUSH)

    def return_input(self) -> None:
        if self.input is not None and self._saved:
            with suppress(termios.error):  # the terminal may have closed
                termios.tcflush(self.input, termios.TCIFLUSH)
                termios.tcsetattr(self.input, termios.TCSANOW, self._saved)
            self._saved = None

    def write(self, data: bytes = b"") -> None:
        """Send what the terminal will take now. `wait` sends the rest."""
        self.unsent += data
        # The flag is shared with the shell, so it is set for no longer than the write.
        was_blocking = os.get_blocking(_OUTPUT)
        os.set_blocking(_OUTPUT, False)
        try:
            self.unsent = self.unsent[os.write(_OUTPUT, self.unsent) :]
        except BlockingIOError:
            pass
        except OSError:
            raise Gone from None
        finally:
            os.set_blocking(_OUTPUT, was_blocking)

    def write_last(self, data: bytes) -> None:
        """Get this through even to a terminal that has stopped reading, in place of what it has not read."""
        self.write(data)
        if self.unsent:
            with suppress(termios.error):
                termios.tcflush(_OUTPUT, termios.TCOFLUSH)
            self.unsent = b""
            self.write(_CANCEL_SEQUENCE + data)

    def wait(self, seconds: float, wake: int) -> bytes:
        """Sleep until there is input, room for output, or a byte on `wake`. Gives the input."""
        sources = [wake] if self.input is None else [wake, self.input]
        readable, writable, _ = select.select(sources, [_OUTPUT] if self.unsent else [], [], max(0, seconds))
        if writable:
            self.write()
        if wake in readable:
            os.read(wake, _READ_SIZE)
        if self.input is None or self.input not in readable:
            return b""
        try:
            data = os.read(self.input, _READ_SIZE)
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        if not data:
            raise Gone
        return data


def _open_input() -> int | None:
    if os.isatty(0) and os.fstat(0).st_rdev == os.fstat(_OUTPUT).st_rdev:
        return os.dup(0)
    try:
        os.tcgetpgrp(_OUTPUT)  # fails unless this is our controlling terminal
        return os.open(os.ttyname(_OUTPUT) if os.uname().sysname == "Darwin" else "/dev/tty", os.O_RDONLY)
    except OSError:
        return None
