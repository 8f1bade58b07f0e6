"""Flames as fields of heat: 0 at a flame's edge, 1 where it is white, and below 0 in the air around it."""

from functools import lru_cache

import numpy as np

from termfx.arrays import Floats, extent
from termfx.frame.color import is_pale
from termfx.frame.resample import blur
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Noise
from termfx.paint.palette import Palette, gradient
from termfx.paint.shape import Shape

# Seven layers of flame take the hot end of a ramp of nine. Two more, outside the edge, are its glow.
_LAYERS, _GLOWS = 7, 2
_OPACITY = np.array([0, 0.2, 0.45, 1, 1, 1, 1, 1, 1, 1], np.float32)
# Blends between one layer and the next. With few, most cells keep their colour from frame to frame.
_BLENDS = 3
# Smooth flames have this many colours, from the heat at which they first show.
_SHADES, _COOLEST = 96, -0.15


def blobs(
    columns: Floats, rows: Floats, x: Floats, y: Floats, wide: Floats, tall: Floats, weight: Floats
) -> Floats:
    """The sum of soft ovals, as (rows, columns). Each is `weight` at its centre and a third of it at its rim.

    Each is a row times a column, so all of them together are one matrix product.
    """

    def bells(at: Floats, centre: Floats, reach: Floats) -> Floats:
        apart = np.subtract(at, centre[:, None], dtype=np.float32)
        apart *= apart
        apart *= (-0.125 / (reach * reach))[:, None]
        apart += 1
        np.maximum(apart, 0, out=apart)
        for _ in range(3):  # (1 - a / 8) ** 8 is close to exp(-a), and quicker
            apart *= apart
        return apart

    down = bells(rows, y, tall)
    down *= weight[:, None]
    return down.T @ bells(columns, x, wide)


def blob_patch(
    canvas: Canvas, x: Floats, y: Floats, wide: Floats, tall: Floats, weight: Floats
) -> tuple[Floats, int, int]:
    """`blobs`, in pixels, on the least patch of the canvas that holds them; and that patch's top and left."""
    across, down = 2 * wide, 2 * tall
    left, top = max(0, int((x - across).min(initial=1e6))), max(0, int((y - down).min(initial=1e6)))
    right, bottom = int((x + across).max(initial=0)) + 2, int((y + down).max(initial=0)) + 2
    columns = np.arange(left + 0.5, min(canvas.width, right), dtype=np.float32)
    rows = np.arange(top + 0.5, min(canvas.height, bottom), dtype=np.float32)
    return blobs(columns, rows, x, y, wide, tall, weight), top, left


def steps(level: Floats, blends: int) -> Floats:
    """`level` rounded to whole numbers, but for a blend one pixel wide along each contour, times `blends`."""
    slope = np.full_like(level, 1e-3)
    slope[1:-1] += np.abs(level[2:] - level[:-2])
    slope[:, 1:-1] += np.abs(level[:, 2:] - level[:, :-2])
    whole = np.floor(level)
    part = level - whole
    part -= 0.5
    part /= np.minimum(slope * 0.42, 1, out=slope)
    whole += np.minimum(np.maximum(part, -0.5, out=part), 0.5, out=part)
    whole *= blends
    whole += (blends + 1) / 2
    return whole


def paint_layers(canvas: Canvas, heat: Floats, palette: Palette, top: int = 0, left: int = 0) -> None:
    """Paint flames as flat layers of colour with smooth edges."""
    level = heat * (_LAYERS - 1)
    level += _GLOWS + 0.5
    paint_levels(canvas, steps(level, _BLENDS), *_layer_colors(palette), top, left)


def paint_heat(canvas: Canvas, heat: Floats, palette: Palette, top: int = 0, left: int = 0) -> None:
    """Paint flames in smooth colour, thin and red at their edges."""
    level = (heat - _COOLEST) * (_SHADES / (1 - _COOLEST))
    rows, columns = extent(level >= 1)
    level = level[rows, columns]
    if level.size:
        paint_levels(canvas, level, *_smooth_colors(palette), top + rows.start, left + columns.start)


def paint_levels(canvas: Canvas, level: Floats, ink: Floats, keep: Floats, top: int, left: int) -> None:
    """Each pixel of a patch becomes `pixel * keep[level] + ink[level]`. Both tables are (levels, 3)."""
    entry = level.astype(np.intp)
    patch = canvas.pixels[top : top + len(entry), left : left + entry.shape[1]]
    kept = keep.take(entry, axis=0, mode="clip")
    patch *= kept
    patch += ink.take(entry, axis=0, mode="clip")
    canvas.solid(1 - kept[..., 0], top, left)


@lru_cache(maxsize=4)
def _layer_colors(palette: Palette) -> tuple[Floats, Floats]:
    """For each blend, the light that it adds and the share that it keeps of what is behind."""
    colors = palette.by_brightness().ramp(9)[[6, 6, 6, 6, 5, 4, 3, 2, 1, 0]] * _OPACITY[:, None]
    layers = np.arange(len(colors), dtype=np.float32)
    at = np.arange((len(colors) - 1) * _BLENDS + 1) / _BLENDS
    return gradient(at, layers, colors), gradient(at, layers, np.tile(1 - _OPACITY[:, None], 3))


@lru_cache(maxsize=4)
def _smooth_colors(palette: Palette) -> tuple[Floats, Floats]:
    at, heats = np.linspace(_COOLEST, 1, _SHADES), [_COOLEST, -0.03, 0.05, 0.2, 0.38, 0.55, 0.7, 0.86, 1.05]
    opacity = np.array([0, 0.35, 0.9, 1, 1, 1, 1, 1, 1], np.float32)[:, None]
    colors = palette.by_brightness().ramp(9)[[7, 7, 6, 5, 4, 3, 2, 1, 0]] * opacity
    return gradient(at, heats, colors), gradient(at, heats, np.tile(1 - opacity, 3))


@lru_cache(maxsize=1)
def _noise(seed: int) -> Noise:
    return Noise(np.random.default_rng(seed), 2, 0.4)


class BurningShape:
    """The flames that rise from the user's text or logo. They follow from the time alone."""

    def __init__(self, shape: Shape, seed: int) -> None:
        left, top, right, bottom = shape.box
        height, width = shape.mask.shape
        self._noise = _noise(seed)
        self._unit = unit = max(3.0, min(0.3 * height, 0.1 * height + 0.5 * (bottom - top), 0.4 * width))
        self.top, self.left = max(0, int(top - 1.5 * unit)), max(0, int(left - 0.4 * unit))
        area = np.s_[self.top : int(bottom + 0.2 * unit) + 1, self.left : int(right + 0.4 * unit) + 1]
        fuel = (1.7 * blur(shape.mask[area], 0.055 * unit)).clip(0, 1)
        rows, columns = fuel.shape
        # Each pixel is as hot as the fuel under it, less the distance climbed from there.
        depth = np.arange(rows, dtype=np.float32)[:, None] / unit
        plume = np.maximum.accumulate((1.3 * fuel - depth)[::-1])[::-1] + depth
        self._plume = blur(plume, 0.04 * unit)
        self._loose = (1.25 - self._plume).clip(0, 0.6) + 0.12
        self._x, self._y = np.arange(columns, dtype=np.float32), depth
        self._row_starts = np.arange(rows)[:, None] * columns

    def heat(self, time: float) -> Floats:
        """For the patch of the canvas that starts at `top` and `left`."""
        noise, x = self._noise, self._x / self._unit
        bend = noise(1.3 * x + 5, 1.9 * self._y + noise.drift(3.1 * time))
        tongues = 0.7 - np.abs(noise(2.6 * x, 1.1 * self._y + noise.drift(2.5 * time)))
        across = (self._x + bend * self._loose * (0.11 * self._unit)).clip(0, len(x) - 1.001)
        column = across.astype(np.intp)
        at = column + self._row_starts
        field = self._plume * (1 + (0.75 * tongues - 0.2) * self._loose)
        heat = field.take(at)
        heat += (field.take(at + 1, mode="clip") - heat) * (across - np.floor(across))
        return np.minimum(0.62 * heat - 0.33, 2.6 * heat - 1.38)

    def ragged_heat(self, time: float) -> Floats:
        """With fine streaks and tips, for flames in smooth colour."""
        noise, x, heat = self._noise, self._x / self._unit, self.heat(time)
        streaks = noise(6.5 * x + 3 * heat, 2.2 * self._y + noise.drift(5.3 * time))
        return 1.15 * heat + 0.13 - 0.17 * np.abs(streaks)


def paint_hot_shape(canvas: Canvas, shape: Shape, palette: Palette) -> None:
    """The lettering itself, glowing from within and edged with soot, so that it stands out from flames."""
    _, top, _, bottom = shape.box
    # Small letters have gaps of a pixel or two, which must be nearly dark to be seen.
    dimmed = min(1, (bottom - top) / 20) ** 1.5
    down = (np.arange(canvas.height, dtype=np.float32) - top) / (bottom - top)
    top, bottom = max(0, top - 2 - canvas.height // 16), bottom + 2 + canvas.height // 16
    colors = palette.by_brightness().ramp(9)
    if is_pale(canvas.background):
        shape.paint(canvas, gradient(down[:, None], [0, 1], colors[[6, 8]]))
        return
    # Toned down by the shape itself, bright flames would turn olive. Cooled, they stay flames.
    patch = canvas.pixels[top:bottom]
    for channel, coolest in enumerate(colors[6] * dimmed):
        patch[..., channel] -= np.maximum(patch[..., channel] - coolest, 0) * shape.halo[top:bottom]
    shape.paint(canvas, gradient(down[:, None], [0, 0.45, 1], colors[:3]))
