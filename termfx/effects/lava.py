"""A lava lamp.

Blobs are Gaussians, so their sum is one matrix product. Its logarithm falls off as distance squared,
which makes its square root the height of a ball and its slope the ball's normal: shading comes free.
"""

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.color import Color
from termfx.paint.canvas import Canvas
from termfx.paint.enlarge import enlarged
from termfx.paint.palette import Palette, gradient

MOST_BLOBS = 40
SHARPNESS = 1.15
# A blob is a head and two smaller drops that follow it, and so draw out a neck: their lag and their size.
LAG, SIZE = np.array([[0, 0.56, 1.15], [1, 0.66, 0.3]])[..., None]
SHADES = 72
"""Few enough that a cell keeps its colour for several frames, and enough to show no bands."""
FINEST = 112
"""Pixels of height. The shading of a finer picture is enlarged, and only the outline is at full size."""


class Lava(Effect):
    """Slow glowing blobs that merge and part."""

    background_color = "#190b2e"
    resting_fps = 15.5
    hint = "arrows or mouse draw the wax, click scatters it"

    palette: Palette = option(
        "lamp", choices=("lamp", "lagoon", "amethyst", "ember", "toxic"), help="From hot wax to dark liquid."
    )
    scale: float = option(1, within=(0.4, 2), help="Size of the blobs.")

    def start(self, stage: Stage) -> None:
        rng, number = stage.rng, np.arange(MOST_BLOBS)
        self.across = (number * 0.618 + rng.random()) % 1
        self.phase = number * 2.75 + rng.uniform(0, 0.7, MOST_BLOBS) + rng.uniform(0, 6)
        self.pace = rng.uniform(0.085, 0.15, MOST_BLOBS)
        self.radius = 0.06 + 0.115 * ((number * 0.29 + 0.97) % 1) ** 1.5
        self.pulled = np.zeros((2, 1, MOST_BLOBS))

    def step(self, dt: float) -> None:
        stage, pointer = self.stage, self.stage.pointer
        if pointer.grip or self.pulled.any():
            towards = np.array([pointer.x * stage.aspect, pointer.y])[:, None, None] - self._paths()[:, :1]
            nearness = np.exp(-((np.hypot(*towards) / 0.75) ** 4))
            wanted = towards * nearness * (0.8 * pointer.grip - 2.2 * stage.impulse(0.9))
            self.pulled += (wanted - self.pulled) * (1 - np.exp(-dt * 0.13 / self.radius))

    def _paths(self) -> Floats:
        """x and y, as (drops, blobs), in window heights."""
        turn = self.phase + self.pace * self.stage.time - LAG * self.radius / 0.15
        sway = min(0.1, 0.2 * self.stage.aspect)
        x = sway + self.across * (self.stage.aspect - 2 * sway) + sway * np.sin(1.37 * turn + self.phase)
        return np.array([x, 0.56 + 0.5 * np.sin(turn)])

    def draw(self, canvas: Canvas) -> None:
        stage = self.stage
        shrink = min(1, 0.95 * stage.aspect**0.5) * self.scale
        count = int(np.clip(5.6 * stage.aspect / shrink**1.7 + 1, 3, MOST_BLOBS))
        centre_x, centre_y = (self._paths() + self.pulled)[..., :count].reshape(2, -1).astype(np.float32)
        radius = (SIZE * self.radius[:count] * shrink).ravel().astype(np.float32)
        height = min(canvas.height, FINEST)
        x, y = stage.cached(_grid, max(1, canvas.width * height // canvas.height), height, stage.aspect)

        across, down = (x - centre_x[:, None]) / radius[:, None], (y - centre_y) / radius
        wide, tall = _bell(across), _bell(down)
        pool = np.exp(np.maximum(-20, (y - 1.01) * 16))
        field = tall @ wide + pool
        slope_x, slope_y = tall @ (wide * across) / field, ((tall * down) @ wide - 0.25 * pool) / field
        depth: Floats = np.log(field) / SHARPNESS + 1  # 1 in the middle of a blob, and 0 at its rim

        bulge = depth.clip(0.001, 1)
        length = np.sqrt(bulge + slope_x * slope_x + slope_y * slope_y)
        right, under, facing = slope_x / length, slope_y / length, np.sqrt(bulge) / length
        # The lamp below shines through the wax, which is hottest near it; a window shows in its gloss.
        wax = 0.33 + 0.3 * y + 0.14 * facing + under * (0.2 + 0.17 * under) - 0.04 * right
        gloss = ((0.76 * facing - 0.42 * right - 0.5 * under - 0.945) * 18).clip(0, 1)
        wax += (1 - wax) * 0.85 * gloss * gloss
        liquid = 0.17 * (1 + depth / 2.2).clip(0, 1) ** 2
        if stage.background is None:
            liquid += stage.cached(self._far_wax, len(x), height, shrink, int(stage.time * 3) / 3)

        wax, liquid, depth = (enlarged(each, canvas.width, canvas.height) for each in (wax, liquid, depth))
        inside = (depth * (0.05 * shrink * canvas.height) + 0.5).clip(0, 1)
        canvas.shade(liquid + (wax - liquid) * inside, stage.cached(_colors, self.palette, stage.background))
        canvas.solid(inside)

    def _far_wax(self, width: int, height: int, shrink: float, time: float) -> Floats:
        """The lamp's light, and dim blobs out of focus. A few steps a second are enough for them."""
        x, y = _grid(width, height, self.stage.aspect)
        count = int(np.clip(4 * self.stage.aspect / shrink + 1, 2, MOST_BLOBS))
        turn = self.phase[:count] + 2 + 0.3 * self.pace[:count] * time
        centre_x = (self.across[:count, None] + 0.31) % 1 * self.stage.aspect
        radius = 0.05 + 0.5 * self.radius[:count] * shrink
        across, down = (x - centre_x) / radius[:, None], (y - 0.5 - 0.5 * np.sin(turn)) / (1.3 * radius)
        wide, tall = (_bell(axis.astype(np.float32)) for axis in (across, down))
        return 0.2 * y * y * y + 0.1 * (4 * (tall @ wide) - 0.9).clip(0, 1)


def _bell(distance: Floats) -> Floats:
    return np.exp(-SHARPNESS * np.minimum(distance * distance, 24))


def _grid(width: int, height: int, aspect: float) -> tuple[Floats, Floats]:
    x, y = (np.arange(count, dtype=np.float32) + 0.5 for count in (width, height))
    return x * (aspect / width), y[:, None] / height


def _colors(palette: Palette, background: Color | None) -> Floats:
    colors = palette.by_brightness().ramp(SHADES)[::-1]
    if background is None:
        return colors
    showing = gradient(np.linspace(0, 1, SHADES), [0.03, 0.4], [(1, 1, 1), (0, 0, 0)])
    return colors + (np.array(background, np.float32) - colors) * showing
