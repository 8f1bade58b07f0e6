"""A field effect: each pixel's colour is a function of its place and the time."""

from math import tau

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.frame.color import LUMA, Color
from termfx.paint.canvas import Canvas
from termfx.paint.enlarge import enlarged
from termfx.paint.palette import Palette

HUES, PHASES = 40, 128


class Plasma(Effect):
    """Folds of liquid colour, with a satin sheen."""

    background_color = "#07041a"
    resting_fps = 15
    hint = "arrows or mouse twist it, click swells"

    palette: Palette = option(
        "opal", choices=("opal", "solar", "glacier", "borealis", "gold"), help="Colours across the folds."
    )
    scale: float = option(1, within=(0.4, 3), help="Size of the folds.")
    warp: float = option(1, within=(0, 1.6), help="How much the folds curl.")

    def draw(self, canvas: Canvas) -> None:
        stage, pointer, (x, y) = self.stage, self.stage.pointer, canvas.grid
        coarse = 1 + canvas.height // 80  # a smooth field can be worked out small and enlarged
        x, y = x[::coarse], y[::coarse]

        aside, below = x - (pointer.x - 0.5) * stage.aspect, y - pointer.y
        near = np.exp(-14 * np.minimum(aside**2, 2)) * np.exp(-14 * below**2)
        twist, swell = 2.5 * pointer.grip * near, 0.9 * stage.impulse(1) * near
        zoom = 4 / self.scale / min(1, stage.aspect) ** 0.5
        x, y = (x - below * twist - aside * swell) * zoom, (y + aside * twist - below * swell) * zoom

        for fold in (1, 1.7, 2.6, 3.7):  # each axis bends the other, more finely each time
            phase = (0.11 * fold**0.5 * stage.time + fold * stage.scenery_seed) % tau
            x += 0.75 * self.warp / fold * np.sin(fold * y + phase)
            y += 0.75 * self.warp / fold * np.cos(fold * x - phase)

        hue = 0.5 + 0.5 * np.sin(0.6 * (x - y) + 0.04 * stage.time % tau)
        hue, wave = (enlarged(field, canvas.width, canvas.height) for field in (hue, 1.7 / tau * (x + y)))
        entry = (hue * (HUES - 1)).astype(np.intp) * PHASES + (
            np.floor(wave * PHASES).astype(np.intp) & (PHASES - 1)
        )
        stage.cached(_satin, self.palette, canvas.background).take(entry, 0, canvas.pixels, "clip")


def _satin(palette: Palette, background: Color) -> Floats:
    """For each hue, its colours across one fold."""
    wave = np.arange(PHASES)[:, None] * (tau / PHASES)
    light = 0.5 + 0.4 * np.sin(wave) + 0.13 * np.sin(2 * wave)
    tint = palette.ramp(HUES)[:, None]
    tint = tint * 0.7 / np.maximum(tint @ LUMA, 0.7)[..., None]  # pale colours leave room for the sheen
    sheen = np.minimum(0.7, 0.95 - tint.min(axis=2, keepdims=True)) * light**12
    return (background + (tint + sheen - background) * light).reshape(-1, 3).astype(np.float32)
