"""`termfx --help` and `--version`. The help fits 80x24."""

from rich.console import Console
from rich.padding import Padding
from rich.style import Style
from rich.text import Text

from termfx import __version__
from termfx.cli import config, own_effects
from termfx.cli.command_table import COMMANDS
from termfx.cli.styles import HEADING, NAME, rich_colors, table
from termfx.paint.palette import NAMED


def version() -> None:
    Console(highlight=False).print(_wordmark() + Text(f" {__version__}"))


def overview() -> None:
    names = own_effects.with_built_ins(own_effects.find(config.path(None)))
    Console(highlight=False).print(
        _wordmark() + Text("  Fire, fireworks and other effects in the terminal."),
        Text.assemble(("Usage: ", HEADING), "termfx EFFECT [options]    Try: ", ("termfx fire", NAME)),
        "",
        Text("Effects", HEADING),
        Padding(Text("  ".join(names), NAME), (0, 0, 1, 2)),
        table("Commands", [(name, command.summary) for name, command in COMMANDS.items()]),
        "",
        Text.assemble(
            ("termfx EFFECT --help", NAME), " lists its options. While it plays, ? shows the keys."
        ),
        sep="\n",
    )


def _wordmark() -> Text:
    colors = rich_colors(NAMED["fire"].ramp(14)[4:10])
    return Text.assemble(*zip("termfx", (Style(color=color, bold=True) for color in colors), strict=True))
