"""Names for the kinds of numpy array passed around, and two helpers that many parts need."""

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

type Floats = NDArray[np.floating[Any]]
type Ints = NDArray[np.integer[Any]]
type Bools = NDArray[np.bool_]
type Packed = NDArray[np.uint32]


def ranges(starts: Ints | int, lengths: Ints) -> Ints:
    """Every `range(start, start + length)`, end to end, without a loop."""
    ends = lengths.cumsum()
    values = (starts - ends + lengths).repeat(lengths)
    values += np.arange(len(values))
    return values


def extent(values: Floats | Ints | Bools) -> tuple[slice, slice]:
    """The fewest rows and columns that hold all that is not zero. They are empty if nothing is."""
    rows, columns = np.flatnonzero(values.any(axis=1)), np.flatnonzero(values.any(axis=0))
    if not len(rows):
        return slice(0, 0), slice(0, 0)
    return slice(rows.item(0), rows.item(-1) + 1), slice(columns.item(0), columns.item(-1) + 1)
