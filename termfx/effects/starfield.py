"""Flight through stars. A star's x and y are in window heights at a depth of 1."""

from __future__ import annotations

from math import exp, sin

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.paint import noise
from termfx.paint.canvas import Canvas
from termfx.paint.palette import Palette

MOST_STARS = 1200
NEAREST = 0.04
CRUISE = 0.24
EXPOSURE_SECONDS = 0.42


class Starfield(Effect):
    """Flight through streaking stars, towards a nebula."""

    background_color = "#02020a"
    hint = "arrows or mouse steer, click jumps"

    palette: Palette = option(
        "stars",
        choices=("stars", "solar", "glacier", "borealis", "gold"),
        help="Colours of stars and nebula.",
    )
    scale: float = option(1, within=(0.2, 4), help="Speed of flight, and so the length of the streaks.")

    def start(self, stage: Stage) -> None:
        self.x, self.y, self.depth, self.luck = stage.rng.random((4, MOST_STARS))
        self.depth = NEAREST + (1 - NEAREST) * self.depth**0.6
        self.x, self.y = (self.x - 0.5) * self.depth * stage.aspect, (self.y - 0.5) * self.depth
        self.boost = self.jump = 0.0
        self.heading = 0.0, 0.0
        self.clear_for = np.ones(MOST_STARS)

    def resize(self, stage: Stage) -> None:
        self.painted_in: Palette | None = None

    def click(self, x: float, y: float) -> None:
        self.jump = 1.0

    def _speed(self) -> float:
        return CRUISE * self.scale * (1 + 6 * self.boost)

    def step(self, dt: float) -> None:
        stage, pointer = self.stage, self.stage.pointer
        pointer.home = 0.5 + 0.07 * sin(stage.time * 0.13), 0.5 + 0.06 * sin(stage.time * 0.19)
        self.jump *= exp(-dt / 1.2)
        self.boost += (self.jump - self.boost) * (1 - exp(-dt / 0.25))
        self.heading = (pointer.x - 0.5) * stage.aspect, pointer.y - 0.5
        travelled = self._speed() * dt
        self.x -= self.heading[0] * travelled
        self.y -= self.heading[1] * travelled
        self.depth -= travelled
        self.clear_for += travelled

        margin = self.depth * 0.5 + 0.04
        gone = (self.depth < NEAREST) | (np.abs(self.x) > margin * stage.aspect) | (np.abs(self.y) > margin)
        x, y, depth = stage.rng.random((np.count_nonzero(gone), 3)).T
        depth = 1 - 0.7 * depth**1.5
        self.x[gone], self.y[gone], self.depth[gone] = (
            (x - 0.5) * depth * stage.aspect,
            (y - 0.5) * depth,
            depth,
        )
        self.clear_for[gone] = 0

    def draw(self, canvas: Canvas) -> None:
        if self.painted_in != self.palette:
            self.painted_in, self.sky = self.palette, _nebula(self.stage, self.palette)
        canvas.pixels = self.sky
        some = slice(int(min(MOST_STARS, 4 + 90 * self.stage.aspect * min(1.6, canvas.height / 100) ** 0.7)))
        back = np.array([[0], [self._speed() * EXPOSURE_SECONDS]])
        zoom = canvas.height / (self.depth[some] + back)
        x = canvas.width / 2 + (self.x[some] + self.heading[0] * back) * zoom
        y = canvas.height / 2 + (self.y[some] + self.heading[1] * back) * zoom

        luck, nearness = self.luck[some], (1.08 - self.depth[some]).clip(0)
        light = (
            np.minimum(1, self.clear_for[some] * 9) * (0.12 + 1.5 * nearness**1.6) * (0.45 + luck * 97 % 1)
        )
        color = self.palette.ramp(64).take((luck * 64).astype(np.intp), axis=0) * light[:, None]
        canvas.streaks(x[0], y[0], x[1], y[1], color * 0.85)
        canvas.dots(x[0], y[0], color)
        bright = light > 0.9
        canvas.glows(x[0, bright], y[0, bright], light[bright] * 0.025 * canvas.height, color[bright] * 0.4)


def _nebula(stage: Stage, palette: Palette) -> Floats:
    land = stage.landscape()
    if stage.background is None:
        land.sky({0: Starfield.background_color})
        clouds = noise.tile(land.rng, (5, 5, 1), (11, 11, 0.65), (23, 23, 0.4), (48, 48, 0.22))
        gas, dust, hue = (
            clouds[noise.wrap(land.y * 0.45 + at), noise.wrap(land.x * 0.45 + at)] for at in (0, 0.3, 0.6)
        )
        band = np.exp(-(((land.y - 0.5 + 0.3 * land.x + 0.05 * hue) / 0.3) ** 2))
        density = band * np.exp(0.42 * gas) * (0.75 + 0.25 * np.tanh(2 * dust + 1))
        tints = palette.ramp(7) ** 3
        mix = (0.5 + 0.5 * np.tanh(0.8 * hue + 1.2 * land.x))[..., None]
        glow = (tints[2] + (tints[6] * (1.6, 0.6, 0.8) - tints[2]) * mix) * density[..., None]
        land.canvas.pixels += 0.55 * np.tanh(0.5 * glow) + 0.05 * (density**2)[..., None] * tints[4]
    land.stars(90, 1)
    return land.pixels
