"""Smooth lines of light, by Wu's method: one step for each pixel along the longer axis.

Colours here are (3, count).
"""

import numpy as np

from termfx.arrays import Floats, Ints, ranges
from termfx.paint.light import scatter

# Light is lost where a pixel passes 1, so more than this is spread wider instead of brighter.
_BRIGHTEST = 1.25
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
    length = np.maximum(np.abs(reach[0]), 1)
    span = np.copysign(length, reach[0])
    gain = np.sqrt(np.add.reduce(reach * reach)) / length * np.float32(grain)
    peak = np.minimum(np.maximum.reduce(np.abs(color)), 1)
    thickness = np.fmax(np.fmin(peak * gain, 2 * grain) * ((grain > 1) / _BRIGHTEST), 1)
    limits = np.fmin(np.fmax(middle[0] + _EITHER_WAY * length, 0), size[0])
    steps = (np.ceil(limits[1]) - np.floor(limits[0])) * np.isfinite(gain)

    # Thickest first, so that those which reach a further pixel across are always the leading ones.
    rank = -np.ceil(thickness).astype(np.int16)
    order = rank.argsort(kind="stable")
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
    stride = np.where(steep.take(order), 1, width).repeat(count)
    reaching = np.bincount(-rank, steps)[::-1].cumsum()[::-1].astype(np.intp).tolist()
    _paint(pixels, each.repeat(count, axis=1), step, stride, reaching)


def _paint(pixels: Floats, each: Floats, step: Ints, stride: Ints, reaching: list[int]) -> None:
    """`each` describes every step's streak. The first `reaching[n]` steps may cover n + 1 pixels across."""
    start, end, middle, level, slope, thickness, room, dimming, mean = each[:9]
    edge = step.astype(np.float32)
    start, end = np.maximum(start, edge), np.minimum(end, edge + 1)
    along = (start + end) * 0.5 - middle
    light = each[9:] * ((end - start) * (mean + dimming * along))
    near, far = np.minimum(np.maximum(level + slope * along + _EITHER_WAY * thickness, 0), room)
    first = np.floor(near)
    height, width, _ = pixels.shape
    pixel = step * (width + 1 - stride) + (first.astype(np.intp) - 1) * stride
    places, lights, done = np.empty(sum(reaching), np.intp), np.empty((3, sum(reaching)), np.float32), 0
    for count in reaching:
        first = first[:count] + 1
        reached = np.minimum(first, far[:count])
        pixel = np.add(pixel[:count], stride[:count], out=places[done : done + count])
        np.multiply(light[:, :count], reached - near[:count], out=lights[:, done : done + count])
        near, done = reached, done + count
    places[places >= height * width] = 0  # these get no light
    scatter(pixels, places, lights)
