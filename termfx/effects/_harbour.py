"""The city and the water that `fireworks` go off over. Lengths are in window heights."""

import numpy as np

from termfx.engine.stage import Stage
from termfx.paint.canvas import Canvas

WATERLINE = 0.9
RIPPLES = 5
"""The water mirrors the sky in so many bands."""


class Harbour:
    def __init__(self, stage: Stage) -> None:
        land, size = stage.landscape(), min(1, 0.4 + 0.5 * stage.aspect)
        land.sky({0: "#03030e", 0.4: "#080a22", 0.68: "#1a1644", WATERLINE: "#54305e"})
        land.stars(25, 0.5)
        self.shore = max(1, round(WATERLINE * stage.height))
        downtown = 0.5 + 0.5 * np.exp(-(((land.x / size + 0.25) / 0.45) ** 2))
        for color, tallest, blocks in (("#1c1638", 0.2, 23), ("#070714", 0.17, 15)):
            block = np.floor(land.x * blocks / size)
            heights = (0.25 + 0.75 * land.rng.random(256) ** 1.6).take(block.astype(np.intp) % 256)
            roofs = np.round(
                heights * downtown.take(block.searchsorted(block)) * tallest * size * stage.height
            )
            cover = land.below((self.shore - roofs) / stage.height)
            land.lay(cover, color)
        pane = max(1, stage.height // 100)
        row, column = np.arange(stage.height)[:, None] // pane, np.arange(stage.width) // pane
        lit = land.rng.random((row.max() + 1, column.max() + 1))[row, column] ** 3
        lit *= cover * np.roll(cover, pane, axis=0) * (row % 2) * (column % 2)
        land.lay(lit * (lit > 0.25) * 0.75, "#ffc868")

        depth = np.arange(stage.height - self.shore)
        ripple = 0.6 + 0.25 * (depth * RIPPLES // max(1, len(depth)) % 2)[:, None, None]
        land.pixels[self.shore :] = land.pixels.take(self.shore - 2 - 3 * depth, 0, mode="clip") * ripple
        land.pixels[self.shore :] += (0.03, 0.045, 0.11)
        self.canvas = land.canvas
        hidden = land.open_sky < 0.5
        self._top = int(hidden.any(axis=1).argmax())
        self._in_front = hidden[self._top :, :, None].repeat(3, axis=2)

    def paint_in_front(self, canvas: Canvas) -> None:
        np.copyto(canvas.pixels[self._top :], self.canvas.pixels[self._top :], where=self._in_front)
