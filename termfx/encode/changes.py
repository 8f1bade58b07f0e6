"""The cells of a frame that differ from the screen, as the stages that save bytes on them take them."""

from typing import NamedTuple

import numpy as np

from termfx.arrays import Bools, Floats, Ints, Packed
from termfx.encode.cells import GLYPH, INK, PAPER, TEXT, Picture
from termfx.encode.fit import Fit
from termfx.encode.packing import RGB_BITS, is_nominal, is_own
from termfx.encode.screen import Screen


class Changes(NamedTuple):
    at: Ints
    cells: Packed
    truth: Floats
    """(3, 2, count): the true paper and ink, in the space where error is measured."""
    error: Floats
    """That of leaving each cell as it is."""
    pinned: Bools
    """(2, count): the colours that must be sent as they are."""
    urgent: Bools
    """The cells that must be sent, however small their error."""

    def take(self, indices: Ints) -> Changes:
        return Changes._make([column.take(indices, -1, mode="wrap") for column in self])


def compared(
    at: Ints,
    picture: Picture,
    screen: Screen,
    fit: Fit,
    whole_cells: bool,
) -> Changes:
    """With `whole_cells`, a colour that is at rest is pinned only if the other in its cell is too."""
    cells, shown = picture.cells.take(at, 1, mode="wrap"), screen.shown.take(at, 1, mode="wrap")
    colors, old_colors = cells[:GLYPH], shown[:GLYPH]
    truth = fit.places(picture.true_colors.take(at, axis=1) if fit.palette else colors)
    error = fit.mosaic.error(truth, cells[GLYPH], fit.places(old_colors), shown[GLYPH])

    pinned = screen.pinned(at, colors, picture.background)
    if whole_cells:
        pinned[:] = pinned[PAPER] & pinned[INK]
    if picture.has_text or picture.background > RGB_BITS:
        pinned |= is_own(colors)
    unequal = cells != shown
    wrong = (pinned | is_nominal(old_colors)) & unequal[:GLYPH]
    urgent = wrong[PAPER] | wrong[INK]
    if np.count_nonzero(unequal[GLYPH]):
        urgent |= unequal[GLYPH] & ((cells[GLYPH] | shown[GLYPH] >= TEXT) | pinned[PAPER] | pinned[INK])
    return Changes(at, cells, truth, error, pinned, urgent)
