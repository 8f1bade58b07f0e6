"""A lava lamp.

Blobs are Gaussians, so their sum is one matrix product. Its logarithm falls off as distance squared,
which makes its square root the height of a ball and its slope the ball's normal: shading comes free.
"""

from __future__ import annotations

from functools import lru_cache
from math import exp

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.color import Color
from termfx.paint.canvas import Canvas
from termfx.paint.palette import Palette, gradient

MOST_BLOBS = 48
SHARPNESS = 1.15


class Lava(Effect):
    """Slow glowing blobs that merge and part."""

    background_color = "#190b2e"
    hint = "arrows or mouse draw the wax, click scatters it"

    palette: Palette = option(
        "lamp", choices=("lamp", "lagoon", "amethyst", "ember", "toxic"), help="From hot wax to dark liquid."
    )
    scale: float = option(1, within=(0.4, 2), help="Size of the blobs.")

    def start(self, stage: Stage) -> None:
        rng = stage.rng
        self.across = (np.arange(MOST_BLOBS) * 0.618 + rng.random()) % 1
        self.phase = np.arange(MOST_BLOBS) * 2.9 + rng.uniform(0, 1.5, MOST_BLOBS)
        self.pace = rng.uniform(0.1, 0.22, MOST_BLOBS)
        self.radius = 0.06 + 0.11 * ((np.arange(MOST_BLOBS) * 0.382 + rng.random()) % 1) ** 1.4
        self.pulled = np.zeros((2, MOST_BLOBS))
        self.scatter = 0.0

    def click(self, x: float, y: float) -> None:
        self.scatter = 1.0

    def step(self, dt: float) -> None:
        pointer = self.stage.pointer
        self.scatter *= exp(-dt / 0.9)
        towards = np.array([[pointer.x * self.stage.aspect], [pointer.y]]) - self._paths()
        nearness = np.exp(-((np.hypot(*towards) / 0.75) ** 4))
        wanted = towards * nearness * (0.8 * pointer.grip - 2.2 * self.scatter)
        self.pulled += (wanted - self.pulled) * (1 - np.exp(-dt * 0.13 / self.radius))

    def _paths(self) -> Floats:
        turn = self.phase + self.pace * self.stage.time
        x = (self.across + 0.04 * np.sin(0.63 * turn + self.phase)) * self.stage.aspect
        return np.array([x, 0.55 + 0.5 * np.sin(turn)])

    def draw(self, canvas: Canvas) -> None:
        stage = self.stage
        count = int(np.clip(8.5 * stage.aspect / self.scale, 4, MOST_BLOBS))
        centre_x, centre_y = (self._paths() + self.pulled)[:, :count]
        radius = self.radius[:count] * self.scale * min(1, 1.3 * stage.aspect**0.5)
        stretch = 1 + 0.13 * np.cos(self.phase + self.pace * stage.time)[:count] ** 2
        x = (np.arange(canvas.width) + 0.5) / canvas.height
        y = ((np.arange(canvas.height) + 0.5) / canvas.height).astype(np.float32)[:, None]

        across = ((x - centre_x[:, None]) * (stretch / radius)[:, None]).astype(np.float32)
        down = ((y - centre_y) / (radius * stretch)).astype(np.float32)
        wide, tall = (np.exp(-SHARPNESS * np.minimum(axis * axis, 24)) for axis in (across, down))
        pool = np.exp(np.maximum(-40, (y - 1.04) * 14))
        field = tall @ wide + pool
        slope_x, slope_y = tall @ (wide * across) / field, ((tall * down) @ wide - 0.8 * pool) / field
        depth = np.log(field) / SHARPNESS + 1  # 1 in the middle of a blob, and 0 at its rim

        # A second, wider set of Gaussians is the light that the wax throws into the liquid.
        halo = np.exp(-0.36 * np.minimum(down * down, 90)) @ np.exp(-0.36 * np.minimum(across * across, 90))
        liquid = 0.42 * halo / (1.1 + halo) + 0.13 * y * y * (stage.background is None)
        ball = np.sqrt(depth.clip(0.0, 1.6) + 0.02)
        wax = 0.43 + 0.29 * ball + 0.14 * slope_y - 0.06 * slope_x + 0.15 * y
        inside = (depth * (0.055 * self.scale * canvas.height) + 0.5).clip(0, 1)
        canvas.shade(liquid + (wax - liquid) * inside, _colors(self.palette, stage.background))


@lru_cache(maxsize=2)
def _colors(palette: Palette, background: Color | None) -> Floats:
    colors = palette.ramp(1024)[::-1]
    if background is None:
        return colors
    showing = gradient(np.linspace(0, 1, 1024), [0.05, 0.4], [(1, 1, 1), (0, 0, 0)])
    return colors + (np.array(background, np.float32) - colors) * showing
