"""What a terminal would show, according to pyte, which shares no code with termfx."""

import copy
import re

import numpy as np
import pyte

ALTERNATE_SCREEN = 1049
ANSI_NAMES = ["black", "red", "green", "brown", "blue", "magenta", "cyan", "white"]
# pyte prints these, which real terminals answer or swallow. The pty harness deals with them.
_NOT_FOR_PYTE = re.compile(rb"\x1b[P\]_][^\x1b]*\x1b\\|\x1b\[>\d*[qc]|\x1b\[\?\d+\$p|\x1b\[16t")


class Emulator(pyte.Screen):
    """Adds the alternate screen, and counts scrolling."""

    def __init__(self, columns, rows):
        super().__init__(columns, rows)
        self.scrolled = 0
        self.main_screen = None
        self._stream = pyte.ByteStream(self)

    def feed(self, data):
        self._stream.feed(_NOT_FOR_PYTE.sub(b"", data))

    def index(self):
        self.scrolled += self.cursor.y == self.lines - 1
        super().index()

    def set_mode(self, *modes, **keywords):
        if keywords.get("private") and ALTERNATE_SCREEN in modes and self.main_screen is None:
            self.main_screen = dict(self.buffer), copy.copy(self.cursor)
            self.buffer.clear()
        super().set_mode(*modes, **keywords)

    def reset_mode(self, *modes, **keywords):
        if keywords.get("private") and ALTERNATE_SCREEN in modes and self.main_screen is not None:
            lines, self.cursor = self.main_screen
            self.buffer.clear()
            self.buffer.update(lines)
            self.main_screen = None
        super().reset_mode(*modes, **keywords)

    def select_graphic_rendition(self, *attributes, private=False):
        if not private:
            super().select_graphic_rendition(*attributes)

    def report_device_status(self, mode, private=False):
        if not private:
            super().report_device_status(mode)

    def has_mode(self, number):
        return number << 5 in self.mode

    @property
    def text(self):
        return "\n".join("".join(cell.data for cell in row).rstrip() for row in self.rows())

    def rows(self):
        return [[self.buffer[y][x] for x in range(self.columns)] for y in range(self.lines)]

    def pixels(self):
        """(2 * rows, columns, 3) levels. The terminal's own colours are -1."""
        halves = [
            [_rgb(cell.fg if cell.data == inked else cell.bg) for cell in row]
            for row in self.rows()
            for inked in "▀▄"
        ]
        return np.array(halves)

    def painted(self):
        return (self.pixels() >= 0).all()


def _rgb(color):
    return tuple(bytes.fromhex(color)) if re.fullmatch("[0-9a-f]{6}", color) else (-1, -1, -1)


def levels(frame):
    return (np.nan_to_num(frame).clip(0, 1).astype(np.float32) * 255 + 0.5).astype(int)


def decibels(shown, frame, background):
    """PSNR over the pixels that differ from the background."""
    lit = (levels(frame) != background).any(axis=2)
    return (
        10 * np.log10(255**2 / max(1e-9, ((shown - frame * 255)[lit] ** 2).mean())) if lit.any() else np.inf
    )


def hottest(pixels):
    """Where the flame's white base is, as (x, y) in fractions, or None."""
    y, x = (pixels.sum(axis=2) > 620).nonzero()
    return (x.mean() / pixels.shape[1], y.mean() / pixels.shape[0]) if len(x) else None
