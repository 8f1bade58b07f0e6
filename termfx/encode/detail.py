"""The dial between fidelity and bytes."""

from typing import NamedTuple


class Detail(NamedTuple):
    """How much of a frame to keep."""

    price: float = 0
    """How far near colours may merge, against the default's 1. At 0 nothing merges."""
    decibels: float = 0
    """Merging stops short of taking any frame below this PSNR over its lit pixels."""
    colors: int = 0
    """If not 0, whatever moves is cut down to this many colours..."""
    block: int = 1
    """...in square blocks of this many pixels a side."""


EXACT = Detail()
HIGH = Detail(price=1, decibels=40)
LOW = Detail(price=4, decibels=33)
QUALITIES = {"exact": EXACT, "high": HIGH, "low": LOW}

# For slow links, each with its rough cost against the first. Merging harder than LOW smears a
# picture into streaks; few flat colours, and then larger pixels, stay clean at the same cost.
LADDER = (
    (HIGH, 1.0),
    (Detail(price=2, decibels=36), 0.78),
    (LOW, 0.62),
    (Detail(colors=24), 0.5),
    (Detail(colors=18), 0.43),
    (Detail(colors=14), 0.37),
    (Detail(colors=11), 0.31),
    (Detail(colors=9), 0.27),
    (Detail(colors=11, block=2), 0.22),
    (Detail(colors=8, block=2), 0.18),
    (Detail(colors=8, block=4), 0.12),
    (Detail(colors=6, block=6), 0.08),
)
