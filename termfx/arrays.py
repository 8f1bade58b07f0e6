"""Names for the kinds of numpy array passed around, and the one trick for unrolling ranges."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Floats: TypeAlias = "NDArray[np.floating[Any]]"
Ints: TypeAlias = "NDArray[np.integer[Any]]"
Bools: TypeAlias = "NDArray[np.bool_]"
Packed: TypeAlias = "NDArray[np.uint32]"


def ranges(starts: Ints | int, lengths: Ints) -> Ints:
    """Every `range(start, start + length)`, end to end, without a loop."""
    ends = lengths.cumsum()
    values = (starts - ends + lengths).repeat(lengths)
    values += np.arange(len(values))
    return values
