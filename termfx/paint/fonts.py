"""The two fonts: a bold one for large lettering, and a monospaced one for pictures of characters."""

from functools import cache, lru_cache
from io import BytesIO

import pymupdf_fonts
from PIL import ImageFont

LETTERING, MONOSPACED = "figbo", "cascadia"  # FiraGO Bold and Cascadia Mono

# Hebrew to the scripts of South East Asia must be reordered or joined, which Pillow seldom can.
_NEEDS_SHAPING = range(0x590, 0x10A0)
_IN_NO_FONT = "\U0010ffff"


@lru_cache(maxsize=8)
def font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(BytesIO(_data(name)), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def has(name: str, char: str) -> bool:
    """Whether the font draws this as anything but its box for a missing glyph."""
    return ord(char) not in _NEEDS_SHAPING and _drawn(name, char) != _drawn(name, _IN_NO_FONT)


def _drawn(name: str, char: str) -> bytes:
    return bytes(font(name, 24).getmask(char))


@cache
def _data(name: str) -> bytes:
    return pymupdf_fonts.myfont(name)
