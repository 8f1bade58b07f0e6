"""A strict terminal for the encoder's bytes. It knows block characters only by their Unicode names."""

import re
import unicodedata
from functools import cache

import numpy as np
from wcwidth import iter_graphemes, wcswidth, wcwidth

from tests.support.emulator import ANSI_NAMES, Emulator

BROKEN = "\0"
"""What is left of a wide character that has lost its other half."""
# Twelve rows can be cut into halves, thirds and quarters.
_ROWS = 12
_SIDES = {"LEFT": np.s_[:1], "RIGHT": np.s_[1:]}
_BANDS = {
    "FULL": np.s_[:],
    "UPPER HALF": np.s_[:6],
    "LOWER HALF": np.s_[6:],
    "UPPER ONE QUARTER": np.s_[:3],
    "LOWER ONE QUARTER": np.s_[9:],
    "UPPER THREE QUARTERS": np.s_[:9],
    "LOWER THREE QUARTERS": np.s_[3:],
}
_SHADES = {"LIGHT SHADE": 0.25, "MEDIUM SHADE": 0.5, "DARK SHADE": 0.75}
_CONSOLE = "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa".split()  # noqa: SIM905
_NAMED = dict(zip(ANSI_NAMES, _CONSOLE, strict=True))


@cache
def inked(character):
    """(12, 2): the part of a cell that a block character covers. None for any other character."""
    name, mask = unicodedata.name(character, "") if len(character) == 1 else "", np.zeros((_ROWS, 2), bool)
    if match := re.fullmatch(r"BLOCK (SEXTANT|OCTANT)-(\d+)", name):
        height = 4 if match[1] == "SEXTANT" else 3
        for row, column in (divmod(int(digit) - 1, 2) for digit in match[2]):
            mask[row * height : (row + 1) * height, column] = True
    elif name.startswith("QUADRANT"):
        for level, side in re.findall(r"(UPPER|LOWER) (LEFT|RIGHT)", name):
            mask[_BANDS[f"{level} HALF"], _SIDES[side]] = True
    elif match := re.fullmatch(r"MIDDLE (LEFT|RIGHT) ONE QUARTER BLOCK", name):
        mask[3:9, _SIDES[match[1]]] = True
    elif match := re.fullmatch(rf"(?:(LEFT|RIGHT) HALF )?(?:({'|'.join(_BANDS)}) )?BLOCK", name):
        mask[_BANDS[match[2] or "FULL"], _SIDES.get(match[1], np.s_[:])] = True
    elif name in _SHADES:
        return np.full((_ROWS, 2), _SHADES[name])
    elif name != "SPACE":
        return None
    return mask


@cache
def rgb(color):
    """The terminal's own colours are -1, and its first sixteen are the Linux console's."""
    if color == "default":
        return -1, -1, -1
    plain = re.sub("^b[rf]ight", "", color)  # pyte misspells one
    return tuple(level + 0x55 * (plain != color) for level in bytes.fromhex(_NAMED.get(plain, plain)))


class Viewer(Emulator):
    """It fails on a wrap. One that `splits` draws the parts of a joined emoji one by one, as xterm does."""

    def __init__(self, columns, rows, splits=False):
        super().__init__(columns, rows)
        self._splits = splits

    def draw(self, data):
        parts = data if self._splits or data.isascii() else iter_graphemes(data)
        for part in parts:
            line, x = self.buffer[self.cursor.y], self.cursor.x
            if (width := min(2, wcswidth(part) if len(part) > 1 else wcwidth(part))) == 0:
                x -= 1 + (line[x - 1].data == "")
                line[x] = line[x]._replace(data=line[x].data + part)
                continue
            assert 0 < width <= self.columns - x, f"{part!r} wraps at column {x}"
            if line[x].data == "":
                line[x - 1] = line[x - 1]._replace(data=BROKEN)
            if line[x + width].data == "":
                line[x + width] = line[x + width]._replace(data=BROKEN)
            for offset in range(width):
                line[x + offset] = self.cursor.attrs._replace(data="" if offset else part)
            self.cursor.x += width

    def picture(self, across=1, down=2):
        """Levels, with so many pixels to a cell. A cell with a letter shows only its paper."""
        cells = [
            cell._replace(fg=cell.bg, bg=cell.fg) if cell.reverse else cell
            for row in self.rows()
            for cell in row
        ]
        masks = np.array([inked(" " if inked(cell.data) is None else cell.data) for cell in cells])
        cover = masks.reshape(-1, down, _ROWS // down, across, 2 // across, 1).mean(axis=(2, 4))
        ink, paper = np.array([(rgb(cell.fg), rgb(cell.bg)) for cell in cells]).swapaxes(0, 1)[
            ..., None, None, :
        ]
        blocks = (paper + (ink - paper) * cover).reshape(self.lines, self.columns, down, across, 3)
        return blocks.swapaxes(1, 2).reshape(self.lines * down, self.columns * across, 3)
