"""The first stage: a frame to the cells that would show it best."""

import numpy as np

from termfx.arrays import Bools, Floats, Packed
from termfx.encode import two_color
from termfx.encode.blends import blends
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT, Picture
from termfx.encode.indexed import terminal_palette
from termfx.encode.mosaics import HALVES, MOSAICS
from termfx.encode.packing import (
    OWN,
    RGB_BITS,
    commonest,
    distance,
    is_blended,
    is_own,
    pack_color,
    pack_pixels,
    unpack,
)
from termfx.encode.shading import ASCII_RAMPS, BLOCK_RAMPS, shade
from termfx.encode.spelling import FIRST_BRIGHT
from termfx.encode.text import write_text
from termfx.frame.frame import Frame

GLYPH_SETS = (*MOSAICS, "ascii", "text")
# In squared levels. A cell with more contrast than this holds an edge, which matters more than its hue.
_MOST_BLENDED_CONTRAST = 3000


class Fit:
    """`colors` is a depth, or "console" for the Linux console's sixteen."""

    def __init__(self, glyphs: str, colors: str, unicode: bool, own_blocks: bool) -> None:
        self.across, self.down = (1, 2) if MOSAICS.get(glyphs, HALVES) is HALVES else (2, 4)
        """The pixels that it takes for a cell."""
        self.mosaic = HALVES if colors == "none" else MOSAICS.get(glyphs, HALVES)
        self.palette = (
            None if colors in ("truecolor", "none") else terminal_palette(colors.replace("console", "16"))
        )
        self._colors, self._unicode, self._own_blocks = colors, unicode, own_blocks
        self._text_only = glyphs == "text"
        self._ramps = ASCII_RAMPS if glyphs == "ascii" else BLOCK_RAMPS if colors == "none" else None
        self.places = self.palette.places if self.palette else unpack
        """From colours to the space in which error is measured."""
        self.blends = blends(own_blocks) if colors == "256" and glyphs in MOSAICS else None
        self._two_color = None if self.mosaic is HALVES else two_color.TwoColorFit(self.mosaic)

    def __call__(self, frame: Frame, guess: bool = False) -> Picture:
        """With `guess`, the background is the commonest colour and not the frame's."""
        background = pack_color(frame.background)
        if frame.coverage is not None or self._text_only:
            background |= OWN
        cells = self._pixel_cells(frame, background)
        if guess and not self._text_only:
            background = commonest(cells[:GLYPH])
        if self._ramps and not self._text_only:
            shade(cells, background, self._ramps)
        if frame.characters is not None:
            write_text(cells, frame, background, not (self._ramps or self._text_only), self._unicode)

        true_colors = cells[:GLYPH]
        if self._colors == "none":
            cells[:GLYPH] = background = OWN
        elif self.palette:
            true_colors = true_colors.copy()
            cells[:GLYPH], background = self.available(true_colors), self.available(np.array([background]))[0]
            self.limit(cells)
            self._blend(cells, true_colors)
        self.mosaic.tidy(cells)
        return Picture(cells, true_colors, background, frame.characters is not None)

    def flat_palette(self, colors: Packed) -> Packed:
        """The nearest that a flat cell can show."""
        return self.blends.nearest(colors) if self.blends else self.available(colors)

    def available(self, colors: Packed) -> Packed:
        assert self.palette
        nearest = self.palette(colors)
        return nearest if colors.max(initial=0) <= RGB_BITS else np.where(is_own(colors), colors, nearest)

    def limit(self, cells: Packed) -> None:
        """The console has no bright paper, so where both colours are bright one fills the cell."""
        if self._colors == "console":
            both = (np.minimum(cells[PAPER], cells[INK]) >= FIRST_BRIGHT) & (cells[GLYPH] < TEXT)
            np.copyto(cells[INK], cells[PAPER], where=both)

    def _blend(self, cells: Packed, true_colors: Packed) -> None:
        if self.blends:
            mixes, levels = (
                self.blends.nearest(self.mosaic.mean(true_colors, cells[GLYPH])),
                unpack(true_colors),
            )
            even = distance(levels[:, PAPER], levels[:, INK]) < _MOST_BLENDED_CONTRAST
            opaque = true_colors[PAPER] | true_colors[INK] <= RGB_BITS
            np.copyto(cells[:GLYPH], mixes, where=even & opaque & is_blended(mixes) & (cells[GLYPH] < TEXT))

    def _pixel_cells(self, frame: Frame, background: np.uint32) -> Packed:
        columns, rows = frame.geometry[:2]
        if self._two_color:
            return self._two_color(*frame.resampled(2 * columns, 4 * rows).keyed(), background)
        cells = np.empty((3, rows * columns), np.uint32)
        cells[GLYPH] = HALVES.flat
        if self._text_only:
            cells[:GLYPH] = background
            return cells
        pixels, clear = frame.resampled(columns, 2 * rows).keyed()
        if clear is not None and frame.background_known and not (self._own_blocks or self._ramps):
            clear = _without_seams(clear)
        cells[:GLYPH].reshape(2, rows, columns)[:] = _by_half(_keyed(pixels, clear, background))
        return cells


def _keyed(pixels: Floats, clear: Bools | None, background: np.uint32) -> Packed:
    packed = pack_pixels(pixels)
    if clear is not None:
        np.putmask(packed, clear, background)
    return packed


def _by_half(values: Packed) -> Packed:
    return values.reshape(-1, 2, values.shape[1]).swapaxes(0, 1)


def _without_seams(clear: Bools) -> Bools:
    """A font's ▀ falls short of the cell above. Where that would show, the clear half below is painted."""
    clear = clear.copy()
    clear[3::2] &= clear[2::2] | clear[1:-1:2]
    return clear
