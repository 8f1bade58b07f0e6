"""A time in large pixel digits."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats
from termfx.frame.color import is_pale
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry

_FONT_ORDER = "0123456789:"
_FONT = """
.###. ..#.. .###. .###. ...#. ##### ..##. ##### .###. .###. .
#...# .##.. #...# #...# ..##. #.... .#... ....# #...# #...# .
#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# #
#...# ..#.. ...#. ..##. #..#. ....# ####. ..#.. .###. .#### .
#...# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....# #
#...# ..#.. .#... #...# ...#. #...# #...# .#... #...# ...#. .
.###. .###. ##### .###. ...#. .###. .###. .#... .###. .##.. .
"""
_CLOCK_WIDTH, _HEIGHT = 25, 7
"""Of "00:00", in the font's dots."""
_INK = np.array([1, 0.98, 0.95], np.float32)


class Digits(NamedTuple):
    """A patch of whole cells."""

    columns: int
    rows: int
    transmittance: Floats
    mask: Floats

    def over(self, frame: Frame, column: int, row: int) -> Frame:
        geometry, (height, width, _) = frame.geometry, self.mask.shape
        left = min(round(column * geometry.cell_width), geometry.width - width)
        top = min(round(row * geometry.cell_height), geometry.height - height)
        patch = np.s_[top : top + height, left : left + width]
        pixels, coverage, characters = frame.pixels.copy(), frame.coverage, frame.characters
        halo, ink = (np.array(frame.background), 1 - _INK) if is_pale(frame.background) else (0, _INK)
        pixels[patch] = (
            halo + (pixels[patch].clip(0, 1) - halo) * self.transmittance + (ink - halo) * self.mask
        )
        if coverage is not None:
            coverage = coverage.copy()
            coverage[patch] = 1 - (1 - coverage[patch]) * self.transmittance[..., 0]
        if characters is not None:  # they lie over all pixels, and would hide the digits
            down, across = np.divmod(characters.at, geometry.columns)
            hidden = (across >= column) & (across < column + self.columns)
            hidden &= (down >= row) & (down < row + self.rows)
            hidden[:-1] |= characters.wide[:-1] & hidden[1:]
            hidden[1:] |= characters.wide[:-1] & hidden[:-1]
            characters = None if hidden.all() else characters.take((~hidden).nonzero()[0])
        return frame._replace(pixels=pixels, coverage=coverage, characters=characters)


@lru_cache(maxsize=2)
def digits(text: str, geometry: Geometry, small: bool = False) -> Digits | None:
    """About half the window wide, or a quarter if `small`. None if they cannot fit."""
    font = [line.split() for line in _FONT.strip().splitlines()]
    lit = np.array([list(".".join(row[_FONT_ORDER.index(char)] for char in text)) for row in font]) == "#"

    # A dot is a whole number of cells wide and the margin whole rows, so edges are crisp in any glyphs.
    across = geometry.columns / max(_CLOCK_WIDTH, 0.75 * lit.shape[1])
    down = geometry.height / geometry.cell_width / _HEIGHT
    cells = max(int(min(across / 2, down / 3)), 2 if across >= 2.8 and down >= 5 else 1)
    cells = max(1, cells // 2) if small else cells
    zoom, margin = (max(1, round(count * geometry.cell_width)) for count in (cells, cells + 2 - cells % 2))
    mask = np.pad(lit.repeat(zoom, axis=0).repeat(zoom, axis=1), margin).astype(np.float32)
    if mask.shape[0] > geometry.height or mask.shape[1] > geometry.width:
        return None

    # A soft halo keeps the digits legible over the brightest flame.
    halo = mask
    for _ in range(margin):
        for axis in (0, 1):
            beside = np.maximum(np.roll(halo, 1, axis), np.roll(halo, -1, axis))
            halo = np.maximum(halo, beside - 0.5 / margin)
    transmittance = (1 - np.minimum(0.85, 1.3 * halo**2)) * (1 - mask)
    columns, rows = np.ceil(np.divide(mask.shape[::-1], (geometry.cell_width, geometry.cell_height)) - 1e-6)
    return Digits(int(columns), int(rows), transmittance[..., None], mask[..., None])
