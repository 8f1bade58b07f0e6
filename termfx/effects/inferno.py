"""A wall of flame: rising noise, looked up through eddies, over a ramp of heat."""

from functools import lru_cache

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.color import Color, is_pale
from termfx.paint import noise
from termfx.paint.canvas import Canvas
from termfx.paint.flames import BurningShape, paint_heat, paint_hot_shape
from termfx.paint.palette import FLAMES, Palette, gradient
from termfx.paint.shape import Shape

COOLEST, HOTTEST, SHADES = -0.35, 1.1, 160
SWELL_SCALES = np.array([[1.6], [2.7]])
SPARK_LIFE, SPARK_DICE = 1.5, 1009


class Inferno(Effect):
    """A wall of flame, with tongues, eddies and sparks."""

    background_color = "#0c0709"
    warm_up = 1.5
    hint = "arrows or mouse add heat, click feeds it"

    palette: Palette = option("fire", choices=FLAMES, help="Colours from hottest to coldest.")
    scale: float = option(1, within=(0.3, 2.5), help="Height of the flames.")

    def start(self, stage: Stage) -> None:
        self.fuel = noise.tile(stage.rng, (9, 18, 1), (19, 38, 0.6), (38, 72, 0.25))
        self.eddies = noise.tile(stage.rng, (11, 11, 1), (25, 25, 0.5))
        self.wave = noise.Wave(stage.rng)
        self.spark_dice = stage.rng.random((2, SPARK_DICE), np.float32)

    def step(self, dt: float) -> None:
        self.stage.pointer.home = 0.5, 0.9

    def draw(self, canvas: Canvas) -> None:
        stage, time, pointer = self.stage, self.stage.time, self.stage.pointer
        scale = self.scale * (0.5 if stage.shape else 1)  # low enough to show the flames on the lettering
        x, up, climbed, bendiness, roughness, ramp = stage.cached(
            _profiles, canvas.width, canvas.height, scale
        )

        def eddy(rise: float, drift: float, offset: float) -> Floats:
            rows = noise.wrap(climbed[:, 0], 0.62, offset - time * rise)
            return self.eddies.take(rows, axis=0).take(noise.wrap(x, 0.45, offset + time * drift), axis=1)

        swirl, lift = eddy(0.23, 0.021, 0), eddy(0.31, -0.027, 0.37)
        bent_x = x + (swirl + 0.5 * lift) * bendiness
        bent_up = climbed + 0.045 * lift

        def fuel(across: float, tall: float, rise: float, offset: float) -> Floats:
            at = noise.wrap(bent_up, tall, -time * rise)
            at *= noise.SIZE
            at += noise.wrap(bent_x, across, offset)
            return self.fuel.take(at, mode="wrap")

        # Creases where the noise crosses zero become the sharp tips of tongues.
        creases, body = np.abs(fuel(0.37, 0.38, 0.27, time * 0.013)), fuel(0.46, 0.6, 0.48, 0.5)
        swells = self.wave(x * SWELL_SCALES + np.array([[time * 0.3], [20 - time * 0.4]]))
        heat = (0.105 * body - 0.25 * creases + (0.21 + 0.06 * (swells[0] + swells[1]))) * roughness
        heat += ramp

        if pointer.grip:
            above, fed = up - (1 - pointer.y) / scale, stage.impulse(0.7)
            plume = np.exp(np.minimum(above * 14, -above * 3.2)) * (0.7 + 0.12 * body)
            aside = (bent_x - (pointer.x - 0.5) * _breadth(stage.aspect) / scale) / (0.11 + 0.16 * fed)
            plume *= pointer.grip * (1.25 + 0.4 * fed) / (1 + aside * aside) ** 2
            heat = np.maximum(heat + 0.45 * plume, np.minimum(1.5 * plume - 0.3, 0.5 + 0.5 * plume))
        canvas.shade((heat - COOLEST) / (HOTTEST - COOLEST), _heat_colors(self.palette, canvas.background))
        if stage.see_through:
            canvas.solid((14 * heat).clip(0, 1))
        self._draw_sparks(canvas)

    def draw_shape(self, canvas: Canvas, shape: Shape) -> None:
        burning = self.stage.cached(BurningShape, shape, self.stage.scenery_seed)
        paint_heat(canvas, burning.ragged_heat(self.stage.time), self.palette, burning.top, burning.left)
        paint_hot_shape(canvas, shape, self.palette)

    def _draw_sparks(self, canvas: Canvas) -> None:
        """They are born at an even rate, so the time alone says which are alive, and how old."""
        rate, unit = 14 * min(self.stage.aspect, 6), canvas.height * self.scale
        newest, since = divmod(self.stage.time * rate, 1)
        older = np.arange(int(SPARK_LIFE * rate))
        start, luck = self.spark_dice.take(int(newest) % SPARK_DICE - older, axis=1)
        age = (older + np.array([[since], [since - 0.05 * rate]])) / rate  # of its head and its tail
        x = start * canvas.width + self.wave(age * 2 + luck * 64) * (0.06 * unit)
        y = canvas.height - 0.3 * unit - age * (0.35 * unit + 0.4 * unit * luck)
        light = np.sin(age[0] * (np.pi / SPARK_LIFE)) * (0.4 + luck)
        color = self.palette.by_brightness().ramp(9)[4] / canvas.grain**0.7
        canvas.streaks(x[0], y[0], x[1], y[1], color * light[:, None])


def _breadth(aspect: float) -> float:
    """The window's width among the flames. A narrow one squeezes them, so that it shows several."""
    return max(aspect, 0.9 * aspect**0.3)


def _profiles(width: int, height: int, scale: float) -> tuple[Floats, ...]:
    """x for each column. Then for each row: its height, its place in the noise, and how the flames behave."""
    x = (np.arange(width, dtype=np.float32) - width / 2) * (_breadth(width / height) / width / scale)
    up = (height - 0.5 - np.arange(height, dtype=np.float32)[:, None]) / (height * scale)
    # Gas speeds up as it rises, so the pattern stretches with height.
    climbed = np.log1p(1.3 * up) / 1.3
    bendiness, roughness = 0.01 + 0.04 * np.minimum(up, 1), 0.6 + 0.9 * np.minimum(up, 0.45)
    return x, up, climbed, bendiness, roughness, 0.87 - 1.45 * up + 0.2 * np.minimum(up, 1) ** 2


@lru_cache(maxsize=2)
def _heat_colors(palette: Palette, background: Color) -> Floats:
    """A faint glow below zero heat, a crisp edge at it, and the palette above."""
    colors = palette.by_brightness().ramp(9)[::-1]
    if is_pale(background):  # the darkest colours would be a sooty outline there
        colors = np.vstack((0.5 * (colors[3] + background), colors[2], colors[2:4].mean(axis=0), colors[3:]))
    glow = colors[0] * 0.45 + np.array(background) * 0.55
    heats = [COOLEST, -0.04, 0.015, 0.07, 0.19, 0.34, 0.5, 0.65, 0.79, 0.94, HOTTEST]
    return gradient(np.linspace(COOLEST, HOTTEST, SHADES), heats, np.vstack((background, glow, colors)))
