"""The terminal's fixed palettes, and finding the colour in one that looks nearest."""

from collections.abc import Callable
from functools import cache
from itertools import product

import numpy as np

from termfx.arrays import Floats, Ints, Packed
from termfx.encode.packing import FIRST_INDEXED_TAG, UNKNOWN, tagged, unpack

# The two matrices that define the Oklab colour space.
_CONES = [
    [0.4122215, 0.5363325, 0.051446],
    [0.2119035, 0.6806995, 0.107397],
    [0.0883025, 0.2817188, 0.6299787],
]
_AXES = [
    [0.2104543, 0.7936178, -0.004072],
    [1.9779985, -2.4285922, 0.4505937],
    [0.025904, 0.7827718, -0.8086758],
]

# Themes change these, but seldom their hue or order of brightness. The values are the Linux console's.
_ANSI = """
000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa
555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff
"""

# From black to white is this far in levels of red, green and blue, so errors in any space compare.
_IN_LEVELS = 255 * 3**0.5
# Colours are learnt this many at a time, which keeps their distances within the processor's cache.
_BATCH = 512


def oklab(levels: Floats) -> Floats:
    """(3, count) levels in a space where distance is how different they look. White is at 1."""
    unit = levels / 255
    linear = np.where(unit < 0.04045, unit / 12.92, ((unit + 0.055) / 1.055) ** 2.4)
    # The offset stops the cube root from pulling apart near-blacks that no screen can tell apart.
    return (_AXES @ np.cbrt(_CONES @ linear + 0.004)).astype(np.float32)


class Nearest:
    """Maps packed colours to a palette's. Each answer is worked out once, at 6 bits a channel.

    `handicap` is added to the squared distance of each entry.
    """

    def __init__(
        self, palette: Packed, space: Callable[[Floats], Floats] = oklab, handicap: Floats | float = 0
    ) -> None:
        self.palette = palette
        self._space = space
        self._places = space(unpack(palette))
        self._offsets = (self._places**2).sum(axis=0) + handicap
        # Zeros take no memory until they are written, so entries are stored with a bit flipped.
        self._known = np.zeros(1 << 18, np.uint32)
        self._known_places = np.zeros((3, 1 << 18), np.float32)

    def __call__(self, colors: Packed) -> Packed:
        keys = _keys(colors)
        found = self._known.take(keys)
        if not found.all():
            self._learn(keys[found == 0])
            found = self._known.take(keys)
        found ^= UNKNOWN
        return found

    def places(self, colors: Packed) -> Floats:
        """(3, ...): where colours lie in the space in which the nearest is chosen."""
        keys = _keys(colors)
        if not (found := self._known.take(keys)).all():
            self._learn(keys[found == 0])
        return self._known_places.take(keys, axis=1)

    def _learn(self, keys: Ints) -> None:
        keys = np.sort(keys)  # np.unique would take 10 ms to import numpy.ma
        new = keys[np.append(True, keys[1:] != keys[:-1])]
        for start in range(0, len(new), _BATCH):
            part = new[start : start + _BATCH]
            places = self._space((part >> np.array([[0], [6], [12]]) & 63).astype(np.float32) * (255 / 63))
            remoteness = self._offsets - 2 * places.T @ self._places
            self._known[part] = self.palette.take(remoteness.argmin(axis=1)) ^ UNKNOWN
            self._known_places[:, part] = places


def _keys(colors: Packed) -> Ints:
    return (colors >> 2 & 0x3F | colors >> 4 & 0xFC0 | colors >> 6 & 0x3F000).astype(np.intp)


def hue_first(levels: Floats) -> Floats:
    return oklab(levels) * np.array([[1], [1.5], [1.5]], np.float32) * _IN_LEVELS


def _vivid(levels: Floats) -> Floats:
    """With sixteen colours the true nearest is mostly grey; a hue that survives reads far better."""
    lightness, *chroma = oklab(levels)
    strength = np.hypot(*chroma)
    boost = 0.3 * np.tanh((strength / 0.075) ** 2) / (strength + 1e-6)
    # The power sends dim haze and glow to black, where it would otherwise be a grey outline.
    return np.array([lightness**1.6, *(axis * boost for axis in chroma)]) * _IN_LEVELS


@cache
def terminal_palette(colors: str) -> Nearest:
    """For "256", the 240 entries that themes leave alone; for "16", those sixteen."""
    if colors == "16":
        levels = np.frombuffer(bytes.fromhex(_ANSI), np.uint8).reshape(-1, 3)
        return Nearest(tagged(levels.T.astype(np.float32), FIRST_INDEXED_TAG), _vivid)
    cube = list(product((0, 95, 135, 175, 215, 255), repeat=3))
    greys = [(level,) * 3 for level in range(8, 240, 10)]
    return Nearest(tagged(np.array(cube + greys, np.float32).T, FIRST_INDEXED_TAG), hue_first)
