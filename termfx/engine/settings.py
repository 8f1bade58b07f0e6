"""The options that belong to no one effect."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Literal

from termfx.engine.options import Options, option, parse_switch
from termfx.frame.color import Color, parse_color

MOST_CELLS = 1_000_000
LONGEST_SIDE = 9999
LONGEST_MESSAGE = 2000


def _background(value: object) -> Color | Literal["terminal"]:
    if str(value).strip().lower() == "terminal":
        return "terminal"
    try:
        return parse_color(value)
    except ValueError as error:
        raise ValueError(f"{error}, or 'terminal' for the terminal's own") from None


def _bits_a_second(value: object) -> float:
    match = re.fullmatch(r"(\d+\.?\d*|\.\d+) *([kmg]?)(bit|bit/s|bps)?", str(value).strip().lower())
    rate = float(match[1]) * 1000 ** " kmg".index(match[2] or " ") if match else 0
    if not 9600 <= rate <= 1e11:
        raise ValueError(f"expected bits a second from 9.6k to 100G, such as 500k or 2M, not {value!r}")
    return rate


def _clock_hours(value: object) -> int:
    if str(value).strip() in ("12", "24"):
        return int(str(value))
    try:
        return 24 * parse_switch(value)
    except ValueError:
        raise ValueError(f"expected 12, 24 or off, not {value!r}") from None


def _message(value: object) -> str:
    if not isinstance(value, str | int | float) or len(str(value)) > LONGEST_MESSAGE:
        raise ValueError(f"expected text of at most {LONGEST_MESSAGE} characters")
    return str(value)


def _size(value: object) -> tuple[int, int]:
    text = "x".join(map(str, value)) if isinstance(value, tuple) else str(value)
    match = re.fullmatch(r"(\d{1,6}) *x *(\d{1,6})", text.strip().lower())
    if not match or not (1 <= int(match[1]) <= 1000 and 1 <= int(match[2]) <= 500):
        raise ValueError(f"expected COLSxROWS from 1x1 to 1000x500, not {value!r}")
    return int(match[1]), int(match[2])


class SceneSettings(Options):
    """What decides the frames themselves."""

    fps: float = option(30, within=(1, 240), help="Frames a second.")
    speed: float = option(1, within=(0.05, 10), help="How fast time passes.")
    seed: int | None = option(within=(0, 2**64 - 1), help="Repeat the same random picture.")
    background: Color | Literal["terminal"] | None = option(
        parse=_background,
        metavar="COLOR|terminal",
        help="A flat colour behind the effect, or the terminal's own, so that transparency works.",
    )
    text: str = option("", parse=_message, metavar="TEXT", help="Large lettering that the effect plays with.")
    logo: Path | None = option(metavar="FILE", help="A picture or text art to show; - reads standard input.")


class Settings(SceneSettings):
    """The options of every effect."""

    duration: float | None = option(within=(0.001, 1e9), metavar="SECONDS", help="Stop after this long.")
    quality: str = option(
        "high",
        choices=("exact", "high", "low"),
        help="exact sends every colour as it is; high looks the same in far fewer bytes.",
    )
    colors: str = option("auto", choices=("auto", "truecolor", "256", "16", "none"), help="Colour depth.")
    glyphs: str = option("auto", choices=("auto", "half", "ascii"), help="Half blocks or ASCII.")
    bandwidth: float | None = option(
        parse=_bits_a_second, metavar="RATE", help="A ceiling in bits a second, such as 500k."
    )
    mouse: bool = option(True, help="Follow the mouse.")
    stats: bool = option(False, help="Show FPS, bytes and stage times, and a summary on exit.")


class SaverSettings(Options):
    """The options of the screensaver."""

    cycle: float = option(60, within=(1, 86400), metavar="SECONDS", help="Time for each effect.")
    clock: int = option(
        False, parse=_clock_hours, choices=("12", "24"), bare="24", help="Show the time in large digits."
    )
    message: str = option("", parse=_message, metavar="TEXT", help="Text to float over the effect.")
    rest_after: float = option(
        300, within=(1, 1e9), metavar="SECONDS", help="Drop to a low frame rate after this long."
    )
    blanker: bool = option(False, help="Run as GNU screen's blanker: no queries, no change of modes.")


class ExportSettings(Options):
    """The options of rendering to a file."""

    output: Path | None = option(metavar="FILE", help="Render to a .cast, .gif, .png or .ans file.")
    size: tuple[int, int] = option("80x24", parse=_size, metavar="COLSxROWS", help="Size in cells.")
    force: bool = option(False, help="Replace the file if it exists.")


class Mode(Options):
    """The option that turns one effect into a screensaver."""

    screensaver: bool = option(False, help="End on any key, click or mouse move.")


class HookSettings(Options):
    """The options of `termfx hook`."""

    after: int = option(300, within=(1, 32000), metavar="SECONDS", help="How long to be idle first.")
