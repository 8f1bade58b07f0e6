"""The terminals that draw block glyphs themselves, and from which version.

No query tells whether a glyph will be drawn well, since a missing one is one cell wide too.
"""

import re
from typing import NamedTuple

type Version = tuple[int, ...]
_ALWAYS, _NEVER = (), (10**9,)


class Known(NamedTuple):
    quadrant: Version = _ALWAYS
    sextant: Version = _NEVER
    octant: Version = _NEVER
    images: bool = False
    """Whether it shows kitty's graphics well enough to use them unasked."""
    glyph_cache: bool = False
    """Whether it pays for each new pair of colours."""


_KNOWN = {
    "kitty": Known(_ALWAYS, (0, 19), (0, 40), images=True),
    "ghostty": Known(_ALWAYS, _ALWAYS, (1, 1, 1), images=True),
    "vte": Known((5200,), (6000,), (7800,)),
    "wezterm": Known((20210814,), (20210814,)),
    "foot": Known((1, 7), (1, 7), (1, 20)),
    # It tells the version of its core library, which was 0.23 in Alacritty 0.13.2.
    "alacritty": Known((2300,), (2300,)),
    # Only its WebGL renderer draws blocks, and nothing tells which renderer is on.
    "xterm.js": Known(_NEVER, glyph_cache=True),
}


class Identity(NamedTuple):
    name: str
    version: Version = ()

    @classmethod
    def read(cls, text: str) -> Identity:
        """From a reply such as "kitty(0.26.5)" or "WezTerm 20240203-110809"."""
        name, _, rest = text.lower().replace("(", " ").partition(" ")
        version = re.match(r"[\d.]*", rest)
        return cls(name, tuple(map(int, re.findall(r"\d{1,9}", version[0] if version else ""))))

    @property
    def known(self) -> Known:
        return _KNOWN.get(self.name, Known(_NEVER))

    @property
    def own_glyphs(self) -> list[str]:
        """From the coarsest to the finest."""
        return [
            name for name in ("quadrant", "sextant", "octant") if self.version >= getattr(self.known, name)
        ]
