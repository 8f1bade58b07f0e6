"""One picture, as every output takes it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termfx.arrays import Bools, Floats, Ints
from termfx.frame.characters import Characters, stacked
from termfx.frame.color import Color
from termfx.frame.geometry import Geometry
from termfx.frame.resample import resample

# A cell cannot be part clear. Where the colour behind it is known, all but the faintest light is blended
# with that. Where it is not, faint light is left out, since any guess would show as a fringe.
_LEAST_BLENDED, _LEAST_CUT_OUT = 0.008, 0.3
# Cut-out light keeps this much of its dimness, or a glow would be as bright as its source.
_DIMNESS_KEPT = 0.3
# Averaging more pixels than this on every frame takes longer than painting them.
_MOST_AVERAGED = 80_000


class Frame(NamedTuple):
    geometry: Geometry
    pixels: Floats
    """(height, width, 3) float32, painted over `background`. It may go outside 0..1."""
    background: Color
    coverage: Floats | None = None
    """(height, width) in 0..1, if the background is to be left clear: how much of it each pixel hides."""
    characters: Characters | None = None
    background_known: bool = True
    """False if a clear background's real colour may be anything, as in a file."""

    def with_text(self, *layers: Characters) -> Frame:
        below = [] if self.characters is None else [self.characters]
        return self._replace(characters=stacked([*below, *layers])) if layers else self

    def resampled(self, width: int, height: int) -> Frame:
        """For the same cells, on an output's own grid. Its pixels then need not be square."""
        if (width, height) == self.geometry[2:]:
            return self
        return self._replace(
            geometry=self.geometry._replace(width=width, height=height),
            pixels=resample(self.pixels.clip(0, 1), width, height),
            coverage=None if self.coverage is None else resample(self.coverage, width, height),
        )

    def straight(self, dimness: float = 0) -> Floats:
        """The colours with the background taken out, to go with `coverage` as alpha."""
        if self.coverage is None:
            return self.pixels
        behind = np.array(self.background, np.float32)
        share = np.maximum(self.coverage, 1e-3)[..., None] ** np.float32(1 - dimness)
        return (behind + (self.pixels.clip(0, 1) - behind) / share).clip(0, 1)

    def keyed(self) -> tuple[Floats, Bools | None]:
        """For an output whose pixels are either opaque or clear: their colours, and which are clear."""
        if self.coverage is None:
            return self.pixels, None
        if self.background_known:
            return self.pixels, self.coverage < _LEAST_BLENDED
        return self.straight(_DIMNESS_KEPT), self.coverage < _LEAST_CUT_OUT

    def text_colors(self) -> tuple[Floats, Floats, Bools | None]:
        """For each character: its ink and its paper as (count, 3), and whether that paper is clear."""
        assert self.characters is not None
        at, ink, paper = self.characters.at, self.characters.ink, self.characters.paper
        behind, clear = self._in_cells(at).keyed()
        if clear is not None:
            behind[clear] = self.background
            clear &= paper[:, 3] < _LEAST_CUT_OUT
        behind += (paper[:, :3] - behind) * paper[:, 3:]
        return behind + (ink[:, :3] - behind) * ink[:, 3:], behind, clear

    def _in_cells(self, at: Ints) -> Frame:
        """A list of pixels: each cell's mean, or for a large image the one in its middle."""
        columns, rows, width, height = self.geometry
        if width * height <= _MOST_AVERAGED:
            source = self.resampled(columns, rows)
        else:
            source, at = self, _middles(self.geometry).take(at)
        pixels = source.pixels.reshape(-1, 3).take(at, axis=0).clip(0, 1)
        return self._replace(
            pixels=pixels, coverage=None if source.coverage is None else source.coverage.take(at)
        )


@lru_cache(maxsize=2)
def _middles(geometry: Geometry) -> Ints:
    """The index of the pixel in the middle of each cell."""
    y = ((np.arange(geometry.rows) + 0.5) * geometry.cell_height).astype(np.intp)
    x = ((np.arange(geometry.columns) + 0.5) * geometry.cell_width).astype(np.intp)
    return y[:, None] * geometry.width + x


def cross_fade(leaving: Frame, arriving: Frame, share: float) -> Frame:
    """`share` runs from 0 to 1. A cell holds one character, so the stronger of the two shows."""

    def mixed(old: Floats, new: Floats) -> Floats:
        return old + (new - old) * np.float32(share)

    coverage = None
    if leaving.coverage is not None or arriving.coverage is not None:
        opaque = np.ones(arriving.pixels.shape[:2], np.float32)
        coverage = mixed(
            *(opaque if each.coverage is None else each.coverage for each in (leaving, arriving))
        )
    layers = sorted(((1 - share, leaving.characters), (share, arriving.characters)), key=lambda pair: pair[0])
    red, green, blue = mixed(np.array(leaving.background), np.array(arriving.background)).tolist()
    return arriving._replace(
        pixels=mixed(leaving.pixels.clip(0, 1), arriving.pixels.clip(0, 1)),
        background=(red, green, blue),
        coverage=coverage,
        characters=stacked(
            [layer.faded(strength) for strength, layer in layers if layer and strength > 0.02]
        ),
    )
