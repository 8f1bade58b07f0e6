"""Marks: cursor position queries that come back once all before them has been shown.

The column carries the mark's number, so a lost answer does not put the count out for good.
"""

from __future__ import annotations

from collections import deque
from typing import NamedTuple

from termfx.terminal.events import Position

QUERY = b"\x1b[6n"
_MOST_TAGS = 200


class _Mark(NamedTuple):
    number: int
    position: Position


class Marks:
    def __init__(self) -> None:
        self.latest = 0
        self.ever_answered = False
        self.open: deque[_Mark] = deque(maxlen=1000)

    def ask(self, columns: int, rows: int) -> bytes:
        self.latest += 1
        # Row 2, because an answer from row 1 is also what Shift-F3 sends.
        position = Position(
            min(2, rows), min(columns, 2 + self.latest % max(1, min(columns - 1, _MOST_TAGS)))
        )
        self.open.append(_Mark(self.latest, position))
        return b"\x1b[%d;%dH" % position + QUERY

    def withdraw(self, count: int) -> None:
        """The latest `count` marks were never sent."""
        for _ in range(min(count, len(self.open))):
            self.open.pop()

    def answer(self, position: Position) -> int | None:
        """The number of the mark that this answers, if it does."""
        found = next((index for index, mark in enumerate(self.open) if mark.position == position), None)
        if found is None:
            # The window shrank under the mark, or the terminal reports some other place.
            if not self.open or (position.row <= 2 and position.column > 1):
                return None
            found = 0
        for _ in range(found):
            self.open.popleft()
        self.ever_answered = True
        return self.open.popleft().number
