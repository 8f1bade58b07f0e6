"""Text with colour codes, as programs print it, read into cells."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.frame.characters import USUAL_INK, Characters
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import CONTINUATION, SPACE, measured, spelt

_CODE = re.compile(
    r"(?P<style>\x1b\[[0-9;:]*m)"
    r"|\x1b\[(?P<gap>[0-9]{0,3})C"
    r"|\x1b\[[0-?]*[ -/]*[@-~]"
    r"|\x1b[]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?"
    r"|\x1b[ -/]*[0-~]"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f]"
)
_DIM = 0.6
# Terminals differ on these. They are Tango's, which many start with.
_TANGO = "2e3436cc00004e9a06c4a0003465a475507b06989ad3d7cf555753ef29298ae234fce94f729fcfad7fa834e2e2eeeeec"
_SIXTEEN = [(red, green, blue) for red, green, blue in zip(*[iter(bytes.fromhex(_TANGO))] * 3, strict=True)]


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
    """Keeps colours and styles, tabs and newlines. A move to the right becomes spaces; other codes go."""

    def kept(code: re.Match[str]) -> str:
        return code["style"] or ("" if code["gap"] is None else " " * int(code["gap"] or 1))

    return _CODE.sub(kept, text)


def read(text: str) -> Art:
    text = only_styles(text)
    plain, colors = _colored(text) if "\x1b" in text else (text, _uncolored(len(text)))
    letters = spelt(plain)
    colors = colors.take(letters.source, axis=0)
    marked = (letters.code != SPACE) | (colors[:, 1, 3] > 0)
    cells = (values[marked] for values in (letters.code, letters.column, letters.row))
    return Art(next(cells), next(cells), next(cells), colors[marked], letters.columns, letters.rows)


def _uncolored(count: int) -> Floats:
    return np.tile(np.array([(*USUAL_INK, 0), (0, 0, 0, 0)], np.float32), (count, 1, 1))


def _colored(text: str) -> tuple[str, Floats]:
    """The text without its codes, and the colours of each of its code points."""
    from rich.ansi import AnsiDecoder
    from rich.style import Style
    from rich.terminal_theme import TerminalTheme

    usual_colors = TerminalTheme((0, 0, 0), (0, 0, 0), _SIXTEEN[:8], _SIXTEEN[8:])

    def colors_of(style: Style) -> list[tuple[float, ...]]:
        ink, paper = (
            (*usual, 0)
            if color is None or color.is_default
            else (*color.get_truecolor(usual_colors).normalized, 1)
            for color, usual in ((style.color, USUAL_INK), (style.bgcolor, (0, 0, 0)))
        )
        if style.dim:
            ink = (*(_DIM * channel for channel in ink[:3]), 1)
        return [(*paper[:3], 1), (*ink[:3], 1)] if style.reverse else [ink, paper]

    # rich reads only the form with semicolons.
    text = re.sub(r"(?<=[\[;][34]8):2:\d*(?=(:\d+){3}[;m])", ":2", text)
    text = re.sub(r"\x1b\[[0-9;]*[34]8:[0-9;:]*m", lambda code: code[0].replace(":", ";"), text)
    decoder = AnsiDecoder()
    lines = [decoder.decode_line(line) for line in text.split("\n")]
    plain = "\n".join(line.plain for line in lines)
    colors, start = _uncolored(len(plain)), 0
    for line in lines:
        for span in line.spans:
            assert isinstance(span.style, Style)
            colors[start + span.start : start + span.end] = colors_of(span.style)
        start += len(line) + 1
    return plain, colors
