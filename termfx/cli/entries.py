"""Playlist entries from the config file and the flags. This is the one place that knows which beats which."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from termfx import effects
from termfx.app.entry import Entry
from termfx.cli import own_effects
from termfx.cli.arguments import SHARED_OPTIONS, as_flags
from termfx.cli.config import Config
from termfx.engine.effect import Effect
from termfx.engine.effect_file import EffectFile
from termfx.engine.options import Option, options_of
from termfx.engine.settings import SETTING_PREFIX, Settings, split_scopes
from termfx.errors import OptionError, UsageError

_FOR_EVERY_EFFECT = ("theme", "glyphs")


@dataclass
class Sources:
    """From weakest to strongest: the config file's top, the effect's table, [screensaver], and the flags."""

    config: Config
    typed: dict[str, Any]
    """Unchecked."""
    flags: dict[str, Any]
    saver: bool = False
    own_flags: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By the name of the effect that they were typed for."""
    unlisted: set[str] = field(default_factory=set)
    """The names that are paths, of files outside the user's folder of effects."""

    def names(self) -> list[str]:
        return own_effects.with_built_ins(self.config.own)

    def file_of(self, name: str) -> Path | None:
        """An effect of the user's beats a built-in one of the same name."""
        return Path(name) if name in self.unlisted else self.config.own.get(name)

    def layers(self, name: str = "", effect: type[Effect] | None = None) -> dict[str, dict[str, Any]]:
        """The values of termfx's options, under where they were written."""
        file, table = self.config.file, self._scoped(name, effect)[1]
        return {
            f"{file}: ": self.config.common,
            f"{file}: [run] ": self.config.table("run") if self.file_of(name) else {},
            f"{file}: [{name}] ": table,
            f"{file}: [screensaver] ": self.config.table("screensaver") if self.saver else {},
            "--": self.flags,
        }

    def values(self, name: str = "", effect: type[Effect] | None = None) -> dict[str, Any]:
        return {key: value for layer in self.layers(name, effect).values() for key, value in layer.items()}

    def settings(self, name: str = "", effect: type[Effect] | None = None) -> Settings:
        settings = Settings(**Settings.pick(self.values(name, effect)))
        settings.stored = settings.given - self.flags.keys()
        return settings

    def entry(self, name: str, file: EffectFile | None = None, effect: type[Effect] | None = None) -> Entry:
        """Unless it is given, a file's effect is loaded only when its turn comes."""
        if path := self.file_of(name):
            file = file or EffectFile(path)
        title = Path(name).stem if name in self.unlisted else name
        entry = Entry(
            effect or (None if file else name), self.settings(name), self._options(name), file, title
        )
        entry.save, entry.command = partial(self._save, name, entry), partial(self._command, name, entry)
        if file:
            entry.configure = lambda loaded: (self.settings(name, loaded), self._options(name, loaded))
        if effect:
            entry.take_configuration(effect)
        return entry

    @contextmanager
    def locating_errors(self, name: str, effect: type[Effect] | None = None) -> Iterator[None]:
        """Some values, such as a picture's path, prove bad only in use. Say where each was written."""
        try:
            yield
        except OptionError as error:
            own = {
                f"{self.config.file}: [{name}] ": self._scoped(name, effect)[0],
                "--": self.own_flags.get(name, {}),
            }
            places = [*self.layers(name, effect).items(), *own.items()]
            place = next((place for place, layer in reversed(places) if error.name in layer), "")
            key = error.name.replace("_", "-") if place == "--" else error.name
            raise UsageError(f"{place}{key}: {error.reason}") from None

    def _scoped(self, name: str, effect: type[Effect] | None) -> tuple[dict[str, Any], dict[str, Any]]:
        """The effect's table, as its own values and termfx's."""
        if self.file_of(name):
            table = self.config.users_table(self._table(name)[-1], effect) if effect else {}
        elif table := self.config.table(name):
            effect = effects.find(name)
        return split_scopes(table, options_of(effect) if effect else (), SHARED_OPTIONS)

    def _options(self, name: str, effect: type[Effect] | None = None) -> dict[str, Any]:
        return self._scoped(name, effect)[0] | self.own_flags.get(name, {})

    def _table(self, name: str) -> tuple[str, ...]:
        return ("run", os.path.realpath(name)) if name in self.unlisted else (name,)

    def _save(self, name: str, entry: Entry, own: dict[str, Any], settings: dict[str, Any]) -> str:
        """Flags that the panel shows are kept along with the tweaks."""
        taken = entry.declared()
        own = {
            key: _stored(taken[key], value)
            for key, value in (self.own_flags.get(name, {}) | own).items()
            if key in taken
        }
        typed = self.flags.keys() & {"speed", "theme"}
        settings = {key: SHARED_OPTIONS[key].plain(self.flags[key]) for key in typed} | settings
        if not own and not settings:
            return "nothing to save: no option has been changed"
        from termfx.cli.saving import save

        shared = {key: value for key, value in settings.items() if key in _FOR_EVERY_EFFECT}
        others = {
            SETTING_PREFIX * (key in taken) + key: settings[key] for key in settings.keys() - shared.keys()
        }
        between = [("run",)] if self.file_of(name) else []
        save(self.config.file, [self._table(name), *between], own | others, shared)
        return f"saved to {self.config.file}".replace(os.path.expanduser("~/"), "~/", 1)

    def _command(self, name: str, entry: Entry, own: dict[str, Any], settings: dict[str, Any]) -> str:
        words, declared = ["termfx", *["run"] * (name in self.unlisted), name], entry.declared()
        for key, value in (self.own_flags.get(name, {}) | own).items():
            words += as_flags(declared[key], declared[key].flag, value) if key in declared else []
        for key, value in ({key: self.typed[key] for key in self.flags} | settings).items():
            flag = "--" + (SETTING_PREFIX * (key in declared) + key).replace("_", "-")
            words += as_flags(SHARED_OPTIONS[key], flag, value)
        return shlex.join(words + (["--config", self.typed["config"]] if "config" in self.typed else []))


def _stored(option: Option, value: Any) -> Any:
    """A relative path in the config file would start from that file's folder, not from here."""
    checked = option.check(value)
    if isinstance(checked, Path):
        return str(checked.absolute())
    return value if option.parse else option.plain(checked)
