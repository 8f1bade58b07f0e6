"""An effect in motion: the one way that live play, export and the library get frames."""

from collections.abc import Callable, Iterator
from itertools import count
from math import ceil, inf

import numpy as np

from termfx.engine.effect import Effect, hook, tell_changes
from termfx.engine.pointer import ARROWS
from termfx.engine.settings import SceneSettings
from termfx.engine.stage import Stage
from termfx.engine.subject import Subject
from termfx.frame.color import Color, parse_color
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry
from termfx.paint.theme import Theme

LONGEST_STEP = 0.1
# Nothing on screen is older than this, so the rest of a longer stall need not be simulated.
LONGEST_GAP = 3.0
# Speeds follow the window's height, so a short window needs fewer frames. At this many for each row, a step
# is two thirds of one in 50 rows at 30 FPS. Below the least, a flame's flicker would show as steps.
_FPS_FOR_A_ROW, _LEAST_FPS = 0.9, 20

# glibc hands freed arrays back to the system, and faults them in again on every frame, until it has
# seen one this large freed. Its pages are never touched, so it takes no memory.
np.empty(30 << 20, np.uint8)


class Scene:
    """Owns an effect's stage and canvas, and gives it time and input."""

    def __init__(self, effect: Effect, geometry: Geometry, settings: SceneSettings) -> None:
        self.effect = effect
        self.settings = settings
        self.subject = Subject(settings)
        self.transparent = settings.background == "terminal"
        self._background_known = not self.transparent
        chosen = settings.background
        if chosen == "terminal":
            chosen = (0.0, 0.0, 0.0)  # until the terminal says what its colour is
        self.theme = settings.theme if isinstance(settings.theme, Theme) else None
        self.stage = effect.stage = Stage(geometry, settings.seed, chosen or self._paper(), self.transparent)
        self.stage.shape = self.subject.shape(geometry)
        effect.start(self.stage)
        self.stage.scenery_seed  # noqa: B018  (fixed now, so that it does not depend on when it is first used)
        tell_changes(effect)
        self.resize(geometry)
        self._simulate(effect.warm_up, 0, lambda: False)

    def resize(self, geometry: Geometry) -> None:
        self.stage.geometry = geometry
        self.stage.shape = self.subject.shape(geometry)
        self.canvas = self.stage.canvas(parse_color(self.effect.background_color))
        self.effect.resize(self.stage)

    def blend_with(self, terminal_background: Color) -> None:
        """Let soft edges fade into the terminal's real colour, if that is what shows behind."""
        self._background_known = True
        if self.transparent and terminal_background != self.stage.background:
            self.stage.background = terminal_background
            self.resize(self.stage.geometry)

    def use_theme(self, theme: Theme | None) -> None:
        """For the terminal's own theme, which is known only once the terminal has answered."""
        self.theme = theme
        if self.settings.background is None and self._paper() != self.stage.background:
            self.stage.background = self._paper()
            self.resize(self.stage.geometry)

    def themed(self, frame: Frame) -> Frame:
        """A frame of this scene, with whatever has been laid over it, in the user's theme."""
        if self.theme is None:
            return frame
        return self.theme.applied(frame, None if self.settings.background is None else frame.background)

    def _paper(self) -> Color | None:
        """Under a light theme an effect paints on white, with no night sky."""
        return (1.0, 1.0, 1.0) if self.theme and self.theme.is_light else None

    def advance(self, seconds: float, enough: Callable[[], bool] = lambda: False) -> None:
        """Once `enough` is true the rest is dropped, or a slow effect would fall ever further behind."""
        self._catch_up()
        seconds = min(seconds, LONGEST_GAP)
        self._simulate(seconds * self.settings.speed, seconds, enough)

    def draw(self) -> Frame:
        """The present frame. Its pixels are valid until the next call."""
        self._catch_up()
        self.canvas.clear()
        self.effect.draw(self.canvas)
        if self.stage.shape:
            hook(self.effect, "draw_shape")(self.canvas, self.stage.shape)
        return self.canvas.frame(self._background_known)

    def resting_fps(self) -> float:
        """The frame rate that is enough while nobody touches it."""
        declared, stage = hook(self.effect, "resting_fps") or inf, self.stage
        # A user's effect may count on its frames, and an image is sharp enough to show any step.
        if not type(self.effect).__module__.startswith("termfx.effects.") or stage.width > 2 * stage.columns:
            return declared
        return min(declared, max(_LEAST_FPS, _FPS_FOR_A_ROW * stage.rows))

    def sequence(self, fps: float) -> Iterator[Frame]:
        for number in count():
            if number:
                self.advance(1 / fps)
            yield self.themed(self.draw())

    def click(self, x: float, y: float) -> None:
        self.effect.click(*self.stage.record_click(x, y))

    def press(self, key: str) -> None:
        if key in ARROWS:
            self.stage.pointer.press(key)
        else:
            self.effect.key(key)

    def _catch_up(self) -> None:
        """Options are plain attributes that any code may set, so changes are looked for between frames."""
        self.stage.shape = self.subject.shape(self.stage.geometry)
        tell_changes(self.effect)

    def _simulate(self, seconds: float, real_seconds: float, enough: Callable[[], bool]) -> None:
        steps = ceil(seconds / LONGEST_STEP - 1e-9)
        for done in range(steps):
            if done and enough():
                self.stage.pointer.step(real_seconds * (1 - done / steps))
                return
            self.stage.time += seconds / steps
            self.stage.pointer.step(real_seconds / steps)  # the hand does not follow --speed
            self.stage.pointer.measure(seconds / steps)
            self.effect.step(seconds / steps)
