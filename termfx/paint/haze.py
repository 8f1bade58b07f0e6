"""Translucent discs in a few colours, each colour above the one before.

Veils of one colour give the same result in any order, so nothing needs sorting or unrolling into
pixels: their densities are summed along each row from where each span starts and ends.
"""

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.paint.spans import disc_spans

# A veil's density is the logarithm of what it lets through, in whole units so that sums are exact.
_DENSITY_UNIT = 1024
_KEEP_AT_DENSITY = np.exp(np.arange(9 * _DENSITY_UNIT, dtype=np.float32) / -_DENSITY_UNIT)


def density(keep: Floats) -> Ints:
    return (0.5 - _DENSITY_UNIT * np.log(keep + 1e-5)).astype(np.intp)


def keep_at(densities: Ints) -> Floats:
    return _KEEP_AT_DENSITY.take(densities, mode="clip")


def haze(
    pixels: Floats, x: Floats, y: Floats, radius: Floats, alpha: Floats, shade: Ints, ramp: Floats
) -> None:
    height, width, _ = pixels.shape
    spans = disc_spans(x, y, radius, width, height)
    if not len(spans.row):
        return
    patch, start = spans.within(pixels)
    rows, columns, _ = patch.shape

    steps = np.zeros(len(ramp) * rows * columns + 1, np.intp)
    start += (shade * (rows * columns)).take(spans.disc)
    each = density(1 - alpha).take(spans.disc)
    np.add.at(steps, start, each)
    np.subtract.at(steps, start + spans.length, each)
    covers = 1 - keep_at(steps[:-1].cumsum()).reshape(len(ramp), rows, columns)

    planes = patch.transpose(2, 0, 1).copy()
    for cover, color in zip(covers, ramp[:, :, None, None], strict=True):
        planes += (color - planes) * cover
    for channel, plane in enumerate(planes):
        patch[..., channel] = plane
