import numpy as np

from termfx.paint.canvas import Canvas
from termfx.text.style import Style, codes_of, ramp_of, shine, spread, tints_of, with_codes

_CIPHER = codes_of("0123456789ABCDEF#$%&@?<>{}=+*/")
_PHOSPHOR = tints_of("#2fa85a #12803a #19b84c #4dff88 #d8ffe4")
_LIGHT = ramp_of("#07522a #0d8f42 #2fe070 #c9ffdc", 6)
_FLASH = 0.1


class Decrypt(Style):
    """A scanner lays down cipher, which flickers and then locks, a few letters at a time, with a flash."""

    def plan(self) -> None:
        self._x, self._y = self.grid(margin=3)
        # Each row's scanner runs a little ahead of or behind its neighbours'.
        self._lag = self.rng.uniform(0, 0.14, self.stage.rows).astype(np.float32)
        self._speed = (self.right - self.left + 2) / 0.45
        self._scanned = (self.x - self.left) / self._speed + self._lag[self.row]

        group = self.row * self.stage.columns + (self.x.astype(np.intp) + 3 * self.row) // min(
            6, 1 + self.count // 60
        )
        chance = self.rng.random(int(group.max()) + 1, np.float32)[group]
        self._locks = spread(chance + spread(self.x + self.y, 0, 1.6), 0.65, 1.45)
        self._flashes = chance * 997 % 1 < 2500 / self.count
        self._phase, self._key = self.random(), self.rng.integers(1, 1000, self.count)

    def paint(self, canvas: Canvas, time: float) -> None:
        if self.away:
            time = 1.75 - time
        age = time - self._locks
        tick = (self._phase + 9 * time).astype(np.intp)
        cipher = _CIPHER.take((self._key * (tick + 7) ** 2 >> 3) % len(_CIPHER))
        warmth = np.where(age < 0, np.where(self._phase > 0.8, 0.6, 0.25), 1 - age / 0.3)
        shown = time > self._scanned
        letters = with_codes(self.tinted(shown, warmth, _PHOSPHOR), age[shown] < 0, cipher[shown])

        flash = ((age >= 0) & (age < _FLASH) & self._flashes)[shown]
        letters.paper[flash, :3] = _LIGHT.take(
            (4.9 * (1 - age[shown][flash] / _FLASH)).astype(np.intp), axis=0
        )
        letters.paper[flash, 3] = 1
        canvas.place(letters)

        if 0 < time < 0.75:
            row = (self._y / self.row_height).astype(np.intp)
            behind = (time - self._lag[row]) * self._speed - (self._x - self.left) + 2
            tail = 3 + 0.05 * self._speed * self._lag[row] / 0.14
            used = np.isin(row, self.row) & (behind > 0)
            shine(canvas, (1 - behind / tail) * used, _LIGHT)
