"""A looping GIF with one palette for all its frames, written a frame at a time."""

import numpy as np
from PIL import GifImagePlugin, Image

from termfx.arrays import extent
from termfx.export.clip import Clip
from termfx.export.formats import Rung
from termfx.export.looping import looped, rehearsed
from termfx.export.picture import Levels, Size, enlarged
from termfx.export.quantize import Quantizer
from termfx.export.sink import Sink

_UNCHANGED = 0
_KEEP_PREVIOUS = 1
_MOSTLY = 0.6


def write_gif(clip: Clip, rung: Rung, file: Sink) -> None:
    loop, size = rehearsed(clip), clip.size(rung.scale)
    quantizer = Quantizer(loop.colors, (rung.colors or 256) - 1)
    header = Image.new("P", size)
    header.putpalette((bytes(3) + quantizer.colors.tobytes()).ljust(768, b"\0"))
    file.write(b"".join(GifImagePlugin.getheader(header, info={"loop": 0, "optimize": False})[0]))

    shown = np.full((1, 1), _UNCHANGED, np.uint8)
    for picture, appears, goes in looped(clip, loop, rung, keep_clear=False):
        indices = quantizer.indices(picture) + np.uint8(1)
        # Delays are in hundredths of a second. Rounding the times, not the delay, keeps the speed.
        file.write(_changes(indices, shown, size, round(100 * goes) - round(100 * appears)))
        shown = indices
    file.write(b";")


def _changes(indices: Levels, shown: Levels, size: Size, hundredths: int) -> bytes:
    if indices.shape != shown.shape:
        indices, shown = enlarged(indices, size), enlarged(shown, size)
    # Marking what is unchanged breaks up runs of one colour, so it pays only where little changes.
    changed = indices != shown
    changed[0, 0] |= not changed.any()
    patch = enlarged(indices * changed if changed.mean() < _MOSTLY else indices, size)
    rows, columns = extent(patch)
    parts = GifImagePlugin.getdata(
        Image.fromarray(patch[rows, columns]),
        offset=(columns.start, rows.start),
        duration=10 * hundredths,
        transparency=_UNCHANGED,
        disposal=_KEEP_PREVIOUS,
    )
    return b"".join(parts)
