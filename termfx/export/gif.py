"""A looping GIF with one palette for all its frames, written a frame at a time."""

from __future__ import annotations

from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from termfx.arrays import Ints
from termfx.encode.indexed import Nearest
from termfx.encode.packing import TAG_SHIFT, pack_color, planes, tagged, to_levels
from termfx.export.job import Job

_SAMPLE_FRAMES, _SAMPLE_PIXELS = 40, 4000
_UNCHANGED = 0
_KEEP_PREVIOUS = 1


def write_gif(job: Job, file: BinaryIO) -> None:
    colors = _palette(job)
    # Each colour's tag is its index in the file, so the nearest colour is also the index.
    nearest = Nearest(tagged(colors[1:].T.astype(np.float32), 1))
    background = pack_color(job.scene.canvas.background)
    header = Image.new("P", (job.columns * job.zoom, 2 * job.rows * job.zoom))
    header.putpalette(colors.tobytes().ljust(768, b"\0"))
    file.writelines(GifImagePlugin.getheader(header, info={"loop": 0, "optimize": False})[0])

    shown = np.full((2 * job.rows, job.columns), _UNCHANGED, np.uint8)
    for number, frame in enumerate(job.frames()):
        packed = planes(frame)
        halves = np.where(packed == background, 1, nearest(packed) >> TAG_SHIFT).astype(np.uint8)
        indices = halves.reshape(2, job.rows, -1).swapaxes(0, 1).reshape(shown.shape)
        # Delays are in hundredths of a second. Rounding the times, not the delay, keeps the speed.
        hundredths = round(100 * (number + 1) / job.fps) - round(100 * number / job.fps)
        file.writelines(_changes(indices, shown, job.zoom, hundredths))
        shown = indices
    file.write(b";")


def _changes(indices: Ints, shown: Ints, zoom: int, hundredths: int) -> list[bytes]:
    changed = indices != shown
    changed[0, 0] |= not changed.any()
    rows, columns = changed.any(axis=1).nonzero()[0], changed.any(axis=0).nonzero()[0]
    patch = (indices * changed)[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return GifImagePlugin.getdata(
        Image.fromarray(patch.repeat(zoom, axis=1).repeat(zoom, axis=0)),
        offset=(int(columns[0]) * zoom, int(rows[0]) * zoom),
        duration=10 * hundredths,
        transparency=_UNCHANGED,
        disposal=_KEEP_PREVIOUS,
    )


def _palette(job: Job) -> Ints:
    """(colours, 3) levels from a rehearsal of the whole clip. 0 is unused, and 1 is the background."""
    scene, rng, samples = job.open_scene(), np.random.default_rng(0), []
    background = (np.array(scene.canvas.background) * 255 + 0.5).astype(np.uint8)
    for number in range(job.count):
        if number % (job.count // _SAMPLE_FRAMES + 1) == 0:
            levels = to_levels(scene.draw().pixels).astype(np.uint8).reshape(-1, 3)
            lit = np.vstack((levels[(levels != background).any(axis=1)], background))
            samples.append(lit[rng.integers(len(lit), size=_SAMPLE_PIXELS)])
        scene.advance(1 / job.fps)
    reduced = Image.fromarray(np.array(samples)).quantize(254, Image.Quantize.MAXCOVERAGE, kmeans=2000)
    return np.vstack((background, background, np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[:254]))
