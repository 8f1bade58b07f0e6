"""Frames in, bytes out: fit the frame to cells, choose which to send and how exactly, and emit them.

The bytes for one frame assume nothing about the colours that are set, and never wrap or scroll.
"""

from math import inf
from operator import index

import numpy as np

from termfx.arrays import Floats, Ints, Packed
from termfx.encode.cells import GLYPH, RIGHT_HALF, TEXT, Picture, color_order
from termfx.encode.detail import EXACT, QUALITIES
from termfx.encode.emit import Emitter
from termfx.encode.fit import GLYPH_SETS, Fit
from termfx.encode.packing import as_color, commonest, pack_color, pack_pixels
from termfx.encode.reducer import Reducer
from termfx.encode.screen import Screen
from termfx.encode.spelling import spelt
from termfx.engine.settings import LONGEST_SIDE, MOST_CELLS, Settings
from termfx.errors import UsageError
from termfx.frame.color import Color, parse_color
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import CONTINUATION, FIRST_CLUSTER

_BEGIN_UPDATE, _END_UPDATE, _RESET = b"\x1b[?2026h", b"\x1b[?2026l", b"\x1b[m"
BEGIN_FRAME, END_FRAME = _BEGIN_UPDATE, _RESET + _END_UPDATE
# About what a changed cell takes.
_CELL_BYTES = 5
# numpy copies rows shorter than its buffer before it broadcasts over them, which is slower for rows of cells.
_NUMPY_BUFFER = 1024


class Encoder:
    """Turns each frame into the bytes that bring a terminal from the last frame to this one.

    `glyphs="text"` sends characters only, to lie over an image. `top` is the picture's first row; with None
    it is the cursor's, and the cursor ends there again.

    What is known of the terminal: whether it has `unicode`, draws its `own_blocks` instead of a font's, keeps
    a `glyph_cache` by colour as xterm.js does, or is the Linux `console`.

    For bare arrays: `background` is guessed from each frame unless given, and with `transparent`, pixels of
    that colour show the terminal's own background.
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        colors: str | int = "truecolor",
        quality: str = "high",
        *,
        glyphs: str = "auto",
        top: int | None = 0,
        unicode: bool | None = None,
        own_blocks: bool = False,
        glyph_cache: bool = False,
        console: bool = False,
        background: Color | str | None = None,
        transparent: bool = False,
    ) -> None:
        checked = Settings(colors=colors, quality=quality)
        if glyphs not in ("auto", *GLYPH_SETS):
            offered = ", ".join(name for name in GLYPH_SETS if name != "text")
            raise UsageError(f"glyphs: expected auto, {offered}, not {glyphs!r}")
        self.colors = checked.colors.replace("auto", "truecolor")
        self.glyphs = glyphs.replace("auto", "ascii" if self.colors == "none" else "half")
        self.detail = QUALITIES[checked.quality]
        self.background = None if background is None else parse_color(background)
        self.transparent = transparent
        self.synchronized = True
        """Whether each frame is marked as one update."""

        self._dialect = "console" if console and self.colors == "16" else self.colors
        self._top = top
        self.unseen_bytes = 0
        self._own_blocks = own_blocks
        self._fit = Fit(
            self.glyphs, self._dialect, glyphs != "ascii" if unicode is None else unicode, own_blocks
        )
        # Few fonts have sextants or octants, so they are taken to be the terminal's own.
        self._overhangs = not (own_blocks or console) and self._fit.mosaic.parts <= 4
        self._reduce = Reducer(self._fit, self.colors, glyph_cache)
        self.resize(columns, rows)

    def resize(self, columns: int, rows: int) -> None:
        """The next frame is sent whole."""
        if (
            index(columns) < 1
            or index(rows) < 1
            or columns * rows > MOST_CELLS
            or max(columns, rows) > LONGEST_SIDE
        ):
            raise UsageError(
                f"a screen has 1 to {MOST_CELLS:,} cells and {LONGEST_SIDE} a side, not {columns}x{rows}"
            )
        self.columns, self.rows = columns, rows
        self._screen = Screen(columns, rows)
        self._emitter = Emitter(
            columns, rows, self._dialect, "band" if self._top is None else "screen", self._top or 0
        )
        self._background = np.uint32(0)
        self._resume_at, self._text_cells = 0, 0

    def invalidate(self, rows: range | None = None) -> None:
        """Something else may have drawn on these rows, or on any. They are sent again."""
        spoilt = np.isin(np.arange(self.rows), range(self.rows) if rows is None else rows)
        self._screen.forget(spoilt.repeat(self.columns))
        self._text_cells = 0

    def geometry(self, cell_aspect: float) -> Geometry:
        return Geometry.of_cells(self.columns, self.rows, self._fit.across, cell_aspect)

    def resend(self, rows: range) -> bytes:
        at = self._screen.painted(rows)
        if not len(at):
            return b""
        return (
            self._emitter.emit(at, self._spelt(self._screen.shown.take(at, axis=1), self._background))[0]
            + _RESET
        )

    def clean_up(self) -> bytes:
        return b""

    @np.errstate()  # which puts the buffer's size back
    def encode(self, frame: Frame | Floats, budget: float = inf) -> bytes:
        """An array is 0..1 floats or uint8: (2 * rows, columns, 3), or twice that each way for finer glyphs.

        Cells that do not fit `budget` bytes wait, and come first next time.
        """
        np.setbufsize(_NUMPY_BUFFER)
        picture = self._picture(frame)
        self._background = picture.background
        at, cells = self._new_text_first(*self._changes(picture, budget), picture, budget)
        if not len(at):
            return b""
        if self._overhangs:
            at, cells = self._screen.with_overhung(at, cells)
        if picture.has_text:
            at, cells = self._screen.with_both_halves(at, cells)
        data = self._send(at, cells, picture.background, budget)
        return BEGIN_FRAME + data + END_FRAME if self.synchronized else data + _RESET

    def cells(self, frame: Frame | Floats) -> Packed:
        """(3, count): the paper, ink and character code of every cell, for a picture that stands alone."""
        picture = self._picture(frame)
        return self._spelt(picture.cells, picture.background)

    def still(self, frame: Frame | Floats) -> bytes:
        """One frame as plain lines, safe to print anywhere: colours, characters and newlines only."""
        emitter = Emitter(self.columns, self.rows, self._dialect, "lines")
        data, _ = emitter.emit(np.arange(self.columns * self.rows), self.cells(frame))
        return data + (b"\n" if self.colors == "none" else _RESET + b"\n")

    def _picture(self, frame: Frame | Floats) -> Picture:
        if isinstance(frame, Frame):
            if frame.geometry[:2] != (self.columns, self.rows):
                columns, rows = frame.geometry[:2]
                raise UsageError(
                    f"a frame of {columns}x{rows} cells is not one of {self.columns}x{self.rows}"
                )
            return self._fit(frame)
        pixels, shape = np.asarray(frame), (self._fit.down * self.rows, self._fit.across * self.columns, 3)
        if pixels.shape != shape:
            raise UsageError(
                f"a frame for {self.columns}x{self.rows} cells has shape {shape}, not {pixels.shape}"
            )
        if pixels.dtype.kind != "f" or pixels.itemsize < 4:
            pixels = pixels.astype(np.float32) / (255 if pixels.dtype == np.uint8 else 1)
        geometry = Geometry(self.columns, self.rows, shape[1], shape[0])
        if not self.transparent:
            return self._fit(Frame(geometry, pixels, self.background or (0, 0, 0)), guess=not self.background)
        packed = pack_pixels(pixels)
        background = self.background or as_color(commonest(packed))
        coverage = (packed != pack_color(background)).astype(np.float32)
        return self._fit(Frame(geometry, pixels, background, coverage, background_known=False))

    def _changes(self, picture: Picture, budget: float) -> tuple[Ints, Packed]:
        at = self._screen.stale(picture, budget)
        if not len(at) or self.detail == EXACT or self.colors == "none":
            return at, picture.cells.take(at, axis=1)
        return self._reduce(at, picture, self._screen, self.detail)

    def _new_text_first(
        self, at: Ints, cells: Packed, picture: Picture, budget: float
    ) -> tuple[Ints, Packed]:
        """A menu that has just opened answers a key, so on a tight budget the picture waits for it."""
        count = int(np.count_nonzero(picture.cells[GLYPH] >= TEXT)) if picture.has_text else 0
        before, self._text_cells = self._text_cells, count
        if count <= max(2 * before, self.columns) or _CELL_BYTES * len(at) <= budget:
            return at, cells
        is_text = cells[GLYPH] >= TEXT
        return (at.compress(is_text), cells.compress(is_text, axis=1)) if is_text.any() else (at, cells)

    def _spelt(self, cells: Packed, background: np.uint32) -> Packed:
        return spelt(
            cells,
            self._fit.mosaic,
            background,
            self._own_blocks,
            self._dialect == "console",
            self._fit.blends,
        )

    def _send(self, at: Ints, cells: Packed, background: np.uint32, budget: float) -> bytes:
        if self._resume_at:
            first = int(at.searchsorted(self._resume_at))
            first -= bool(first < len(at) and cells[GLYPH, first] == RIGHT_HALF)
            at, cells = np.roll(at, -first), np.roll(cells, -first, axis=1)
        written = self._spelt(cells, background)
        by_color = self._reduce.posterizing and self.colors != "16" and written[GLYPH].max() < FIRST_CLUSTER
        data, sent = self._emit_by_color(at, written, budget) if by_color else (b"", 0)
        if not sent:
            data, sent = self._emitter.emit(at, written, budget)
        self._screen.record(at[:sent], cells[:, :sent])
        self._resume_at = int(at[sent]) if sent < len(at) else 0
        return data

    def _emit_by_color(self, at: Ints, written: Packed, budget: float) -> tuple[bytes, int]:
        """With few colours, a move costs less than a change of colour, so each colour is set only once."""
        count = len(at)
        while count:
            order = color_order(written[:, :count])
            data, _ = self._emitter.emit(at.take(order), written.take(order, axis=1))
            if len(data) <= budget:
                return data, count
            count = int(0.95 * count * max(0, budget) / len(data))
            count -= bool(count and written[GLYPH, count] == CONTINUATION)
        return b"", 0
