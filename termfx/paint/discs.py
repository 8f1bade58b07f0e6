"""Hard-edged discs, composited in painter's order with no loop over them.

Every disc does `pixel * keep + ink`: keep is 0 if it is opaque, 1 if it adds light, and in between
for a veil. So on any one pixel:

- nothing under the last opaque disc matters;
- light above the last opaque disc and the last veil is summed, in any order;
- only what lies between the two needs sorting, and each of those is dimmed by the keeps above it.

A disc's layer is its index plus one. Layer 0 is the canvas.
"""

import numpy as np

from termfx.arrays import Floats, Ints, ranges
from termfx.paint.haze import density, keep_at
from termfx.paint.spans import MOST_DISCS, disc_spans

_LAYER_BITS = MOST_DISCS.bit_length()

# Three channels of light share one integer, so that one scatter sums them all. The unit is
# the finest at which a whole batch of white discs cannot carry into the next channel.
_CHANNEL_BITS = 21
_CHANNEL_SHIFTS = np.arange(3)[:, None] * _CHANNEL_BITS
_CHANNEL_PLACES = 1 << _CHANNEL_SHIFTS[:, 0]
_LIGHT_UNIT = (1 << _CHANNEL_BITS) // MOST_DISCS - 1


def composite(pixels: Floats, x: Floats, y: Floats, radius: Floats, ink: Floats, keep: Floats) -> None:
    """Paint at most MOST_DISCS discs. `ink` is (3, discs), within 0..1 and already multiplied by alpha."""
    height, width, _ = pixels.shape
    # Grouped as opaque, veils, light; the sort is stable, so layers still rise within a group.
    kind = (keep > 0).view(np.int8) + (keep >= 1).view(np.int8)
    order = kind.argsort(kind="stable")
    spans = disc_spans(x.take(order), y.take(order), radius.take(order), width, height)
    if not len(spans.row):
        return
    patch, start = spans.within(pixels)
    planes = patch.transpose(2, 0, 1).copy().reshape(3, -1)
    pixel = ranges(start, spans.length)
    span_layer = (order + 1).astype(np.int16).take(spans.disc)
    layer = span_layer.repeat(spans.length)
    first_veil_span, first_light_span = spans.disc.searchsorted(kind.take(order).searchsorted((1, 2)))
    veils = int(spans.length[:first_veil_span].sum())
    lights = veils + int(spans.length[first_veil_span:first_light_span].sum())

    last_opaque = np.zeros(planes.shape[1], np.int16)
    np.maximum.at(last_opaque, pixel[:veils], layer[:veils])
    last_cover = last_opaque.copy()
    np.maximum.at(last_cover, pixel[veils:lights], layer[veils:lights])

    in_the_open = layer[lights:] > last_cover.take(pixel[lights:], mode="wrap")
    packed_ink = _CHANNEL_PLACES @ (ink * _LIGHT_UNIT + 0.5).astype(np.int64)
    open_ink = packed_ink.take(span_layer[first_light_span:] - 1).repeat(spans.length[first_light_span:])
    open_ink *= in_the_open
    light = np.zeros(planes.shape[1], np.int64)
    np.add.at(light, pixel[lights:], open_ink)

    between = layer[veils:] > last_opaque.take(pixel[veils:], mode="wrap")
    between[lights - veils :] ^= in_the_open
    at = between.nonzero()[0]

    covered = (last_opaque != 0).nonzero()[0]
    for plane, values in zip(planes, ink.take(last_opaque.take(covered) - 1, axis=1), strict=True):
        plane[covered] = values
    if len(at):
        _fold(planes, pixel[veils:].take(at), layer[veils:].take(at), ink, keep)
    summed = (light >> _CHANNEL_SHIFTS).astype(np.int32) & ((1 << _CHANNEL_BITS) - 1)
    planes += summed.astype(np.float32) * (1 / _LIGHT_UNIT)
    for channel, plane in enumerate(planes):
        patch[..., channel] = plane.reshape(patch.shape[:2])


def _fold(planes: Floats, pixel: Ints, layer: Ints, ink: Floats, keep: Floats) -> None:
    """Paint stacks of layers: the planes and each layer are dimmed by all that lies above them."""
    whole = np.uint32 if planes.shape[1] << _LAYER_BITS < 1 << 32 else np.uint64  # the shorter sorts faster
    key = (pixel << _LAYER_BITS).astype(whole) + (layer - 1).astype(whole)
    key.sort()
    sorted_key = key.astype(np.intp)
    pixel, disc = sorted_key >> _LAYER_BITS, sorted_key & ((1 << _LAYER_BITS) - 1)

    # A product of keeps is a difference of running sums of their densities.
    each = density(keep).take(disc, mode="wrap")
    whole_stack = np.zeros(planes.shape[1], np.intp)
    np.add.at(whole_stack, pixel, each)
    above = whole_stack.cumsum().take(pixel, mode="wrap")
    above -= each.cumsum()
    showing = ink.take(disc, axis=1, mode="wrap")
    showing *= keep_at(above)
    planes *= keep_at(whole_stack)
    for plane, values in zip(planes, showing, strict=True):
        np.add.at(plane, pixel, values)
