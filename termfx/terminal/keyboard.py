"""The terminal's input side: its line settings, and whose input it is."""

import fcntl
import os
import re
import signal
import struct
import termios
from contextlib import suppress
from typing import Any

from termfx.terminal.console import Access, Gone

_IFLAG, _OFLAG, _LFLAG, _CHARACTERS = 0, 1, 3, 6


class Keyboard:
    """`descriptor` is None unless the terminal that we draw on can be read, and is ours to read."""

    def __init__(self, terminal: int) -> None:
        self.descriptor = _open_input(terminal)
        self._saved: list[Any] | None = None

    def close(self) -> None:
        if self.descriptor is not None:
            os.close(self.descriptor)

    def take(self, wanted: Access, signal_keys: bool) -> Access:
        if self.descriptor is None or wanted is Access.NONE:
            return Access.NONE
        self._saved = self._saved or termios.tcgetattr(self.descriptor)
        mode, in_whole_lines = termios.tcgetattr(self.descriptor), self.unread()
        mode[_IFLAG] &= ~termios.IXON
        mode[_LFLAG] &= ~(termios.ECHO | termios.ICANON)
        mode[_CHARACTERS][termios.VMIN], mode[_CHARACTERS][termios.VTIME] = 1, 0
        # Without NOFLSH, Ctrl-C would throw away half a sequence, in either direction.
        mode[_LFLAG] |= termios.NOFLSH
        termios.tcsetattr(self.descriptor, termios.TCSANOW, mode)
        # Only now does half a line count as unread. A line of one byte is a second press of Enter.
        if wanted is Access.WATCH or self.unread() > (in_whole_lines == 1):
            return Access.WATCH

        mode[_IFLAG] &= ~(termios.ICRNL | termios.ISTRIP)
        mode[_OFLAG] &= ~termios.OPOST  # the kernel then copies frames without reading through them
        mode[_LFLAG] &= ~(termios.IEXTEN | termios.ISIG)
        mode[_LFLAG] |= termios.ISIG * signal_keys
        # Ctrl-Z comes as a key: a signal would stop a wrapper first, and its shell would get our replies.
        mode[_CHARACTERS][termios.VSUSP] = os.fpathconf(self.descriptor, "PC_VDISABLE")
        termios.tcsetattr(self.descriptor, termios.TCSANOW, mode)
        return Access.READ

    def give_back(self, discard_input: bool) -> None:
        if self.descriptor is not None and self._saved:
            with suppress(termios.error):  # the terminal may have closed
                if discard_input:
                    termios.tcflush(self.descriptor, termios.TCIFLUSH)
                termios.tcsetattr(self.descriptor, termios.TCSANOW, self._saved)
            self._saved = None

    def unread(self) -> int:
        if self.descriptor is None:
            return 0
        try:
            return int(struct.unpack("i", fcntl.ioctl(self.descriptor, termios.FIONREAD, bytes(4)))[0])
        except OSError:
            raise Gone from None

    def read(self) -> bytes:
        assert self.descriptor is not None
        try:
            data = os.read(self.descriptor, 1 << 16)
        except BlockingIOError:
            return b""
        except OSError:
            raise Gone from None
        if not data:
            raise Gone
        return data


def _open_input(terminal: int) -> int | None:
    is_stdin = os.isatty(0) and os.fstat(0).st_rdev == os.fstat(terminal).st_rdev
    if _is_a_scripts_job(is_stdin):
        return None
    if is_stdin:
        return os.dup(0)
    try:
        os.tcgetpgrp(terminal)  # fails unless this is our controlling terminal
        return os.open(os.ttyname(terminal) if os.uname().sysname == "Darwin" else "/dev/tty", os.O_RDONLY)
    except OSError:
        return None


def _is_a_scripts_job(terminal_is_stdin: bool) -> bool:
    """Whether a script started us with &, and so goes on and keeps the keyboard.

    Such a job is made deaf to Ctrl-C and Ctrl-\\. So is every command of a script that ignores them itself.
    """
    keys = {signal.SIGINT, signal.SIGQUIT}
    if keys <= signal.pthread_sigmask(signal.SIG_BLOCK, ()):  # fish
        return True
    if any(signal.getsignal(number) != signal.SIG_IGN for number in keys):
        return False
    with suppress(OSError), open(f"/proc/{os.getppid()}/status", "rb") as status:
        if (ignored := re.search(rb"SigIgn:\s*(\w+)", status.read())) and not int(ignored[1], 16) & 2:
            return True
    return not terminal_is_stdin
