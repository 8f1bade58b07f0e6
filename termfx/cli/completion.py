"""Shell completion, from the same parsers that read the arguments."""

from __future__ import annotations

import argparse
import re

import shtab

from termfx import effects
from termfx.cli.arguments import completions, whole_tree


def completion(shell: str) -> str:
    root = whole_tree()
    _offer_values(root)
    script = shtab.complete(root, shell)
    # As shtab writes them, zsh completes only the first of a list, and fish no path that starts with ~.
    script = script.replace('"(*)::', '"*:')
    return re.sub(
        r' -(x?)ka "\(__fish_complete_path[^"]*"', lambda match: " -rF" if match[1] else " -F", script
    )


def _offer_values(parser: argparse.ArgumentParser) -> None:
    """Set only here: as argparse choices they would refuse other letter case and lists of colours."""
    for action in parser._actions:
        option = vars(action).get("option")
        if isinstance(action.choices, dict):
            for command in action.choices.values():
                _offer_values(command)
        elif action.dest in ("file", "config") or (option and "Path" in option.kind):
            vars(action)["complete"] = shtab.FILE
        elif action.dest == "effects":
            action.choices = effects.names()
        elif option:
            action.choices = completions(option) or None
