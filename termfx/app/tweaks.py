"""Changing an option while its effect plays, and remembering the change."""

from math import inf, log
from typing import Any

from termfx.app.playlist import Playlist
from termfx.engine.effect import set_option
from termfx.engine.options import Option, Options, options_of
from termfx.engine.scene import Scene
from termfx.engine.settings import Settings
from termfx.errors import UsageError
from termfx.overlay.menus import Reading
from termfx.paint.palette import Palette

# A range whose top is this many times its bottom is felt in ratios, so its gauge is logarithmic.
_WIDE_RANGE = 8


class Dial:
    """One of the options of the effect that is on."""

    def __init__(self, playlist: Playlist, option: Option) -> None:
        self.option = option
        self._playlist = playlist

    @property
    def value(self) -> Any:
        return vars(self._owner())[self.option.name]

    def turn(self, direction: int) -> None:
        start = self._playlist.entry.untweaked.get(self.option.name, self.value)
        if (value := self.option.stepped(self.value, direction, start)) is not self.value:
            self.set(value if self.option.parse is None else self.option.written(value))

    def set(self, value: Any) -> None:
        """Raises UsageError, with nothing changed, if the value is refused or the effect fails with it."""
        before = self.value
        self._assign(value)
        self._playlist.entry.untweaked.setdefault(self.option.name, before)

    def reading(self) -> Reading:
        name, value = self.option.name.replace("_", " "), self.value
        text = self.option.written(value) or "none"
        if isinstance(value, Palette):
            return Reading(name, "custom" if text.startswith("#") else text, palette=value)
        return Reading(name, text, self._share())

    def _owner(self) -> Options:
        return self._playlist.scene.effect

    def _assign(self, value: Any) -> None:
        guard, name, before = self._playlist.current, self.option.name, self.value
        try:
            guard.attempt(lambda scene: set_option(scene.effect, name, value))
            guard.attempt(Scene.draw)
        except UsageError:
            vars(self._owner())[name] = before
            raise
        # What an option's own `parse` gives may not be fit to give to it again, but the text is.
        guard.entry.tweaks[name] = value if self.option.parse else self.option.plain(self.value)

    def _share(self) -> float | None:
        if not self.option.within or not isinstance(self.value, int | float):
            return None
        (low, high), value = self.option.within, self.value
        if low > 0 and high / low >= _WIDE_RANGE and value > 0:
            low, high, value = log(low), log(high), log(value)
        return min(1, max(0, (value - low) / (high - low))) if 0 < high - low < inf else None


class _SettingDial(Dial):
    """A setting, for this effect alone."""

    def _owner(self) -> Options:
        return self._playlist.entry.settings

    def _assign(self, value: Any) -> None:
        setattr(self._owner(), self.option.name, value)
        self._playlist.entry.setting_tweaks[self.option.name] = self.option.plain(self.value)


class _SharedDial(_SettingDial):
    """A setting, for every effect."""

    def _assign(self, value: Any) -> None:
        self._playlist.share(self.option.name, value)


_SETTING_DIALS = {"speed": _SettingDial, "theme": _SharedDial}


def dials(playlist: Playlist) -> dict[str, Dial]:
    """The effect's own options, and then the settings that act at once and whose names it has left free."""
    found = {name: Dial(playlist, each) for name, each in options_of(type(playlist.scene.effect)).items()}
    for name, kind in _SETTING_DIALS.items():
        found.setdefault(name, kind(playlist, options_of(Settings)[name]))
    return found
