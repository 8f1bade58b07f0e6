"""Text with colour codes, as programs print it, read into cells."""

import re
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.frame.characters import Characters
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import CONTINUATION, SPACE, measured, spelt
from termfx.frame.pen import STYLE, Pen

_OTHER_CODE = re.compile(
    rf"(?!{STYLE.pattern})\x1b(?:"
    r"\[(?P<gap>[0-9]{0,3})C"
    r"|\[[0-?]*[ -/]*[@-~]"
    r"|[]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?"
    r"|[ -/]*[0-~]"
    r"|)"
)
_REPEAT = re.compile(r"\x1b\[([0-9]{1,3})b")
_OTHER_CONTROL = re.compile(r"[\x00-\x07\x0e-\x1a\x1c-\x1f\x7f-\x9f]")
_MOVE = re.compile(r"[\n\r\b\t]")
# A terminal gives these no cell, where `spelt` would spell them out.
_DIRECTION_MARK = re.compile("[\u2028-\u202e\u2066-\u2069]")
_TAB_STOP = 8
_UNWRAPPED = 1 << 30


class Art(NamedTuple):
    """The cells that a text marks. Blank ones with no colour behind them are left out."""

    code: Ints
    column: Ints
    row: Ints
    colors: Floats
    """(count, 2, 4): ink and paper. The fourth number is 0 where the colour is the terminal's own."""
    columns: int
    rows: int

    def trimmed(self) -> Art:
        """Without the blank margins."""
        if not len(self.code):
            return self._replace(columns=0, rows=0)
        column, row = self.column - self.column.min(), self.row - self.row.min()
        columns = int((column + measured(self.code)[1]).max())
        return self._replace(column=column, row=row, columns=columns, rows=int(row.max()) + 1)

    def placed(self, geometry: Geometry, left: int, top: int) -> Characters:
        """With its top left in this cell, and cut to the screen."""
        column, row, widths = self.column + left, self.row + top, measured(self.code)[1]
        seen = (column >= 0) & (column + widths <= geometry.columns) & (row >= 0) & (row < geometry.rows)
        chosen = seen.nonzero()[0].repeat(widths[seen])
        right_half = np.diff(chosen, prepend=-1) == 0
        ink, paper = self.colors[chosen, 0], self.colors[chosen, 1]
        own_ink = ink[:, 3] == 0
        ink[:, 3] = 1
        return Characters(
            (row * geometry.columns + column)[chosen] + right_half,
            np.where(right_half, CONTINUATION, self.code[chosen]),
            ink,
            paper,
            own_ink,
            (widths[chosen] == 2) & ~right_half,
        )


def only_styles(text: str) -> str:
    """Keeps colours and styles, and tab, newline, return and backspace.

    A move to the right becomes spaces, and a repeat is spelt out. Every other code goes.
    """
    pieces = _REPEAT.split(text)
    pieces[1::2] = [
        before[-1:] * int(count) for before, count in zip(pieces[::2], pieces[1::2], strict=False)
    ]
    text = _OTHER_CODE.sub(
        lambda code: "" if code["gap"] is None else " " * int(code["gap"] or 1), "".join(pieces)
    )
    return _OTHER_CONTROL.sub("", text).replace("\v", "\n").replace("\f", "\n")


def read(text: str, columns: int = _UNWRAPPED) -> Art:
    """What a terminal of this width would show."""
    return read_rows(only_styles(text), columns)[0]


def read_rows(text: str, columns: int) -> tuple[Art, Ints]:
    """For what `only_styles` gave. Also gives where in the text each row starts."""
    pieces = STYLE.split(text)
    plain = "".join(pieces[::2])
    letters = spelt(_DIRECTION_MARK.sub("\u200b", _MOVE.sub("\n", plain)))
    column, row, starts = _typed(plain, letters.row, letters.source, measured(letters.code)[1], columns)

    pens, numbers = {(pen := Pen()): 0}, [0]
    for parameters in pieces[1::2]:
        numbers.append(pens.setdefault(pen := pen.after(parameters), len(pens)))
    lengths = np.fromiter(map(len, pieces), np.intp)
    ends = lengths[::2].cumsum()
    colors = np.array([pen.colors() for pen in pens], np.float32)
    colors = colors.take(np.take(numbers, ends.searchsorted(letters.source, "right")), axis=0)
    code_lengths = np.append(0, (lengths[1::2] + len("\x1b[m")).cumsum())
    starts += code_lengths.take(ends.searchsorted(starts))

    # Of those written to one cell, the last shows.
    width = int((column + measured(letters.code)[1]).max(initial=0))
    last = len(row) - 1 - np.unique((row * width + column)[::-1], return_index=True)[1]
    kept = last[(letters.code[last] != SPACE) | (colors[last, 1, 3] > 0)]
    return Art(letters.code[kept], column[kept], row[kept], colors[kept], width, len(starts)), starts


def _typed(plain: str, run: Ints, source: Ints, widths: Ints, columns: int) -> tuple[Ints, Ints, Ints]:
    """The letters' cells and the rows' starts. A run is the letters between two moves of the cursor."""
    edges = np.append(0, widths.cumsum(dtype=np.intp))
    column, row = edges[:-1].copy(), np.empty_like(run)
    moves = [*_MOVE.finditer(plain), None]
    starts, cursor, first = [0], 0, 0
    for move, end in zip(moves, run.searchsorted(np.arange(len(moves)), "right").tolist(), strict=True):
        while first < end:
            if cursor and cursor + widths[first] > columns:
                starts.append(source[first])
                cursor = 0
            fitting = int(edges.searchsorted(edges[first] + columns - cursor, "right")) - 1
            stop = min(end, max(first + 1, fitting))
            column[first:stop] += cursor - edges[first]
            row[first:stop] = len(starts) - 1
            cursor, first = cursor + int(edges[stop] - edges[first]), stop
        if move is None:
            break
        if move[0] == "\n":
            starts.append(move.end())
        if move[0] == "\t":
            cursor = max(cursor, min(columns - 1, cursor + _TAB_STOP - cursor % _TAB_STOP))
        else:
            cursor = max(0, min(cursor, columns - 1) - 1) if move[0] == "\b" else 0
    return column, row, np.array(starts, np.intp)
