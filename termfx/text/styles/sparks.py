import numpy as np

from termfx.paint.canvas import Canvas
from termfx.text.style import Style, codes_of, ramp_of, tint, with_codes

_SHELLS = ramp_of("#ff3d7f #ffb020 #2fd4ff #b45cff #58f05a #ff6a2b", 6)
_TWINKLE = codes_of("*+·")
_CLIMB, _OPENS, _COOLS = 0.22, 0.42, 0.4


class Sparks(Style):
    """Rockets burst, and their coloured sparks settle as the letters."""

    room = (4, 3)

    def plan(self) -> None:
        rng = self.rng
        width, height = self.right - self.left, self.bottom - self.top
        across, down = (
            int(np.clip(width / 14 + 0.5, 1, 3 + width // 120)),
            int(np.clip(height / 30 + 0.6, 1, 2)),
        )
        shells = np.arange(across * down)
        x = self.left + (shells % across + rng.uniform(0.3, 0.7, len(shells))) * (width / across)
        y = self.top + (shells // across + rng.uniform(0.3, 0.6, len(shells))) * (height / down)
        self._middle = x + 1j * (y - min(self.top / 4, 2))
        self._bursts = _CLIMB + rng.permutation(shells) * (0.72 / len(shells))
        self._color = rng.permutation(_SHELLS)[shells % len(_SHELLS)]
        self._radius = max(8.0, 0.55 * max(width / across, height / down))

        # Chance blurs the borders between one shell's letters and the next one's.
        blur = np.column_stack([self.random(0.7, 1.3) for _ in shells])
        apart = np.abs(self.places[:, None] - self._middle) * blur
        self._shell, self._chance = apart.argmin(axis=1), self.random()
        self._outwards = self.places - self._middle[self._shell]
        far = (np.abs(self._outwards) / self._radius).clip(0, 1)
        delay = 0.12 * far if self.away else _OPENS * (0.35 + 0.6 * far**2 + 0.35 * self._chance)
        self._turn = (self._bursts[self._shell] + delay).astype(np.float32)

        rays = int(4 + 0.8 * self._radius)
        self._from = shells.repeat(rays)
        turns = (np.arange(len(self._from)) + rng.uniform(0, 0.6, len(self._from))) / rays
        reach = np.where(np.arange(len(turns)) % 3, 1, 0.6) * rng.uniform(0.85, 1.1, len(turns))
        self._rays = self._radius * reach * np.exp(2j * np.pi * turns)

    def paint(self, canvas: Canvas, time: float) -> None:
        self._paint_bursts(canvas, time)
        self._paint_rockets(canvas, time)
        age = time - self._turn
        shown = age < 0.45 + 0.3 * self._chance if self.away else age >= 0
        age, shell = age[shown], self._shell[shown]
        letters = self.letters.take(shown.nonzero()[0])
        lit = ((age >= 0) & (self.away | (age < _COOLS))).nonzero()[0]
        share = 1.0 if self.away else np.ceil(3 * (1 - age[lit, None] / _COOLS)) / 3
        tint(letters, lit, self._color[shell[lit]], share)
        twinkle = _TWINKLE[(self._chance[shown] * 99).astype(np.intp) % len(_TWINKLE)]
        letters = with_codes(letters, age > 0.3 if self.away else age < 0.1, twinkle)
        if self.away:
            age, outwards = np.maximum(age, 0), self._outwards[shown]
            push = outwards * self._radius * (1 - np.exp(-3.5 * age)) / (np.abs(outwards) + 1)
            letters = self.moved(letters, push.real, push.imag + (12 + 0.3 * self.height) * age**2)
        canvas.place(letters)

    def _paint_rockets(self, canvas: Canvas, time: float) -> None:
        left = (self._bursts - time) / _CLIMB
        rising = (left > 0) & (left <= 1)
        head = self._middle[rising] + 1j * (self.height - self._middle[rising].imag) * left[rising] ** 1.5
        self.trails(canvas, head, head + 1j * (3 + 0.1 * self.height), "#fff4c8", "#b8500f")
        flash = (left <= 0) & (left > -0.3)
        at, radius = self._middle[flash] * self.scale, self.scale * (2 + 0.12 * self._radius)
        canvas.glows(at.real, at.imag, radius, self._color[flash] + 0.9)

    def _paint_bursts(self, canvas: Canvas, time: float) -> None:
        """Each spark is a streak while it is fast, and then a twinkle."""
        age = time - self._bursts[self._from]
        head, tail = (
            self._middle[self._from] + self._rays * (1 - np.exp(-5.5 * at)) + 0.55j * self._radius * at**2
            for at in (age.clip(0), (age - 0.03).clip(0) * 0.4)
        )
        color, fast = self._color[self._from], (age > 0) & (age < _OPENS)
        self.trails(canvas, head[fast], tail[fast], 0.45 + color[fast] * 0.7, 0.4 * color[fast])
        slow = (age >= _OPENS) & (age < _OPENS + 0.42)
        self.specks(canvas, head[slow], _TWINKLE[((age[slow] - _OPENS) * 7).astype(np.intp)], color[slow])
