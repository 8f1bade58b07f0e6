"""Smooth lines of light, by Wu's method: one step for each pixel along the longer axis.

Colours here are (3, count).
"""

from __future__ import annotations

import numpy as np

from termfx.arrays import Floats, Ints, ranges
from termfx.paint.light import scatter

# Light is lost where a pixel passes 1, so more than this is spread wider instead of brighter.
_BRIGHTEST = 1.1
_EITHER_WAY = np.array([[-0.5], [0.5]], np.float32)


def streaks(pixels: Floats, ends: Floats, color: Floats, fade: Floats, grain: float) -> None:
    """`ends` is x, y, tail x and tail y. The light for a pixel of length is `grain` times the colour."""
    height, width, _ = pixels.shape
    steep = np.abs(ends[3] - ends[1]) > np.abs(ends[2] - ends[0])
    # From here on, the first of each pair is along the longer axis and the second across it.
    ends = np.where(steep, ends.take((1, 0, 3, 2), axis=0), ends)
    size = np.array([[width, height], [height, width]], np.float32).take(steep, axis=1)
    reach, middle = ends[2:] - ends[:2], (ends[2:] + ends[:2]) * 0.5
    # One shorter than a pixel is stretched and dimmed, so that it too moves smoothly.
    span = np.copysign(np.maximum(np.abs(reach[0]), 1), reach[0])
    gain = np.hypot(reach[0], reach[1]) / np.abs(span) * np.float32(grain)
    thickness = np.fmax(np.minimum(np.abs(color).max(axis=0), 1) * gain * ((grain > 1) / _BRIGHTEST), 1)
    limits = np.fmin(np.fmax(middle[0] + _EITHER_WAY * np.abs(span), 0), size[0])
    steps = np.where(np.isfinite(gain), np.ceil(limits[1]) - np.floor(limits[0]), 0)

    order = (-thickness).argsort()
    count = steps.take(order).astype(np.intp)
    each = np.concatenate(
        (
            limits,
            middle,
            (reach[1] / span, thickness, size[1], (fade - 1) / span, (fade + 1) * 0.5),
            color * (gain / thickness),
        )
    ).take(order, axis=1)
    step = ranges(each[0].astype(np.intp), count)
    strides = np.array([[1, width], [width, 1]]).take(steep.take(order), axis=1).repeat(count, axis=1)
    # Thickest first, so those that reach a further pixel across are always the leading ones.
    reaching = (-each[5]).searchsorted(1 - np.arange(int(np.ceil(thickness.max(initial=0))) + 1))
    _paint(pixels, each.repeat(count, axis=1), step, strides, np.append(0, count.cumsum()).take(reaching))


def _paint(pixels: Floats, each: Floats, step: Ints, strides: Ints, reaching: Ints) -> None:
    """`each` describes every step's streak. The first `reaching[n]` steps may cover n + 1 pixels across."""
    start, end, middle, level, slope, thickness, room, dimming, mean = each[:9]
    edge = step.astype(np.float32)
    start, end = np.maximum(start, edge), np.minimum(end, edge + 1)
    along = (start + end) * 0.5 - middle
    light = each[9:] * ((end - start) * (mean + dimming * along))
    near, far = np.minimum(np.maximum(level + slope * along + _EITHER_WAY * thickness, 0), room)
    first = np.floor(near)
    pixel = step * strides[0] + first.astype(np.intp) * strides[1]
    far -= first
    last = pixels.shape[0] * pixels.shape[1] - 1  # any beyond it get no light
    for across, count in enumerate(reaching.tolist()):
        cover = np.minimum(far[:count] - across, 1)
        cover = np.maximum(cover, 0) if across else cover - (near - first)
        scatter(pixels, np.minimum(pixel[:count], last), light[:, :count] * cover)
        pixel[:count] += strides[1, :count]
