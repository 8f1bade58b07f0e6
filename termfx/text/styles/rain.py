import numpy as np

from termfx.paint.canvas import Canvas
from termfx.text.style import Style, ramp_of, spread, tints_of

_WET = tints_of("#5f93d6 #2f6fe0 #3f9bff #8fd0ff #eaf7ff")
_DROPS = ramp_of("#2450b8 #3f8cff #b9e0ff", 5)
_DEEP = "#0f2a78"
_SPLASH = 0.2


class Rain(Style):
    """A shower. Each drop splashes into a letter, which shines wet and dries."""

    room = (4, 1)

    def plan(self) -> None:
        rng = self.rng
        downwards = spread(self.y, 0, 1.3 if self.bottom - self.top > 3 else 0)
        self._lands = spread(
            self.random() + (downwards if self.away else -downwards), 0.25, 1.35 - 0.2 * self.away
        )
        self._speed = 22 + 0.9 * self.height
        self._length = 4 + 0.09 * self.height

        # Some drops miss, so that it rains around the text too.
        hits, misses = (
            self.some(30 + int(4 * self.count**0.5)),
            int(8 + 1.4 * (self.right * self.height) ** 0.5),
        )
        puddles = (
            np.floor(rng.uniform(self.left - 2, self.right + 6, misses)) + 0.5 + 1j * (self.height - 0.5)
        )
        self._target = np.append(self.places[hits], puddles)
        self._when = np.append(self._lands[hits], rng.triangular(0.1, 1.2, 1.58, misses))
        self._near = rng.integers(0, len(_DROPS), len(self._target))
        self._runs = self.random(0.6, 1.6)

    def paint(self, canvas: Canvas, time: float) -> None:
        age = time - self._when
        above = -age * self._speed * (0.7 + 0.15 * self._near)
        falling = (above > 0) & (above < self._target.imag + 1)
        head, near = self._target[falling] - 1j * above[falling], self._near[falling]
        # A far drop is a character, which is thinner than a pixel.
        close = near > 2
        self.trails(canvas, head[close], head[close] - 1j * self._length, _DROPS[near[close]], _DEEP)
        for row in range(2):
            self.specks(
                canvas, head[~close] - 1j * row * self.row_height, "│", _DROPS[near[~close] + 1 - row]
            )

        splashing = (age > 0) & (age < _SPLASH)
        share = age[splashing] / _SPLASH
        for side in (-1, 1):
            spray = self._target[splashing] + side * (0.8 + 2.4 * share) - 1j * (1 + 7 * share * (1 - share))
            self.specks(canvas, spray, np.where(share < 0.5, "°", "·"), _DROPS[-1])

        age = time - self._lands
        if self.away:  # a wet letter runs down the glass
            shown = age < 0.42
            letters = self.tinted(shown, np.where(age < 0, 0, 1 - age / 0.6), _WET)
            run = np.maximum(age, 0) ** 2 * self._runs * (40 + self.height)
            canvas.place(self.moved(letters, 0, run[shown]))
        else:
            canvas.place(self.tinted(age >= 0, 1 - age / 0.45, _WET))
