import numpy as np

from termfx.arrays import Floats
from termfx.paint.canvas import Canvas
from termfx.text.style import Style, ramp_of, shine, tints_of

_WATER = ramp_of("#06505e #087482 #0a9ca0 #1fc9bb #7ff0dc #eafffa", 9)
_SOAKED = tints_of("#4fc4b8 #2fd8c4 #a8fff0 #ffffff")
_FULL, _DRAINS, _EMPTY = 0.95, 1.05, 1.6


class Pour(Style):
    """A stream fills the space with sloshing water and letters. It drains, and the letters stay."""

    room = (2, 1)

    def plan(self) -> None:
        self._x, self._y = self.grid(margin=2)
        self._width = width = float(self._x[-1])
        self._swell = float(np.clip(0.06 * self.height + 0.4, 0.8, min(4.5, 0.08 * width + 0.6)))
        self._brim = max(self.top - 1.0, 0) - self._swell
        self._spout = width * self.rng.uniform(0.25, 0.45)
        self._sway = self.random(0, 2 * np.pi)
        self._dissolves = self.random(0.25, 0.6)
        count = int(min(160, 6 + width * self.height / 70))
        self._bubbles = self.rng.random((3, count))
        self._spray = self.rng.random((3, 14 + int(self.height / 2)))

    def paint(self, canvas: Canvas, time: float) -> None:
        x, y = self._x, self._y
        surface = self._surface(x, time)
        depth = y - surface
        glint = 0.07 * np.sin(0.35 * x + 5 * time + 2 * np.sin(0.3 * y - 3 * time))
        water = np.where(depth < 1, 1, np.maximum(0.66 - depth / (0.6 * self.height + 7) + glint, 0.01))
        level = water * (depth > 0)

        spout = self._spout + 0.25 * self._width * time
        girth = (1.2 + 0.022 * self._width) * min(1, 5 * (_FULL - time))
        if girth > 0.3:
            middle = spout - 0.035 * y + 0.4 * np.sin(0.45 * y - 22 * time)
            across = np.abs(x - middle) / (girth * (1.15 - 0.35 * y / self.height))
            falling = (across < 1) & (depth < 1) & (y < 9 * time * self.height + 1)
            level = np.where(falling, 0.95 - 0.5 * across + 0.1 * np.sin(0.7 * y - 40 * time), level)
        shine(canvas, level, _WATER)

        across, phase, pace = self._bubbles
        bubble_x = across * self._width + 0.7 * np.sin(9 * time + 40 * phase)
        bubble_y = self.height * (1 - (phase + time * (0.5 + 0.6 * pace)) % 1)
        under = bubble_y > self._surface(bubble_x, time) + 1
        self.specks(
            canvas, (bubble_x + 1j * bubble_y)[under], np.where(pace[under] < 0.6, "°", "o"), _WATER[-2]
        )
        if girth > 0.3 and time > 0.12:
            side, phase, pace = self._spray
            share, reach = (phase + 3.2 * time) % 1, 3 + 0.14 * self.height
            foot = self._surface(np.array([spout]), time)
            spray_x = spout - 0.035 * foot + (side - 0.5) * 4 * reach * share
            drops = spray_x + 1j * (foot - reach * (1 + 3 * pace) * share * (1 - share))
            self.trails(canvas, drops, drops, _WATER[-2])
        self._paint_letters(canvas, time)

    def _paint_letters(self, canvas: Canvas, time: float) -> None:
        depth = self.y - self._surface(self.x, time)
        if self.away:  # they come loose, and go down with the water
            shown = (depth > 0) | (time < _FULL - 0.1)
            shown &= time < _FULL + self._dissolves
            warmth = np.where(depth > 0, 1.0, 0.0)
            loose = (depth / 6).clip(0, 1) * time * 1.4
        else:
            shown = (depth > 1) | (time > _FULL)
            drying = 1 + depth / (0.45 * self.height + 2) - max(0, time - _EMPTY + 0.1) * 4
            warmth = np.where(depth > 0, 1, drying)
            loose = (1 - depth / (4 + 0.12 * self.height)).clip(0, 1) * max(0, min(1, 6 * (_FULL - time)))
        sway = self._sway[shown] + 7 * time
        letters = self.tinted(shown, warmth, _SOAKED)
        if loose.any():
            letters = self.moved(letters, 2 * loose[shown] * np.sin(sway), 1.6 * loose[shown] * np.cos(sway))
        canvas.place(letters)

    def _surface(self, x: Floats, time: float) -> Floats:
        floor = self.height + 2 * self._swell
        height = np.interp(
            time, [0, 0.12, _FULL, _DRAINS, _EMPTY], [floor, self.height, self._brim, self._brim, floor]
        )
        along = x * np.float32(1 / max(self._width, 24))
        waves = np.sin(5 * along - 7 * time) + 0.5 * np.sin(17 * along + 10 * time)
        return float(height) + self._swell * waves
