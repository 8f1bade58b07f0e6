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


EXACT = Detail()
HIGH = Detail(decibels=40)
LOW = Detail(decibels=33, weight=1100)
QUALITIES = {"exact": EXACT, "high": HIGH, "low": LOW}

# For slow links, each with its usual cost against the first. Merging any harder smears a picture
# into streaks; a few flat colours with smooth contours stay clean for fewer bytes.
LADDER = (
    (HIGH, 1.0),
    (Detail(decibels=38, weight=180), 0.88),
    (Detail(decibels=36, weight=550), 0.78),
    (LOW, 0.66),
    (Detail(colors=48, weight=300), 0.5),
    (Detail(colors=40, weight=500), 0.37),
    (Detail(colors=32, weight=700), 0.32),
    (Detail(colors=24, weight=1000), 0.27),
    (Detail(colors=18, weight=1500), 0.21),
    (Detail(colors=13, weight=2200), 0.16),
    (Detail(colors=10, weight=3500), 0.12),
    (Detail(colors=7, weight=6000), 0.08),
)
