"""Lines of coloured text on a dark card. Every notice and menu is one."""

import textwrap
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termfx.errors import printable
from termfx.frame.characters import Characters, laid_out, stacked
from termfx.frame.color import Color
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import spelt

PAPER: Color = (0.07, 0.07, 0.1)
BRIGHT: Color = (1.0, 0.99, 0.97)
INK: Color = (0.8, 0.81, 0.86)
DIM: Color = (0.53, 0.54, 0.62)
FAINT: Color = (0.3, 0.3, 0.37)
ACCENT: Color = (1.0, 0.72, 0.3)


class Span(NamedTuple):
    text: str
    ink: Color = INK
    paper: Color | None = None


type Line = tuple[Span, ...]


class Box(NamedTuple):
    """In cells."""

    left: int
    top: int
    columns: int
    rows: int

    @classmethod
    def placed(cls, geometry: Geometry, columns: int, rows: int, across: float, down: float) -> Box:
        """Some fraction of the way across and down the room that there is for it."""
        columns, rows = min(columns, geometry.columns), min(rows, geometry.rows)
        left, top = (geometry.columns - columns) * across, (geometry.rows - rows) * down
        return cls(int(left), int(top), columns, rows)

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.columns and 0 <= row - self.top < self.rows


@lru_cache(maxsize=8)
def card(geometry: Geometry, box: Box, lines: tuple[Line, ...], paper: Color = PAPER) -> Characters:
    """What does not fit the box is cut."""
    row, column = np.indices((box.rows, box.columns))
    layers = [laid_out(geometry, box.left + column, box.top + row, " ", paper=paper)]
    for number, line in enumerate(lines[: box.rows]):
        used = 0
        for span in line:
            text = cut(span.text, box.columns - used)
            if text.strip() or (text and span.paper):
                layers.append(laid_out(geometry, box.left + used, box.top + number, text, *span[1:]))
            used += width(text)
    return stacked(layers) or layers[0]


def floating(
    geometry: Geometry, lines: list[Line], across: float, down: float, paper: Color = PAPER
) -> Characters:
    """A card as large as its lines, with a margin at each side."""
    box = Box.placed(geometry, max(map(line_width, lines), default=0) + 2, len(lines), across, down)
    return card(geometry, box, tuple((Span(" "), *line) for line in lines), paper)


def width(text: str) -> int:
    return len(text) if text.isascii() and text.isprintable() else spelt(text).columns


def line_width(line: Line) -> int:
    return sum(width(span.text) for span in line)


def cut(text: str, columns: int) -> str:
    """One line of at most this many cells, with control codes spelt out."""
    text = printable(text)
    if width(text) <= columns:
        return text
    if text.isascii():
        return text[: max(0, columns)]
    from wcwidth import clip

    return clip(text, 0, max(0, columns))


def padded(text: str, columns: int) -> str:
    text = cut(text, columns)
    return text + " " * (columns - width(text))


@lru_cache(maxsize=16)
def wrapped(text: str, columns: int) -> tuple[str, ...]:
    """A line that fits is left as it is, so that text art keeps its shape."""
    lines: list[str] = []
    for line in map(printable, text.replace("\r\n", "\n").expandtabs(4).split("\n")):
        if width(line) <= columns:
            lines.append(line)
        elif line.isascii():  # wcwidth is slow to load
            lines += textwrap.wrap(line, max(1, columns))
        else:
            from wcwidth import wrap

            lines += wrap(line, max(1, columns))
    return tuple(lines)
