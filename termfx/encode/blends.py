"""More dark colours for a 256-colour terminal, whose darkest besides grey are too bright for a night sky.

A flat cell can mix two of the terminal's colours with ░ or ▒. Until it is spelt, such a mix is one more
colour.
"""

from functools import cache

import numpy as np

from termfx.arrays import Packed
from termfx.encode.indexed import Nearest, hue_first, terminal_palette
from termfx.encode.packing import BLENDED, TAG_SHIFT, distance, pack, unpack

_SHADES = {"░": 0.25, "▒": 0.5}
# From here up, the terminal's own colours are close enough together.
_BRIGHTEST = 135
# A font draws a shade as dots, and a mix costs more bytes. So it must be nearer than a plain colour by a
# fixed amount, and by a share of the contrast between its two colours. In squared levels.
_HANDICAP, _CONTRAST_SHARE, _MOST_CONTRAST = 120, 0.02, 16_000


class Blends:
    """A font's shade falls short of the cell's edge. So ▒, whose gap shows, needs `own_blocks`."""

    def __init__(self, own_blocks: bool) -> None:
        plain = terminal_palette("256").palette
        dark = plain[unpack(plain).max(axis=0) <= _BRIGHTEST]
        shade, paper, ink = np.indices((1 + own_blocks, len(dark), len(dark))).reshape(3, -1)
        cells = np.array([dark[paper], dark[ink], np.array([*map(ord, _SHADES)], np.uint32)[shade]])
        papers, inks = unpack(cells[:2]).swapaxes(0, 1)
        mixes = pack(papers + (inks - papers) * np.array([*_SHADES.values()])[shade])
        contrast = distance(papers, inks)
        useful = (contrast <= _MOST_CONTRAST) & (np.ptp(unpack(mixes), axis=0) > 0) & (contrast > 0)
        self._colors, first = np.unique(mixes[useful] | BLENDED << TAG_SHIFT, return_index=True)
        self._cells = cells[:, useful][:, first]
        handicaps = np.append(np.zeros(len(plain)), _HANDICAP + _CONTRAST_SHARE * contrast[useful][first])
        self.nearest = Nearest(np.append(plain, self._colors), hue_first, handicaps.astype(np.float32))
        """Among the plain colours and the mixes."""

    def cells(self, colors: Packed) -> Packed:
        """(3, count): the paper, ink and character code that make each mix."""
        return self._cells.take(self._colors.searchsorted(colors), axis=1)


@cache
def blends(own_blocks: bool) -> Blends:
    return Blends(own_blocks)
