"""The formats that `--output` writes, and what each can give up to fit `--max-size`."""

from typing import NamedTuple


class Rung(NamedTuple):
    cost: float
    """The file's size against that of the first rung, roughly. It serves only to skip hopeless tries."""
    stride: int = 1
    """Every so many frames are kept."""
    colors: int | None = None
    scale: float = 1.0
    lossy: bool = False


class Format(NamedTuple):
    writer: str
    """`module.function`, which is imported when it is used."""
    moves: bool
    in_pixels: bool
    rungs: tuple[Rung, ...]
    longest_seconds: int = 600
    fastest_fps: float = 240
    usual_limit: int | None = None
    """In bytes, unless the user chose the length, size, rate or detail."""


_LOOP_RUNGS = (
    Rung(1.0),
    Rung(0.75, 1, 128, 1.0, lossy=True),
    Rung(0.55, 1, 96, 0.8, lossy=True),
    Rung(0.4, 1, 64, 0.6, lossy=True),
    Rung(0.3, 2, 96, 0.8, lossy=True),
    Rung(0.21, 2, 64, 0.6, lossy=True),
    Rung(0.15, 2, 48, 0.5, lossy=True),
    Rung(0.1, 3, 48, 0.5, lossy=True),
    Rung(0.07, 3, 32, 0.4, lossy=True),
    Rung(0.04, 3, 24, 0.3, lossy=True),
    Rung(0.02, 3, 16, 0.2, lossy=True),
)
_CAST_RUNGS = (Rung(1.0), Rung(0.5, lossy=True), Rung(0.28, 2, lossy=True), Rung(0.2, 3, lossy=True))
_PNG_RUNGS = (Rung(1.0), Rung(0.4, 1, 256), Rung(0.25, 1, 64), Rung(0.1, 1, 64, 0.5), Rung(0.03, 1, 32, 0.25))

# Browsers slow down any frame that is shorter than two hundredths of a second, and many sites stop at 10 MB.
FORMATS = {
    ".cast": Format("cast.write_cast", True, False, _CAST_RUNGS, longest_seconds=86400),
    ".gif": Format("gif.write_gif", True, True, _LOOP_RUNGS, fastest_fps=50, usual_limit=9_999_999),
    ".webp": Format("webp.write_webp", True, True, _LOOP_RUNGS, fastest_fps=50),
    ".png": Format("stills.write_png", False, True, _PNG_RUNGS),
    ".ans": Format("stills.write_ans", False, False, (Rung(1.0),)),
}
