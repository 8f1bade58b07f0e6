"""Swell under a low sun.

The sea is a sum of travelling waves. Their patterns are worked out once, so one matrix product gives the
height and slope everywhere. The slope picks the piece of sky that the water mirrors, and the height lifts it.
"""

from math import sin
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import FixedStep
from termfx.paint.canvas import Canvas
from termfx.paint.enlarge import enlarged
from termfx.paint.palette import Palette
from termfx.paint.particles import Particles
from termfx.paint.scenery import Landscape, tone, tones

HORIZON = 0.44
WAVES = 18
LENGTHS = 4.2 * 0.815 ** np.arange(WAVES)
"""In heights of the eye above the water, as are all lengths on the sea."""
MOST_POINTS = 42_000
OVERHANG = 1.16
"""The sea is worked out this far past the bottom of the window, since crests rise into view."""
RIPPLE_SECONDS = 2.6


class Sea(NamedTuple):
    """A grid over the water, even on the screen. `dip` is how far each row is below the horizon."""

    x: Floats
    dip: Floats
    patterns: Floats
    sideways: Floats


class Ocean(Effect):
    """Swell under a low sun, with a path of glitter."""

    background_color = "#08122c"
    resting_fps = 20
    hint = "arrows or mouse make ripples, click splashes"

    palette: Palette = option(
        "sunset",
        choices=("sunset", "winter", "evening", "lagoon", "lamp"),
        help="From the sun to deep water.",
    )
    scale: float = option(1, within=(0.2, 2), help="Height of the waves.")
    sun: float = option(0.3, within=(0, 1), help="How high the sun stands.")
    clouds: float = option(0.5, within=(0, 1), help="How much of the sky is cloudy.")

    def start(self, stage: Stage) -> None:
        self.ripples = Particles("x", "dip", "age", "strength", limit=8)
        self.drips = FixedStep(0.4)

    def click(self, x: float, y: float) -> None:
        self._ripple(x, y, 2.2)

    def _ripple(self, x: float, y: float, strength: float, age: float = 0) -> None:
        dip = max(y - HORIZON, 0.16)
        self.ripples.add(1, x=(x - 0.5) * self.stage.aspect, dip=dip, strength=strength, age=age)

    def step(self, dt: float) -> None:
        pointer = self.stage.pointer
        self.ripples.age += dt
        self.ripples.keep(self.ripples.age < RIPPLE_SECONDS)
        if self.drips.due(dt) and pointer.grip:
            self._ripple(pointer.x, pointer.y, pointer.grip, self.drips.share * self.drips.seconds)

    def draw(self, canvas: Canvas) -> None:
        canvas.paste(self.stage.cached(self._sky, self.palette, self.sun, self.clouds).canvas)
        top = round(HORIZON * canvas.height)
        sea = self.stage.cached(self._sea, canvas.height - top)
        height, facing, sideways = self._surface(sea)
        light = _lifted(self._mirrored(sea, height, facing, sideways), height * sea.dip, sea.dip)
        light = enlarged(light, canvas.width, canvas.height - top)
        ramp = tones(self.palette)
        ramp.take((light * len(ramp)).astype(np.intp), axis=0, out=canvas.pixels[top:], mode="clip")
        canvas.solid(np.ones_like(light), top)
        self._draw_boat(canvas)

    def _sun(self) -> tuple[float, float, float]:
        return (
            0.12 * self.stage.aspect,
            HORIZON - 0.01 - 0.3 * self.sun,
            0.068 * min(1, 0.4 + self.stage.aspect),
        )

    def _sky(self, palette: Palette, _sun: float, clouds: float) -> Landscape:
        land = self.stage.landscape()
        land.sunset(palette, 0.15 + 0.42 * (land.y / HORIZON).clip(0, 1) ** 1.7, self._sun(), clouds)
        for reach, tall, light in ((0.1, 0.075, 0.36), (0.27, 0.12, 0.2)):
            inland = np.tanh(5 * (-land.x / self.stage.aspect - reach))
            cliffs = HORIZON - inland * land.ridge(tall, 0.2 * tall, 4, jagged=True) * min(
                1, 0.3 + self.stage.aspect
            )
            land.lay(land.below(cliffs) * (inland > 0), tone(palette, light + 0.6 * (land.y - HORIZON)))
        return land

    def _sea(self, rows: int) -> Sea:
        stage, rng = self.stage, np.random.default_rng(self.stage.scenery_seed)
        shrink = min(1, (MOST_POINTS / (rows * stage.width)) ** 0.5)
        columns, rows = max(1, round(stage.width * shrink)), max(2, round(rows * shrink))
        x = ((np.arange(columns, dtype=np.float32) + 0.5) / columns - 0.5) * stage.aspect
        dip = (np.arange(round(rows * OVERHANG) + 1, dtype=np.float32)[:, None] + 0.5) * (
            (1 - HORIZON) / rows
        )
        distance = _distance(dip)

        bearing = (np.arange(WAVES) * 0.618 + 0.62) % 1 * 2 - 1
        bearing = (bearing * np.linspace(0.5, 0.85, WAVES) + rng.normal(0, 0.05, WAVES))[:, None, None]
        number = 2 * np.pi / LENGTHS[:, None, None]
        # A wave too fine for the pixels is not left out: it becomes fainter streaks, each row out of step.
        across = number * np.sin(bearing) * distance
        across /= np.hypot(1, across * stage.aspect / columns / 0.9)
        per_row = number * np.cos(bearing) * (distance - _distance(dip + (1 - HORIZON) / rows))
        lost = (per_row / 1.5 - 1).clip(0, 1)
        phase = number * np.cos(bearing) * distance + rng.uniform(0, 7, number.shape)
        phase = (phase + lost * rng.uniform(0, 7, lost.shape)).astype(np.float32) + across.astype(
            np.float32
        ) * x
        strength = (1 - 0.68 * lost).astype(np.float32)
        patterns = np.concatenate((np.cos(phase) * strength, np.sin(phase) * strength))
        return Sea(x, dip, patterns.reshape(2 * WAVES, -1), np.sin(bearing).ravel())

    def _surface(self, sea: Sea) -> Floats:
        """Height, slope towards the eye, and slope to the side, each over the grid."""
        turned = np.exp(1j * self.stage.time * 2.1 / np.sqrt(LENGTHS))
        slope = self.scale * (0.034 + 0.075 * np.exp(-np.arange(WAVES) / 3)) * turned
        height = slope * LENGTHS / (2 * np.pi) * (LENGTHS > 1.2)
        weights = np.array([-1j * height, slope, slope * sea.sideways])
        surface = np.hstack((weights.real, -weights.imag)).astype(np.float32) @ sea.patterns
        surface = surface.reshape(3, len(sea.dip), -1)
        distance, ripples = _distance(sea.dip), self.ripples
        for x, dip, age, strength in zip(ripples.x, ripples.dip, ripples.age, ripples.strength, strict=True):
            front, middle = 0.1 + 0.36 * age, _distance(dip)
            rows = np.flatnonzero(np.abs(distance - middle) < 1.3 * front)
            apart = np.sqrt(
                (sea.x * distance[rows] - x * middle) ** 2 + (distance[rows] - middle) ** 2 / 1.69
            )
            inside = (front - apart).clip(0, 0.36)
            fading = 9 * strength * (1 - age / RIPPLE_SECONDS) ** 1.5
            surface[1, rows] += np.sin(inside * 35) * inside * (0.36 - inside) * fading
        return surface

    def _mirrored(self, sea: Sea, height: Floats, facing: Floats, sideways: Floats) -> Floats:
        """How bright the water is. The higher the sky that it mirrors, the darker."""
        x, y, radius = self._sun()
        up = np.abs(0.75 * sea.dip + 0.03 + 1.7 * facing)
        aside = (sea.x - x + sideways * (0.12 + 1.3 * sea.dip)) / (0.8 * radius + 0.27 * sea.dip)
        aside *= aside
        glitter = (1.25 - 0.6 * aside - ((up - (HORIZON - y)) * 5.5) ** 2).clip(0, 1)
        sky = 1 / (1 + 16 * up * up)
        return 0.07 + 0.25 * height + sky * (0.33 + 0.3 / (1 + 0.13 * aside)) + 0.42 * glitter * glitter

    def _draw_boat(self, canvas: Canvas) -> None:
        time, size = self.stage.time, 0.17 * min(1, 0.3 + self.stage.aspect)
        centre = self.stage.aspect * (0.4 * sin(time / 70 - 0.45))
        waterline = HORIZON + 0.075 + 0.005 * self.scale * sin(time * 1.02)
        x, y = canvas.grid
        rows = slice(*y[:, 0].searchsorted((waterline - 1.1 * size, waterline + 0.5 * size)))
        columns = slice(*x.searchsorted((centre - 0.6 * size, centre + 0.6 * size)))
        up = (waterline - y[rows]) / size
        ahead = (x[columns] - centre) / size + 0.07 * self.scale * sin(time * 1.02 + 1) * up
        ahead += 0.05 * (up < 0) * np.sin(up * 40 + time * 3 % (2 * np.pi))
        tall = np.where(up < 0, -2 * up, up)
        hull = np.minimum(0.11 - tall, 0.33 + tall - np.abs(ahead))
        main = np.minimum(np.minimum(tall - 0.17, -ahead), ahead + 0.39 * (1 - tall**1.6))
        jib = np.minimum(np.minimum(tall - 0.15, ahead - 0.04), 0.47 * (0.93 - tall) - ahead)
        inside = np.maximum(hull, np.maximum(main, jib))
        cover = (inside * size * canvas.height + 0.6).clip(0, 1) * np.where(up < 0, 0.5 + 0.7 * up, 1)
        canvas.lay(cover, tone(self.palette, 0.07), rows.start, columns.start)


def _distance(dip: Floats) -> Floats:
    """Gentler than true perspective, so that waves can be seen most of the way to the horizon."""
    return 1 / (dip + 0.06)


def _lifted(light: Floats, lift: Floats, dip: Floats) -> Floats:
    """Move each point up the screen by `lift`, and cut off the overhang."""
    rows, columns = round((len(light) - 1) / OVERHANG), light.shape[1]
    source = ((dip + lift)[:rows] * (0.5 / dip[0]) - 0.5).clip(0, len(light) - 1.001)
    whole = np.floor(source)
    at = whole.astype(np.intp) * columns + np.arange(columns)
    upper = light.take(at)
    return upper + (light[1:].take(at) - upper) * (source - whole)
