"""The built-in effects: every module here holds one, named after it."""

import os
import re
from collections.abc import Collection
from importlib import import_module
from pathlib import Path
from typing import Any

from termfx.engine.effect import Effect, check_contract
from termfx.engine.effect_file import defined_in
from termfx.engine.options import Options, options_of
from termfx.engine.settings import Settings, split_scopes
from termfx.errors import UsageError, suggestion


def names() -> list[str]:
    files = os.listdir(os.path.dirname(__file__))
    return sorted(file.removesuffix(".py") for file in files if file.endswith(".py") and file[0] != "_")


def require(name: str, known: Collection[str], where: str = "") -> None:
    if name.lower() not in known:
        raise UsageError(
            f"{where}unknown effect {name!r}; {suggestion(name, known, 'termfx list names them')}"
        )


def find(name: str) -> type[Effect]:
    require(name, names())
    return defined_in(import_module(f"{__name__}.{name.lower()}"))[-1]


def summary(effect: str | type[Effect]) -> str:
    """The first line of its docstring. For a name it is read from the source, so that nothing is imported."""
    if isinstance(effect, type):
        return (effect.__doc__ or "").strip().partition("\n")[0]
    source = Path(__file__).with_name(f"{effect}.py").read_text("utf-8")
    found = re.search(rf'(?mi)^class {effect}\(.*\):\s+"""(.+?)(?:"""|$)', source)
    return found[1] if found else summary(find(effect))


def split_options(
    effect: str | Effect | type[Effect], options: dict[str, Any], settings: type[Options] = Settings
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Keywords as the effect's own and termfx's `settings`. A name that is neither's goes to the effect."""
    if isinstance(effect, str):
        effect = find(effect)
    declared = options_of(effect) if isinstance(effect, type) else {}  # an instance already has its own
    return split_scopes(options, declared, options_of(settings))


def create(effect: str | Effect | type[Effect], options: dict[str, Any]) -> Effect:
    """An effect from its name, its class or itself, with these options set."""
    if isinstance(effect, str):
        effect = find(effect)
    if isinstance(effect, type):
        effect = effect(**options)
    elif options:
        raise UsageError(f"give {', '.join(options)} to {type(effect).__name__}(...) itself")
    check_contract(effect)
    return effect
