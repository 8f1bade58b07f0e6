"""The options that belong to no one effect."""

from collections.abc import Container
from pathlib import Path
from typing import Any, Literal

from termfx.engine import units
from termfx.engine.options import Options, option, parse_switch
from termfx.frame.color import Color, parse_color
from termfx.paint.theme import TERMINALS_OWN, THEMES, Theme

MOST_CELLS = 1_000_000
LONGEST_SIDE = 9999
LONGEST_MESSAGE = 2000
USUAL_INLINE_ROWS = 10
SETTING_PREFIX = "termfx_"
STANDARD_STREAM = Path("-")
"""As `logo` it is standard input, and as `output` standard output."""


def split_scopes(
    values: dict[str, Any], own: Container[str], settings: Container[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The effect's values and termfx's. A name that both have is the effect's, unless it has the prefix."""
    effects, termfxs = {}, {}
    for name, value in values.items():
        if name not in own and (setting := name.removeprefix(SETTING_PREFIX)) in settings:
            termfxs[setting] = value
        else:
            effects[name] = value
    return effects, termfxs


def _background(value: object) -> Color | Literal["terminal"]:
    if str(value).strip().lower() in ("terminal", "transparent", "none"):
        return "terminal"
    try:
        return parse_color(value)
    except ValueError as error:
        raise ValueError(f"{error}, or 'terminal' for the terminal's own") from None


def _theme(value: object) -> Theme | str | None:
    word = str(value).strip().lower()
    return None if word == "none" else word if word == TERMINALS_OWN else Theme.parse(value)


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


def _idle_seconds(value: object) -> int:
    return round(units.duration(1, 32000)(value))  # GNU screen counts no further


def _inline_rows(value: object) -> int:
    word = str(value).strip().lower()
    if word.isdecimal() and int(word) <= 500:
        return int(word)
    try:
        return USUAL_INLINE_ROWS * parse_switch(word)
    except ValueError:
        raise ValueError(f"expected 1 to 500 rows, not {value!r}") from None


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
    theme: Theme | Literal["terminal"] | None = option(
        parse=_theme,
        offer=lambda: ["none", TERMINALS_OWN, *THEMES],
        metavar="NAME",
        help="Recolour everything; terminal uses the terminal's colours.",
    )

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        self.given = frozenset(values)
        """The names of those that the user set, which beat whatever termfx would choose."""
        self.stored: Container[str] = ()
        """Those of them that came from the config file, which is meant for every terminal and every use."""


class Settings(SceneSettings):
    """The options of every effect."""

    duration: float | None = option(
        parse=units.duration(0.001, 1e9), metavar="TIME", help="Stop after this long: 90, 90s, 25m or 1h30m."
    )
    countdown: float | None = option(
        parse=units.duration(1, 100 * 3600 - 1),
        metavar="TIME",
        help="Count down in large digits, then ring and exit.",
    )
    clock: int = option(
        False, parse=_clock_hours, choices=("12", "24"), bare="24", help="Show the time in large digits."
    )
    message: str = option("", parse=_message, metavar="TEXT", help="Small text to float over the effect.")
    quality: str = option(
        "high",
        choices=("exact", "high", "low"),
        help="exact sends every colour as it is; high looks the same in far fewer bytes.",
    )
    colors: str = option("auto", choices=("auto", "truecolor", "256", "16", "none"), help="Colour depth.")
    glyphs: str = option(
        "auto",
        choices=("auto", "half", "quadrant", "sextant", "octant", "pixels", "ascii"),
        help="What to draw with. auto picks the finest that is known to work.",
    )
    bandwidth: float | None = option(
        parse=units.bits_a_second, metavar="RATE", help="A ceiling in bits a second, such as 500k."
    )
    mouse: bool = option(True, help="Follow the mouse.")
    stats: bool = option(False, help="Show FPS, bytes and stage times, and a summary on exit.")


class SaverSettings(Options):
    """The options of the screensaver."""

    cycle: float = option(60, parse=units.duration(1, 86400), metavar="TIME", help="Time for each effect.")
    rest_after: float = option(
        300, parse=units.duration(1, 1e9), metavar="TIME", help="Drop to a low frame rate after this long."
    )
    burn_screen: bool = option(False, help="Begin by setting fire to what was on the screen (in tmux).")
    blanker: bool = option(False, help="Run as GNU screen's blanker: no queries, no change of modes.")


class ExportSettings(Options):
    """The options of rendering to a file."""

    output: Path | None = option(
        metavar="FILE",
        help="Render to a .gif, .webp, .png, .cast or .ans file; - is .ans on standard output.",
    )
    size: tuple[int, int] = option(
        "80x24", parse=units.size_in_cells, metavar="COLSxROWS", help="Size in cells."
    )
    max_size: int | None = option(
        parse=units.file_size, metavar="SIZE", help="Make the file fit this, such as 2MB."
    )
    force: bool = option(False, help="Replace the file if it exists.")


class Mode(Options):
    """Other ways to play one effect."""

    screensaver: bool = option(False, help="End on any key, click or mouse move.")
    inline: int = option(
        False,
        parse=_inline_rows,
        bare=str(USUAL_INLINE_ROWS),
        metavar="ROWS",
        help="Play for two seconds in a few rows under the prompt, and leave the last frame.",
    )


class HookSettings(Options):
    """The options of `termfx hook`."""

    after: int = option(300, parse=_idle_seconds, metavar="TIME", help="How long to be idle first.")
