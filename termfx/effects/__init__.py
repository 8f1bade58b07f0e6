"""The built-in effects: every module here holds one, named after it."""

from __future__ import annotations

import os
from importlib import import_module
from types import ModuleType
from typing import Any

from termfx.engine.effect import Effect, check_contract
from termfx.errors import UsageError, suggestion


def names() -> list[str]:
    files = os.listdir(os.path.dirname(__file__))
    return sorted(file.removesuffix(".py") for file in files if file.endswith(".py") and file[0] != "_")


def find(name: str) -> type[Effect]:
    if name.lower() not in names():
        raise UsageError(f"unknown effect {name!r}; {suggestion(name, names())}")
    return defined_in(import_module(f"{__name__}.{name.lower()}"))[-1]


def defined_in(module: ModuleType) -> list[type[Effect]]:
    return [
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Effect) and value.__module__ == module.__name__
    ]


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
