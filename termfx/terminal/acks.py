"""Two uses of the cursor position query, which is answered once all before it has been shown.

An *ack* moves the cursor first, and the column carries its number, so a lost answer does no lasting harm. A
*check* does not. Between writes the cursor is parked in one place, and all that we write puts it back there,
so a check that finds it elsewhere means that another program has written.
"""

from collections import deque
from typing import NamedTuple

from termfx.terminal.events import Acked, Overwritten, Position

QUERY = b"\x1b[6n"
_SAVE_CURSOR, _RESTORE_CURSOR = b"\x1b7", b"\x1b8"
_MOST_TAGS = 200
# After this many in a row, the terminal is taken not to know where its cursor is.
_MOST_FAILED_CHECKS = 3


class _Query(NamedTuple):
    position: Position
    number: int | None
    """None for a check."""


class Acks:
    def __init__(self) -> None:
        self.latest = self.answered = 0
        self.open: deque[_Query] = deque(maxlen=1000)
        self._parked: Position | None = None
        self._failed_checks = 0

    @property
    def checks_work(self) -> bool:
        return self._parked is not None and self._failed_checks < _MOST_FAILED_CHECKS

    def ask(self, columns: int, rows: int) -> bytes:
        self.latest += 1
        # Row 2, because an answer from row 1 is also what Shift-F3 sends.
        column = min(columns, 2 + self.latest % max(1, min(columns - 1, _MOST_TAGS)))
        self.open.append(_Query(position := Position(min(2, rows), column), self.latest))
        return b"\x1b[%d;%dH" % position + QUERY

    def check(self, columns: int, rows: int) -> bytes:
        """The first after `unpark` parks the cursor instead."""
        if self._parked is None:
            self._parked = Position(min(3, rows), max(1, columns * 5 // 7))
            return b"\x1b[%d;%dH" % self._parked
        self.open.append(_Query(self._parked, None))
        return QUERY

    def unpark(self) -> None:
        self._parked = None

    def keeping_cursor(self, data: bytes) -> bytes:
        return _SAVE_CURSOR + data + _RESTORE_CURSOR if self._parked else data

    def answer(self, position: Position) -> Acked | Overwritten | None:
        found = next((index for index, query in enumerate(self.open) if query.position == position), None)
        if found is None and self.open and self.open[0].number is None:
            self.open.popleft()
            self._failed_checks += 1
            return Overwritten() if self._failed_checks <= _MOST_FAILED_CHECKS else None
        # With no match, the window shrank under the ack, or it is a key or the answer to another's query.
        if found is None and (not self.open or (position.row <= 2 and position.column > 1)):
            return None
        for _ in range(found or 0):
            self.open.popleft()
        if (number := self.open.popleft().number) is None:
            self._failed_checks = 0
            return None
        self.answered = number
        return Acked(number)
