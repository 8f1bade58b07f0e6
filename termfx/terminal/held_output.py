"""Keeping back what the rest of the process writes to the terminal, which would tear the picture and be lost.

It is caught at descriptors 1 and 2, so it makes no difference whether it comes from `print`, a logging
handler, C code or a child process. All of it is shown afterwards, in order.
"""

import ctypes
import fcntl
import os
import selectors
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import RLock, Thread
from typing import TYPE_CHECKING, Any

from termfx.terminal import screens

if TYPE_CHECKING:
    from subprocess import Popen

_PIPE_SIZE = 1 << 20
_LIBC, _MFD_CLOEXEC = ctypes.CDLL(None), 1
_ABANDON = (
    screens.reset_modes(*screens.MOUSE) + b"\x1b[m" + screens.AlternateScreen(False).closing()
).decode()


@contextmanager
def held_output(terminal: int, survives_crash: bool) -> Iterator[None]:
    device = os.fstat(terminal).st_rdev
    originals = {
        each: os.dup(each) for each in (1, 2) if os.isatty(each) and os.fstat(each).st_rdev == device
    }
    _flush()
    spool = _Spool(terminal, survives_crash)
    for each in originals:
        os.dup2(spool.inlet, each)
    os.close(spool.inlet)
    try:
        yield
    finally:
        with _python_writers_waiting():
            _flush()
            for each, original in originals.items():
                os.dup2(original, each)
                os.close(original)
            spool.empty()


class _Spool:
    """A thread moves what comes through a pipe into a file, since a pipe holds little."""

    def __init__(self, terminal: int, survives_crash: bool) -> None:
        self._terminal = terminal
        self._outlet, self.inlet = os.pipe()
        self._stop, self._stopper = os.pipe()
        os.set_blocking(self._outlet, False)
        with suppress(AttributeError, OSError):  # room for C code that writes while it holds the GIL
            fcntl.fcntl(self.inlet, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
        self._file = _unnamed_file()
        self._guard = self._start_guard() if survives_crash else None
        self._thread = Thread(target=self._collect, name="termfx spool", daemon=True)
        self._thread.start()

    def empty(self) -> None:
        os.write(self._stopper, b".")
        self._thread.join()
        with suppress(OSError):  # the terminal may have closed
            # A second read finds the end of the pipe, unless a child process still has it.
            has_writers = self._take() and self._take()
            with open(self._terminal, "wb", closefd=False) as screen:
                for offset in range(0, self._held, _PIPE_SIZE):
                    screen.write(os.pread(self._file, _PIPE_SIZE, offset))
            if has_writers:
                self._relay()
        if self._guard:
            self._guard.communicate(b"\n")
        for descriptor in (self._outlet, self._stop, self._stopper, self._file):
            os.close(descriptor)

    @property
    def _held(self) -> int:
        return os.fstat(self._file).st_size

    def _collect(self) -> None:
        with selectors.DefaultSelector() as selector:
            for descriptor in (self._outlet, self._stop):
                selector.register(descriptor, selectors.EVENT_READ)
            while all(key.fd != self._stop for key, _ in selector.select()) and self._take():
                pass

    def _take(self) -> bool:
        """Whether more may come."""
        try:
            if sys.platform == "linux":  # in one step, so that a crash loses nothing in between
                return bool(os.splice(self._outlet, self._file, _PIPE_SIZE, offset_dst=self._held))
            return bool(os.pwrite(self._file, os.read(self._outlet, _PIPE_SIZE), self._held))
        except BlockingIOError:
            return True

    def _start_guard(self) -> Popen[bytes]:
        """Unless it is told that all is well, it leaves the alternate screen and shows what was held."""
        from subprocess import PIPE, Popen

        held = self._file, self._outlet
        script = 'read well || { printf %s "$1"; stty opost <&1; cat /dev/fd/$2 /dev/fd/$3; } 2>&-'
        command = ["sh", "-c", script, "termfx", _ABANDON, *map(str, held)]
        return Popen(command, stdin=PIPE, stdout=self._terminal, pass_fds=held, start_new_session=True)

    def _relay(self) -> None:
        """For a child that was started meanwhile. It may outlive this process, so its relay must too."""
        import subprocess

        os.set_blocking(self._outlet, True)
        subprocess.run(["sh", "-c", "exec 3<&0; cat <&3 &"], stdin=self._outlet, stdout=self._terminal)


def _unnamed_file() -> int:
    if sys.platform == "linux":  # needs no folder that can be written to
        # From libc, since conda's and other portable builds of Python have no os.memfd_create.
        if (descriptor := _LIBC.memfd_create(b"termfx", _MFD_CLOEXEC)) >= 0:
            return descriptor
    from tempfile import TemporaryFile

    with TemporaryFile() as file:
        return os.dup(file.fileno())


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):  # it may be None, or closed
            stream.flush()
    _LIBC.fflush(None)


@contextmanager
def _python_writers_waiting() -> Iterator[None]:
    """Or another thread's next line would overtake those that were held."""
    gate = RLock()

    def shut(stream: Any) -> None:
        write = stream.write

        def waiting(text: str) -> Any:
            with gate:
                return write(text)

        stream.write = waiting

    with gate, ExitStack() as stack:
        for stream in {sys.__stdout__, sys.__stderr__} - {None}:
            if "write" not in vars(stream):
                shut(stream)
                stack.callback(delattr, stream, "write")
        yield
