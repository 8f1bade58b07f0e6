"""The dial between fidelity and bytes."""

from typing import NamedTuple


class Detail(NamedTuple):
    """How much of a frame to keep."""

    decibels: float = 0
    """In truecolor, near colours merge, but never so far as to take a frame below this PSNR."""
    weight: float = 0
    """The rate-distortion weight: the error worth paying to save a change of colour."""
    colors: int = 0
    """If not 0, whatever moves is posterized to about this many colours instead."""
    masking: float = 0
    """The decibels by which a picture in rapid motion may fall short, since no eye can follow it."""
    thrifty: bool = True
    """False where the link has room to spare, so that bytes matter only for the terminal's time."""


EXACT = Detail()
HIGH = Detail(decibels=40)
LOW = Detail(decibels=33, weight=1100)
QUALITIES = {"exact": EXACT, "high": HIGH, "low": LOW}

# From full detail down to the slowest link, each with its usual cost against the first. Merging any harder
# than LOW smears a picture into streaks; a few flat colours with smooth contours stay clean for fewer bytes.
LADDER = (
    (HIGH._replace(masking=3, thrifty=False), 1.0),
    (Detail(decibels=38, weight=300, masking=2), 0.8),
    (Detail(decibels=36, weight=550, masking=2), 0.65),
    (LOW, 0.52),
    (Detail(colors=32, weight=1100), 0.44),
    (Detail(colors=24, weight=1500), 0.38),
    (Detail(colors=18, weight=2000), 0.33),
    (Detail(colors=14, weight=2800), 0.27),
    (Detail(colors=11, weight=4000), 0.23),
    (Detail(colors=9, weight=6000), 0.185),
    (Detail(colors=7, weight=10000), 0.14),
    (Detail(colors=6, weight=20000), 0.1),
    (Detail(colors=5, weight=80000), 0.057),
)
