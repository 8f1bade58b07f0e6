"""POSIX shared memory, in which a local terminal takes a picture without it passing through the tty.

The terminal unlinks each object that it reads. Whatever it has not read is unlinked here, so no more than a
few exist at a time, even if it stops reading.
"""

# What multiprocessing.shared_memory is built on. That would start a tracker process which unlinks them too.
import _posixshmem  # type: ignore[import-not-found]
import mmap
import os
from collections import deque
from contextlib import suppress

_MOST_OBJECTS = 16
_LINUX = os.uname().sysname == "Linux"


class SharedMemory:
    def __init__(self) -> None:
        self._names: deque[str] = deque()

    def share(self, data: bytes) -> str | None:
        """The name of a new object that holds the data, or None if none can be made."""
        if len(self._names) == _MOST_OBJECTS:
            _unlink(self._names.popleft())
        name = f"/termfx-{os.urandom(8).hex()}"
        self._names.append(name)
        try:
            descriptor = _posixshmem.shm_open(name, os.O_CREAT | os.O_EXCL | os.O_RDWR, 0o600)
            try:
                return name if _filled(descriptor, data) else None
            finally:
                os.close(descriptor)
        except OSError:
            return None

    def clear(self) -> None:
        while self._names:
            _unlink(self._names.pop())


def _filled(descriptor: int, data: bytes) -> bool:
    if _LINUX:  # where a full /dev/shm would kill a write through a map
        return os.write(descriptor, data) == len(data)
    os.ftruncate(descriptor, len(data))
    with mmap.mmap(descriptor, len(data)) as memory:
        memory[:] = data
    return True


def _unlink(name: str) -> None:
    with suppress(OSError):
        _posixshmem.shm_unlink(name)
