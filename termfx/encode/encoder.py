"""Frames in, bytes out.

Invariants:

- `_shown` is what the screen really shows, not what was asked for, so errors never pile up.
- A pixel is pinned, and so sent exactly, if it is the background or is at its colour in `_rest`, where it
  last stayed for SETTLE_FRAMES. So a still picture becomes exact, and what passes over it leaves no trace.
- Bytes for one frame assume nothing about the cursor or colours, and never scroll the screen.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from math import inf
from operator import index

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode import packing
from termfx.encode.cells import Cells, exact_cells, merged_cells
from termfx.encode.console import console_cells
from termfx.encode.detail import QUALITIES, Detail
from termfx.encode.emit import INK, PAPER, Emitter
from termfx.encode.indexed import terminal_palette
from termfx.encode.labels import Label
from termfx.encode.merge import Allowance
from termfx.encode.packing import RGB_BITS, TAG_SHIFT, TERMINALS_OWN, UNKNOWN, distance, unpack
from termfx.encode.poster import Poster
from termfx.encode.shading import shade, shaded_cells
from termfx.engine.settings import LONGEST_SIDE, MOST_CELLS, Settings
from termfx.errors import UsageError
from termfx.frame.color import Color, parse_color

SETTLE_FRAMES = 24
_WATCH_EVERY = 4
BEGIN_FRAME, END_FRAME = b"\x1b[?2026h", b"\x1b[m\x1b[?2026l"

# Errors hide in a restless picture and show as bands in a calm one, so the price follows how far
# the cells to be sent typically are from the screen, up to the point where more hides no more.
_CALM_PRICE, _UNREST_PRICE, _MOST_UNREST = 44, 540, 600
# Cells left as they are show as specks behind a moving thing, so that threshold has a cap.
_SKIP_SHARE, _MOST_SKIPPED = 0.4, 220
_ROUNDING_ERROR = 0.8
_BUDGET_TO_SETTLE = 50


class Encoder:
    """Turns each frame into the bytes that bring a terminal from the last frame to this one.

    `background` is guessed from each frame unless given. With `transparent`, pixels of that colour
    show the terminal's own background. `console` fits 16 colours to the limits of the Linux console.
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        colors: str | int = "truecolor",
        quality: str = "high",
        *,
        glyphs: str = "auto",
        background: Color | str | None = None,
        transparent: bool = False,
        console: bool = False,
    ) -> None:
        if (
            index(columns) < 1
            or index(rows) < 1
            or columns * rows > MOST_CELLS
            or max(columns, rows) > LONGEST_SIDE
        ):
            raise UsageError(
                f"a screen has 1 to {MOST_CELLS:,} cells and {LONGEST_SIDE} a side, not {columns}x{rows}"
            )
        checked = Settings(colors=colors, quality=quality, glyphs=glyphs)
        self.columns, self.rows = columns, rows
        self.colors = checked.colors.replace("auto", "truecolor")
        self.glyphs = checked.glyphs.replace("auto", "ascii" if self.colors == "none" else "half")
        self.detail = QUALITIES[checked.quality]
        self.background = None if background is None else parse_color(background)
        self.transparent = transparent

        self._palette = terminal_palette(self.colors) if self.colors in ("256", "16") else None
        self._shaded = self.glyphs == "ascii" or self.colors == "none"
        self.dialect = "console" if console and self.colors == "16" else self.colors
        self._exact_cells = console_cells if self.dialect == "console" else exact_cells
        self._emitter = Emitter(columns, rows, self.dialect)
        self._poster: Poster | None = None
        self._previous = np.full((2, rows * columns), UNKNOWN)
        self._shown = self._previous.copy()
        self._rest = self._previous.copy()
        self._still = np.zeros(rows * columns, np.uint8)
        self._labels: Sequence[Label] = ()
        self._resume_at = 0
        self._frame_numbers = count()

    def encode(self, frame: Floats, labels: Sequence[Label] = (), budget: float = inf) -> bytes:
        """`frame` is (2 * rows, columns, 3), floats in 0..1 or uint8.

        Cells that do not fit `budget` bytes wait, and come first next time.
        """
        wanted, background = self._prepare(frame)
        if next(self._frame_numbers) % _WATCH_EVERY == 0:
            self._watch(wanted, budget)
        if self.detail.colors:
            wanted = self._posterize(wanted, background)
        if self._shaded:
            wanted = self._shade(wanted, background)

        text = self._write_labels(labels)
        differs = wanted != self._shown
        stale = differs[0] | differs[1]
        for label in labels:
            stale[label.cells(self.columns)] = False
        at = stale.nonzero()[0]
        if self._resume_at:
            at = np.roll(at, -int(at.searchsorted(self._resume_at)))
        body = self._send(at, wanted, background, budget - len(text)) if len(at) else b""
        return BEGIN_FRAME + body + text + END_FRAME if body or text else b""

    def cells(self, frame: Floats) -> Cells:
        """Every cell of a frame exactly, for a picture that stands alone."""
        wanted, background = self._prepare(frame)
        at = np.arange(wanted.shape[1])
        if self._shaded:
            return shaded_cells(at, self._shade(wanted, background), background)
        return self._exact_cells(at, wanted)

    def _prepare(self, frame: Floats) -> tuple[Packed, np.uint32]:
        """The frame and its background in colours that this terminal has."""
        frame = np.asarray(frame)
        if frame.shape != (2 * self.rows, self.columns, 3):
            raise UsageError(
                f"a frame for {self.columns}x{self.rows} cells has shape "
                f"{(2 * self.rows, self.columns, 3)}, not {frame.shape}"
            )
        if frame.dtype.kind != "f" or frame.itemsize < 4:
            frame = frame.astype(np.float32) / (255 if frame.dtype == np.uint8 else 1)
        pixels = packing.planes(frame)
        true = packing.commonest(pixels) if self.background is None else packing.pack_color(self.background)
        background = self._available(true)
        if self.transparent:
            background = true | np.uint32(TERMINALS_OWN << TAG_SHIFT)
        if self._palette and not self._shaded:
            pixels, true = self._palette(pixels), self._available(true)
        if background != true:
            np.putmask(pixels, pixels == true, background)
        return pixels, background

    def _watch(self, wanted: Packed, budget: float) -> None:
        """Count how long each cell has been still, and note the colours that it comes to rest at."""
        moved, looks = wanted != self._previous, SETTLE_FRAMES // _WATCH_EVERY
        self._previous = wanted
        self._still += self._still <= looks
        self._still *= ~(moved[0] | moved[1])
        settling = (self._still == looks).nonzero()[0]
        if len(settling):
            # Making a cell exact costs bytes, so on a tight budget they take turns.
            turn = int(min(len(settling), budget / _BUDGET_TO_SETTLE + 1))
            self._still[settling[turn:]] -= 1
            settling = settling[:turn]
            self._rest[:, settling] = wanted[:, settling]

    def _available(self, color: np.uint32) -> np.uint32:
        return self._palette(np.array([color]))[0] if self._palette else color

    def _shade(self, wanted: Packed, background: np.uint32) -> Packed:
        return shade(wanted, background, self.glyphs, self._palette, self.colors != "none")

    def _posterize(self, wanted: Packed, background: np.uint32) -> Packed:
        if self._poster is None:
            self._poster = Poster(self.columns, self.rows, self.colors == "truecolor" and not self._shaded)
        np.putmask(self._rest, (wanted == background) | (self._rest == UNKNOWN), background)
        return self._poster.reduce(wanted, self._rest, background, self.detail)

    def _send(self, at: Ints, wanted: Packed, background: np.uint32, budget: float) -> bytes:
        pixels = wanted.take(at, axis=1)
        if self._shaded:
            cells = shaded_cells(at, pixels, background)
        elif self.detail.decibels and not self._palette:
            lit = int(np.count_nonzero(wanted != background))
            merged = self._merge(
                at, pixels, (pixels == background) | (pixels == self._rest.take(at, axis=1)), lit
            )
            if merged is None:
                return b""
            cells, pixels = merged, merged.pixels()
        else:
            cells = self._exact_cells(at, pixels)
        data, sent = self._emitter.emit(cells, budget)
        for plane, values in zip(self._shown, pixels, strict=True):
            plane[cells.at[:sent]] = values[:sent]
        self._resume_at = int(cells.at[sent]) if sent < len(cells.at) else 0
        return data

    def _merge(self, at: Ints, pixels: Packed, pinned: Bools, lit: int) -> Cells | None:
        """Leave alone the cells that are near enough already, and merge the rest."""
        levels, shown = unpack(pixels), self._shown.take(at, axis=1)
        wrong = (pinned | (shown > RGB_BITS)) & (shown != pixels)
        error = distance(levels, unpack(shown))
        error = error[0] + error[1]
        allowance = _allowance(self.detail, error, lit)
        near_enough = error <= min(allowance.price * _SKIP_SHARE, _MOST_SKIPPED)
        skipped = allowance.grant(error, near_enough & ~(wrong[0] | wrong[1]))
        due = (~skipped).nonzero()[0]
        if not len(due):
            return None
        return merged_cells(
            at.take(due),
            pixels.take(due, axis=1),
            levels.take(due, axis=2),
            pinned.take(due, axis=1),
            allowance,
        )

    def _write_labels(self, labels: Sequence[Label]) -> bytes:
        parts = []
        for label in labels:
            if label not in self._labels:
                self._shown[:, label.cells(self.columns)] = UNKNOWN
                move = b"\x1b[%d;%dH" % (label.row + 1, label.column + 1)
                ink = self._emitter.color(self._available(packing.pack_color(label.ink)), INK)
                paper = self._emitter.color(self._available(packing.pack_color(label.paper)), PAPER)
                # Blanked first, in case the terminal finds the text narrower than we do.
                blank = b"" if label.text.isascii() else b" " * label.width + move
                parts += [move, ink, paper, blank, label.text.encode()]
        self._labels = tuple(labels)
        return b"".join(parts)


def _allowance(detail: Detail, error: Floats, lit: int) -> Allowance:
    unrest = float(np.minimum(error, _MOST_UNREST).sum()) / (len(error) * _MOST_UNREST)
    each = 3 * 255**2 / 10 ** (detail.decibels / 10) - _ROUNDING_ERROR
    return Allowance(max(detail.price, _CALM_PRICE + _UNREST_PRICE * unrest * unrest), lit * each)
