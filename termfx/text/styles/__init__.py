"""The styles of `termfx text`: every module here holds one, named after it."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from termfx.text.style import Style


def names() -> list[str]:
    files = os.listdir(os.path.dirname(__file__))
    return sorted(file.removesuffix(".py") for file in files if file.endswith(".py") and file[0] != "_")


def find(name: str) -> type[Style]:
    return getattr(import_module(f"{__name__}.{name}"), name.title())
