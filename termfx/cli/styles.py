"""What the printed reports share."""

from rich.color import Color
from rich.table import Table
from rich.text import Text

from termfx.arrays import Floats

HEADING, NAME = "bold #f2661d", "bold"  # legible on light terminals too


def table(title: str, rows: list[tuple[str | Text, ...]]) -> Table:
    grid = Table(
        title=title, title_style=HEADING, title_justify="left", box=None, show_header=False, pad_edge=False
    )
    grid.add_column(style=NAME, no_wrap=True, min_width=13)
    for name, *cells in rows:
        grid.add_row(Text("  ") + name, *(Text(cell) if isinstance(cell, str) else cell for cell in cells))
    return grid


def rich_colors(colors: Floats) -> list[Color]:
    return [Color.from_rgb(*color) for color in (colors * 255).round().tolist()]
