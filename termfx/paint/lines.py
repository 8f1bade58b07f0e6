"""Lines of whole pixels in a few strengths, for a canvas so coarse that smooth lines would be smudges."""

import numpy as np

from termfx.arrays import Floats, ranges
from termfx.paint.canvas import Canvas

# On a canvas finer than this, a line one pixel wide is too faint and its steps show.
_FINEST_SIDE = 130


def is_coarse(canvas: Canvas) -> bool:
    return canvas.width <= canvas.columns or min(canvas.width, canvas.height) <= _FINEST_SIDE


def crisp_lines(
    canvas: Canvas, x: Floats, y: Floats, level: Floats, color: Floats, strengths: Floats
) -> None:
    """Add lines of light through the points (joints, lines). Where two cross, the higher level shows.

    A pixel gets its line's `color` times `strengths[level]`. With few strengths, a cell changes only a few
    times as a line passes over it.
    """
    joints = np.array([x, y, level], np.float32)
    start, reach = joints[:, :-1].reshape(3, -1), (joints[:, 1:] - joints[:, :-1]).reshape(3, -1)
    steep = np.abs(reach[1]) > np.abs(reach[0])
    head, span = np.where(steep, start[1], start[0]), np.where(steep, reach[1], reach[0])
    length = np.minimum(np.maximum(np.abs(span), 1), canvas.width + canvas.height)
    # Samples are at the middles of pixels, so a line stays on the same pixels as it slides along itself.
    first = (np.floor(head) + 0.5 - head) * np.sign(span)
    count = np.ceil(np.minimum(np.abs(span), length) - first).astype(np.intp)
    count[: x.shape[1]] |= count[: x.shape[1]] == 0  # the head always shows
    along = (ranges(0, count).astype(np.float32) + first.repeat(count)) / length.repeat(count)
    column, row, level = np.floor(start.repeat(count, axis=1) + reach.repeat(count, axis=1) * along)
    seen = (column >= 0) & (column < canvas.width) & (row >= 0) & (row < canvas.height) & (level >= 1)
    seen = seen.nonzero()[0]
    entry = np.minimum(level.take(seen), len(strengths) - 1).astype(np.uint8)
    order = entry.argsort(kind="stable")
    seen = seen.take(order)
    line = (np.arange(len(count)) % max(1, x.shape[1])).repeat(count).take(seen)
    light = color.T.take(line, axis=1) * strengths.T.take(entry.take(order), axis=1)
    red = 3 * (row.take(seen).astype(np.intp) * canvas.width + column.take(seen).astype(np.intp))
    for channel, added in enumerate(canvas.visible(light)):
        plane = canvas.pixels.reshape(-1)[channel:]
        plane[red] = plane.take(red) + added
