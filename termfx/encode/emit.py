"""Cells to escape codes.

Output is laid out in four-byte words from lookup tables, padded with zeros that are squeezed out at
the end. A cell is, in order and only as needed: a cursor move, an ink colour, a paper colour, a glyph.
Nothing is assumed about the cursor or the colours before the first cell.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np

from termfx.arrays import Bools, Ints, Packed
from termfx.encode.cells import GLYPHS, Cells
from termfx.encode.packing import TAG_SHIFT, TERMINALS_OWN

INK, PAPER = 0, 1
FIRST_INDEXED_TAG = 16


def _words(texts: Iterable[str], each: int = 1) -> Packed:
    return (
        np.array([text.encode() for text in texts], f"S{4 * each}").view(np.uint32).reshape(-1, each).T.copy()
    )


_CSI, _SEMICOLON = _words(["\x1b[", ";"])[0]
_LEVEL = _words(f";{level}" for level in range(256))[0]
_TRUECOLOR_HEADS = _words(["38;2", "48;2"])[0]
# The second half closes a colour sequence first.
_GLYPH = _words([*GLYPHS, *(f"m{glyph}" for glyph in GLYPHS)])[0]


@cache
def _tagged_words(colors: str) -> Packed:
    """(2, stream * 256 + tag): the parameters for each colour that is not sent as RGB."""

    def parameters(base: int, tag: int) -> str:
        entry = tag - FIRST_INDEXED_TAG
        if tag == TERMINALS_OWN:
            return f"{base + 9}"
        if colors == "console" and base == 30 and entry < 8:
            return f"22;{base + entry}"  # there a bright ink is bold, and bold lasts
        if colors in ("16", "console"):
            return f"{base + entry % 8 + 60 * (entry >= 8)}"
        return f"{base + 8};5;{tag}"

    return _words((parameters(base, tag) for base in (30, 40) for tag in range(256)), 2)


class Emitter:
    """With `flowing`, rows end in newlines instead of starting with moves; every cell must be given."""

    def __init__(self, columns: int, rows: int, colors: str, flowing: bool = False) -> None:
        self._columns = columns
        self._colors = colors
        self._flowing = flowing
        # A move is a row and then a column, or a step to the right and then nothing.
        row_starts = [f"\x1b[{row + 1}" for row in range(rows)]
        steps = ["\x1b[C", *(f"\x1b[{step}C" for step in range(2, columns))]
        if flowing:
            row_starts = ["", *["\x1b[m\n" if colors != "none" else "\n"] * (rows - 1)]
        self._first_step = rows
        self._move_starts = _words(row_starts + steps, 2)
        self._move_ends = _words(["" if flowing else "H", *(f";{x + 1}H" for x in range(1, columns)), ""], 2)

    def color(self, color: np.uint32, stream: int) -> bytes:
        """The sequence that sets one colour."""
        if self._colors == "none":
            return b""
        words = self._color_words(np.array([color]), 1 - stream)
        return b"\x1b[" + words.tobytes().replace(b"\0", b"") + b"m"

    def emit(self, cells: Cells, budget: float) -> tuple[bytes, int]:
        """The bytes for as many of the cells as fit the budget (at least one), and how many that is."""
        row, column = np.divmod(cells.at, self._columns)
        gap = np.ones(len(row), np.intp)
        np.subtract(cells.at[1:], cells.at[:-1], out=gap[1:])
        new_row = _changes(row) | (gap < 0)
        moves = new_row | (gap != 1)

        sets_paper, sets_ink = np.zeros((2, len(row)), bool)
        ink_changes = np.zeros(len(cells.ink), bool)
        if self._colors != "none":
            sets_paper, ink_changes = _changes(cells.paper), _changes(cells.ink)
            if self._flowing:  # each row ends with a reset
                sets_paper |= new_row
                ink_changes |= _changes(row.take(cells.inked))
        inks_at, papers_at, moves_at = (
            cells.inked.compress(ink_changes),
            sets_paper.nonzero()[0],
            moves.nonzero()[0],
        )
        sets_ink[inks_at] = True

        sizes = (sets_paper.view(np.uint8) + sets_ink.view(np.uint8)) * 5 + moves.view(np.uint8) * 4 + 1
        ends = sizes.astype(np.intp).cumsum()
        out = np.empty(ends[-1], np.uint32)
        last = ends - 1
        out[last] = _GLYPH.take(cells.glyph + (sets_paper | sets_ink) * len(GLYPHS))

        absolute = new_row.take(moves_at)
        starts = np.where(absolute, row.take(moves_at), gap.take(moves_at) + (self._first_step - 2))
        finishes = np.where(absolute, column.take(moves_at), self._columns)
        move_words = (*self._move_starts.take(starts, axis=1), *self._move_ends.take(finishes, axis=1))
        _place(out, ends.take(moves_at) - sizes.take(moves_at), move_words)

        colors = np.concatenate((cells.ink.compress(ink_changes), cells.paper.take(papers_at)))
        openers = np.full(len(colors), _CSI)
        np.putmask(openers[len(inks_at) :], sets_ink.take(papers_at), _SEMICOLON)
        places = np.concatenate((last.take(inks_at) - 5 * sets_paper.take(inks_at), last.take(papers_at))) - 5
        _place(out, places, (openers, *self._color_words(colors, len(inks_at))))

        data = out.tobytes().translate(None, b"\0")
        if len(data) <= budget:
            return data, len(row)
        bytes_by_cell = (out.view(np.uint8) != 0).cumsum().take(4 * ends - 1)
        fitting = max(1, int(bytes_by_cell.searchsorted(budget, side="right")))
        return data[: bytes_by_cell[fitting - 1]], fitting

    def _color_words(self, colors: Packed, inks: int) -> Packed:
        """(4, count) parameters. The first `inks` colours are ink, the rest paper."""
        octets = colors.view(np.uint8).reshape(-1, 4).T
        words = np.empty((4, len(colors)), np.uint32)
        words[0, :inks], words[0, inks:] = _TRUECOLOR_HEADS
        _LEVEL.take(octets[:3], out=words[1:], mode="clip")
        if colors.max(initial=0) >> TAG_SHIFT:
            tagged = octets[3].nonzero()[0]
            words[:2, tagged] = _tagged_words(self._colors).take(
                octets[3, tagged] + 256 * (tagged >= inks), axis=1
            )
            words[2:, tagged] = 0
        return words


def _changes(values: Ints) -> Bools:
    changed = np.empty(len(values), bool)
    changed[:1] = True
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def _place(out: Packed, starts: Ints, words: Iterable[Packed]) -> None:
    for offset, values in enumerate(words):
        out[offset:][starts] = values
