"""Names for the kinds of numpy array passed around, and the one trick for unrolling ranges."""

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
