"""The picture that an effect paints."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from termfx.arrays import Bools, Floats
from termfx.frame.color import Color, parse_color
from termfx.paint import discs, haze, light
from termfx.paint.palette import Palette
from termfx.paint.spans import batches

Numbers: TypeAlias = "Floats | Sequence[float] | float"
Colors: TypeAlias = "Floats | Sequence[Color] | Color | str"


class Canvas:
    """Float32 RGB pixels, nominally 0..1, with x to the right and y down, both in pixels.

    Each method paints many shapes at once: every argument is an array with one entry a shape, or
    one value for all. Shapes may lie partly or wholly outside.
    """

    def __init__(self, width: int, height: int, background: Color | str = (0, 0, 0)) -> None:
        self.width = width
        self.height = height
        self.background = parse_color(background)
        self._blank_row = np.full((width, 3), self.background, np.float32)
        self._pixels = np.tile(self._blank_row, (height, 1, 1))

    @property
    def pixels(self) -> Floats:
        """The (height, width, 3) array itself, free to read and write."""
        return self._pixels

    @pixels.setter
    def pixels(self, values: Floats) -> None:
        self._pixels[:] = values

    def clear(self) -> None:
        self._pixels[:] = self._blank_row

    def shade(self, values: Floats, ramp: Floats | Palette) -> None:
        """Colour every pixel by its value: 0 is the ramp's first colour and 1 its last."""
        if isinstance(ramp, Palette):
            ramp = ramp.ramp(256)
        rows = (np.broadcast_to(values, (self.height, self.width)) * (len(ramp) - 1) + 0.5).astype(np.intp)
        np.asarray(ramp, np.float32).take(rows, axis=0, out=self._pixels, mode="clip")

    def discs(
        self,
        x: Numbers,
        y: Numbers,
        radius: Numbers,
        color: Colors,
        alpha: Numbers = 1.0,
        add: Bools | bool = False,
    ) -> None:
        """Hard-edged discs, later ones on top. Each covers what is under it, or adds to it."""
        rgb, (xs, ys, radii, alphas, adds) = _columns(color, x, y, radius, alpha, add)
        ink, keep, radii = (rgb * alphas).clip(0, 1), np.maximum(1 - alphas, adds), np.fmax(radii, 0)
        for part in batches(radii, self.width * self.height):
            discs.composite(self._pixels, xs[part], ys[part], radii[part], ink[:, part], keep[part])

    def haze(
        self, x: Numbers, y: Numbers, radius: Numbers, shade: Numbers, ramp: Floats, alpha: Numbers
    ) -> None:
        """Translucent discs in the colours `ramp[shade]`, higher shades on top. Best with a short ramp."""
        _, (xs, ys, radii, shades, alphas) = _columns((0, 0, 0), x, y, radius, shade, alpha)
        rows = shades.clip(0, len(ramp) - 1).astype(np.intp)
        haze.haze(
            self._pixels, xs, ys, np.fmax(radii, 0), alphas.clip(0, 1), rows, np.asarray(ramp, np.float32)
        )

    def glows(
        self, x: Numbers, y: Numbers, radius: Numbers, color: Colors, core: float | None = None
    ) -> None:
        """Add soft round light: a bell, or with `core` full to that part of the radius and then linear."""
        rgb, (xs, ys, radii) = _columns(color, x, y, radius)
        rgb, radii = self.visible(rgb), np.fmax(radii, 0)
        for part in batches(radii, self.width * self.height):
            light.glows(self._pixels, xs[part], ys[part], radii[part], rgb[:, part], core)

    def dots(self, x: Numbers, y: Numbers, color: Colors) -> None:
        """Add points of light, each shared among the four nearest pixels so that it moves smoothly."""
        rgb, (xs, ys) = _columns(color, x, y)
        light.dots(self._pixels, xs, ys, self.visible(rgb))

    def streaks(
        self, x: Numbers, y: Numbers, tail_x: Numbers, tail_y: Numbers, color: Colors, fade: Numbers = 0.0
    ) -> None:
        """Add lines of light a pixel wide, which dim to `fade` times their colour at the tail."""
        rgb, columns = _columns(color, x, y, tail_x, tail_y, fade)
        light.streaks(self._pixels, columns[:2], columns[2:4], self.visible(rgb), columns[4])

    def visible(self, rgb: Floats) -> Floats:
        """(3, ...) light to add. On a pale background it would not show, so there it becomes a dye."""
        if sum(self.background) < 1.2:
            return rgb
        return 0.7 * rgb - np.multiply.outer(np.array(self.background, np.float32), rgb.max(axis=0))


def _columns(color: Colors, *values: Any) -> tuple[Floats, Floats]:
    """Colours as (3, count) and the other arguments as (len(values), count)."""
    rgb = np.asarray(parse_color(color) if isinstance(color, str) else color, np.float32).reshape(-1, 3)
    table = np.empty((3 + len(values), np.broadcast(rgb[:, 0], *values).size), np.float32)
    table[:3] = rgb.T
    for row, value in enumerate(values, 3):
        table[row] = value
    return table[:3], table[3:]
