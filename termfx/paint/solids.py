"""Small solid things with smooth edges, which hide what is behind them. Lengths are in pixels."""

import numpy as np

from termfx.arrays import Floats, Ints, ranges
from termfx.paint.canvas import Canvas


def strokes(width: int, height: int, x: Floats, y: Floats, radius: Floats | float) -> Floats:
    """(height, width): the cover of round-ended lines. The other arguments are (lines, points on each)."""
    points = np.array(np.broadcast_arrays(x, y, radius), np.float32)
    start, reach = points[..., :-1].reshape(3, -1), np.diff(points).reshape(3, -1)
    # A line is a row of discs, close enough that its edge is not scalloped.
    spacing = 0.4 + 0.2 * np.minimum(start[2], start[2] + reach[2])
    count = (np.hypot(reach[0], reach[1]) / spacing).astype(np.intp) + 2
    along = (ranges(0, count) / (count - 1).repeat(count)).astype(np.float32)
    x, y, radii = start.repeat(count, axis=1) + reach.repeat(count, axis=1) * along

    side = (2 * radii).astype(np.intp) + 2
    disc = np.arange(len(side)).repeat(side * side)
    row, column = np.divmod(ranges(0, side * side), side.take(disc))
    column += np.floor(x - radii).astype(np.intp).take(disc)
    row += np.floor(y - radii).astype(np.intp).take(disc)
    apart, radii = np.hypot(column + 0.5 - x.take(disc), row + 0.5 - y.take(disc)), radii.take(disc)
    share = np.minimum(radii + 0.5 - apart, np.minimum(2 * radii, 1)).astype(np.float32)
    inside = (column >= 0) & (column < width) & (row >= 0) & (row < height)
    cover = np.zeros(height * width, np.float32)
    np.maximum.at(cover, (row * width + column)[inside], share[inside])
    return cover.reshape(height, width)


def lay_sparse(canvas: Canvas, cover: Floats, color: Floats) -> None:
    """`canvas.lay` in one colour, far quicker where most of the canvas is left uncovered."""
    at = np.flatnonzero(cover > 0.01)
    _blend(canvas, at, cover.take(at), color)


def ovals(
    canvas: Canvas, x: Floats, y: Floats, long: Floats, short: Floats, angle: Floats, color: Floats
) -> None:
    """Paint small ellipses with these two radii, later ones on top. `color` is (count, 3)."""
    reach = float(long.max(initial=0))
    steps = np.arange(int(2 * reach) + 2, dtype=np.float32)[:, None]
    column, row = np.floor(x - reach) + steps, (np.floor(y - reach) + steps)[:, None]
    across, down, cos, sin = column + 0.5 - x, row + 0.5 - y, np.cos(angle), np.sin(angle)
    along, aside = (across * cos + down * sin) / (long + 0.5), (down * cos - across * sin) / (short + 0.5)
    cover = np.minimum((1 - np.sqrt(along**2 + aside**2)) * (short + 1), np.minimum(3 * short, 1))
    seen = (cover > 0.03) & ((column >= 0) & (column < canvas.width)) & ((row >= 0) & (row < canvas.height))
    which, line, step = seen.transpose(2, 0, 1).nonzero()
    at = row[line, 0, which].astype(np.intp) * canvas.width + column[step, which].astype(np.intp)
    _blend(canvas, at, cover[line, step, which], color.take(which, axis=0))


def _blend(canvas: Canvas, at: Ints, share: Floats, color: Floats) -> None:
    pixels = canvas.pixels.reshape(-1, 3)
    behind = pixels.take(at, axis=0)
    pixels[at] = behind + (color - behind) * share[:, None]
    cover = np.zeros((canvas.height, canvas.width), np.float32)
    cover.put(at, share)
    canvas.solid(cover)
