"""A frame's characters as cells, and what terminals may get wrong about them."""

# ruff: noqa: RUF001  (characters that look alike are the subject)

import unicodedata
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from termfx.arrays import Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT
from termfx.encode.packing import OWN, pack_pixels
from termfx.frame.frame import Frame
from termfx.frame.graphemes import CONTINUATION, FIRST_CLUSTER, SPACE, text_of

# Fainter paper than this is left out where the picture behind it cannot be mixed in.
_LEAST_PAPER = 0.3
_LOOKALIKES = {
    "-": "─━═╌┄╴╶╸╺–—−",
    "|": "│┃║╎┆╵╷╹╻▌▐",
    "/": "╱",
    "\\": "╲",
    ".": "·…░",
    ":": "▒",
    "*": "•●★☆✦✧",
    "o": "°○◦",
    "'": "‘’",
    '"': "“”",
    "<": "←◀◂‹«",
    ">": "→▶▸›»",
    "^": "↑▲",
    "v": "↓▼",
}  # fmt: skip
_STAND_INS = {character: plain for plain, characters in _LOOKALIKES.items() for character in characters}
_DENSE = "0123456789ABCDEFHKMNTXZ$%&=<>"


def write_text(cells: Packed, frame: Frame, background: np.uint32, on_picture: bool, unicode: bool) -> None:
    """Without `on_picture`, characters that bring no paper lie on the background."""
    assert frame.characters is not None
    characters = frame.characters
    at, codes = characters.at, characters.code
    ink, paper, clear = frame.text_colors()
    papers, inks = pack_pixels(np.array([paper, ink]))
    if not on_picture:
        clear = characters.paper[:, 3] < _LEAST_PAPER
    if clear is not None:
        np.putmask(papers, clear, background)
    inks |= characters.own_ink * OWN

    if not unicode:
        codes = _each(_stand_in, codes)
    else:
        right_halves = (codes == CONTINUATION).nonzero()[0]
        papers[right_halves], inks[right_halves] = papers[right_halves - 1], inks[right_halves - 1]
        if codes.max(initial=0) >= FIRST_CLUSTER:
            room = frame.geometry.columns - at % frame.geometry.columns
            codes = np.where(split_widths(codes) > np.maximum(room, 2), _each(_first_part, codes), codes)
    cells[PAPER][at], cells[INK][at], cells[GLYPH][at] = papers, inks, codes + TEXT


def split_widths(codes: Ints) -> Ints:
    """The cells that each cluster takes in a terminal that draws its parts one by one. 0 for other codes."""
    return _each(_split_width, codes)


def _each(function: Callable[[int], int], codes: Ints) -> Ints:
    kinds, inverse = np.unique(codes, return_inverse=True)
    return np.array([function(code) for code in kinds.tolist()], np.intp).take(inverse)


@lru_cache(maxsize=4096)
def _split_width(code: int) -> int:
    from wcwidth import wcwidth

    return sum(max(0, wcwidth(part)) for part in text_of(code)) if code >= FIRST_CLUSTER else 0


def _first_part(code: int) -> int:
    return ord(text_of(code)[0]) if code >= FIRST_CLUSTER else code


@lru_cache(maxsize=4096)
def _stand_in(code: int) -> int:
    if code == CONTINUATION:
        return SPACE
    character = text_of(code)[0]
    bare = _STAND_INS.get(character) or unicodedata.normalize("NFKD", character)[0]
    if bare.isascii():
        return ord(bare)
    if "\uff61" <= character <= "\uff9f":  # half-width katakana, which serve as a texture
        return ord(_DENSE[code % len(_DENSE)])
    return ord("+" if "─" <= character <= "╿" else "#" if "▀" <= character <= "▟" else "?")
