"""The commented config file that `termfx config` prints."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from termfx import effects
from termfx.cli import config
from termfx.cli.arguments import Parser, describe, metavar
from termfx.engine.options import Option
from termfx.engine.settings import SaverSettings, Settings
from termfx.errors import printable


def fill(parser: Parser) -> None:
    parser.add_config()


def run(parser: Parser, typed: dict[str, Any]) -> int:
    print(template(config.path(typed.get("config"))), end="")
    return 0


def template(path: Path) -> str:
    lines = [
        f"# {printable(str(path))}",
        "# Uncomment what you want to change. Flags beat this file.",
        "",
        "## For every effect. Each may also go in one of the tables below.",
        *_entries(Settings.declared().values()),
    ]
    for name in effects.names():
        effect = effects.find(name)
        lines += ["", f"[{name}]", f"## {effects.summary(effect)}", *_entries(effect.declared().values())]
    lines += [
        "",
        "[screensaver]",
        "## What to play: names, or .py files of your own.",
        f"# effects = {json.dumps(effects.names())}",
        *_entries(SaverSettings.declared().values()),
        "",
        "[palettes]",
        "## Your own, from hottest to coldest. Use one by its name.",
        '# candle = ["#fff8e0", "#ffd070", "#e08020", "#502008"]',
        "",
        "[themes]",
        "## Your own. Besides these, each may have a green, yellow, magenta and cyan.",
        '# dawn = { background = "#201822", foreground = "#f0e0d8", red = "#ff7a6a", blue = "#7a9cf0" }',
    ]
    return "\n".join(lines) + "\n"


def _entries(options: Iterable[Option]) -> list[str]:
    lines = []
    for option in options:
        choices = f" One of: {option.values}." if option.choices and option.kind != "Palette" else ""
        lines.append(f"## {describe(option)}{choices}")
        if option.default is None:
            lines.append(f"## {option.flag[2:]} = {json.dumps(metavar(option))}")
        else:
            lines.append(f"# {option.flag[2:]} = {json.dumps(option.default)}")
    return lines
