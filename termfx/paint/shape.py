"""The user's text or logo, placed in the window, as effects see it."""

from functools import cached_property

import numpy as np

from termfx.arrays import Bools, Floats, extent
from termfx.frame.characters import Characters, stacked
from termfx.frame.color import LUMA, Colors, is_pale, parse_color
from termfx.frame.geometry import Geometry
from termfx.frame.resample import blur, resample
from termfx.paint.canvas import Canvas, blend

_HALO = 0.022
"""How far the scene is toned down around the shape, in window heights."""
_BRIGHTEST_SURROUND = 0.16
_LIGHT_PATCHES = 10, 4


class Shape:
    """Arrays here cover the whole canvas.

    `body` is how much of each pixel the lettering or picture covers, and `colors` are its own, if it has any.
    `characters` are the parts that are shown as ordinary characters.
    """

    def __init__(
        self,
        geometry: Geometry,
        body: Floats,
        colors: Floats | None = None,
        characters: Characters | None = None,
    ) -> None:
        self.geometry = geometry
        self.body = body
        self.colors = colors
        self.characters = characters

    @cached_property
    def mask(self) -> Floats:
        """(height, width) in 0..1: the body, and the cells that the characters take."""
        if self.characters is None:
            return self.body
        cells = np.zeros((self.geometry.rows, self.geometry.columns), np.float32)
        cells.flat[self.characters.at] = 1
        return np.maximum(self.body, resample(cells, self.geometry.width, self.geometry.height))

    @cached_property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom, in pixels."""
        return _bounds(self.mask > 0)

    @cached_property
    def halo(self) -> Floats:
        """(height, width): 1 on the shape, and fading to 0 a little way outside it."""
        spread = blur(self.mask, max(1.0, _HALO * self.geometry.height))
        return np.maximum(self.mask, (2.6 * spread - 0.05).clip(0, 1))

    @cached_property
    def tops(self) -> tuple[Floats, Floats]:
        """x and y of every pixel of an edge that faces up, where snow would lie or a flame would stand."""
        inside = self.mask > 0.5
        y, x = (inside & ~np.pad(inside, ((1, 0), (0, 0)))[:-1]).nonzero()
        return x + np.float32(0.5), y + np.float32(0)

    def points(self, rng: np.random.Generator, count: int) -> tuple[Floats, Floats]:
        """x and y in pixels, spread evenly over the shape."""
        chosen = self._running_area.searchsorted((np.arange(count) + rng.random(count)) / max(count, 1))
        y, x = np.divmod(rng.permutation(chosen), self.geometry.width)
        return x + rng.random(count), y + rng.random(count)

    def moved(self, columns: int, rows: int) -> Shape:
        """By whole cells, which must keep it inside the window."""
        shift = round(rows * self.geometry.cell_height), round(columns * self.geometry.cell_width)
        characters = self.characters
        return Shape(
            self.geometry,
            np.roll(self.body, shift, (0, 1)),
            None if self.colors is None else np.roll(self.colors, shift, (0, 1)),
            characters and characters._replace(at=characters.at + rows * self.geometry.columns + columns),
        )

    def above(self, lower: Shape, window: Geometry) -> Shape:
        """This shape over the other, where the two were made for the upper and lower rows of the window."""
        parts, colors = (self, lower), None
        if any(part.colors is not None for part in parts):
            white = [np.ones((*part.body.shape, 3), np.float32) for part in parts]
            colors = np.vstack(
                [w if part.colors is None else part.colors for part, w in zip(parts, white, strict=True)]
            )
        below = lower.characters
        below = below and below._replace(at=below.at + self.geometry.rows * window.columns)
        characters = stacked([layer for layer in (self.characters, below) if layer])
        return Shape(window, np.vstack((self.body, lower.body)), colors, characters)

    def paint(self, canvas: Canvas, color: Colors | None = None, alpha: float = 1, halo: float = 1) -> None:
        """Tone the scene down around the shape, so that it is legible, and lay the shape over it.

        `color` is one colour or one for each pixel of the canvas; without it the scene lights the lettering.
        A logo keeps its own colours. `halo` is how fully the surround is toned down.
        """
        left, top, right, bottom = self._surround
        area = np.s_[top:bottom, left:right]
        patch, pale = canvas.pixels[area], is_pale(canvas.background)
        patch.clip(0, 1, out=patch)
        ink: Floats
        if self.colors is not None:
            ink = self.colors[area] * _spread(0.9 + 0.2 * _light(patch), patch)
        elif color is None:
            light = _light(patch)
            glow = light / (0.12 + light.max(axis=2, keepdims=True))
            ink = _spread(0.25 * glow if pale else 0.72 + 0.36 * glow, patch)
        else:
            ink = np.asarray(parse_color(color) if isinstance(color, str) else color, np.float32)
            ink = np.broadcast_to(ink, canvas.pixels.shape)[area]

        behind = np.array(canvas.background if pale else (0, 0, 0), np.float32)
        excess = 1 - _BRIGHTEST_SURROUND / np.maximum(
            np.abs(patch @ LUMA - behind @ LUMA), _BRIGHTEST_SURROUND
        )
        blend(patch, behind, excess * self.halo[area] * np.float32(alpha * halo))
        blend(patch, ink, self.body[area] * np.float32(alpha))
        canvas.solid(self.body[top:bottom] * np.float32(alpha), top)
        canvas.fade_text(self._text_cover * np.float32(alpha * halo))
        if self.characters is not None:
            canvas.place(self.characters.on(canvas.background).faded(alpha))

    @cached_property
    def _surround(self) -> tuple[int, int, int, int]:
        return _bounds(self.halo > 0)

    @cached_property
    def _text_cover(self) -> Floats:
        return (1.3 * resample(self.halo, self.geometry.columns, self.geometry.rows)).clip(0, 1)

    @cached_property
    def _running_area(self) -> Floats:
        total = self.mask.cumsum(dtype=np.float64)
        return total / total[-1]


def _bounds(inside: Bools) -> tuple[int, int, int, int]:
    rows, columns = extent(inside)
    return columns.start, rows.start, columns.stop, rows.stop


def _light(patch: Floats) -> Floats:
    """The scene's colour in a few places. It moves in steps, or all the shape would keep changing."""
    columns, rows = _LIGHT_PATCHES
    return np.rint(resample(resample(patch, patch.shape[1], rows), columns, rows) * 24) / 24


def _spread(colors: Floats, patch: Floats) -> Floats:
    return resample(colors, patch.shape[1], patch.shape[0])
