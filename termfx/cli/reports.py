"""The overview, the list and the version, in rich."""

from __future__ import annotations

from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.table import Table
from rich.text import Text

from termfx import effects
from termfx.cli.arguments import COMMANDS, summary
from termfx.overlay.notices import KEYS
from termfx.paint.palette import NAMED, Palette

HEADING, NAME = "bold #f2661d", "bold"  # legible on light terminals too


def table(title: str, rows: list[tuple[str | Text, ...]]) -> Table:
    grid = Table(
        title=title, title_style=HEADING, title_justify="left", box=None, show_header=False, pad_edge=False
    )
    grid.add_column(style=NAME, no_wrap=True, min_width=13)
    for name, *cells in rows:
        grid.add_row(Text("  ") + name, *(Text(cell) if isinstance(cell, str) else cell for cell in cells))
    return grid


def version(number: str) -> None:
    Console(highlight=False).print(_wordmark() + Text(f" {number}"))


def overview() -> None:
    console = Console(highlight=False)
    console.print(_wordmark() + Text("  Fire, fireworks and other effects in the terminal."), end="\n\n")
    console.print(
        Text.assemble(("Usage: ", HEADING), "termfx EFFECT [options]    Try: ", ("termfx fire", NAME))
    )
    for section in (_effects(console), table("Commands", list(COMMANDS.items())), table("Keys", list(KEYS))):
        console.print("", section)
    console.print("", Text.assemble(("termfx EFFECT --help", NAME), " lists an effect's options."), sep="\n")


def catalogue() -> None:
    console = Console(highlight=False)
    console.print(_effects(console))
    console.print("", table("Palettes", [(name, _swatch(palette, 32)) for name, palette in NAMED.items()]))


def _effects(console: Console) -> Table:
    rows: list[tuple[str | Text, ...]] = []
    for name in effects.names():
        effect = effects.find(name)
        palette = effect.declared()["palette"]
        swatch = [_swatch(Palette.parse(palette.default), 6)] if console.color_system else []
        rows.append((name, *swatch, summary(effect)))
    return table("Effects", rows)


def _colors(palette: Palette, count: int) -> list[Color]:
    return [Color.from_rgb(*color) for color in (palette.ramp(count) * 255).round().tolist()]


def _swatch(palette: Palette, width: int) -> Text:
    return Text.assemble(*((" ", Style(bgcolor=color)) for color in _colors(palette, width)))


def _wordmark() -> Text:
    colors = _colors(NAMED["fire"], 14)[4:]
    return Text.assemble(
        *((char, Style(color=color, bold=True)) for char, color in zip("termfx", colors, strict=False))
    )
