"""Text over the picture."""

from __future__ import annotations

from typing import NamedTuple

from termfx.frame.color import Color


class Label(NamedTuple):
    """One line of printable text that takes `width` cells and lies wholly on the screen."""

    column: int
    row: int
    width: int
    text: str
    ink: Color = (0.9, 0.88, 0.86)
    paper: Color = (0.04, 0.035, 0.055)

    def cells(self, columns: int) -> slice:
        start = self.row * columns + self.column
        return slice(start, start + self.width)
