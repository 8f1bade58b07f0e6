"""Shell completion, from the same parsers that read the arguments."""

import argparse
import re
from contextlib import redirect_stdout, suppress
from typing import Any

import shtab

from termfx import __version__, effects
from termfx.cli import config, own_effects, playing
from termfx.cli.arguments import Parser
from termfx.cli.command_table import COMMANDS
from termfx.engine.effect_file import EffectFile
from termfx.errors import UsageError
from termfx.text import styles

# What goes into a script from the user's files must mean nothing to a shell.
_PLAIN_WORD, _NOT_PLAIN_TEXT = re.compile(r"[\w.+-]+"), re.compile(r"[^\w ,.;+-]")


def fill(parser: Parser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="The shell to complete in.")


def run(parser: Parser, typed: dict[str, Any]) -> int:
    with suppress(UsageError):  # for its palettes and themes; a shell's start-up is no place for its errors
        config.load(None)
    script = shtab.complete(_whole_tree(), typed["shell"])
    # As shtab writes them, zsh completes only the first of a list, and fish no path that starts with ~.
    script = script.replace('"(*)::', '"*:')
    print(
        re.sub(r' -(x?)ka "\(__fish_complete_path[^"]*"', lambda match: " -rF" if match[1] else " -F", script)
    )
    return 0


def _whole_tree() -> Parser:
    root = Parser(prog="termfx")
    root.add_argument("--version", action="version", version=__version__, help="Print the version.")
    commands, own = root.add_subparsers(dest="command"), own_effects.find(config.path(None))
    names = own_effects.with_built_ins(own)
    for name in names:
        effect = None if name in own else effects.find(name)
        if name in own:
            with suppress(Exception), redirect_stdout(None):
                effect = EffectFile(own[name]).load()
        summary = own_effects.summary(own[name]) if name in own else effects.summary(name)
        playing.add_effect(commands.add_parser(name, help=_NOT_PLAIN_TEXT.sub("", summary)), effect)
    for name, command in COMMANDS.items():
        command.load().fill(commands.add_parser(name, help=command.summary))
    for parser in commands.choices.values():
        _offer_values(parser, names)
    return root


def _offer_values(parser: argparse.ArgumentParser, names: list[str]) -> None:
    """Set only here: as argparse choices they would refuse other letter case and lists of colours."""
    for action in parser._actions:
        option = vars(action).get("option")
        if action.help and action.help != argparse.SUPPRESS:
            action.help = _NOT_PLAIN_TEXT.sub("", action.help)
        action.dest = action.dest.rpartition(".")[2]
        if action.dest in ("file", "config") or (option and option.takes_a_file):
            vars(action)["complete"] = shtab.FILE
        elif action.dest == "effects":
            action.choices = names
        elif action.dest == "style":
            action.choices = styles.names()
        elif option:
            action.choices = list(filter(_PLAIN_WORD.fullmatch, option.offered)) or None
