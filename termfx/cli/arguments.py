"""Argument parsers, made from the declared options."""

import argparse
import re
from collections.abc import Iterable
from typing import Any, NoReturn

from termfx import effects
from termfx.engine.options import Option, options_of
from termfx.engine.settings import SETTING_PREFIX, ExportSettings, Mode, SaverSettings, Settings
from termfx.errors import OptionError, UsageError, suggestion

SHARED_OPTIONS = options_of(Settings, Mode, SaverSettings, ExportSettings)
_OWN = "own."


class Parser(argparse.ArgumentParser):
    """Gives only what was typed, so that the config file can supply the rest.

    An effect's own options come first and may have any name. A flag of termfx's that one of them has taken
    becomes --termfx-NAME.
    """

    def __init__(self, **keywords: Any) -> None:
        super().__init__(
            allow_abbrev=False, argument_default=argparse.SUPPRESS, conflict_handler="resolve", **keywords
        )
        self.flags: dict[str, str] = {}
        """The flag of each of termfx's options."""
        self.rest: str | None = None
        """Where to put the words that are no flag, wherever they stand."""
        self.reads_later = False
        """Whether `read` only keeps the words, because the effect and its flags are not yet known."""
        self.words: list[str] = []
        self._options: dict[str, Option] = {}
        self._bare: dict[str, str] = {}
        self._taken: set[str] = set()

    def error(self, message: str) -> NoReturn:
        raise UsageError(message.removeprefix("argument "))

    def format_help(self) -> str:
        from rich_argparse import RichHelpFormatter

        RichHelpFormatter.help_markup = RichHelpFormatter.text_markup = False
        RichHelpFormatter.styles |= {"argparse.groups": "bold #f2661d", "argparse.args": "bold"}
        RichHelpFormatter.group_name_formatter = str.capitalize
        self.formatter_class = RichHelpFormatter
        return super().format_help()

    def add_own_options(self, options: Iterable[Option]) -> None:
        group = self.add_argument_group("this effect")
        for option in options:
            self._taken.update(self._add(group, option, option.flag, _OWN + option.name))

    def add_options(self, title: str, options: Iterable[Option]) -> None:
        group = self.add_argument_group(title)
        for option in options:
            self.flags[option.name] = self._free(option.flag)
            self._add(group, option, self.flags[option.name], option.name)

    def add_config(self) -> None:
        help = "Read this config file instead of the usual one."
        self.add_argument(self._free("--config"), dest="config", metavar="FILE", help=help)

    def read(self, words: list[str]) -> dict[str, Any]:
        """What was typed, unchecked."""
        self.words, words = words, list(words)
        if self.reads_later:
            return {}
        for index, word in enumerate(words):
            # Otherwise `--clock fire` would take the effect for the flag's value.
            if word in self._bare and not "".join(words[index + 1 : index + 2]).isdecimal():
                words[index] = f"{word}={self._bare[word]}"
        namespace, extra = self.parse_known_args(words)
        values = vars(namespace)
        for word in extra:
            if word[:1] == "-":
                flag = word.partition("=")[0]
                raise UsageError(f"unknown option {flag}; {self._advice(flag)}")
            if not self.rest:
                raise UsageError(f"unexpected argument {word!r}")
            values[self.rest] = [*values.get(self.rest, []), word]
        return values

    def check(self, typed: dict[str, Any]) -> dict[str, Any]:
        """The values of termfx's options."""
        return {
            name: self._checked(name, typed[name], flag) for name, flag in self.flags.items() if name in typed
        }

    def check_own(self, typed: dict[str, Any]) -> dict[str, Any]:
        """The values of the effect's options, as typed: an option's `parse` may not take what it gave."""
        own = {key: value for key, value in typed.items() if key.startswith(_OWN)}
        for key, value in own.items():
            self._checked(key, value, self._options[key].flag)
        return {key.removeprefix(_OWN): value for key, value in own.items()}

    def _checked(self, key: str, value: Any, flag: str) -> Any:
        try:
            return self._options[key].check(value)
        except OptionError as error:
            raise UsageError(f"{flag}: {error.reason}") from None

    def _free(self, flag: str) -> str:
        taken = self._taken & {flag, f"--no-{flag[2:]}"}
        return f"--{SETTING_PREFIX.replace('_', '-')}{flag[2:]}" if taken else flag

    def _add(self, group: Any, option: Option, flag: str, key: str) -> list[str]:
        """Gives the flags that it takes."""
        self._options[key], off = option, f"--no-{flag[2:]}"
        help = describe(option).replace("%", "%%")
        if option.type is bool:
            if flag.startswith("--no-"):
                group.add_argument(flag, dest=key, action="store_true", help=help)
                return [flag]
            group.add_argument(flag, dest=key, action=argparse.BooleanOptionalAction, help=help)
            return [flag, off]
        nargs = "?" if option.bare else None
        vars(group.add_argument(flag, dest=key, nargs=nargs, metavar=metavar(option), help=help))[
            "option"
        ] = option
        if not option.bare:
            return [flag]
        self._bare[flag] = option.bare
        group.add_argument(off, dest=key, action="store_const", const="off", help="Turn it off.")
        return [flag, off]

    def _advice(self, flag: str) -> str:
        name, command = flag.lstrip("-").replace("-", "_"), self.prog.rpartition(" ")[2]
        owners = [effect for effect in effects.names() if name in options_of(effects.find(effect))]
        if owners and command in ("screensaver", "gallery"):
            example = f"termfx {'fire' if 'fire' in owners else owners[0]}" + " --screensaver" * (
                command != "gallery"
            )
            return f"set it for each effect in the config file, or use: {example}"
        owners += ["screensaver"] * (name in options_of(SaverSettings))
        if owners and command != "run":
            return f"it goes with {', '.join(owners)}"
        flags = [flag for action in self._actions for flag in action.option_strings]
        return suggestion(flag, flags, f"see {self.prog} --help")


def metavar(option: Option) -> str:
    usual = {"int": "N", "float": "N", "Path": "FILE"}.get(option.kind, "TEXT")
    return option.metavar or (
        "NAME|COLORS" if option.kind == "Palette" else "|".join(option.choices) or usual
    )


def describe(option: Option) -> str:
    worth_saying = option.within[1] < 1e9 if option.within else option.kind == "Palette"
    facts = [option.values] if worth_saying else []
    if isinstance(option.default, bool):
        facts.append("on by default" * option.default)
    elif option.default not in (None, ""):
        facts.append(f"default {option.default}")
    return option.help + (f" ({'; '.join(filter(None, facts))})" if any(facts) else "")


def as_flags(option: Option, flag: str, value: Any) -> list[str]:
    """The words that give an option this value."""
    if option.type is bool:
        return [flag if value else f"--no-{flag[2:]}"]
    text = str(value)
    return [f"{flag}={text}"] if option.bare or re.match(r"-(?![\d.]+$)", text) else [flag, text]
