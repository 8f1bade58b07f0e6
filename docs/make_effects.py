"""Prints effects.md from the declarations: `python docs/make_effects.py > docs/effects.md`."""

from collections.abc import Iterable

from termfx import effects
from termfx.cli.arguments import metavar
from termfx.engine.options import Option
from termfx.engine.settings import ExportSettings, HookSettings, Mode, SaverSettings, Settings
from termfx.paint.palette import NAMED
from termfx.paint.theme import THEMES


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
    "The [themes](configuration.md#themes): " + ", ".join(THEMES) + ".",
    "A time is `90`, `90s`, `25m` or `1h30m`.",
    "## Every effect",
    table(Settings.declared().values()),
]
for name in effects.names():
    effect = effects.find(name)
    resting = f" Left alone, it rests at {effect.resting_fps} FPS." * bool(effect.resting_fps)
    sections += [
        f"## {name}",
        f"{effects.summary(effect)} {effect.hint[0].upper()}{effect.hint[1:]}.{resting}",
        f"![{name}](gallery/{name}.png)",
        table(effect.declared().values()),
    ]
sections += [
    "## [Export](export.md)",
    table(ExportSettings.declared().values()),
    "## Other ways to play",
    "See [Screensaver](screensaver.md) and [Text](text.md).\n"
    "`--screensaver` and `--inline` go with one effect, `--cycle` with `termfx screensaver`,\n"
    "and `--after` with `termfx hook`.",
    table(option for group in (Mode, SaverSettings, HookSettings) for option in group.declared().values()),
]
print("\n\n".join(sections))
