from __future__ import annotations

import numpy as np

from termfx.paint.canvas import Canvas
from termfx.text.style import Style, codes_of, ramp_of, with_codes

_SHELLS = ramp_of("#ff3d7f #ffb020 #2fd4ff #b45cff #58f05a #ff6a2b", 6)
_TWINKLE = codes_of("*+")
_CLIMB, _FLIGHT, _COOLS = 0.25, 0.5, 0.42


class Sparks(Style):
    """Rockets burst, and their coloured sparks settle as the letters."""

    room = (3, 2)

    def plan(self) -> None:
        rng = self.rng
        width, height = self.right - self.left, self.bottom - self.top
        across, down = int(np.clip(width / 22 + 0.6, 1, 4)), int(np.clip(height / 36 + 0.6, 1, 3))
        shells = np.arange(across * down)
        self._shell_x = self.left + (shells % across + rng.uniform(0.3, 0.7, len(shells))) * (width / across)
        self._shell_y = self.top + (shells // across + rng.uniform(0.3, 0.6, len(shells))) * (height / down)
        self._shell_y -= min(self.top / 2, 3)
        self._bursts = _CLIMB + rng.permutation(shells) * (0.5 / len(shells))
        self._color = rng.permutation(_SHELLS)[shells % len(_SHELLS)]
        self._radius = max(7.0, 0.6 * max(width / across, height / down))

        apart = np.hypot(self.x[:, None] - self._shell_x, self.y[:, None] - self._shell_y)
        self._shell = apart.argmin(axis=1)
        self._apart = apart.min(axis=1)
        far = (self._apart / self._radius).clip(0, 1)
        delay = 0.15 * far + self.random(0, 0.05) if self.away else _FLIGHT * (0.45 + 0.45 * far + self.random(0, 0.3))
        self._turn = (self._bursts[self._shell] + delay).astype(np.float32)
        self._twinkle = _TWINKLE[rng.integers(0, 2, self.count)]

        # Each spark flies for its letter, or would if it did not stray and fall.
        letters = self.some(max(60, min(620, self.count)), each=60)
        self._from = self._shell[letters]
        angle = rng.uniform(0, 2 * np.pi, len(letters))
        stray = self._radius * np.sqrt(rng.uniform(0.25, 1, len(letters))) * np.exp(1j * angle)
        aim = self.x[letters] + 1j * self.y[letters] - (self._shell_x + 1j * self._shell_y)[self._from]
        self._strays = rng.random(len(letters)) < (1 if self.away else 0.45)
        self._aim = np.where(self._strays, stray, aim)
        lands = self._turn[letters] - self._bursts[self._from]
        self._life = np.where(self._strays, rng.uniform(0.45, 0.95, len(letters)), lands)

    def paint(self, canvas: Canvas, time: float) -> None:
        self._paint_rockets(canvas, time)
        age = time - self._bursts[self._from]
        flying = (age > 0) & (age < self._life)
        age, life, shell = age[flying], self._life[flying], self._from[flying]
        origin = (self._shell_x + 1j * self._shell_y)[shell]
        head, tail = (
            origin + self._aim[flying] * (1 - (1 - at / life) ** 3) + 7j * self._strays[flying] * at**2
            for at in (age, np.maximum(age - 0.06, 0))
        )
        color = self._color[shell] + (0.7 - 4 * age).clip(0, 1)[:, None]
        self.streaks(canvas, (head.real, head.imag), (tail.real, tail.imag), 0.6 * color, 0.2)
        self.dots(canvas, head.real, head.imag, color)

        age = time - self._turn
        shown = age < 0.6 + 0.35 * (self._apart % 1) if self.away else age >= 0
        age, shell = age[shown], self._shell[shown]
        letters = self.letters.take(shown.nonzero()[0])
        lit = ((age >= 0) & (self.away | (age < _COOLS))).nonzero()[0]
        share = 1 if self.away else np.ceil(3 * (1 - age[lit, None] / _COOLS)) / 3
        letters.ink[lit, :3] += (self._color[shell[lit]] - letters.ink[lit, :3]) * share
        letters.own_ink[lit] = False
        letters = with_codes(letters, age > 0.45 if self.away else age < 0.1, self._twinkle[shown])
        if self.away:
            age = np.maximum(age, 0)
            push = self._radius * (1 - np.exp(-3.5 * age)) / (self._apart[shown] + 1)
            across, down = self.x[shown] - self._shell_x[shell], self.y[shown] - self._shell_y[shell]
            letters = self.moved(letters, across * push, down * push + (12 + 0.3 * self.height) * age**2)
        canvas.place(letters)

    def _paint_rockets(self, canvas: Canvas, time: float) -> None:
        left = (self._bursts - time) / _CLIMB
        rising = (left > 0) & (left <= 1)
        x = self._shell_x[rising]
        y = self._shell_y[rising] + (self.height - self._shell_y[rising]) * left[rising] ** 1.5
        self.streaks(canvas, (x, y), (x, y + 3 + 0.08 * self.height), (1.3, 1.0, 0.55), 0.2)
        flash = (left <= 0) & (left > -0.4)
        radius = self.scale * (2 + 0.3 * self._radius) * (1 + 2 * left[flash])
        x, y = self._shell_x[flash] * self.scale, self._shell_y[flash] * self.scale
        canvas.glows(x, y, radius, self._color[flash] + 0.9)
