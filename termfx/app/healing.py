"""Mending what other programs write over the picture. It reads no clock.

A check of the cursor finds nearly all of it, for a few bytes. For the rest, such as text that puts the cursor
back, rows are sent again in turn: as fast as a small share of the bytes pays for or, with no checks, fast
enough anyway.
"""

from collections.abc import Callable
from math import ceil, inf

CHECK_SECONDS = 1.0
_SWEEP_SECONDS, _PARTS = 2.4, 6
_SHARE_OF_BYTES = 0.03


class Healer:
    def __init__(self) -> None:
        self._last_check = self._last_part = -inf
        self._credit = 0.0
        self._next_row = 0
        self._row_cost = inf

    def check_is_due(self, now: float) -> bool:
        if due := now >= self._last_check + CHECK_SECONDS:
            self._last_check = now
        return due

    def check_soon(self) -> None:
        self._last_check = -inf

    def resent(
        self, now: float, sent: int, rows: int, resend: Callable[[range], bytes], thrifty: bool
    ) -> bytes:
        """What to add to a frame of `sent` bytes."""
        self._credit += _SHARE_OF_BYTES * sent
        if self._last_part == -inf:
            self._last_part = now
        if now < self._last_part + _SWEEP_SECONDS / _PARTS or (thrifty and self._credit <= 0):
            return b""
        # On a slow link, a part that the credit cannot cover would hold up the next frame.
        count = ceil(rows / _PARTS)
        if thrifty:
            count = max(1, min(count, int(self._credit / self._row_cost)))
        first = self._next_row if self._next_row < rows else 0
        data = resend(part := range(first, min(rows, first + count)))
        self._next_row, self._last_part, self._row_cost = part.stop, now, max(1, len(data) / len(part))
        self._credit = min(0, self._credit - len(data)) if thrifty else 0
        return data
