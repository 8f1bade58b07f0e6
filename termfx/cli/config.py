"""Reading the config file. Nothing in termfx writes it."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from termfx import effects
from termfx.engine.options import Option
from termfx.engine.settings import HookSettings, Mode, SaverSettings, Settings
from termfx.errors import UsageError, suggestion
from termfx.paint.palette import NAMED, Palette

LARGEST_FILE = 1 << 20


@dataclass
class Config:
    """Checked values, under their options' names."""

    common: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    file: Path | None = None

    def table(self, name: str) -> dict[str, Any]:
        return self.tables.get(name, {})


def path(given: str | None) -> Path:
    if given is not None:
        return Path(os.path.expanduser(given))
    home = os.environ.get("XDG_CONFIG_HOME", "")
    return Path(home if os.path.isabs(home) else os.path.expanduser("~/.config"), "termfx", "config.toml")


def load(given: str | None) -> Config:
    """Check the whole file, and add its palettes to the named ones. Only the usual file may be absent."""
    file = path(given)
    if given is None and not os.path.exists(file):
        return Config()
    try:
        return _interpret(_read(file), file)
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from None


def _read(file: Path) -> dict[str, Any]:
    import tomllib

    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
        if len(data) > LARGEST_FILE:
            raise UsageError("larger than 1 MB")
        return tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise UsageError(str(error.strerror)) from None
    except UnicodeDecodeError:
        raise UsageError("not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        advice = "; text needs quotes, and true and false are lower case" * ("Invalid value" in str(error))
        raise UsageError(f"not valid TOML: {error}{advice}") from None


def _interpret(document: dict[str, Any], file: Path) -> Config:
    folder = file.parent
    entries = _normalised(document, "")
    tables = {
        name: _normalised(value, f"[{name}] ") for name, value in entries.items() if isinstance(value, dict)
    }
    known_tables = [*effects.names(), "screensaver", "run", "palettes"]
    for name in tables.keys() - set(known_tables):
        raise UsageError(f"unknown table [{name}]; {suggestion(name, known_tables)}")

    for name, colors in tables.pop("palettes", {}).items():
        try:
            NAMED[name.replace("_", "-")] = Palette.parse(colors)
        except ValueError as error:
            raise UsageError(f"[palettes] {name}: {error}") from None

    top = {name: value for name, value in entries.items() if not isinstance(value, dict)}
    config = Config(_checked(top, Settings.declared(), "", folder), file=file)
    for name, table in tables.items():
        playlist = table.pop("effects", None) if name == "screensaver" else None
        config.tables[name] = _checked(table, _options_of(name), f"[{name}] ", folder)
        if playlist is not None:
            config.tables[name]["effects"] = _playlist(playlist, folder)
    return config


def _options_of(table: str) -> dict[str, Option]:
    if table == "screensaver":
        return SaverSettings.declared() | Settings.declared()
    own = {} if table == "run" else effects.find(table).declared()
    return own | Settings.declared() | Mode.declared()


def _normalised(table: dict[str, Any], where: str) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in table.items():
        name = key.strip().lower().replace("-", "_")
        if name in result:
            raise UsageError(f"{where}{key}: given twice, spelt differently")
        result[name] = value
    return result


def _checked(table: dict[str, Any], options: dict[str, Option], where: str, folder: Path) -> dict[str, Any]:
    values = {}
    for name, value in table.items():
        if name not in options:
            raise UsageError(f"{where}unknown key {name!r}; {_advice(name, options)}")
        checked = options[name].check(value)
        values[name] = folder / checked if isinstance(checked, Path) else checked
    return values


def _advice(name: str, options: dict[str, Option]) -> str:
    if name.removeprefix("no_") in options:
        return f"write {name.removeprefix('no_')} = false"
    homes = [f"[{table}]" for table in (*effects.names(), "screensaver") if name in _options_of(table)]
    if name in HookSettings.declared():
        return f"it is a flag of the hook: termfx hook tmux --{name} ..."
    return f"it belongs under {' or '.join(homes)}" if homes else suggestion(name, options)


def _playlist(value: object, folder: Path) -> list[str]:
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        raise UsageError(f"[screensaver] effects: expected a list of names, not {value!r}")
    for name in names:
        if not name.endswith(".py") and name.lower() not in effects.names():
            raise UsageError(
                f"[screensaver] effects: unknown effect {name!r}; {suggestion(name, effects.names())}"
            )
    return [str(folder / os.path.expanduser(name)) if name.endswith(".py") else name for name in names]
