"""Reading the config file."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from termfx import effects
from termfx.cli import own_effects
from termfx.engine.effect import Effect
from termfx.engine.options import Option, options_of
from termfx.engine.settings import (
    SETTING_PREFIX,
    STANDARD_STREAM,
    HookSettings,
    Mode,
    SaverSettings,
    Settings,
)
from termfx.errors import OptionError, UsageError, suggestion
from termfx.paint.palette import NAMED, Palette
from termfx.paint.theme import THEMES, Theme

LARGEST_FILE = 1 << 20
_OTHER_TABLES = ("screensaver", "run", "palettes", "themes")
_IN_A_TABLE = options_of(Settings) | {"screensaver": options_of(Mode)["screensaver"]}


@dataclass
class Config:
    """Checked values, under their options' names."""

    file: Path
    own: dict[str, Path]
    """The user's own effects."""
    common: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    unchecked: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The tables of the user's effects, by name or by full path. They are checked when the effect loads."""

    def table(self, name: str) -> dict[str, Any]:
        return self.tables.get(name, {})

    def users_table(self, name: str, effect: type[Effect]) -> dict[str, Any]:
        """The effect's own values stay as written, since an option's `parse` may not take what it gave."""
        table, own = self.unchecked.get(name, {}), options_of(effect)
        spellings = {normalised_key(key): key for key in own}
        table = {spellings.get(key, key): value for key, value in table.items()}
        try:
            checked = self._checked(table, _with_own(own), f"[{name}] ")
        except UsageError as error:
            raise UsageError(f"{self.file}: {error}") from None
        return {key: table[key] if key in own and own[key].parse else value for key, value in checked.items()}

    def interpret(self, document: dict[str, Any]) -> None:
        entries = _normalised(document, "")
        tables = {name: value for name, value in entries.items() if isinstance(value, dict)}
        own = {normalised_key(name): name for name in self.own}
        known = [*effects.names(), *own, *_OTHER_TABLES]
        for name in sorted(tables.keys() - set(known)):
            advice = suggestion(name, known, "see termfx config")
            if "?" in advice or not own_effects.has_folder(self.file):
                raise UsageError(f"unknown table [{name}]; {advice}")
            del tables[name]  # that of an effect of the user's which has since gone
        _add_named(tables.pop("palettes", {}), "palettes", NAMED, Palette.parse)
        _add_named(tables.pop("themes", {}), "themes", THEMES, Theme.parse)
        for file, table in list(tables.get("run", {}).items()):
            if isinstance(table, dict):
                self.unchecked[os.path.realpath(self._beside(file))] = _normalised(
                    tables["run"].pop(file), "[run] "
                )

        top = {name: value for name, value in entries.items() if not isinstance(value, dict)}
        self.common = self._checked(top, options_of(Settings), "")
        for name, written in tables.items():
            table = _normalised(written, f"[{name}] ")
            if name in own:
                self.unchecked[own[name]] = table
                continue
            playlist = table.pop("effects", None) if name == "screensaver" else None
            self.tables[name] = self._checked(table, _options_in(name), f"[{name}] ")
            if playlist is not None:
                self.tables[name]["effects"] = self._playlist(playlist)

    def _checked(self, table: dict[str, Any], options: dict[str, Option], where: str) -> dict[str, Any]:
        values = {}
        for name, value in table.items():
            if name not in options:
                raise UsageError(f"{where}unknown key {name!r}; {_advice(name, options)}")
            try:
                checked = options[name].check(value)
            except OptionError as error:
                raise UsageError(f"{where}{name}: {error.reason}") from None
            is_file = isinstance(checked, Path) and checked != STANDARD_STREAM
            values[name] = self._beside(checked) if is_file else checked
        return values

    def _beside(self, name: str | Path) -> Path:
        places = [folder / os.path.expanduser(name) for folder in own_effects.folders_of(self.file)]
        return next(filter(os.path.exists, places), places[0])

    def _playlist(self, value: object) -> list[str]:
        names = value.replace(",", " ").split() if isinstance(value, str) else value
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise UsageError(f"[screensaver] effects: expected a list of names, not {value!r}")
        for name in names:
            if not name.endswith(".py"):
                effects.require(name, own_effects.with_built_ins(self.own), "[screensaver] effects: ")
        return [str(self._beside(name)) if name.endswith(".py") else name for name in names]


def path(given: str | None) -> Path:
    if given is not None:
        return Path(os.path.expanduser(given))
    home = os.environ.get("XDG_CONFIG_HOME", "")
    return Path(home if os.path.isabs(home) else os.path.expanduser("~/.config"), "termfx", "config.toml")


def load(given: str | None) -> Config:
    """Check the file, and register its palettes and themes. Only the usual file may be absent."""
    config = Config(file := path(given), own_effects.find(file))
    if given is not None or os.path.lexists(file):
        try:
            config.interpret(parsed(read(file)))
        except UsageError as error:
            raise UsageError(f"{file}: {error}") from None
    return config


def read(file: Path) -> bytes:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE + 1)
    except OSError as error:
        dangles = file.is_symlink() and isinstance(error, FileNotFoundError)
        raise UsageError(
            f"a link to {file.readlink()}, which is missing" if dangles else error.strerror
        ) from None
    if len(data) > LARGEST_FILE:
        raise UsageError("larger than 1 MB")
    return data


def parsed(data: bytes) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(text := data.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise UsageError("not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"not valid TOML: {error}{_likely_slip(text, str(error))}") from None


def normalised_key(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def _likely_slip(text: str, complaint: str) -> str:
    number = complaint.partition("(at line ")[2].partition(",")[0]
    line = text.split("\n")[int(number) - 1] if number.isdecimal() else text.rstrip().rpartition("\n")[2]
    if set(line) & set("\u2018\u2019\u201c\u201d\u201e"):
        return '; it has curly quotes, where straight ones (") are needed'
    if "\xa0" in line:
        return "; it has a no-break space, where a plain one is needed"
    return "; text needs quotes, and true and false are lower case" * ("Invalid value" in complaint)


def _add_named(table: dict[str, Any], title: str, named: dict[str, Any], parse: Callable[[Any], Any]) -> None:
    for name, value in _normalised(table, f"[{title}] ").items():
        try:
            named[name.replace("_", "-")] = parse(value)
        except ValueError as error:
            raise UsageError(f"[{title}] {name}: {error}") from None


def _with_own(own: dict[str, Option]) -> dict[str, Option]:
    return _IN_A_TABLE | {SETTING_PREFIX + name: _IN_A_TABLE[name] for name in own.keys() & _IN_A_TABLE} | own


def _options_in(table: str) -> dict[str, Option]:
    if table == "screensaver":
        return options_of(SaverSettings, Settings)
    return _with_own({} if table == "run" else options_of(effects.find(table)))


def _normalised(table: dict[str, Any], where: str) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in table.items():
        if normalised_key(key) in result:
            raise UsageError(f"{where}{key}: given twice, spelt differently")
        result[normalised_key(key)] = value
    return result


def _advice(name: str, options: dict[str, Option]) -> str:
    if name.removeprefix("no_") in options:
        return f"write {name.removeprefix('no_')} = false"
    if name in options_of(HookSettings):
        return f"it is a flag of the hook: termfx hook tmux --{name} ..."
    homes = [f"[{table}]" for table in (*effects.names(), "screensaver") if name in _options_in(table)]
    if len(homes) > 4:
        return "it belongs under an effect's name, such as [fire]"
    return (
        f"it belongs under {' or '.join(homes)}" if homes else suggestion(name, options, "see termfx config")
    )
