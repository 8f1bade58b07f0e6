"""Brief texts over the picture: the opening hint, a new value, the keys, statistics and errors."""

import re
from collections.abc import Sequence

from termfx.frame.characters import Characters
from termfx.frame.color import Color
from termfx.frame.geometry import Geometry
from termfx.overlay.card import (
    BRIGHT,
    DIM,
    PAPER,
    Box,
    Line,
    Span,
    card,
    floating,
    line_width,
    width,
    wrapped,
)

_ERROR_PAPER = (0.45, 0.05, 0.08)
_MOUSE_WORDS = re.compile(r"\b(mouse|click|drag|wheel|hover)", re.IGNORECASE)


def banner(geometry: Geometry, forms: Sequence[Line], down: float = 0) -> Characters:
    """The first form that fits one row, or else the last, wrapped."""
    for line in forms:
        if line_width(line) + 2 <= geometry.columns:
            return floating(geometry, [line], 0.5, down)
    return _paragraph(geometry, "".join(span.text for span in forms[-1]), (0.5, down), PAPER)


def hint(geometry: Geometry, name: str, text: str, keys: Sequence[str], accent: Color) -> list[Characters]:
    """As much as fits one row, or nothing in a window that it would fill."""
    title, ending = Span(f"{name}:", accent), Span("  |  ".join(keys), DIM)
    forms: list[Line] = [(title, Span(f" {text}"), Span("  |  ", DIM), ending)] if text else []
    forms += [(title, Span(" "), ending), (ending,)]
    fits = geometry.rows > 3 and line_width(forms[-1]) + 2 <= geometry.columns
    return [banner(geometry, forms)] if fits else []


def without_mouse(hint: str, enter_clicks: bool) -> str:
    """What is still true of an effect's hint when the mouse is off."""
    hint = re.sub(r" or (the )?mouse\b|\b(the )?mouse or ", "", hint)
    if enter_clicks and "Enter" not in hint:
        hint = re.sub(r"\b(a )?click\b", "Enter", hint)
    return ", ".join(part for part in hint.split(", ") if not _MOUSE_WORDS.search(part))


def key_help(geometry: Geometry, keys: Sequence[tuple[str, str]], accent: Color) -> Characters:
    """`keys` are pairs of what to press and what it does."""
    column = max(len(label) for label, _ in keys) + 2
    margin = " " * (geometry.columns >= 44)
    lines: list[Line] = [
        (Span(margin + label.ljust(column), accent), Span(meaning + margin)) for label, meaning in keys
    ]
    gap: list[Line] = [()] * (geometry.rows >= len(lines) + 2)
    return floating(geometry, [*gap, *lines, *gap], 0.5, 0.5)


def report(geometry: Geometry, error: Sequence[str], stats: str, left: int = 0) -> list[Characters]:
    """An error, or else the statistics, in the top rows from this column on."""
    if error:
        return [_paragraph(geometry, "\n".join(error), (0, 0), _ERROR_PAPER, left)]
    return [_paragraph(geometry, stats, (0, 0), PAPER, left)] if stats else []


def _paragraph(
    geometry: Geometry, text: str, place: tuple[float, float], paper: Color, left: int = 0
) -> Characters:
    lines = wrapped(text, geometry.columns - left - 2)[: geometry.rows]
    box = Box.placed(geometry, max(map(width, lines), default=0) + 2, len(lines), *place)
    return card(
        geometry,
        box._replace(left=box.left + left),
        tuple((Span(" " + each, BRIGHT),) for each in lines),
        paper,
    )
