"""The last stage: spelt cells to escape codes.

Output is laid out in four-byte words from lookup tables, padded with zeros that are squeezed out at
the end. A cell is, in order and only as needed: a cursor move, an ink colour, a paper colour, a character.
Nothing is assumed about the colours before the first cell.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import inf
from typing import Literal

import numpy as np

from termfx.arrays import Bools, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER
from termfx.encode.packing import FIRST_INDEXED_TAG, TERMINALS_OWN
from termfx.frame.graphemes import CONTINUATION, FIRST_CLUSTER, SPACE, measured, text_of

type Layout = Literal["screen", "band", "lines"]
"""Rows are reached by their number, by steps from the top row of a band, or by newlines."""


def _words(texts: Iterable[str], each: int = 1) -> Packed:
    """(each, count)"""
    return (
        np.array([text.encode() for text in texts], f"S{4 * each}").view(np.uint32).reshape(-1, each).T.copy()
    )


# An ink and a paper that change together share one sequence, so a colour has one of four roles.
_ROLES = (("\x1b[", 30, "m"), ("\x1b[", 30, ";"), ("\x1b[", 40, "m"), ("", 40, "m"))
_RGB_HEADS = _words(f"{start}{base + 8}" for start, base, _ in _ROLES)[0]
_RGB_MODE = _words([";2;"])[0, 0]
_LEVELS = _words(f"{level}{end}" for *_, end in (_ROLES[1], *_ROLES) for level in range(256))[0]

# Stands in for a character that is long, or whose width terminals disagree on.
_PLACEHOLDER = b"\x01"
# Blocks (named so that drawing them needs no table of widths), and the CJK scripts.
_AGREED = (
    *(range(0x2580, 0x25A0), range(0x1CD00, 0x1CEB0), range(0x1FB00, 0x1FBF0)),
    *(range(0x2E80, 0xA4D0), range(0xAC00, 0xD7A4), range(0xF900, 0xFFE7), range(0x20000, 0x40000)),
)
# Filled in as codes are met. Its untouched pages take no memory.
_utf8 = np.zeros(2 * FIRST_CLUSTER, np.uint32)


@cache
def _tagged_words(colors: str) -> Packed:
    """(3, role * 256 + tag): the sequence for each colour that is not sent as RGB."""

    def parameters(base: int, tag: int) -> str:
        entry = tag - FIRST_INDEXED_TAG
        plain = "22;" * (colors == "console" and base == 30 and entry < 8)  # there bright ink leaves bold on
        if tag == TERMINALS_OWN:
            return f"{plain}{base + 9}"
        if colors in ("16", "console"):
            return f"{plain}{base + entry % 8 + 60 * (entry >= 8)}"
        return f"{base + 8};5;{tag}"

    return _words(
        (start + parameters(base, tag) + end for start, base, end in _ROLES for tag in range(256)), 3
    )


@lru_cache(maxsize=4)
def _move_words(columns: int, rows: int, layout: Layout, top: int, colored: bool) -> Packed:
    """A move is a row and then a column, or a step to the right and then nothing.

    (2, entry): the columns, then nothing, then the steps, then the rows.
    """
    ends = ["H", *(f";{column + 1}H" for column in range(1, columns))]
    starts = [f"\x1b[{top + row + 1}" for row in range(rows)]
    if layout == "band":
        ends = ["\r", *(f"\x1b[{column + 1}G" for column in range(1, columns))]
        starts = [_step(down, "B") + _step(-down, "A") for down in range(1 - rows, rows)]
    elif layout == "lines":
        ends, starts = [""] * columns, ["", *["\x1b[m\n" if colored else "\n"] * (rows - 1)]
    return _words([*ends, *(_step(right, "C") for right in range(columns)), *starts], 2)


def _step(count: int, direction: str) -> str:
    return "" if count < 1 else f"\x1b[{count if count > 1 else ''}{direction}"


class Emitter:
    """`colors` is a depth, or "console". With the layout "lines", every cell must be given in order."""

    def __init__(self, columns: int, rows: int, colors: str, layout: Layout, top: int = 0) -> None:
        self._columns, self._rows, self._colors, self._layout = columns, rows, colors, layout
        self._move_words = _move_words(columns, rows, layout, top, colors != "none")
        # No cell leads on to the first of a row.
        self._strides_without_a_move = np.tile(np.where(np.arange(columns), 1, columns * rows), rows)
        self._color_size = 5 if colors == "truecolor" else 3

    def emit(self, at: Ints, cells: Packed, budget: float = inf) -> tuple[bytes, int]:
        """The bytes for as many of the cells as fit the budget (at least one), and how many that is."""
        codes, stride = cells[GLYPH], np.empty(len(at), np.intp)
        stride[0] = 0
        np.subtract(at[1:], at[:-1], out=stride[1:])
        moves = stride != self._strides_without_a_move.take(at)
        sets_paper, sets_ink = self._color_changes(cells, at)

        sizes = (sets_paper.view(np.uint8) + sets_ink.view(np.uint8)) * self._color_size
        sizes += moves.view(np.uint8) * 4 + 1
        ends = sizes.astype(np.intp).cumsum()
        last = ends - 1
        out = np.empty(ends[-1], np.uint32)
        out[last] = characters = _character_words(codes)

        moves_at = moves.nonzero()[0]
        move_words = self._moves(at.take(moves_at), stride.take(moves_at))
        _place(out, (ends - sizes).take(moves_at), move_words)

        inks_at, papers_at = sets_ink.nonzero()[0], sets_paper.nonzero()[0]
        paper_follows = sets_paper.take(inks_at)
        colors = np.concatenate((cells[INK].take(inks_at), cells[PAPER].take(papers_at)))
        roles = np.concatenate((paper_follows, sets_ink.take(papers_at) + 2))
        places = np.concatenate((last.take(inks_at) - self._color_size * paper_follows, last.take(papers_at)))
        _place(out, places - self._color_size, self._color_words(colors, roles))

        data = out.tobytes().translate(None, b"\0")
        guarded_at, guarded = np.empty(0, np.intp), []
        if _PLACEHOLDER in data:
            guarded_at = (characters == ord(_PLACEHOLDER)).nonzero()[0]
            guarded = self._guarded(at.take(guarded_at), codes.take(guarded_at))
            data = b"".join(map(bytes.__add__, data.split(_PLACEHOLDER), [*guarded, b""], strict=False))
        sent = len(at)
        if len(data) > budget:
            extra = np.zeros(len(at), np.intp)
            extra[guarded_at] = [len(each) - 1 for each in guarded]
            bytes_by_cell = (out.view(np.uint8) != 0).cumsum().take(4 * ends - 1) + extra.cumsum()
            # A wide character's right half takes no bytes, so the two are never parted.
            sent = int(bytes_by_cell.searchsorted(max(budget, bytes_by_cell[0]), side="right"))
            data = data[: bytes_by_cell[sent - 1]]
        if self._layout == "band":
            data += f"\r{_step(at[sent - 1] // self._columns, 'A')}".encode()
        return data, sent

    def _color_changes(self, cells: Packed, at: Ints) -> tuple[Bools, Bools]:
        sets_ink = np.zeros(len(at), bool)
        if self._colors == "none":
            return sets_ink, sets_ink
        inked = (cells[GLYPH] != SPACE).nonzero()[0]
        sets_paper, ink_changes = _changes(cells[PAPER]), _changes(cells[INK].take(inked))
        if self._layout == "lines":  # each row ends with a reset
            row = at // self._columns
            sets_paper |= _changes(row)
            ink_changes |= _changes(row.take(inked))
        sets_ink[inked] = ink_changes
        return sets_paper, sets_ink

    def _moves(self, at: Ints, stride: Ints) -> Iterable[Packed]:
        """`stride` is how many cells on each is from the one sent before it."""
        columns = self._columns
        to_row, column = np.divmod(at, columns)
        jump = (stride < 1) | (stride > column)
        if self._layout == "band":
            to_row = np.diff(to_row, prepend=0) + (self._rows - 1)
        starts = np.where(jump, to_row + (columns + 1), stride) + (columns - 1)
        finishes = np.where(jump, column, columns)
        return *self._move_words.take(starts, axis=1), *self._move_words.take(finishes, axis=1)

    def _color_words(self, colors: Packed, roles: Ints) -> Packed:
        octets = colors.view(np.uint8).reshape(-1, 4).T
        if self._colors != "truecolor":
            return _tagged_words(self._colors).take(roles * 256 + octets[3], axis=1)
        words = np.empty((5, len(colors)), np.uint32)
        words[0], words[1] = _RGB_HEADS.take(roles), _RGB_MODE
        _LEVELS.take(octets[:2], out=words[2:4], mode="clip")
        _LEVELS[256:].take(roles * 256 + octets[2], out=words[4], mode="clip")
        if len(tagged := octets[3].nonzero()[0]):
            words[:3, tagged] = _tagged_words("256").take(roles[tagged] * 256 + octets[3, tagged], axis=1)
            words[3:, tagged] = 0
        return words

    def _guarded(self, at: Ints, codes: Packed) -> list[bytes]:
        """Its cells are blanked first, and the cursor put right after, whatever width it is drawn at."""
        if self._layout == "lines":
            return [text_of(code).encode() for code in codes.tolist()]
        columns, widths = (at % self._columns + 1).tolist(), measured(codes.astype(np.intp))[1].tolist()
        return [
            f"{' ' * width}\x1b[{column}G{text_of(code)}\x1b[{column + width}G".encode()
            for column, width, code in zip(columns, widths, codes.tolist(), strict=True)
        ]


def _character_words(codes: Packed) -> Packed:
    words = _utf8.take(codes)
    if np.count_nonzero(words) == len(words):
        return words
    for code in set(codes[words == 0].tolist()) - {CONTINUATION}:
        _utf8[code] = _words([chr(code)])[0, 0] if _has_agreed_width(code) else ord(_PLACEHOLDER)
    return _utf8.take(codes)


def _has_agreed_width(code: int) -> bool:
    if code >= FIRST_CLUSTER:
        return False
    return any(code in block for block in _AGREED) or measured(np.array([code]))[1][0] == 1


def _changes(values: Ints) -> Bools:
    changed = np.empty(len(values), bool)
    changed[:1] = True
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def _place(out: Packed, starts: Ints, words: Iterable[Packed]) -> None:
    for offset, values in enumerate(words):
        out[offset:][starts] = values
