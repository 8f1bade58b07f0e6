"""Parts of a landscape, painted once for each size.

Lengths are in window heights, x from the middle and y from the top, so a resize shows more or less
of the same landscape.
"""

from functools import lru_cache

import numpy as np

from termfx.arrays import Floats
from termfx.frame.color import LUMA, Color, Colors, is_pale
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Noise, Wave
from termfx.paint.palette import Palette, gradient
from termfx.paint.solids import strokes

LAMPLIGHT = np.array([1, 0.68, 0.28], np.float32)
_WIDEST = 8
# Enough that neighbouring tones differ by less than one level of a channel.
_TONES = 768


@lru_cache(maxsize=8)
def tones(palette: Palette) -> Floats:
    """A ramp through the palette from black to white, even in brightness.

    A scene painted in it has the same light and shade in every palette.
    """
    colors = np.vstack(((0, 0, 0), palette.by_brightness().ramp(64)[::-1], (1, 1, 1)))
    return gradient(np.linspace(0, 1, _TONES), np.maximum.accumulate(colors @ LUMA), colors)


def tone(palette: Palette, light: Floats | float) -> Floats:
    """The palette's colour at each brightness, from 0 to 1."""
    return tones(palette).take((np.asarray(light) * (_TONES - 1) + 0.5).astype(np.intp), axis=0, mode="clip")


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

    def sunset(self, palette: Palette, light: Floats, sun: tuple[float, float, float], cloud: float) -> None:
        """A sky as bright as `light`, with a sun (x, y, radius) and streaks of cloud that it lights."""
        x, y, radius = sun
        glow = np.exp(-np.hypot((self.x - x) * 0.55, self.y - y) / 0.17)
        clear = light + (1 - light) * 0.75 * glow
        cover, underside = self.clouds(y + 0.1, cloud)
        shaded = 0.72 * clear + (0.14 + 0.5 * glow) * underside
        if self.has_sky:
            self.canvas.pixels = tone(palette, clear + (shaded - clear) * cover)
        self.canvas.lay(
            self.disc(x, y, radius) * (1 - 0.5 * cover),
            tone(palette, 0.68 if is_pale(self.canvas.background) else 0.98),
        )

    def clouds(self, horizon: float, amount: float) -> tuple[Floats, Floats]:
        """The cover of a thin layer of cloud in perspective, and how much each pixel faces down."""
        noise = Noise(self.rng, 4, 0.55)

        def density(y: Floats) -> Floats:
            distance = 1 / ((horizon - y).clip(0) + 0.16)
            return noise(self.x * distance * 0.55, 1.9 * distance + 0.5 * self.x) + 2.4 * amount - 1.6

        here = density(self.y)
        cover = (1.5 * here).clip(0, 1) * ((horizon - 0.04 - self.y) * 9).clip(0, 1) * min(1, 10 * amount)
        return cover, (0.45 + 0.9 * (here - density(self.y + 0.012)) - 0.2 * here).clip(0, 1)

    def disc(self, x: float, y: float, radius: float) -> Floats:
        return ((radius - np.hypot(self.x - x, self.y - y)) * len(self.y) + 0.5).clip(0, 1)

    def box(self, left: float, top: float, right: float, bottom: float) -> Floats:
        across = (np.minimum(self.x - left, right - self.x) * len(self.y) + 0.5).clip(0, 1)
        return across * (self.below(top) - self.below(bottom))

    def strokes(self, x: Floats, y: Floats, radius: Floats | float) -> Floats:
        """The cover of lines through these points, which are (lines, points on each)."""
        height, width = self.open_sky.shape
        return strokes(width, height, x * height + width / 2, y * height, radius * height)

    def grass(self, foot: float, height: float, spacing: float, heads: float = 0) -> Floats:
        """The cover of a row of bent blades, taller towards the sides. The share `heads` are in seed."""
        x = np.arange(-_WIDEST / 2, _WIDEST / 2, spacing)
        shift, tall, lean, luck = self.rng.random((4, len(x), 1))
        x, seeded = x[:, None] + 2 * spacing * shift, luck < heads
        aside = 2 * x * len(self.y) / len(self.x)
        tall = height * (0.3 + 0.5 * tall**2 + 0.4 * seeded) * (0.6 + np.minimum(aside**2, 1))
        up = np.array([0, 0.3, 0.55, 0.76, 0.82, 0.92, 1])
        radius = height * np.where(seeded, [0.012, 0.01, 0.01, 0.01, 0.036, 0.03, 0.008], 0.028 * (1.1 - up))
        seen = np.abs(x[:, 0]) < self.x[-1] + height
        return self.strokes(
            (x + (lean - 0.4) * 0.7 * tall * up**2)[seen], (foot - tall * up)[seen], radius[seen]
        )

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
