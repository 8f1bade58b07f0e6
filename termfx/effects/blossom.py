"""A cherry tree in the wind. Lengths are in window heights, x from the middle and y from the top."""

from math import exp, sin, tau
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import Births
from termfx.frame.resample import blur
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Noise, Wave
from termfx.paint.palette import Palette, gradient
from termfx.paint.particles import Particles
from termfx.paint.scenery import Landscape, tone
from termfx.paint.solids import ovals
from termfx.paint.trees import Tree

HORIZON = 0.8
LYING_SECONDS = 2.5
SWAY_STEPS = 4
"""The crown moves by this fraction of a pixel, so most of its cells stay as they are in most frames."""


class Garden(NamedTuple):
    """`shifted` is the picture's rows down to the trunk, at every fraction of a pixel, as a list of colours.

    `at` is each pixel's own place in that list, and `give` is how far the wind moves it along.
    """

    canvas: Canvas
    clumps: Floats
    shifted: Floats
    at: Ints
    give: Floats


class Blossom(Effect):
    """A cherry tree that sheds petals on the wind."""

    background_color = "#080e20"
    warm_up = 6
    hint = "arrows or mouse are the wind, click shakes it"

    palette: Palette = option(
        "cherry", choices=("cherry", "ember", "gold", "amethyst", "ghost"), help="From lit petals to shade."
    )
    scale: float = option(1, within=(0.1, 4), help="How many petals fall.")
    wind: float = option(0.16, within=(-1, 1), help="Window heights a second, to the right.")

    def start(self, stage: Stage) -> None:
        self.wave = Wave(stage.rng)
        self.petals = Particles("x", "y", "nearness", "luck", "age", "lain", limit=900)
        self.births = Births()
        self.blowing = self.wind

    def _size(self) -> float:
        return min(1, 0.12 + 0.7 * self.stage.aspect)

    def step(self, dt: float) -> None:
        stage, pointer, petals = self.stage, self.stage.pointer, self.petals
        gust = max(0, float(self.wave(stage.time * 0.17))) ** 2
        wind = self.wind * (0.8 + 1.5 * gust) + 1.3 * (pointer.x - 0.5)
        self.blowing += (wind - self.blowing) * (1 - exp(-dt / 0.4))
        rate = self.scale * self._size() * (16 + 22 * gust + 260 * stage.impulse(0.4))
        age = self.births.ages(rate, dt)
        clump, out, turn, nearness, luck = stage.rng.random((len(age), 5)).T
        clumps = stage.cached(self._garden, self.palette).clumps
        at = clumps[(clump * len(clumps)).astype(np.intp)] + 0.08 * self._size() * out * np.exp(
            1j * tau * turn
        )
        petals.age += dt
        petals.add(len(age), x=at.real, y=at.imag, nearness=nearness**2.5, luck=luck, age=age)

        # Eddies drift downwind, so the petals gather into streams.
        swirl = petals.x * 4.5 + petals.y * 3 - stage.time * 0.7 % tau
        flutter = np.sin(petals.age * (2 + 2 * petals.luck) + 90 * petals.luck)
        flying = petals.y < HORIZON + 0.08 + 0.25 * np.sqrt(petals.nearness)
        pace = np.minimum(petals.age, dt) * (0.7 + petals.nearness) * flying
        petals.x += (self.blowing * (1 + 0.35 * np.cos(swirl)) + 0.05 * flutter) * pace
        sink = 0.035 + 0.05 * petals.luck + 0.25 * (pointer.y - 0.5)
        petals.y += (sink + 0.45 * self.blowing * np.sin(swirl) + 0.025 * flutter**2) * pace
        petals.lain += dt * ~flying
        inside = (np.abs(petals.x) < stage.aspect / 2 + 0.1) & (np.abs(petals.y - 0.5) < 0.6)
        petals.keep(inside & (petals.lain < LYING_SECONDS) & (petals.age < 40))

    def draw(self, canvas: Canvas) -> None:
        stage, petals = self.stage, self.petals
        garden = stage.cached(self._garden, self.palette)
        canvas.paste(garden.canvas)
        if not stage.see_through:  # the crown's outline would stay behind
            x, shake = (
                canvas.grid[0],
                stage.impulse(0.5) * sin((stage.time - max(stage.last_click.time, 0)) * 13),
            )
            sway = np.tanh(1.5 * self.blowing) + 0.4 * np.sin(x * 5 - stage.time * 1.1 % tau) + shake
            at = garden.at - np.rint(garden.give * sway.astype(np.float32)).astype(np.intp)
            garden.shifted.take(at, axis=0, out=canvas.pixels[: len(at)], mode="clip")

        spin = (petals.age - petals.lain) * (2.5 + 3 * petals.luck) + 70 * petals.luck
        face = np.abs(np.cos(spin))
        long = (0.0085 + 0.014 * petals.nearness) * canvas.height * self._size() ** 0.5
        long *= np.minimum(petals.age * 3, 1) * np.minimum(LYING_SECONDS - petals.lain, 1)
        x, y = petals.x * canvas.height + canvas.width / 2, petals.y * canvas.height
        color = tone(self.palette, 0.68 + 0.17 * face + 0.1 * petals.luck)
        ovals(canvas, x, y, long, long * (0.25 + 0.45 * face), 0.45 * spin, color)

    def _garden(self, palette: Palette) -> Garden:
        land, aspect, size = self.stage.landscape(), self.stage.aspect, self._size()
        _valley(land, 0.27 * aspect, size)
        foot = complex(-0.2 * aspect * size**2, 0.9)
        ground = land.ridge(0.93, 0.01, 2) - 0.085 * np.exp(-(((land.x - foot.real) / 0.65) ** 2))
        under = np.exp(-(((land.x - foot.real - 0.08) / (0.5 * size)) ** 2))
        grass = gradient(
            (land.y - ground) * 6 + 0.4 * under, [0, 0.5, 1.3], ["#5c9464", "#2c6050", "#14363c"]
        )
        land.lay(land.below(ground), grass)
        fallen = Noise(land.rng, 2)(land.x * 22, land.y * 70) + 2.3 * under - 2 - 5 * (land.y - 0.9)
        land.lay(
            (1.5 * fallen).clip(0, 0.85) * land.below(ground + 0.008), tone(palette, 0.62 + 0.05 * fallen)
        )

        tall = 0.55 + 0.45 * size
        tree = Tree(
            land, foot, foot + 0.07 * size - 0.37j * tall * size**0.3, 0.5 * size, 0.38 * tall * size**0.5
        )
        behind, light = tree.foliage()
        land.lay(behind, tone(palette, 0.36 + 0.42 * light))
        wood = tree.branches(0.042 * size**0.7)
        rim = (wood - np.roll(wood, -max(1, len(land.y) // 80), axis=1)).clip(0)[..., None]
        land.lay(wood, (0.14, 0.08, 0.13) + rim * (0.26, 0.17, 0.14))
        before, light = tree.foliage(slice(1, None, 2), 70)
        land.lay(before, tone(palette, 0.56 + 0.42 * light))

        height, width = land.open_sky.shape
        rows = int(foot.imag * height * 0.8) + 1
        crown = (2.5 * blur(np.maximum(behind, before), 0.02 * height)).clip(0, 1)
        give = crown * (0.72 - land.y).clip(0) * (0.028 * size * height * SWAY_STEPS)
        margin = int(3 * give.max() / SWAY_STEPS) + 1
        padded = np.pad(land.pixels[:rows, :, None], ((0, 0), (margin, margin + 1), (0, 0), (0, 0)), "edge")
        shares = np.arange(SWAY_STEPS, dtype=np.float32)[:, None] / SWAY_STEPS
        shifted = padded[:, :-1] + np.diff(padded, axis=1) * shares
        at = (np.arange(rows)[:, None] * shifted.shape[1] + np.arange(width) + margin) * SWAY_STEPS
        return Garden(land.canvas, tree.clumps, shifted.reshape(-1, 3), at, give[:rows])


def _valley(land: Landscape, peak: float, size: float) -> None:
    land.sky({0: "#183c84", 0.3: "#2c68b0", 0.58: "#78a8d4", HORIZON: "#f4d4cc"})
    cloud, underside = land.clouds(HORIZON, 0.3)
    land.lay(0.55 * cloud * land.has_sky, gradient(underside, [0, 1], ["#ffffff", "#e0c4dc"]))
    aside = (land.x - peak) / size**0.5
    slope = HORIZON + 0.03 - np.minimum(0.44 * np.exp(-np.abs(aside) / 0.3), 0.37) * size**0.5
    gullies = Wave(land.rng)(aside / (land.y - HORIZON + 0.5).clip(0.05) * 5)
    sunny = np.tanh(aside * 14 + gullies)[..., None] * np.float32(0.05)
    land.lay(land.below(slope), gradient(land.y, [0.5, HORIZON], ["#3c5898", "#a4acd0"]) + 0.4 * sunny)
    snow_line = HORIZON - (0.22 - 0.028 * gullies) * size**0.5
    land.lay(land.below(slope) * (1 - land.below(snow_line)), (0.87, 0.89, 0.97) + sunny * (2.4, 2, 0.6))
    for level, crest, mist in ((0.0, "#5c7cac", "#94a8c8"), (0.06, "#345c84", "#5c88a0")):
        line = land.ridge(HORIZON + level, 0.03, 2.5)
        land.lay(land.below(line), gradient(land.y - line, [0, 0.08], [crest, mist]))
