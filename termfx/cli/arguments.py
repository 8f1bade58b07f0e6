"""Argument parsers, made from the declared options."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from typing import Any, NoReturn

from termfx import __version__, effects
from termfx.engine.effect import Effect
from termfx.engine.options import Option
from termfx.engine.settings import ExportSettings, HookSettings, Mode, SaverSettings, Settings
from termfx.errors import UsageError, suggestion
from termfx.paint.palette import NAMED

SHELLS = ("bash", "zsh", "fish")
HOOKS = ("tmux", "screen", *SHELLS)
COMMANDS = {
    "list": "List the effects and palettes.",
    "screensaver": "Play effects in turn until a key or the mouse wakes it.",
    "run": "Play an effect from your own Python file, reloading it when you save.",
    "doctor": "Report what this terminal can do, and how to get more from it.",
    "hook": "Print the lines that start the screensaver when you are idle.",
    "config": "Print where the config file goes, and a template for it.",
    "completion": "Print a completion script for your shell.",
}


class Parser(argparse.ArgumentParser):
    """Gives only what was typed, so that the config file can supply the rest."""

    def __init__(self, **keywords: Any) -> None:
        super().__init__(allow_abbrev=False, argument_default=argparse.SUPPRESS, **keywords)
        self._options: dict[str, Option] = {}

    def error(self, message: str) -> NoReturn:
        raise UsageError(message.removeprefix("argument "))

    def format_help(self) -> str:
        from rich_argparse import RichHelpFormatter

        RichHelpFormatter.help_markup = RichHelpFormatter.text_markup = False
        RichHelpFormatter.styles |= {"argparse.groups": "bold #f2661d", "argparse.args": "bold"}
        RichHelpFormatter.group_name_formatter = str.capitalize
        self.formatter_class = RichHelpFormatter
        return super().format_help()

    def add_options(self, title: str, options: Iterable[Option]) -> None:
        group = self.add_argument_group(title)
        for option in options:
            if option.name in self._options or option.name in ("help", "config", "file"):
                raise UsageError(f"the option name {option.name!r} is taken by termfx; choose another")
            self._options[option.name] = option
            help_text = describe(option).replace("%", "%%")
            if option.kind == "bool":
                group.add_argument(option.flag, action=argparse.BooleanOptionalAction, help=help_text)
                continue
            nargs = "?" if option.bare else None
            action = group.add_argument(option.flag, nargs=nargs, metavar=metavar(option), help=help_text)
            vars(action)["option"] = option
            if option.bare:
                off = "--no-" + option.flag[2:]
                group.add_argument(
                    off, dest=option.name, action="store_const", const="off", help="Turn it off."
                )

    def add_config(self) -> None:
        self.add_argument("--config", metavar="FILE", help="Read this config file instead of the usual one.")

    def read(self, words: list[str]) -> dict[str, Any]:
        """What was typed, unchecked."""
        words = list(words)
        for option in self._options.values():
            for index, word in enumerate(words):
                # Otherwise `--clock fire` would take the effect for the flag's value.
                following = "".join(words[index + 1 : index + 2])
                if option.bare and word == option.flag and not following.isdecimal():
                    words[index] = f"{word}={option.bare}"
        values, extra = self.parse_known_args(words)
        if self.prog.endswith("screensaver"):  # its effects may stand among the flags
            values.effects = [*vars(values).get("effects", []), *(word for word in extra if word[:1] != "-")]
            extra = [word for word in extra if word[:1] == "-"]
        for word in extra:
            if word[:1] != "-":
                raise UsageError(f"unexpected argument {word!r}")
            flag = word.partition("=")[0]
            raise UsageError(f"unknown option {flag}; {self._advice(flag)}")
        return vars(values)

    def _advice(self, flag: str) -> str:
        name = flag.lstrip("-").replace("-", "_")
        owners = [effect for effect in effects.names() if name in effects.find(effect).declared()]
        if owners and self.prog.endswith("screensaver"):
            return f"set it for each effect in the config file, or use: termfx {owners[0]} --screensaver"
        owners += ["screensaver"] * (name in SaverSettings.declared())
        if owners and not self.prog.endswith("run"):
            return f"it goes with {', '.join(owners)}"
        flags = [flag for action in self._actions for flag in action.option_strings]
        hint = suggestion(flag, flags)
        return hint if "?" in hint else f"see {self.prog} --help"

    def check(self, typed: dict[str, Any]) -> dict[str, Any]:
        return {name: option.check(typed[name]) for name, option in self._options.items() if name in typed}


def summary(effect: type[Effect]) -> str:
    return (effect.__doc__ or "").strip().partition("\n")[0]


def metavar(option: Option) -> str:
    if option.metavar:
        return option.metavar
    if option.kind == "Palette":
        return "NAME|COLORS"
    return "|".join(option.choices) or {"int": "N", "float": "N", "Path": "FILE"}.get(option.kind, "TEXT")


def describe(option: Option) -> str:
    worth_saying = option.within[1] < 1e9 if option.within else option.kind == "Palette"
    facts = [option.values] if worth_saying else []
    if isinstance(option.default, bool):
        facts.append("on by default" * option.default)
    elif option.default not in (None, ""):
        facts.append(f"default {option.default}")
    return option.help + (f" ({'; '.join(filter(None, facts))})" if any(facts) else "")


def completions(option: Option) -> list[str]:
    return list(NAMED if option.kind == "Palette" else option.choices)


def add_effect(parser: Parser, effect: type[Effect] | None) -> None:
    parser.add_config()
    parser.add_options("this effect", effect.declared().values() if effect else ())
    parser.add_options("every effect", Settings.declared().values())
    parser.add_options("to a file", ExportSettings.declared().values())
    parser.add_options("as a screensaver", [*Mode.declared().values(), *_saver_options(without="cycle")])


def _saver_options(without: str = "") -> list[Option]:
    return [
        option
        for option in SaverSettings.declared().values()
        if option.name not in (without, *Settings.declared())
    ]


def fill(parser: Parser, command: str, users_effect: type[Effect] | None = None) -> Parser:
    """Give a parser the arguments of one command or effect."""
    if command not in COMMANDS:
        effect = effects.find(command)
        parser.description, parser.usage = summary(effect), "%(prog)s [options]"
        add_effect(parser, effect)
        return parser
    parser.description = summary(users_effect) if users_effect else COMMANDS[command]
    if command == "run":
        parser.usage = "%(prog)s FILE [options]"
        parser.add_argument("file", metavar="FILE", help="A Python file that defines a termfx.Effect.")
        add_effect(parser, users_effect)
    elif command == "screensaver":
        parser.usage = "%(prog)s [EFFECT ...] [options]"
        parser.add_argument("effects", nargs="*", metavar="EFFECT", help="Names or .py files; all if none.")
        parser.add_config()
        parser.add_options("screensaver", _saver_options())
        parser.add_options("every effect", Settings.declared().values())
    elif command == "hook":
        parser.add_argument("program", choices=HOOKS, help="What should watch for idleness.")
        parser.add_options("hook", HookSettings.declared().values())
    elif command == "completion":
        parser.add_argument("shell", choices=SHELLS, help="The shell to complete in.")
    elif command == "doctor":
        parser.add_config()
        parser.add_options("to try", [Settings.declared()[name] for name in ("colors", "glyphs")])
    else:
        parser.add_config()
    return parser


def whole_tree() -> Parser:
    """Every command at once. It loads every effect, so only completion uses it."""
    root = Parser(prog="termfx")
    root.add_argument("--version", action="version", version=__version__, help="Print the version.")
    commands = root.add_subparsers(dest="command")
    for name in effects.names():
        fill(commands.add_parser(name, help=summary(effects.find(name))), name)
    for name, help_text in COMMANDS.items():
        fill(commands.add_parser(name, help=help_text), name)
    return root
