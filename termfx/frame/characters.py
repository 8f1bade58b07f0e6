"""The characters that lie over a picture.

Invariants of a `Characters` that `stacked` gives:

- Its cells are on the screen, in reading order, and each is there once.
- A wide character is followed by a CONTINUATION in the next cell of the same row, and only it is.
- No code is a control character.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from termfx.arrays import Bools, Floats, Ints
from termfx.frame.color import Color, Colors, color_rows, is_pale
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import CONTINUATION, SPACE, measured, spelt

type Text = str | Sequence[str] | Ints | np.ndarray[Any, np.dtype[np.str_]]
type Cells = Floats | Ints | Sequence[float] | float

# What the terminal's own ink is taken to be where a number is needed, as in a picture file.
USUAL_INK = (0.8, 0.8, 0.8)


class Characters(NamedTuple):
    at: Ints
    """row * columns + column"""
    code: Ints
    ink: Floats
    """(count, 4): a colour, and how far it stands out from the paper."""
    paper: Floats
    """(count, 4): a colour, and how much of the picture it hides."""
    own_ink: Bools
    """Where the ink is the terminal's own."""
    wide: Bools

    def take(self, indices: Ints) -> Characters:
        return Characters._make(column.take(indices, axis=0) for column in self)

    def on(self, background: Color) -> Characters:
        """With an ink that stands out from this background in place of the terminal's own, which may not."""
        ink = self.ink.copy()
        ink[self.own_ink, :3] = 0.05 if is_pale(background) else 1
        return self._replace(ink=ink, own_ink=np.zeros_like(self.own_ink))

    def faded(self, share: Floats | float) -> Characters:
        alpha = np.ones_like(self.ink)
        alpha[:, 3] = share
        return self._replace(ink=self.ink * alpha, paper=self.paper * alpha)


def laid_out(
    geometry: Geometry,
    column: Cells,
    row: Cells,
    text: Text,
    ink: Colors | None = "#ffffff",
    paper: Colors | None = None,
    alpha: Cells = 1.0,
) -> Characters:
    """What `Canvas.text` draws, cut to the screen. It may overlap itself until it has been `stacked`."""
    across, down = (np.floor(np.nan_to_num(np.asarray(value, float), nan=-1e9)) for value in (column, row))
    if isinstance(text, str):
        letters = spelt(text)
        codes = letters.code
        if len(codes) > 1 and across.ndim == down.ndim == 0:
            across, down = across + letters.column, down + letters.row
    else:
        codes = _codes(text)
    inks, papers = (
        color_rows(USUAL_INK if ink is None else ink),
        color_rows(paper if paper is not None else (0, 0, 0)),
    )
    across, down, codes, alpha, *_ = np.broadcast_arrays(
        *map(np.ravel, (across, down, codes, alpha)), inks[:, 0], papers[:, 0]
    )
    codes, widths = measured(codes)
    seen = (across >= 0) & (across + widths <= geometry.columns) & (down >= 0) & (down < geometry.rows)
    seen &= alpha > 0
    if paper is None:
        seen &= codes != SPACE

    chosen = seen.nonzero()[0]
    chosen = chosen.repeat(widths.take(chosen))
    right_half = np.zeros(len(chosen), bool)
    np.equal(chosen[1:], chosen[:-1], out=right_half[1:])
    colors = np.empty((2, len(chosen), 4), np.float32)
    for rgba, rgb in zip(colors, (inks, papers), strict=True):
        rgba[:, :3] = rgb.take(chosen, axis=0) if len(rgb) > 1 else rgb
    colors[0, :, 3] = np.minimum(alpha.take(chosen), 1)
    colors[1, :, 3] = 0 if paper is None else colors[0, :, 3]
    return Characters(
        (down.take(chosen) * geometry.columns + across.take(chosen)).astype(np.intp) + right_half,
        np.where(right_half, CONTINUATION, codes.take(chosen)),
        colors[0],
        colors[1],
        np.full(len(chosen), ink is None),
        (widths.take(chosen) == 2) & ~right_half,
    )


def _codes(text: Text) -> Ints:
    array = np.asarray(text)
    if array.dtype.kind != "U":
        return array.astype(np.intp)
    if array.itemsize <= 4:
        points = np.ascontiguousarray(array, "U1").view(np.uint32).astype(np.intp)
        return np.where(points == 0, SPACE, points)
    # Entries of several code points: each is one cluster, and there are few different ones.
    kinds, inverse = np.unique(array, return_inverse=True)
    return np.array([[*spelt(str(kind)).code, SPACE][0] for kind in kinds]).take(inverse)


def stacked(layers: Sequence[Characters]) -> Characters | None:
    """Later characters replace earlier ones, and keep their paper unless they bring their own."""
    if not any(len(layer.at) for layer in layers):
        return None
    every = layers[0] if len(layers) == 1 else Characters(*map(np.concatenate, zip(*layers, strict=True)))
    order = np.arange(len(every.at))
    top = np.full(int(every.at.max()) + 1, -1)
    np.maximum.at(top, every.at, order)
    kept = top.compress(top >= 0)
    result = every.take(kept)

    if (papered := order.compress(every.paper[:, 3] > 0)).size:
        top[:] = -1
        np.maximum.at(top, every.at.take(papered), papered)
        source = top.take(result.at)
        result = result._replace(paper=every.paper.take(np.where(source < 0, kept, source), axis=0))
    return _without_halves(result, kept) if every.wide.any() else result


def _without_halves(characters: Characters, source: Ints) -> Characters:
    """What is left of a wide character that was partly covered becomes a space."""
    whole = characters.wide & np.append(source[1:] == source[:-1] + 1, False)
    orphan = (characters.wide | (characters.code == CONTINUATION)) & ~(whole | np.roll(whole, 1))
    mended = characters._replace(code=np.where(orphan, SPACE, characters.code), wide=whole)
    return mended.take((~orphan | (characters.paper[:, 3] > 0)).nonzero()[0])
