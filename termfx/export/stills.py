"""One frame, as a PNG or as text to `cat`."""

from typing import BinaryIO

import numpy as np

from termfx.encode.packing import to_levels
from termfx.encode.still import still
from termfx.export.job import Job


def write_png(job: Job, file: BinaryIO) -> None:
    from PIL import Image

    levels = to_levels(job.last_frame()).astype(np.uint8)
    if job.scene.transparent:  # then the background is black
        levels = np.dstack((levels, levels.any(axis=2) * np.uint8(255)))
    Image.fromarray(levels.repeat(job.zoom, axis=0).repeat(job.zoom, axis=1)).save(file, "PNG")


def write_ans(job: Job, file: BinaryIO) -> None:
    file.write(still(job.encoder(), job.last_frame()))
