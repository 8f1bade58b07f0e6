"""`termfx list`. Each form fits 80x24."""

import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from rich.columns import Columns
from rich.console import Console
from rich.style import Style
from rich.text import Text

from termfx import effects
from termfx.arrays import Floats
from termfx.cli import config, own_effects
from termfx.cli.arguments import Parser
from termfx.cli.styles import HEADING, NAME, rich_colors
from termfx.engine.options import options_of
from termfx.errors import UsageError, printable
from termfx.paint.palette import NAMED, Palette
from termfx.paint.theme import THEMES

_COLOR_SYSTEMS: dict[str, Any] = {"truecolor": "truecolor", "256": "256", "16": "standard", "none": None}
_SWATCH = 4


def fill(parser: Parser) -> None:
    parser.add_argument("what", nargs="?", choices=["effects"], default=None, help="Say what each effect is.")
    parser.add_config()


def run(parser: Parser, typed: dict[str, Any]) -> int:
    stored = config.load(typed.get("config"))
    console = Console(highlight=False, color_system=_color_system(stored.common.get("colors", "auto")))
    names = own_effects.with_built_ins(stored.own)
    if typed.get("what"):
        summaries = (
            own_effects.summary(stored.own[n]) if n in stored.own else effects.summary(n) for n in names
        )
        for name, summary in zip(names, summaries, strict=True):
            console.print(Text.assemble((f"{name:<10} ", NAME), printable(summary)), soft_wrap=True)
        return 0
    groups: dict[str, Mapping[str, Floats | None]] = {
        "Effects": {name: None if name in stored.own else _usual_colors(name) for name in names},
        "Palettes": {name: palette.ramp(_SWATCH) for name, palette in NAMED.items()},
        "Themes": {name: np.array([t.background, t.red, t.green, t.blue]) for name, t in THEMES.items()},
    }
    for title, group in groups.items():
        cells = [_swatch(colors, console) + Text(printable(name), NAME) for name, colors in group.items()]
        console.print(Text(title, HEADING), Columns(cells, padding=(0, 1), column_first=True), "", sep="\n")
    console.print(
        Text.assemble(
            ("termfx", NAME), " plays them, and ", ("termfx list effects", NAME), " describes them."
        )
    )
    return 0


def _color_system(chosen: str) -> Any:
    """The colours that the effects would get."""
    if os.isatty(1):
        from termfx.app.probe import probe

        with suppress(UsageError):
            return _COLOR_SYSTEMS[probe(chosen, only_colors=True).capabilities.colors.value]
    return "auto"


def _usual_colors(name: str) -> Floats | None:
    option = options_of(effects.find(name)).get("palette")
    return Palette.parse(option.default).ramp(_SWATCH) if option else None


def _swatch(colors: Floats | None, console: Console) -> Text:
    if colors is None or not console.color_system:
        return Text(" " * (_SWATCH * bool(console.color_system) + 1))
    return Text.assemble(*((" ", Style(bgcolor=color)) for color in rich_colors(colors)), " ")
