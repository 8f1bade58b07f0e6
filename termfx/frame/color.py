"""Colours, as people write them and as numbers."""

import re
from collections.abc import Sequence

import numpy as np

from termfx.arrays import Floats

type Color = tuple[float, float, float]
"""sRGB, each channel in 0..1."""
type Colors = Floats | Sequence[Color] | Color | str
LUMA = np.array([0.3, 0.59, 0.11], np.float32)


def color_rows(colors: Colors) -> Floats:
    """One colour or many, as (count, 3)."""
    return np.asarray(parse_color(colors) if isinstance(colors, str) else colors, np.float32).reshape(-1, 3)


def is_pale(color: Color) -> bool:
    """Whether added light would not show on it."""
    return sum(color) >= 1.2


def parse_color(value: object) -> Color:
    """Read `#rrggbb`, `#rgb`, a CSS name, or three numbers in 0..1."""
    if isinstance(value, tuple | list):
        if len(value) == 3 and all(isinstance(part, int | float) and 0 <= part <= 1 for part in value):
            return float(value[0]), float(value[1]), float(value[2])
    elif isinstance(value, str):
        text = value.strip().lower()
        if match := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text):
            red, green, blue = bytes.fromhex(match[1] or "".join(digit * 2 for digit in match[2]))
            return red / 255, green / 255, blue / 255

        from PIL import ImageColor

        if text in ImageColor.colormap:
            red, green, blue = ImageColor.getrgb(text)[:3]
            return red / 255, green / 255, blue / 255
    raise ValueError(f"{value!r} is not a colour; write it like '#ff8a2a' or 'orange'")
