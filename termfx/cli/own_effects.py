"""The user's own effects: the .py files in `effects/` beside the config file. Finding them runs none."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from termfx import effects
from termfx.cli.command_table import COMMANDS
from termfx.engine.effect_file import LARGEST_FILE

# A name is typed in a shell, and goes into completion scripts.
_NAME = re.compile(r"[^\W_][\w.+-]*")
_TAKEN = (*COMMANDS, "help", "palettes", "themes")


def find(config_file: Path) -> dict[str, Path]:
    """By name. If the config file is a link, the folder may be beside either end."""
    found = {}
    for folder in folders_of(config_file)[::-1]:
        with suppress(OSError):
            for path in sorted((folder / "effects").iterdir()):
                if path.suffix.lower() == ".py" and _NAME.fullmatch(path.stem) and _may_hold_an_effect(path):
                    found[path.stem.lower()] = path
    return {name: path for name, path in found.items() if name not in _TAKEN}


def with_built_ins(own: Iterable[str]) -> list[str]:
    return sorted({*effects.names(), *own})


def has_folder(config_file: Path) -> bool:
    return any((folder / "effects").is_dir() for folder in folders_of(config_file))


def folders_of(config_file: Path) -> list[Path]:
    with suppress(OSError, RuntimeError):
        if config_file.is_symlink():
            return [config_file.parent, config_file.resolve().parent]
    return [config_file.parent]


def summary(path: Path) -> str:
    found = re.findall(r'(?m)^class .*:\s+r?(?:"""|\'\'\')\s*(.+?)(?:"""|\'\'\'|$)', _source(path))
    return found[-1].strip() if found else "Your own effect."


def _may_hold_an_effect(path: Path) -> bool:
    """A module of plain helpers is not listed. One that cannot be read is, so that playing it says why."""
    source = _source(path)
    return "termfx" in source or "class " in source or not source


def _source(path: Path) -> str:
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                return file.read(LARGEST_FILE)
    return ""
