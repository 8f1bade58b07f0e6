"""The commands."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Command(NamedTuple):
    """Its module has `fill(parser)` and `run(parser, typed)`, and loads only when it is used."""

    module: str
    summary: str

    def load(self) -> ModuleType:
        return import_module(f"termfx.cli.{self.module}")


COMMANDS = {
    "gallery": Command("gallery", "Browse the effects as they play. It is what termfx alone does."),
    "random": Command("random_effect", "Play an effect picked at random."),
    "screensaver": Command("screensaver", "Play effects in turn until a key or the mouse wakes it."),
    "text": Command("text", "Bring piped text in with fire, rain or sparks."),
    "run": Command("effect_file", "Play your own Python file, and reload it when you save."),
    "list": Command("listing", "List the effects, palettes and themes."),
    "doctor": Command("doctor", "Report what this terminal can do, and how to get more."),
    "hook": Command("hooks.command", "Print the lines that start the screensaver when you are idle."),
    "config": Command("template", "Print where the config file goes, and a template for it."),
    "completion": Command("completion", "Print a completion script for your shell."),
}
