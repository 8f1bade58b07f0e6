"""Flight through stars. A star's x and y are in window heights at a depth of 1."""

from math import exp, sin

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.color import is_pale
from termfx.paint.canvas import Canvas
from termfx.paint.lines import crisp_lines, is_coarse
from termfx.paint.noise import Noise
from termfx.paint.palette import Palette, gradient

MOST_STARS = 600
NEAREST = 0.04
CRUISE = 0.24
EXPOSURE_SECONDS = 0.5
# Light comes in these few strengths, so that a cell changes only a few times as a streak passes over it.
STRENGTHS = np.array(
    [(0, 0, 0), (0.17, 0.22, 0.42), (0.44, 0.52, 0.78), (0.88, 0.92, 1.05), (1.4, 1.4, 1.4)], np.float32
).repeat([1, 2, 3, 3, 1], axis=0)


class Starfield(Effect):
    """Flight through streaking stars, towards a galaxy."""

    background_color = "#02020a"
    hint = "arrows or mouse steer, click jumps"

    palette: Palette = option(
        "stars",
        choices=("stars", "solar", "glacier", "borealis", "gold"),
        help="Colours of stars and galaxy.",
    )
    scale: float = option(1, within=(0.2, 4), help="Speed of flight, and so the length of the streaks.")

    def start(self, stage: Stage) -> None:
        self.x, self.y, self.depth, self.luck = stage.rng.random((4, MOST_STARS))
        self.depth = NEAREST + (1 - NEAREST) * self.depth**0.6
        self.x, self.y = (self.x - 0.5) * self.depth * stage.aspect, (self.y - 0.5) * self.depth
        self.boost = 0.0
        self.heading = 0.0, 0.0
        self.clear_for = np.ones(MOST_STARS)

    def _speed(self) -> float:
        return CRUISE * self.scale * (1 + 6 * self.boost)

    def step(self, dt: float) -> None:
        stage, pointer = self.stage, self.stage.pointer
        pointer.home = 0.5 + 0.04 * sin(stage.time * 0.13), 0.5 + 0.04 * sin(stage.time * 0.19)
        self.boost += (stage.impulse(1.2) - self.boost) * (1 - exp(-dt / 0.25))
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
            (x - 0.5) * depth * stage.aspect * 0.8,
            (y - 0.5) * depth * 0.8,
            depth,
        )
        self.clear_for[gone] = 0

    def draw(self, canvas: Canvas) -> None:
        canvas.paste(self.stage.cached(self._sky, self.palette))
        some = slice(int(min(MOST_STARS, 14 + 34 * self.stage.aspect * min(2, canvas.height / 48) ** 0.6)))
        back = np.array([[0], [self._speed() * EXPOSURE_SECONDS]])
        zoom = canvas.height / (self.depth[some] + back)
        x = canvas.width / 2 + (self.x[some] + self.heading[0] * back) * zoom
        y = canvas.height / 2 + (self.y[some] + self.heading[1] * back) * zoom

        luck, nearness = self.luck[some], (1.08 - self.depth[some]).clip(0)
        light = (
            np.minimum(1, self.clear_for[some] * 9)
            * (0.3 + 1.5 * nearness**1.5)
            * (0.6 + 0.7 * (luck * 97 % 1))
        )
        color = self.palette.vivid(16).take((luck * 16).astype(np.intp), axis=0) ** 1.6
        if is_coarse(canvas):
            crisp_lines(canvas, x, y, np.array([7.5 * light + 0.5, 0 * light + 0.5]), color, STRENGTHS)
        else:
            color = color * light[:, None]
            canvas.streaks(x[0], y[0], x[1], y[1], 0.6 * color)
            size = np.maximum(light, 0.5)
            canvas.glows(x[0], y[0], 0.8 * canvas.grain * np.sqrt(size), color / size[:, None])

    def _sky(self, palette: Palette) -> Canvas:
        stage, land = self.stage, self.stage.landscape()
        land.sky({0: self.background_color})
        land.stars(70, 1)
        if land.has_sky or (is_pale(land.canvas.background) and not stage.see_through):
            zoom = 2.1 / min(1, 1.6 * stage.aspect)
            slant = -0.38 if stage.aspect > 0.8 else -1.15
            x, y = land.x * zoom, (land.y - 0.5) * zoom
            along, across = x * np.cos(slant) + y * np.sin(slant), y * np.cos(slant) - x * np.sin(slant)
            light = _galaxy(
                along.astype(np.float32), 1.9 * across.astype(np.float32), Noise(land.rng, 4, 0.62), palette
            )
            land.canvas.pixels += land.canvas.visible(light.T).T
        return land.canvas


def _galaxy(x: Floats, y: Floats, noise: Noise, palette: Palette) -> Floats:
    """The light of a two-armed spiral, at places in its own plane."""
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    clouds, dust = noise(3 * x, 3 * y), noise(4 * x + 7, 4 * y + 3)
    winding = 2 * angle + 6 * np.log(radius + 0.1) + 0.22 * clouds
    arms = (0.5 + 0.5 * np.cos(winding)) ** 1.5
    lanes = 1 - 0.6 * (0.5 + 0.5 * np.cos(winding + 1.7 + 0.4 * dust)) ** 4 * (radius * 4).clip(0, 1)
    disc = np.exp(-0.45 * radius) * (1 - (radius / 1.6) ** 2).clip(0) ** 1.5
    density = disc * (0.17 + 1.3 * arms * np.exp(0.3 * dust)) * lanes
    tints = palette.vivid(16) ** 2.4
    color = gradient(radius + 0.12 * clouds, [0.1, 0.32, 0.55, 0.9], tints[[10, 13, 15, 5]])
    core = 1.1 * np.exp(-9 * radius) + 0.4 * np.exp(-(x * x + 0.4 * y * y) * 16)
    return np.tanh(0.95 * color * density[..., None] + core[..., None] * (0.55 + 0.6 * tints[9]))
