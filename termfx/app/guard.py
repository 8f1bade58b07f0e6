"""Running one entry's code, so that a fault in a user's file breaks only that file.

A saved file is reloaded. If the new version fails, then or later, the one before it takes over.
"""

import io
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn

from termfx.app.entry import Entry
from termfx.engine.effect import Effect
from termfx.engine.scene import Scene
from termfx.engine.settings import SceneSettings
from termfx.errors import UsageError
from termfx.frame.color import Color
from termfx.frame.geometry import Geometry
from termfx.paint.canvas import Canvas
from termfx.paint.theme import Theme

# Each holds a canvas and whatever the effect built, so they cannot all be kept.
_KEPT_VERSIONS = 6


class Window(NamedTuple):
    """What a scene must fit. The terminal's own colours are None until it has told them."""

    geometry: Geometry
    background: Color | None = None
    theme: Theme | None = None


class Blank(Effect):
    """What shows in place of an effect that cannot play."""

    hint = ""
    resting_fps = 5

    def draw(self, canvas: Canvas) -> None:
        pass


class Guard:
    """If it is `strict`, a fault with no earlier version to fall back on is raised instead of shown."""

    def __init__(self, entry: Entry, window: Window, strict: bool) -> None:
        self.entry = entry
        self.error: list[str] = []
        """Why the effect, or the latest save of its file, is not playing."""
        self._window = window
        self._strict = strict
        self._earlier: list[Scene] = []
        try:
            self.scene = self._open(entry)
        except (Exception, SystemExit) as error:
            if not self._tolerates(error):
                raise
            self._give_up(error)

    @property
    def broken(self) -> bool:
        return isinstance(self.scene.effect, Blank)

    def run[Result](self, action: Callable[[Scene], Result]) -> Result:
        try:
            return self._without_prompts(action, self.scene)
        except (Exception, SystemExit) as error:
            if self._earlier:
                # An older version's line number would point into the newer file.
                self.error = self.error or self._explain(error)
                self.scene = self._earlier.pop()
                self.entry.effect = type(self.scene.effect)
                self.run(self._fit)
            elif self._tolerates(error) and not self.broken:
                self._give_up(error)
            else:
                raise
        return self.run(action)

    def attempt(self, action: Callable[[Scene], object]) -> None:
        """For a change that the caller will undo if it fails. Any fault is raised as a UsageError."""
        try:
            self._without_prompts(action, self.scene)
        except (Exception, SystemExit) as error:
            raise UsageError(self._explain(error)[0]) from None

    def fit(self, window: Window) -> None:
        self._window = window
        self.run(self._fit)

    def reload_if_saved(self) -> bool:
        """Whether it was saved."""
        if not (self.entry.file and self.entry.file.was_saved()):
            return False
        fresh = replace(self.entry, effect=None)
        try:
            scene = self._open(fresh)
        except (Exception, SystemExit) as error:
            self.error = self._explain(error)
            return True
        vars(self.entry).update(vars(fresh))
        self.error = []
        # A fault may lie unseen through many saves, so the first version is never let go.
        del self._earlier[1:-_KEPT_VERSIONS]
        self._earlier += [self.scene] * (not self.broken)
        self.scene = scene
        return True

    def _open(self, entry: Entry) -> Scene:
        scene = self._without_prompts(entry.scene, self._window.geometry)
        self._without_prompts(self._fit, scene)
        return scene

    def _fit(self, scene: Scene) -> None:
        window, theme = self._window, self.entry.settings.theme
        if scene.stage.geometry != window.geometry:
            scene.resize(window.geometry)
        if window.background:
            scene.blend_with(window.background)
        scene.use_theme(window.theme if isinstance(theme, str) else theme)

    def _tolerates(self, error: BaseException) -> bool:
        """A built-in effect can be refused, as for a backdrop that has gone; any other fault is ours."""
        return not self._strict and (self.entry.file is not None or isinstance(error, UsageError))

    def _give_up(self, error: BaseException) -> None:
        self.error = self.error or self._explain(error)
        self.scene = Scene(
            Blank(), self._window.geometry, SceneSettings(background=self.entry.settings.background)
        )
        self._fit(self.scene)

    def _explain(self, error: BaseException) -> list[str]:
        reason = str(error) if isinstance(error, UsageError) else f"{type(error).__name__}: {error}"
        return (self.entry.file and self.entry.file.blame(error)) or [reason]

    def _without_prompts[Result](self, action: Callable[[Any], Result], argument: object) -> Result:
        """A debugger or `input` would wait, unseen, for keys that termfx is reading."""
        hook, stdin = sys.breakpointhook, sys.stdin
        sys.breakpointhook = _refuse
        if self.entry.file:  # otherwise it belongs to the program that called `play`
            sys.stdin = _NoInput()
        try:
            return action(argument)
        finally:
            sys.breakpointhook, sys.stdin = hook, stdin


def _refuse(*_: object, **__: object) -> NoReturn:
    raise RuntimeError("nothing can prompt while an effect plays; to debug it, render it with --output")


class _NoInput(io.StringIO):
    read = readline = _refuse
