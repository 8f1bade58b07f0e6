"""The dial between fidelity and bytes."""

from typing import NamedTuple


class Detail(NamedTuple):
    """How much of a frame to keep."""

    decibels: float = 0
    """Near colours merge, but never so far as to take a frame below this PSNR. At 0 none merge."""
    price: float = 0
    """The error worth paying to save a change of colour, if that is more than the picture itself hides."""
    colors: int = 0
    """If not 0, whatever moves is cut down to this many colours..."""
    block: int = 1
    """...in square blocks of this many pixels a side."""


EXACT = Detail()
HIGH = Detail(decibels=40)
LOW = Detail(decibels=33, price=1100)
QUALITIES = {"exact": EXACT, "high": HIGH, "low": LOW}

# For slow links, each with its usual cost against the first. Merging any harder smears a picture
# into streaks; larger pixels in a few flat colours stay clean for fewer bytes.
LADDER = (
    (HIGH, 1.0),
    (Detail(decibels=38, price=180), 0.88),
    (Detail(decibels=36, price=550), 0.78),
    (LOW, 0.66),
    (Detail(decibels=31, price=2200), 0.55),
    (Detail(colors=32, block=2), 0.37),
    (Detail(colors=20, block=2), 0.32),
    (Detail(colors=13, block=2), 0.27),
    (Detail(colors=9, block=2), 0.23),
    (Detail(colors=12, block=4), 0.16),
    (Detail(colors=7, block=4), 0.13),
    (Detail(colors=7, block=6), 0.09),
)
