"""Writing to the terminal from a thread.

The kernel lets no other program write in the midst of a blocking write, so a frame arrives in one piece.
And the descriptor never becomes non-blocking, which would fail the writes of all that share it.
"""

import os
import selectors
import signal
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from time import monotonic

# A larger frame goes in parts, so that progress shows and the rest can be dropped.
_LARGEST_WRITE = 1 << 16


class Writer:
    """`on_idle` is called from the thread, once all is written after `is_busy` has said yes."""

    def __init__(self, descriptor: int, on_idle: Callable[[], object]) -> None:
        self.failed = False
        self.last_progress = monotonic()
        self._descriptor, self._on_idle = os.dup(descriptor), on_idle
        self._queue: SimpleQueue[bytes | None] = SimpleQueue()
        self._given = self._done = self._dropped = 0
        self._awaited = False
        Thread(target=self._run, name="termfx writer", daemon=True).start()

    def write(self, data: bytes) -> None:
        if self._done == self._given:
            self.last_progress = monotonic()
        self._given, self._awaited = self._given + 1, False
        self._queue.put(data)

    def is_busy(self) -> bool:
        self._awaited = True
        return self._done < self._given

    def drop(self) -> None:
        """Give up on all that has been given so far."""
        self._dropped = self._given

    def close(self) -> None:
        self._on_idle = lambda: None
        self.drop()
        self._queue.put(None)

    def _run(self) -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        while (data := self._queue.get()) is not None:
            try:
                self._send(memoryview(data))
            except OSError:
                self.failed = True
            self._done += 1
            if self._awaited and self._done == self._given:
                self._on_idle()
        os.close(self._descriptor)

    def _send(self, data: memoryview) -> None:
        while data and self._done >= self._dropped:
            try:
                data = data[os.write(self._descriptor, data[:_LARGEST_WRITE]) :]
                self.last_progress = monotonic()
            except BlockingIOError:  # another program has left the terminal non-blocking
                with selectors.DefaultSelector() as selector:
                    selector.register(self._descriptor, selectors.EVENT_WRITE)
                    selector.select(0.1)
