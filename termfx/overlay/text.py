"""Laying out lines of text as labels."""

from __future__ import annotations

from functools import lru_cache

from termfx.encode.labels import Label
from termfx.errors import printable


@lru_cache(maxsize=16)
def block(text: str, columns: int, rows: int, unicode: bool, centred: bool = False) -> tuple[Label, ...]:
    """Labels of equal width at the top left, wrapped and cut to fit. Control codes are spelt out."""
    room = max(1, columns - 2)
    lines: list[tuple[str, int]] = []
    for line in text.replace("\r\n", "\n").expandtabs(4).split("\n"):
        line = printable(line) if unicode else printable(line).encode("ascii", "replace").decode()
        if line.isascii() and len(line) <= room:
            lines.append((line, len(line)))
        else:
            import wcwidth

            lines += [(part, wcwidth.width(part)) for part in wcwidth.wrap(line, room)]
    lines = [(line, width) for line, width in lines if width <= room][:rows]
    if columns < 3 or not lines:
        return ()
    widest = max(width for _, width in lines)
    labels = []
    for row, (line, width) in enumerate(lines):
        before = (widest - width) // 2 * centred
        labels.append(
            Label(0, row, widest + 2, " " * (before + 1) + line + " " * (widest - width - before + 1))
        )
    return tuple(labels)


def moved(labels: tuple[Label, ...], column: int, row: int) -> list[Label]:
    return [label._replace(column=column, row=row + label.row) for label in labels]


def placed(text: str, size: tuple[int, int], unicode: bool, across: float, down: float) -> list[Label]:
    """A block of text, some fraction of the way across and down the room that there is for it."""
    labels = block(text, *size, unicode)
    if not labels:
        return []
    return moved(labels, int((size[0] - labels[0].width) * across), int((size[1] - len(labels)) * down))
