"""Parts of a night landscape, painted once for each size.

Lengths are in window heights, x from the middle and y from the top, so a resize shows more or less
of the same landscape.
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Floats
from termfx.frame.color import Color, Colors
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Wave
from termfx.paint.palette import gradient

_WIDEST = 8


class Landscape:
    """Paints on `canvas`. Unless `has_sky`, that canvas's background stands in for the sky and its stars."""

    def __init__(self, canvas: Canvas, seed: int, has_sky: bool) -> None:
        self.canvas, width, height = canvas, canvas.width, canvas.height
        self.rng = np.random.default_rng(seed)
        self.x, self.y = canvas.grid
        self.open_sky = np.ones((height, width), np.float32)
        """1 where nothing has been laid over the sky."""
        self.has_sky = has_sky

    @property
    def pixels(self) -> Floats:
        return self.canvas.pixels

    def sky(self, stops: dict[float, Color | str]) -> None:
        if self.has_sky:
            self.canvas.pixels = gradient(self.y, list(stops), list(stops.values()))

    def stars(self, density: int, down_to: float) -> None:
        """`density` is for a square of one window height, on a window of 100 pixels."""
        height, width = self.open_sky.shape
        x, y, luck, warmth = self.rng.random((density * _WIDEST * 4, 4), np.float32).T
        count = int(density * _WIDEST * min(4, height / 100))
        light = (0.1 + 0.8 * luck**5) * (1 - 0.75 * y**2)
        tint = gradient(warmth, [0, 0.7, 1], [(0.7, 0.82, 1), (1, 1, 1), (1, 0.85, 0.65)]) * light[:, None]
        column, row = np.floor(width / 2 + (x - 0.5) * _WIDEST * height), np.floor(y * down_to * height)
        if self.has_sky:
            # A finer picture has more stars, not larger ones, until there are as many as there can be.
            size = max(1, height / 400) / self.canvas.grain
            self.canvas.dots(column[:count] + 0.5, row[:count] + 0.5, tint[:count] * size**2)

    def ridge(self, level: float, height: float, bumps: float, jagged: bool = False) -> Floats:
        """The y of a line of hills, for each column."""
        wave, line = Wave(self.rng), np.full_like(self.x, level)
        for octave in range(4 if jagged else 2):
            swell = wave(self.x * bumps * 2.3**octave + 17 * octave)
            line += height * 0.42**octave * (1.6 * np.abs(swell) - 0.8 if jagged else swell)
        return line

    def below(self, line: Floats | float) -> Floats:
        """How much of each pixel is under a line."""
        return np.broadcast_to(((self.y - line) * len(self.y) + 0.5).clip(0, 1), self.open_sky.shape)

    def pines(self, x: Floats, foot: Floats, height: Floats) -> tuple[Floats, Floats]:
        """How much of each pixel the trees cover, and how far down its bough it lies, from 0 to 1."""
        cover, along = np.zeros((2, *self.open_sky.shape), np.float32)
        zoom = len(self.y)
        in_view = np.abs(x) - 0.3 * height < self.x[-1]
        for centre, base, tall in zip(x[in_view], foot[in_view], height[in_view], strict=True):
            columns = slice(
                *self.x.searchsorted((centre - 0.3 * tall - 1 / zoom, centre + 0.3 * tall + 1 / zoom))
            )
            down = 1 - (base - self.y) / tall
            aside = np.abs(self.x[columns] - centre)
            bough = (down * np.clip(tall * zoom / 6, 2, 8) - aside / tall * 2.5) % 1
            reach = np.where(down < 0.93, 0.24 * down * (0.6 + 0.55 * bough), 0.025) * tall
            tree = ((reach - aside) * zoom + 0.5).clip(0, 1) * ((down > 0) & (down < 1))
            along[:, columns] += (bough - along[:, columns]) * (tree > 0)
            np.maximum(cover[:, columns], tree, out=cover[:, columns])
        return cover, along

    def forest(self, foot: Floats | float, height: float, spacing: float) -> Floats:
        """The cover of a line of pines."""
        x = np.arange(-_WIDEST / 2, _WIDEST / 2, spacing)
        x = x + self.rng.uniform(-0.5, 0.5, len(x)) * spacing
        tall = height * (self.rng.uniform(0.6, 1.1, len(x)) + 0.25 * Wave(self.rng)(x * 4))
        feet = np.interp(x, self.x, np.broadcast_to(foot, self.x.shape)) + 0.12 * tall
        return self.pines(x, feet, tall)[0]

    def lay(self, cover: Floats, color: Colors) -> None:
        """Paint over what is there, in one colour or one for each pixel."""
        self.canvas.lay(cover, color)
        self.open_sky *= 1 - cover
