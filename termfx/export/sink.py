"""A file with a limit, which gives up on a try as soon as it is plain that it will not fit."""

from collections.abc import Callable
from typing import BinaryIO

# A fifth of a clip tells its size to within about a fifth.
_TELLING_SHARE, _MARGIN = 0.2, 1.2


class TooLarge(Exception):
    def __init__(self, expected: float) -> None:
        self.expected = expected


class Sink:
    def __init__(self, file: BinaryIO, limit: float, progress: Callable[[], float]) -> None:
        self._file, self._limit, self._progress = file, limit, progress
        self.written = 0

    def write(self, data: bytes) -> None:
        self.written += len(data)
        progress = self._progress()
        expected = self.written / progress
        if self.written > self._limit or (progress > _TELLING_SHARE and expected > _MARGIN * self._limit):
            raise TooLarge(expected)
        self._file.write(data)
