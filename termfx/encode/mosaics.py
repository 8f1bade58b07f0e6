"""The sets of block characters that cut a cell into parts, and what a wrong cell costs in each.

Parts are numbered in reading order, and part n is bit n of a pattern.
"""

from functools import cached_property
from itertools import count

import numpy as np

from termfx.arrays import Floats, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT
from termfx.encode.packing import distance, midway, pack, unpack

_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


class Mosaic:
    def __init__(self, across: int, down: int, characters: str) -> None:
        self.across, self.down, self.parts = across, down, across * down
        self.codes = np.array([ord(character) for character in characters], np.uint32)
        self.full = len(characters) - 1
        self.flat = 1 << self.parts - 1
        """The pattern that flat cells carry, so that equal cells compare equal."""
        ink = np.append(np.bitwise_count(np.arange(TEXT)) * (2 / self.parts), 1)
        self._weights = np.array([2 - ink, ink], np.float32)

    def weights(self, glyphs: Packed) -> Floats:
        """(2, count): how much of each cell is paper and how much ink, in half cells."""
        return self._weights.take(glyphs, axis=1, mode="clip")

    def error(
        self, colors: Floats, glyphs: Packed, other_colors: Floats, other_glyphs: Packed | None
    ) -> Floats:
        """Between two rows of cells, whose colours are (3, 2, count). It takes any two characters as alike.

        With no `other_glyphs`, the patterns are the same.
        """
        if self.parts > 2 and other_glyphs is not None:
            pairs = np.minimum(glyphs, TEXT) * (TEXT + 1) + np.minimum(other_glyphs, TEXT)
            errors = distance(colors[:, :, None], other_colors[:, None]).reshape(4, -1)
            errors *= self._overlaps.take(pairs, axis=1, mode="wrap")
            return np.add.reduce(errors)
        errors = distance(colors, other_colors)
        if self.parts > 2:
            errors *= self.weights(glyphs)
        return errors[PAPER] + errors[INK]

    @cached_property
    def _overlaps(self) -> Floats:
        """For every two glyphs, the half cells that one's paper and ink share with each of the other's."""
        glyphs = np.arange(TEXT + 1, dtype=np.uint16)
        changed = np.array([~glyphs, glyphs])[..., None] & (glyphs[:, None] ^ glyphs) & self.full
        own = self._weights[..., None]
        crossed = np.minimum(own, np.bitwise_count(changed) * np.float32(2 / self.parts))
        straight = own - crossed
        return np.array([straight[PAPER], crossed[PAPER], crossed[INK], straight[INK]]).reshape(4, -1)

    def mean(self, colors: Packed, glyphs: Packed) -> Packed:
        """Of each cell's paper and ink."""
        if self.parts == 2:
            return midway(colors[PAPER], colors[INK])
        paper, ink = unpack(colors).swapaxes(0, 1)
        return pack(paper + (ink - paper) * (self.weights(glyphs)[INK] / 2))

    def tidy(self, cells: Packed) -> None:
        if self.parts > 2:
            cells[GLYPH][((cells[PAPER] == cells[INK]) & (cells[GLYPH] < TEXT)).nonzero()] = self.flat


def _block(first: int, parts: int, older: dict[int, str]) -> str:
    """Unicode lists patterns in order, and leaves out those that an older character already had."""
    codes = count(first)
    return "".join(older.get(pattern) or chr(next(codes)) for pattern in range(1 << parts))


def _octants() -> str:
    doubled = {
        (pattern & 3) * 0x05 | (pattern >> 2) * 0x50: character
        for pattern, character in enumerate(_QUADRANTS)
    }
    corners = {0x01: "\U0001cea8", 0x02: "\U0001ceab", 0x40: "\U0001cea3", 0x80: "\U0001cea0"}
    bars = {0x03: "\U0001fb82", 0x3F: "\U0001fb85", 0xC0: "▂", 0xFC: "▆"}
    middles = {0x14: "\U0001fbe6", 0x28: "\U0001fbe7"}
    return _block(0x1CD00, 8, doubled | corners | bars | middles)


MOSAICS = {
    "half": Mosaic(1, 2, " ▀▄█"),
    "quadrant": Mosaic(2, 2, _QUADRANTS),
    "sextant": Mosaic(2, 3, _block(0x1FB00, 6, {0: " ", 21: "▌", 42: "▐", 63: "█"})),
    "octant": Mosaic(2, 4, _octants()),
}
HALVES = MOSAICS["half"]
