"""One effect of a playlist, with all that is needed to start it again as the user left it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from termfx import effects
from termfx.engine.effect import Effect
from termfx.engine.effect_file import EffectFile
from termfx.engine.options import Option, options_of
from termfx.engine.scene import Scene
from termfx.engine.settings import Settings
from termfx.errors import UsageError
from termfx.frame.geometry import Geometry

type TweakWriter = Callable[[dict[str, Any], dict[str, Any]], str]
"""Takes the tweaks of the effect's own options and of the settings, and gives a line for the user."""


@dataclass
class Entry:
    effect: str | Effect | type[Effect] | None
    """None for a file that is yet to be loaded."""
    settings: Settings
    options: dict[str, Any] = field(default_factory=dict)
    file: EffectFile | None = None
    name: str = ""
    save: TweakWriter | None = None
    command: TweakWriter | None = None
    configure: Callable[[type[Effect]], tuple[Settings, dict[str, Any]]] | None = None
    """Gives the settings and options of a file's effect, which are known only once it has loaded."""
    tweaks: dict[str, Any] = field(default_factory=dict)
    """The effect's own options that were changed while it played, as bool, int, float or text."""
    setting_tweaks: dict[str, Any] = field(default_factory=dict)
    shared: set[str] = field(default_factory=set)
    """The settings that were changed for every entry at once."""
    untweaked: dict[str, Any] = field(default_factory=dict)
    """What each was before, so that stepping can come back to it."""

    def __post_init__(self) -> None:
        effect = self.effect
        if self.name or isinstance(effect, str):
            self.name = self.name or str(effect).lower()
        elif effect is None:
            self.name = self.file.path.stem if self.file else ""
        else:
            self.name = (effect if isinstance(effect, type) else type(effect)).__name__.lower()

    def declared(self) -> dict[str, Option]:
        effect = effects.find(self.effect) if isinstance(self.effect, str) else self.effect
        return options_of(effect if isinstance(effect, type) else type(effect))

    def take_configuration(self, effect: type[Effect]) -> None:
        if self.configure:
            settings, self.options = self.configure(effect)
            vars(self.settings).update(
                vars(settings) | {name: vars(self.settings)[name] for name in self.shared}
            )
            self.configure = None

    def scene(self, geometry: Geometry) -> Scene:
        if self.effect is None and self.file:
            self.take_configuration(loaded := self.file.load())
            self.effect = loaded
        assert self.effect is not None
        options = self.options | self.tweaks
        if self.file and isinstance(self.effect, type):
            # A new version of a file may have dropped an option, or narrowed it.
            declared = options_of(self.effect)
            self.tweaks = {
                name: value for name, value in self.tweaks.items() if _takes(declared.get(name), value)
            }
            options = {name: value for name, value in self.options.items() if name in declared} | self.tweaks
        return Scene(effects.create(self.effect, options), geometry, self.settings)


def _takes(option: Option | None, value: Any) -> bool:
    try:
        if option:
            option.check(value)
    except UsageError:
        return False
    return option is not None
