"""Which effect is on: moving to the next, cross-fading, and reloading a user's file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from termfx.arrays import Floats
from termfx.effects import create
from termfx.engine.effect import Effect
from termfx.engine.effect_file import EffectFile
from termfx.engine.scene import Scene
from termfx.engine.settings import Settings
from termfx.errors import UsageError
from termfx.frame.color import Color
from termfx.frame.geometry import Geometry

FADE_SECONDS = 1.5
_QUICK_FADE_SECONDS = 0.35
_WATCH_SECONDS = 0.15
_KEPT_VERSIONS = 6

Result = TypeVar("Result")


@dataclass
class Act:
    """One entry of a playlist."""

    effect: str | Effect | type[Effect]
    settings: Settings
    options: dict[str, Any] = field(default_factory=dict)
    file: EffectFile | None = None

    def scene(self, width: int, height: int) -> Scene:
        return Scene(create(self.effect, self.options), Geometry.of_pixels(width, height), self.settings)


class Playlist:
    """With `cycle`, the acts are shuffled and change by themselves that often."""

    def __init__(self, acts: list[Act], size: tuple[int, int], cycle: float | None, seed: int | None) -> None:
        self.error: list[str] = []
        """Why the latest save of the user's file, or the next effect, is not playing."""
        self._acts = acts
        self._size = size
        self._cycle = cycle if len(acts) > 1 else None
        self._random = Random(seed)
        if self._cycle:
            self._random.shuffle(acts)
        self._index = 0
        self._terminal_background: Color | None = None
        self._leaving: Scene | None = None
        self._earlier: list[Scene] = []
        self._played = self._fade = self._since_watch = 0.0
        self.scene = self._open()

    @property
    def act(self) -> Act:
        return self._acts[self._index]

    def fit(self, size: tuple[int, int], terminal_background: Color | None) -> None:
        self._size, self._terminal_background = size, terminal_background
        if self._leaving:
            self._fit(self._leaving)
        self.guarded(self._fit)

    def skip(self, fade: float = _QUICK_FADE_SECONDS) -> None:
        if len(self._acts) == 1:
            return
        self._index = (self._index + 1) % len(self._acts)
        if self._cycle and not self._index:
            *others, latest = self._acts
            self._random.shuffle(others)
            others.insert(self._random.randint(1, len(others)), latest)  # never twice running
            self._acts = others
        try:
            self._leaving, self.scene = self.scene, self._open()
        except UsageError as error:  # such as a backdrop in the config file that has since gone
            self._played, self._fade, self.error = 0.0, 0.0, [str(error)]
            return
        self._played, self._fade, self._earlier, self.error = 0.0, fade, [], []

    def advance(self, seconds: float) -> None:
        self._played += seconds
        self._since_watch += seconds
        if self._cycle and self._played >= self._cycle:
            self.skip(min(FADE_SECONDS, self._cycle / 2))
        if self.act.file and self._since_watch >= _WATCH_SECONDS:
            self._since_watch = 0.0
            if self.act.file.was_saved():
                self._reload(self.act.file)
        if self._played >= self._fade:
            self._leaving = None
        if self._leaving:
            self._leaving.advance(seconds)
        self.guarded(lambda scene: scene.advance(seconds))

    def draw(self) -> tuple[Floats, Color]:
        """The frame and its background."""
        frame, background = self.guarded(Scene.draw).pixels, self.scene.canvas.background
        if not self._leaving:
            return frame, background
        arrived = self._played / self._fade
        left = 1 - arrived * arrived * (3 - 2 * arrived)
        frame.clip(0, 1, out=frame)
        frame += (self._leaving.draw().pixels.clip(0, 1) - frame) * left
        pairs = zip(background, self._leaving.canvas.background, strict=True)
        red, green, blue = (new + (old - new) * left for new, old in pairs)
        return frame, (red, green, blue)

    def guarded(self, action: Callable[[Scene], Result]) -> Result:
        """Run the effect's code. If a reloaded version fails, the one before it takes over."""
        try:
            return action(self.scene)
        except Exception as error:
            if not self._earlier:
                raise
            if not self.error:  # an older version's line number would point into the newer file
                self._report(error)
            self.scene = self._earlier.pop()
            self.act.effect = type(self.scene.effect)
            self.guarded(self._fit)
            return self.guarded(action)

    def _open(self) -> Scene:
        scene = self.act.scene(*self._size)
        self._fit(scene)
        return scene

    def _fit(self, scene: Scene) -> None:
        if (scene.stage.width, scene.stage.height) != self._size:
            scene.resize(Geometry.of_pixels(*self._size))
        if self._terminal_background:
            scene.blend_with(self._terminal_background)

    def _reload(self, file: EffectFile) -> None:
        act = self.act
        try:
            effect = file.load()
            fresh = Act(effect, act.settings, effect.pick(act.options), file)
            scene = fresh.scene(*self._size)
            self._fit(scene)
        except (Exception, SystemExit) as error:
            self._report(error)
        else:
            self._acts[self._index], self.error = fresh, []
            # A fault may lie unseen through many saves, so the first version is never let go.
            del self._earlier[1:-_KEPT_VERSIONS]
            self._earlier.append(self.scene)
            self.scene = scene

    def _report(self, error: BaseException) -> None:
        self.error = (self.act.file and self.act.file.blame(error)) or [str(error)]
