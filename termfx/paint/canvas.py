"""The picture that an effect paints."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any

import numpy as np

from termfx.arrays import Bools, Floats
from termfx.frame.characters import Cells, Characters, Text, laid_out, stacked
from termfx.frame.color import Color, Colors, color_rows, is_pale, parse_color
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry
from termfx.frame.resample import resample_rows
from termfx.paint import discs, haze, light, streaks
from termfx.paint.palette import Palette
from termfx.paint.spans import batches

type Numbers = Floats | Sequence[float] | float

# The height of an 80x24 window in half blocks, where a dot is one pixel.
_COARSEST_SIDE = 48


class Canvas:
    """Float32 RGB pixels, nominally 0..1, with x to the right and y down, both in pixels.

    Each method paints many shapes at once: every argument is an array with one entry a shape, or
    one value for all. Shapes may lie partly or wholly outside.
    """

    def __init__(self, width: int, height: int, background: Color | str = (0, 0, 0)) -> None:
        self.width = width
        self.height = height
        self.background = parse_color(background)
        self.geometry = Geometry.of_pixels(width, height)
        self.grain = 1.0
        """The width of a dot or a streak in pixels. It follows the resolution, so they keep their light."""
        self._blank_row = np.full((width, 3), self.background, np.float32)
        self._pixels: Floats = np.tile(self._blank_row, (height, 1, 1))
        self._overwritten = self._clear_is_due = False
        self._solid: Floats | None = None
        self._characters: list[Characters] = []

    @classmethod
    def for_window(cls, geometry: Geometry, background: Color, see_through: bool = False) -> Canvas:
        canvas = cls(geometry.width, geometry.height, background)
        canvas.geometry = geometry
        canvas.grain = max(1.0, min(geometry.width, geometry.height) / _COARSEST_SIDE)
        canvas._solid = np.zeros_like(canvas.pixels) if see_through else None
        return canvas

    @property
    def columns(self) -> int:
        return self.geometry.columns

    @property
    def rows(self) -> int:
        return self.geometry.rows

    @cached_property
    def grid(self) -> tuple[Floats, Floats]:
        """x as (width,) from the middle and y as (height, 1) from the top, in window heights."""
        x = (np.arange(self.width) + 0.5 - self.width / 2) / self.height
        y = (np.arange(self.height)[:, None] + 0.5) / self.height
        return x.astype(np.float32), y.astype(np.float32)

    @property
    def pixels(self) -> Floats:
        """The (height, width, 3) array itself, free to read and write."""
        if self._clear_is_due:
            self._pixels[:], self._clear_is_due = self._blank_row, False
        return self._pixels

    @pixels.setter
    def pixels(self, values: Floats) -> None:
        self._to_overwrite()[:] = values

    def clear(self) -> None:
        # An effect that overwrote the whole canvas will do so again, so blanking waits until it is needed.
        self._clear_is_due, self._overwritten = self._overwritten, False
        if not self._clear_is_due:
            self._pixels[:] = self._blank_row
        self._characters = []
        if self._solid is not None:
            self._solid[:] = 0

    def frame(self, background_known: bool = True) -> Frame:
        """What has been painted. It shares the canvas's pixels."""
        coverage, characters = self._coverage(), stacked(self._characters)
        return Frame(self.geometry, self.pixels, self.background, coverage, characters, background_known)

    def copy(self) -> Canvas:
        pixels, twin = self.pixels.copy(), copy(self)
        twin._pixels, twin._solid = pixels, copy(self._solid)
        twin._characters = list(self._characters)
        return twin

    def paste(self, other: Canvas) -> None:
        """Take the pixels and characters of a canvas of the same size, such as scenery painted once."""
        self.pixels = other.pixels
        self._characters += other._characters
        if self._solid is not None:
            self._solid[:] = 0 if other._solid is None else other._solid

    def stretch(self, picture: Floats) -> None:
        """Fill the canvas with a picture of its width and any height."""
        resample_rows(picture, self._to_overwrite())

    def lay(self, cover: Floats, color: Colors, top: int = 0, left: int | None = None) -> None:
        """Paint something solid, in one colour or one for each pixel, on the patch at `top`, `left`.

        `cover` is (rows, columns): how much of each pixel it hides. With no `left`, one column fills all.
        """
        rgb = np.asarray(parse_color(color) if isinstance(color, str) else color, np.float32)
        if left is None and cover.shape[1] == 1:
            cover = np.broadcast_to(cover, (len(cover), self.width))
        left = left or 0
        patch = self.pixels[top : top + len(cover), left : left + cover.shape[1]]
        blend(patch, rgb, cover)
        self.solid(cover, top, left)

    def solid(self, cover: Floats, top: int = 0, left: int = 0) -> None:
        """Say that pixels written by hand are solid, so that a clear background stays behind them."""
        if self._solid is not None:
            patch = self._solid[top : top + len(cover), left : left + cover.shape[1]]
            patch += (1 - patch) * cover[..., None]

    def text(
        self,
        column: Cells,
        row: Cells,
        text: Text,
        ink: Colors | None = "#ffffff",
        paper: Colors | None = None,
        alpha: Cells = 1.0,
    ) -> None:
        """Characters, placed in cells. They lie over all pixels, and later ones replace earlier ones.

        A string runs on from one place, and a newline starts its next row. An array of characters or code
        points has one for each place. With no `paper` the picture shows behind, and a space draws nothing.
        An `ink` of None is the terminal's own.
        """
        self.place(laid_out(self.geometry, column, row, text, ink, paper, alpha))

    def place(self, characters: Characters) -> None:
        self._characters.append(characters)

    def fade_text(self, cover: Floats) -> None:
        """Let the picture through the characters so far. `cover` is (rows, columns), and 1 removes them."""
        if characters := stacked(self._characters):
            left = 1 - cover.take(characters.at)
            left[1:] = np.where(characters.wide[:-1], left[:-1], left[1:])
            self._characters = [characters.faded(left).take((left > 0.02).nonzero()[0])]

    def shade(self, values: Floats, ramp: Floats | Palette | str) -> None:
        """Colour every pixel by its value: 0 is the ramp's first colour and 1 its last."""
        if isinstance(ramp, Palette | str):
            ramp = Palette.parse(ramp).ramp(256)
        rows = (np.asarray(values) * (len(ramp) - 1) + 0.5).astype(np.intp)
        if rows.shape != (self.height, self.width):
            rows = np.broadcast_to(rows, (self.height, self.width))
        np.asarray(ramp, np.float32).take(rows, axis=0, out=self._to_overwrite(), mode="clip")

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
            discs.composite(self.pixels, xs[part], ys[part], radii[part], ink[:, part], keep[part])
            if self._solid is not None:
                white = np.tile(1 - keep[part], (3, 1))
                discs.composite(self._solid, xs[part], ys[part], radii[part], white, keep[part])

    def haze(
        self, x: Numbers, y: Numbers, radius: Numbers, shade: Numbers, ramp: Floats, alpha: Numbers
    ) -> None:
        """Translucent discs in the colours `ramp[shade]`, higher shades on top. Best with a short ramp."""
        _, (xs, ys, radii, shades, alphas) = _columns((0, 0, 0), x, y, radius, shade, alpha)
        rows = shades.clip(0, len(ramp) - 1).astype(np.intp)
        haze.haze(
            self.pixels, xs, ys, np.fmax(radii, 0), alphas.clip(0, 1), rows, np.asarray(ramp, np.float32)
        )

    def glows(
        self, x: Numbers, y: Numbers, radius: Numbers, color: Colors, core: float | None = None
    ) -> None:
        """Add soft round light: a bell, or with `core` full to that part of the radius and then linear."""
        rgb, (xs, ys, radii) = _columns(color, x, y, radius)
        rgb, radii = self._visible_at(rgb, xs, ys), np.fmax(radii, 0)
        for part in batches(radii, self.width * self.height):
            light.glows(self.pixels, xs[part], ys[part], radii[part], rgb[:, part], core)

    def dots(self, x: Numbers, y: Numbers, color: Colors) -> None:
        """Add points of light, each shared among the four nearest pixels so that it moves smoothly."""
        rgb, places = _columns(color, x, y)
        rgb = self._visible_at(rgb, *places)
        if self.grain > 1:
            places, rgb = light.grown_dots(self.pixels, places, rgb, self.grain)
        light.dots(self.pixels, places, rgb)

    def streaks(
        self, x: Numbers, y: Numbers, tail_x: Numbers, tail_y: Numbers, color: Colors, fade: Numbers = 0.0
    ) -> None:
        """Add thin lines of light, which dim to `fade` times their colour at the tail."""
        rgb, columns = _columns(color, x, y, tail_x, tail_y, fade)
        rgb = self._visible_at(rgb, *columns[:2])
        streaks.streaks(self.pixels, columns[:4], rgb, columns[4], self.grain)

    def visible(self, rgb: Floats) -> Floats:
        """(3, ...) light to add. On a pale background it would not show, so there it becomes a dye."""
        if not is_pale(self.background):
            return rgb
        rgb = rgb / np.maximum(rgb.max(axis=0), 1)  # any more would dye it black
        return 0.7 * rgb - np.multiply.outer(np.array(self.background, np.float32), rgb.max(axis=0))

    def _to_overwrite(self) -> Floats:
        self._overwritten, self._clear_is_due = True, False
        return self._pixels

    def _visible_at(self, rgb: Floats, x: Floats, y: Floats) -> Floats:
        """As `visible`, but over dark scenery it stays light."""
        if not is_pale(self.background):
            return rgb
        column = np.fmin(np.fmax(x, 0), self.width - 1).astype(np.intp)
        row = np.fmin(np.fmax(y, 0), self.height - 1).astype(np.intp)
        return np.where(self.pixels[row, column].min(axis=1) > 0.55, self.visible(rgb), rgb)

    def _coverage(self) -> Floats | None:
        """What is solid, and elsewhere the least that could have moved the background to this colour."""
        if self._solid is None:
            return None
        behind = np.array(self.background, np.float32)
        away = self.pixels.clip(0, 1) - behind
        share = np.maximum(away / np.maximum(1 - behind, 1e-3), away / -np.maximum(behind, 1e-3))
        share = np.fmax(share, self._solid)
        return np.maximum(np.maximum(share[..., 0], share[..., 1]), share[..., 2]).clip(0, 1)


def blend(patch: Floats, color: Floats, share: Floats) -> None:
    """Move pixels towards one colour, or one for each, by (rows, columns) shares."""
    color = np.broadcast_to(color, patch.shape)
    # A channel at a time: numpy is several times slower where its inner loop is three long.
    for channel in range(3):
        plane = patch[..., channel]
        plane += (color[..., channel] - plane) * share


def _columns(color: Colors, *values: Any) -> tuple[Floats, Floats]:
    """Colours as (3, count) and the other arguments as (len(values), count)."""
    rgb = color_rows(color)
    table = np.empty((3 + len(values), np.broadcast(rgb[:, 0], *values).size), np.float32)
    table[:3] = rgb.T
    for row, value in enumerate(values, 3):
        table[row] = value
    return table[:3], table[3:]
