"""Broad-leaved trees. Lengths are in window heights, and a point is the complex number x + iy."""

import numpy as np

from termfx.arrays import Floats
from termfx.frame.resample import resample
from termfx.paint.canvas import Canvas
from termfx.paint.scenery import Landscape

_FORKS = 7
_CLUMPS = 32
_SUNWARD = 0.45 - 0.9j


class Tree:
    """A dome of clumps, and the branches that reach them. `crown` is the middle of the dome's flat side."""

    def __init__(self, land: Landscape, foot: complex, crown: complex, spread: float, rise: float) -> None:
        self._land, self._foot, self._size = land, foot, (spread * rise) ** 0.5
        rng, order = land.rng, np.arange(_CLUMPS)
        out = np.sqrt((order + 0.7) / _CLUMPS) * rng.uniform(0.9, 1.08, _CLUMPS)
        self._places = out * np.exp(
            -1j * np.pi * ((order * 0.618 + 0.06 * rng.random(_CLUMPS)) % 1 * 1.1 - 0.05)
        )
        self.clumps = crown + spread * self._places.real + 1j * rise * self._places.imag

    def branches(self, girth: float) -> Floats:
        """Their cover. Each grows part of the way to the twigs that it feeds, and then splits them in two."""
        rng = self._land.rng
        tips = self.clumps.repeat(2**_FORKS // _CLUMPS)[None]
        tips = tips + 0.09 * self._size * (rng.normal(size=tips.shape) + 1j * rng.normal(size=tips.shape))
        start, lines, radii = np.array([self._foot]), [], []
        along = np.linspace(0, 1, 5)
        for fork in range(_FORKS + 1):
            heading = tips.mean(axis=1) - start
            reach = heading * (1 if fork == _FORKS else rng.uniform(0.34, 0.48, len(start)))
            bow, kink = rng.normal(0, 0.08, (2, len(start), 1))
            bend = bow * np.sin(np.pi * along) + 0.6 * kink * np.sin(2 * np.pi * along)
            lines.append(start[:, None] + reach[:, None] * (along + 1j * bend))
            flare = 0.6 * (1 - along) ** 4 * (fork == 0)
            radii.append(np.tile(girth * 0.69**fork * (1 - 0.25 * along + flare), (len(start), 1)))
            start = start + reach
            if fork < _FORKS:
                bearing = np.angle((tips - start[:, None]) / heading[:, None])
                tips = np.take_along_axis(tips, bearing.argsort(axis=1), axis=1).reshape(2 * len(start), -1)
                start = start.repeat(2)
        points = np.concatenate(lines)
        return self._land.strokes(points.real, points.imag, np.concatenate(radii))

    def foliage(self, clumps: slice = slice(None), tufts: int = 90) -> tuple[Floats, Floats]:
        """The cover of these clumps' leaves, and how well each pixel is lit, from 0 to 1."""
        rng, (height, width) = self._land.rng, self._land.open_sky.shape
        order = np.argsort(-self.clumps[clumps].imag)
        centres, places = self.clumps[clumps][order, None], self._places[clumps][order, None]
        out, turn, luck, size = rng.random((4, len(centres), tufts))
        offset = (out**0.6 + 0.35 * out**8) * np.exp(2j * np.pi * turn)
        wide = self._size * rng.uniform(0.17, 0.27, centres.shape)
        at = centres + wide * (1.15 * offset.real + 0.7j * offset.imag)
        light = 0.46 + ((0.33 * offset + 0.2 * places) / _SUNWARD).real + 0.3 * (luck - 0.5)

        # Discs have hard edges, so they are painted larger and scaled down. Red is light, and green is cover.
        zoom = 1 + min(3, 260 // height)
        sheet = Canvas(width * zoom, height * zoom)
        x, y = at.real.ravel() * sheet.height + sheet.width / 2, at.imag.ravel() * sheet.height
        radius = self._size * (0.018 + 0.026 * size) * (1.2 - 0.6 * out) * sheet.height
        sheet.discs(x, y, radius.ravel(), light.reshape(-1, 1).clip(0, 1) * [1, 0, 0] + [0, 1, 0])
        light, cover = (resample(sheet.pixels[..., channel].copy(), width, height) for channel in (0, 1))
        return cover, light / np.maximum(cover, 1e-3)
