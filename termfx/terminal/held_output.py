"""Keeping back what the rest of the process writes to the terminal, which would tear the picture and be lost.

It is caught at descriptors 1 and 2, so it makes no difference whether it comes from `print`, a logging
handler, C code or a child process. All of it is shown afterwards, in order.
"""

from __future__ import annotations

import ctypes
import fcntl
import os
import selectors
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import RLock, Thread
from typing import IO, Any

_IN_MEMORY = _PIPE_SIZE = 1 << 20


@contextmanager
def held_output(terminal: int) -> Iterator[None]:
    device = os.fstat(terminal).st_rdev
    originals = {
        each: os.dup(each) for each in (1, 2) if os.isatty(each) and os.fstat(each).st_rdev == device
    }
    _flush()
    spool = _Spool()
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
            spool.empty_into(terminal)


class _Spool:
    def __init__(self) -> None:
        self._outlet, self.inlet = os.pipe()
        self._stop, self._stopper = os.pipe()
        os.set_blocking(self._outlet, False)
        with suppress(
            AttributeError, OSError
        ):  # C code that holds the GIL cannot be waited for, so give it room
            fcntl.fcntl(self.inlet, fcntl.F_SETPIPE_SZ, _PIPE_SIZE)
        self._held: IO[bytes] | None = None
        self._thread = Thread(target=self._collect, name="termfx spool", daemon=True)
        self._thread.start()

    def empty_into(self, terminal: int) -> None:
        os.write(self._stopper, b".")
        self._thread.join()
        with suppress(OSError):  # the terminal may have closed
            # A second read finds the end of the pipe, unless a child process still has it.
            has_writers = self._take() and self._take()
            if self._held:
                with self._held, open(terminal, "wb", closefd=False) as screen:
                    self._held.seek(0)
                    screen.writelines(iter(lambda: self._held and self._held.read(_IN_MEMORY), b""))
            if has_writers:
                self._relay(terminal)
        for descriptor in (self._outlet, self._stop, self._stopper):
            os.close(descriptor)

    def _collect(self) -> None:
        with selectors.DefaultSelector() as selector:
            for descriptor in (self._outlet, self._stop):
                selector.register(descriptor, selectors.EVENT_READ)
            while all(key.fd != self._stop for key, _ in selector.select()) and self._take():
                pass

    def _take(self) -> bool:
        """Whether more may come."""
        try:
            data = os.read(self._outlet, _PIPE_SIZE)
        except BlockingIOError:
            return True
        if data:
            from tempfile import SpooledTemporaryFile

            self._held = self._held or SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
            self._held.write(data)
        return bool(data)

    def _relay(self, terminal: int) -> None:
        """For a child that was started meanwhile. It may outlive this process, so its relay must too."""
        import subprocess

        os.set_blocking(self._outlet, True)
        subprocess.run(["sh", "-c", "exec 3<&0; cat <&3 &"], stdin=self._outlet, stdout=terminal)


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):  # it may be None, or closed
            stream.flush()
    ctypes.CDLL(None).fflush(None)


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
