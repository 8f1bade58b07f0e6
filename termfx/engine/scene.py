"""An effect in motion: the one way that live play, export and the library get frames."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from math import ceil

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect, Stage
from termfx.engine.pointer import ARROWS
from termfx.engine.settings import SceneSettings
from termfx.frame.color import Color, parse_color
from termfx.paint.canvas import Canvas
from termfx.paint.palette import with_users_own

LONGEST_STEP = 0.1
# Nothing on screen is older than this, so the rest of a longer stall need not be simulated.
LONGEST_GAP = 3.0
_ZOOMS = {"+": 1.12, "=": 1.12, "-": 1 / 1.12, "_": 1 / 1.12}

# glibc hands freed arrays back to the system, and faults them in again on every frame, until it has
# seen one this large freed. Its pages are never touched, so it takes no memory.
np.empty(30 << 20, np.uint8)


class Scene:
    """Owns an effect's stage and canvas, and gives it time and input."""

    def __init__(self, effect: Effect, width: int, height: int, settings: SceneSettings) -> None:
        self.effect = effect
        self.settings = settings
        self.transparent = settings.background == "terminal"
        chosen = settings.background
        if chosen == "terminal":
            chosen = (0.0, 0.0, 0.0)  # until the terminal says what its colour is
        self.stage = effect.stage = Stage(width, height, settings.seed, chosen)
        self._first_palette = getattr(effect, "palette", None)
        effect.start(self.stage)
        self.resize(width, height)
        self._simulate(effect.warm_up, 0)

    def resize(self, width: int, height: int) -> None:
        self.stage.width, self.stage.height = width, height
        background = self.stage.background or parse_color(self.effect.background_color)
        self.canvas = Canvas(width, height, background)
        self.effect.resize(self.stage)

    def blend_with(self, terminal_background: Color) -> None:
        """Let soft edges fade into the terminal's real colour, if that is what shows behind."""
        if self.transparent and terminal_background != self.stage.background:
            self.stage.background = terminal_background
            self.resize(self.stage.width, self.stage.height)

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, LONGEST_GAP)
        self._simulate(seconds * self.settings.speed, seconds)

    def draw(self) -> Floats:
        """The present frame. It is valid until the next call, and may go outside 0..1."""
        self.canvas.clear()
        self.effect.draw(self.canvas)
        return self.canvas.pixels

    def sequence(self, fps: float) -> Iterator[Floats]:
        for number in count():
            if number:
                self.advance(1 / fps)
            yield self.draw()

    def press(self, key: str) -> None:
        declared = self.effect.declared()
        if key in ARROWS:
            self.stage.pointer.press(key)
        elif key in _ZOOMS and "scale" in declared:
            low, high = declared["scale"].within or (0.1, 10)
            scale = vars(self.effect)["scale"] * _ZOOMS[key]
            vars(self.effect)["scale"] = min(high, max(low, scale))
        elif key == "p" and "palette" in declared and declared["palette"].kind == "Palette":
            cycle = list(dict.fromkeys([self._first_palette, *with_users_own(declared["palette"].choices)]))
            now = vars(self.effect)["palette"]
            vars(self.effect)["palette"] = cycle[(cycle.index(now) + 1) % len(cycle) if now in cycle else 0]
        else:
            self.effect.key(key)

    def _simulate(self, seconds: float, real_seconds: float) -> None:
        steps = ceil(seconds / LONGEST_STEP - 1e-9)
        for _ in range(steps):
            self.stage.time += seconds / steps
            self.stage.pointer.step(real_seconds / steps)  # the hand does not follow --speed
            self.effect.step(seconds / steps)
