"""Finding the last screenful of a text."""

from typing import NamedTuple

from termfx.frame.ansi import Art, read_rows
from termfx.frame.pen import STYLE, Pen

# Laying out takes about 150 bytes a character, and a line must be laid out from its start.
LONGEST_LINE = 100_000
# Accents and overstriking take several characters to a cell.
_CHARACTERS_A_CELL = 3


class Page(NamedTuple):
    start: int
    """Where in the text it begins."""
    pen: Pen
    """What the text before it has left set."""
    art: Art


def last_page(text: str, columns: int, rows: int) -> Page:
    """At most so many rows. A final newline starts no row of its own."""
    end = len(text) - text.endswith("\n")
    start, length = end + 1, 0
    for _ in range(rows + 1):
        if start == 0 or length > _CHARACTERS_A_CELL * columns * rows:
            break
        line_start = text.rfind("\n", 0, start - 1) + 1
        if (line_length := len(STYLE.sub("", text[line_start : start - 1]))) > LONGEST_LINE:
            break
        start, length = line_start, length + line_length
    start = min(start, len(text))

    pen = Pen().through(text[:start])
    carried = pen.codes()
    art, row_starts = read_rows(carried + text[start:end], columns)
    # Blank rows at the end scroll the text as any others do, but the row that the cursor ends on is spare.
    used = max(art.rows - (not text.endswith("\n")), int(art.row.max(initial=0)) + 1)
    if first := max(0, used - rows):
        cut = start + int(row_starts[first]) - len(carried)
        start, pen = cut, pen.through(text[start:cut])
    shown = art.row >= first
    cells = art.code[shown], art.column[shown], art.row[shown] - first, art.colors[shown]
    return Page(start, pen, Art(*cells, art.columns, used - first))
