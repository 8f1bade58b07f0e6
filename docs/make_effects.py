"""Prints effects.md from the declarations: `python docs/make_effects.py > docs/effects.md`."""

from collections.abc import Iterable

from termfx import effects
from termfx.cli.arguments import metavar, summary
from termfx.engine.options import Option
from termfx.engine.settings import ExportSettings, HookSettings, Mode, SaverSettings, Settings
from termfx.paint.palette import NAMED


def table(options: Iterable[Option]) -> str:
    lines = ["| option | default | range | meaning |", "|---|---|---|---|"]
    for option in options:
        if option.kind == "bool":
            flag, default = option.flag.replace("--", "--[no-]"), "on" if option.default else "off"
        else:
            value = f"[{metavar(option)}]" if option.bare else metavar(option)
            flag, default = f"{option.flag} {value}", "" if option.default is False else option.default
        limits = option.values if option.within or option.kind == "Palette" else ""
        cells = f"`{flag}`", "" if default is None else str(default), limits, option.help
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines)


sections = [
    "<!-- Made by make_effects.py. Edit that, or the declarations. -->\n# Effects and options",
    "Every option of an effect is also a key in the [config file](configuration.md).",
    "A colour is `#rgb`, `#rrggbb` or a CSS name. A palette is a name, or colours split by commas:\n"
    "`--palette '#fff,gold,#a00'`. Any effect takes any palette;\n"
    "its table lists those that `p` steps through.",
    "The palettes: " + ", ".join(NAMED) + ". `termfx list` shows them.",
    "## Every effect",
    table(Settings.declared().values()),
]
for name in effects.names():
    effect = effects.find(name)
    sections += [
        f"## {name}",
        f"{summary(effect)} {effect.hint[0].upper()}{effect.hint[1:]}.",
        f"![{name}](gallery/{name}.png)",
        table(effect.declared().values()),
    ]
sections += [
    "## [Export](export.md)",
    table(ExportSettings.declared().values()),
    "## [Screensaver](screensaver.md)",
    "`--screensaver` goes with one effect, `--cycle` with `termfx screensaver`,\n"
    "and `--after` with `termfx hook`.",
    table(option for group in (Mode, SaverSettings, HookSettings) for option in group.declared().values()),
]
print("\n\n".join(sections))
