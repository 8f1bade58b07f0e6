"""The time in large pixel digits."""

from __future__ import annotations

from functools import lru_cache
from time import struct_time

import numpy as np

from termfx.arrays import Floats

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
_WIDEST, _TALL = 25, 7
_INK = np.array([1, 0.98, 0.95], np.float32)


def reading(time: struct_time, hours: int) -> str:
    if hours == 12:
        return f"{time.tm_hour % 12 or 12}:{time.tm_min:02}"
    return f"{time.tm_hour:02}:{time.tm_min:02}"


@lru_cache(maxsize=2)
def face(text: str, width: int, height: int) -> tuple[Floats, Floats] | None:
    """(keep, ink) to lay over a window of this size as `pixel * keep + ink`. None if it cannot fit."""
    zoom = max(1, min(width // (2 * _WIDEST), height // (3 * _TALL)))
    if zoom == 1 and width >= 2.8 * _WIDEST and height >= 5 * _TALL:
        zoom = 2
    rows = [line.split() for line in _FONT.strip().splitlines()]
    lit = np.array([list(".".join(row[_FONT_ORDER.index(char)] for char in text)) for row in rows]) == "#"
    margin = zoom + 1
    digits = np.pad(lit.repeat(zoom, axis=0).repeat(zoom, axis=1), margin).astype(np.float32)
    if digits.shape[0] > height or digits.shape[1] > width:
        return None
    # A soft dark halo keeps the digits legible over the brightest flame.
    halo = digits
    for _ in range(margin):
        for axis in (0, 1):
            halo = np.maximum(
                halo, np.maximum(np.roll(halo, 1, axis), np.roll(halo, -1, axis)) - 0.5 / margin
            )
    keep = (1 - np.minimum(0.85, 1.3 * halo.clip(0) ** 2)) * (1 - digits)
    return keep[..., None], digits[..., None] * _INK
