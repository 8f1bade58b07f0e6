from __future__ import annotations

import numpy as np

from termfx.paint.canvas import Canvas
from termfx.text.style import Style, ramp_of, spread, tints_of

_WET = tints_of("#5f93d6 #2f6fe0 #3f9bff #8fd0ff #eaf7ff")
_DROPS = ramp_of("#1c48b8 #3f8cff #a9d8ff", 5)
_SLANT, _SPLASH = 0.3, 0.2


class Rain(Style):
    """A slanting shower. Each drop splashes into a letter, which shines wet and dries."""

    room = (3, 1)

    def plan(self) -> None:
        rng = self.rng
        downwards = spread(self.y, 0, 1.3 if self.bottom - self.top > 3 else 0)
        self._lands = spread(self.random() + (downwards if self.away else -downwards), 0.25, 1.35 - 0.2 * self.away)
        self._speed = 26 + 1.1 * self.height
        self._length = 3 + 0.05 * self.height

        # Some drops miss, so that it rains around the text too.
        hits, misses = self.some(700), int(min(120, 20 + self.right))
        self._x = np.append(self.x[hits], rng.uniform(self.left - 2, self.right + 8, misses))
        self._y = np.append(self.y[hits], np.full(misses, self.height - 0.5))
        self._when = np.append(self._lands[hits], rng.triangular(0.05, 0.6, 1.55, misses))
        self._color = _DROPS[rng.integers(0, len(_DROPS), len(self._x))]
        self._runs = self.random(0.6, 1.6)

    def paint(self, canvas: Canvas, time: float) -> None:
        age = time - self._when
        above = -age * self._speed
        falling = (above > 0) & (above < self._y + 1)
        x, y = self._x[falling] + _SLANT * above[falling], self._y[falling] - above[falling]
        tail = x + _SLANT * self._length, y - self._length
        self.streaks(canvas, (x, y), tail, 1.1 * self._color[falling], 0.25)

        splashing = (age > 0) & (age < _SPLASH)
        share = age[splashing] / _SPLASH
        for side in (-1, 1):
            x = self._x[splashing] + side * (0.8 + 2.4 * share)
            self.dots(canvas, x, self._y[splashing] - 0.8 - 7 * share * (1 - share), self._color[splashing])

        age = time - self._lands
        if self.away:  # a wet letter runs down the glass
            shown = age < 0.42
            letters = self.tinted(shown, np.where(age < 0, 0, 1 - age / 0.6), _WET)
            run = np.maximum(age, 0) ** 2 * self._runs * (40 + self.height)
            canvas.place(self.moved(letters, 0, run[shown]))
        else:
            canvas.place(self.tinted(age >= 0, 1 - age / 0.45, _WET))
