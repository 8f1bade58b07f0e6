"""Colours as single integers: red in the low byte, then green, blue and a tag.

The tag says how the colour is sent. With TRUECOLOR it goes as it is. From 16 up it is an entry of the
terminal's own palette, and the low bytes hold that entry's usual value.
"""

from functools import lru_cache

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.frame.color import Color

TAG_SHIFT = 24
TRUECOLOR, TERMINALS_OWN, NEVER_SENT, BLENDED, FIRST_INDEXED_TAG = 0, 1, 2, 3, 16
RGB_BITS, TAG_BITS = np.uint32(0xFFFFFF), np.uint32(0xFF000000)
OWN = np.uint32(TERMINALS_OWN << TAG_SHIFT)
"""Added to a colour that stands for the terminal's own ink or background."""
UNKNOWN = np.uint32(NEVER_SENT << TAG_SHIFT)
"""What a cell shows before it has been painted. It equals no colour."""
# Added to a float32, it leaves the nearest whole number in the low bits, for less than a conversion costs.
_ROUNDER = 2.0**23
_SHIFTS = np.array([[0], [8], [16]], np.uint32)
_PLACE_VALUES = np.array([1, 1 << 8, 1 << 16], np.float32)  # whose 24 bits hold a colour exactly


def to_levels(frame: Floats) -> Packed:
    """0..1 as 0..255 in the low byte of each number. NaN is black."""
    levels = frame.astype(np.float32, copy=False).clip(0, 1)
    levels *= 255
    levels += _ROUNDER
    return levels.view(np.uint32)


def pack_pixels(pixels: Floats) -> Packed:
    """From (..., 3) in 0..1."""
    # Reading four bytes at every third byte packs a pixel; the spare byte serves the last one.
    raw = np.empty(pixels.size + 1, np.uint8)
    np.copyto(raw[:-1].reshape(pixels.shape), to_levels(pixels), casting="unsafe")
    packed = np.ndarray(pixels.size // 3, "<u4", raw, strides=3).copy()
    packed &= RGB_BITS
    return packed.reshape(pixels.shape[:-1])


@lru_cache(maxsize=16)
def pack_color(color: Color) -> np.uint32:
    return pack_pixels(np.array([color], np.float32))[0]


def is_own(colors: Packed | np.uint32) -> Bools | np.bool_:
    return np.equal(colors >> TAG_SHIFT, TERMINALS_OWN)


def is_nominal(colors: Packed) -> Bools:
    """Whether the levels say nothing of how it looks: it is the terminal's own, or unknown."""
    return colors - OWN < UNKNOWN


def is_blended(colors: Packed) -> Bools:
    return colors >> TAG_SHIFT == BLENDED


def midway(first: Packed, second: Packed) -> Packed:
    """Untagged, and rounded down."""
    return (first & second & RGB_BITS) + ((first ^ second) >> 1 & 0x7F7F7F)


def pack(channels: Floats) -> Packed:
    """From (3, ...) levels of 0..255, rounded."""
    return _PLACE_VALUES.dot(np.rint(channels).reshape(3, -1)).astype(np.uint32).reshape(channels.shape[1:])


def tagged(levels: Floats, first_tag: int) -> Packed:
    """A palette from (3, count) levels, its entries tagged in order."""
    tags = np.arange(first_tag, first_tag + levels.shape[1], dtype=np.uint32)
    return np.bitwise_or(pack(levels), tags << TAG_SHIFT)


def unpack(colors: Packed) -> Floats:
    """To (3, ...) levels of 0..255."""
    return (colors.ravel() >> _SHIFTS).astype(np.uint8).astype(np.float32).reshape(3, *colors.shape)


def distance(first: Floats, second: Floats) -> Floats:
    """Squared levels between unpacked colours, summed over the channels: the unit of all error here."""
    gap = first - second
    gap *= gap
    return np.add.reduce(gap)


def commonest(colors: Packed) -> np.uint32:
    """The likely background: the most frequent colour in a scattered sample."""
    sample = colors.take(_scattered(colors.size))
    sample.sort()
    return sample[(sample.searchsorted(sample, "right") - np.arange(len(sample))).argmax()]


def as_color(packed: np.uint32) -> Color:
    levels = int(packed)
    return (levels & 255) / 255, (levels >> 8 & 255) / 255, (levels >> 16 & 255) / 255


@lru_cache(maxsize=4)
def _scattered(count: int) -> Ints:
    return np.arange(0, 7919 * min(count, 256), 7919) % count
