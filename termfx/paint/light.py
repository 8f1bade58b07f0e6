"""Soft shapes that add light. Light sums in any order, so each is one scatter.

Colours here are (3, count).
"""

import numpy as np

from termfx.arrays import Floats, Ints, ranges
from termfx.paint.spans import disc_spans

_THIS_AND_NEXT = np.array([[0], [1]], np.float32)
# Light is lost where a pixel passes 1, so more than this is spread wider instead of brighter.
_BRIGHTEST_DOT = 1.8


def glows(pixels: Floats, x: Floats, y: Floats, radius: Floats, color: Floats, core: float | None) -> None:
    height, width, _ = pixels.shape
    spans = disc_spans(x, y, radius, width, height)
    column = ranges(spans.left, spans.length)
    pixel = column + (spans.row * width).repeat(spans.length)
    per_pixel = (1 / np.maximum(radius, 1e-6)).take(spans.disc)
    down = (spans.row.astype(np.float32) + 0.5 - y.take(spans.disc)) * per_pixel
    across = column.astype(np.float32)
    across -= (x - 0.5).take(spans.disc).repeat(spans.length)
    across *= per_pixel.repeat(spans.length)
    squared = across * across + (down * down).repeat(spans.length)
    if core is None:
        strength = 1 - squared
        strength *= strength * strength
    else:
        strength = np.minimum((1 - np.sqrt(squared)) / max(1 - core, 1e-6), 1)
    scatter(pixels, pixel, color.take(spans.disc, axis=1).repeat(spans.length, axis=1) * strength)


def dots(pixels: Floats, places: Floats, color: Floats) -> None:
    """`places` is x and y, as (2, count)."""
    height, width, _ = pixels.shape
    # Each dot is shared by two columns and two rows; those off the canvas get no share.
    last = np.array([[[width - 1]], [[height - 1]]], np.float32)
    exact = np.fmin(np.fmax(places[:, None] - 0.5, -2), last + 2)
    nearest = np.floor(exact) + _THIS_AND_NEXT
    inside = np.minimum(np.maximum(nearest, 0), last)
    shares = (1 - np.abs(nearest - exact)) * (inside == nearest)
    whole = inside.astype(np.intp)
    pixel, share = (whole[1] * width)[:, None] + whole[0], shares[1, :, None] * shares[0]
    scatter(pixels, pixel.ravel(), (color[:, None, None] * share).reshape(3, -1))


def grown_dots(pixels: Floats, places: Floats, color: Floats, grain: float) -> tuple[Floats, Floats]:
    """Give each dot the light of `grain` squared pixels. Paints the bright ones, and gives back the rest."""
    peak = np.abs(color).max(axis=0)
    area = np.minimum(peak, 1) * grain**2
    large = area > _BRIGHTEST_DOT
    color = color * np.float32(grain**2)
    if not np.count_nonzero(large):
        return places, color
    # A bell of radius r holds as much light as pi r^2 / 4 pixels at its peak.
    (x, y), area = places.compress(large, axis=1), area.compress(large)
    glows(pixels, x, y, np.sqrt(area * (4 / np.pi)), color.compress(large, axis=1) / area, None)
    return places.compress(~large, axis=1), color.compress(~large, axis=1)


def scatter(pixels: Floats, pixel: Ints, light: Floats) -> None:
    for plane, added in zip(pixels.reshape(-1, 3).T, light, strict=True):
        np.add.at(plane, pixel, added)
