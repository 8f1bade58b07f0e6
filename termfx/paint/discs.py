"""Hard-edged discs, composited in painter's order with no loop over them.

Every disc does `pixel * keep + ink`: keep is 0 if it is opaque, 1 if it adds light, and in between
for a veil. So on any one pixel:

- nothing under the last opaque disc matters;
- light above the last opaque disc and the last veil is summed, in any order;
- only what lies between the two needs sorting, and each of those is dimmed by the keeps above it.

A disc's layer is its index plus one. Layer 0 is the canvas.
"""

from __future__ import annotations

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
    first_row, last_row = int(spans.row.min()), int(spans.row.max())
    band = pixels[first_row : last_row + 1].reshape(-1, 3)
    pixel = ranges(spans.start - first_row * width, spans.length)
    span_layer = (order + 1).astype(np.int16).take(spans.disc)
    layer = span_layer.repeat(spans.length)
    first_veil_span, first_light_span = spans.disc.searchsorted(kind.take(order).searchsorted((1, 2)))
    veils = int(spans.length[:first_veil_span].sum())
    lights = veils + int(spans.length[first_veil_span:first_light_span].sum())

    last_opaque = np.zeros(len(band), np.int16)
    np.maximum.at(last_opaque, pixel[:veils], layer[:veils])
    last_cover = last_opaque.copy()
    np.maximum.at(last_cover, pixel[veils:lights], layer[veils:lights])

    in_the_open = layer[lights:] > last_cover.take(pixel[lights:], mode="wrap")
    packed_ink = _CHANNEL_PLACES @ (ink * _LIGHT_UNIT + 0.5).astype(np.int64)
    open_ink = packed_ink.take(span_layer[first_light_span:] - 1).repeat(spans.length[first_light_span:])
    open_ink *= in_the_open
    light = np.zeros(len(band), np.int64)
    np.add.at(light, pixel[lights:], open_ink)

    between = layer[veils:] > last_opaque.take(pixel[veils:], mode="wrap")
    between[lights - veils :] ^= in_the_open
    at = between.nonzero()[0]

    touched = ((light != 0) | (last_cover != 0)).nonzero()[0]
    base = last_opaque.take(touched)
    result = np.where(base, ink.take(base - 1, axis=1), band.take(touched, axis=0).T)
    if len(at):
        veiled, kept, added = _fold(pixel[veils:].take(at), layer[veils:].take(at), ink, keep)
        slot = np.empty(len(band), np.intp)
        slot[touched] = np.arange(len(touched))
        veiled = slot.take(veiled)
        for channel, addition in zip(result, added, strict=True):
            channel[veiled] = channel.take(veiled) * kept + addition
    summed = (light.take(touched) >> _CHANNEL_SHIFTS) & ((1 << _CHANNEL_BITS) - 1)
    result += summed.astype(np.float32) * (1 / _LIGHT_UNIT)
    for channel, values in zip(band.T, result, strict=True):
        channel[touched] = values


def _fold(pixel: Ints, layer: Ints, ink: Floats, keep: Floats) -> tuple[Ints, Floats, Floats]:
    """Reduce each pixel's stack of layers to one (pixel, keep, ink)."""
    key = pixel.astype(np.uint32) << _LAYER_BITS | (layer - 1).astype(np.uint32)
    key.sort()
    disc = (key & ((1 << _LAYER_BITS) - 1)).astype(np.intp)
    key >>= _LAYER_BITS
    is_edge = np.ones(len(key) + 1, bool)
    np.not_equal(key[1:], key[:-1], out=is_edge[1:-1])
    edges = is_edge.nonzero()[0]

    # A product of keeps is a difference of running sums of their densities.
    so_far = np.zeros(len(key) + 1, np.intp)
    density(keep).take(disc).cumsum(out=so_far[1:])
    at_edges = so_far.take(edges)
    above = at_edges[1:].repeat(edges[1:] - edges[:-1])
    above -= so_far[1:]
    showing = ink.take(disc, axis=1, mode="wrap")
    showing *= keep_at(above)
    kept = keep_at(at_edges[1:] - at_edges[:-1])
    return key.take(edges[:-1]), kept, np.add.reduceat(showing, edges[:-1], axis=1)
