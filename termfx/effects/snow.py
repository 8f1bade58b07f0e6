"""Snow over a moonlit valley. Lengths are in window heights; a flake's x is a fraction of the width."""

from __future__ import annotations

from math import exp

import numpy as np

from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Wave
from termfx.paint.palette import Palette
from termfx.paint.scenery import Landscape

MOST_FLAKES = 1500
DRIFT_POINTS = 160
DEEPEST_DRIFT = 0.17
SETTLING_DEPTH = 0.45
"""Flakes nearer than this land on the drifts; the rest fall behind them."""


class Snow(Effect):
    """Flakes at many depths, settling into drifts."""

    background_color = "#0a1026"
    hint = "arrows or mouse are the wind, click gusts"

    palette: Palette = option(
        "winter", choices=("winter", "dusk", "ghost"), help="From bright snow to dark sky."
    )
    scale: float = option(1, within=(0.3, 3), help="How heavily it snows.")
    wind: float = option(0.05, within=(-2, 2), help="Window heights a second, to the right.")

    def start(self, stage: Stage) -> None:
        self.x, self.y, self.luck, self.nearness = stage.rng.random((4, MOST_FLAKES))
        self.nearness **= 2.6
        self.wave = Wave(stage.rng)
        self.places = (np.arange(DRIFT_POINTS) + 0.5) / DRIFT_POINTS
        self.shelter = (0.6 + 0.5 * self.wave(self.places * 7)).clip(0.15, 1)
        self.drifts = 0.6 * DEEPEST_DRIFT * self.shelter
        self.gust = 0.0

    def resize(self, stage: Stage) -> None:
        self.painted_in: Palette | None = None

    def click(self, x: float, y: float) -> None:
        self.gust = 1.0

    def _falling(self) -> slice:
        # A small window has fewer pixels to show flakes with.
        crowd = 150 * self.stage.aspect * self.scale * min(1.2, self.stage.height / 100) ** 0.8
        return slice(int(min(MOST_FLAKES, crowd + 3)))

    def step(self, dt: float) -> None:
        stage, pointer, some = self.stage, self.stage.pointer, self._falling()
        x, y, luck, nearness = self.x[some], self.y[some], self.luck[some], self.nearness[some]
        self.gust *= exp(-dt / 0.8)
        wind = self.wind + 0.05 * self.wave(stage.time * 0.15) + (pointer.x - 0.5) * (1.5 + 3 * self.gust)
        flutter = self.wave(luck * 64 + stage.time * 0.7) * (0.06 + 0.7 * self.gust)
        pace = (0.3 + nearness) * dt
        x += (wind + flutter) * pace / stage.aspect
        y += (0.13 + 0.06 * luck + 0.3 * (pointer.y - 0.5) - 0.4 * self.gust) * pace
        x %= 1
        np.maximum(y, -0.05, out=y)

        under = (x * DRIFT_POINTS).astype(np.intp) % DRIFT_POINTS
        landed = y > 1 - self.drifts.take(under)
        settled = np.bincount(under[landed & (nearness > SETTLING_DEPTH)], minlength=DRIFT_POINTS)
        y[landed], x[landed] = -0.03, stage.rng.random(np.count_nonzero(landed))
        # Snow gathers most in shelter and levels off; deep snow packs down, so drifts never bury the view.
        drifts = self.drifts + settled * 0.012 * (self.shelter - self.drifts / DEEPEST_DRIFT)
        beside = np.concatenate((drifts[:1], drifts, drifts[-1:]))
        self.drifts = drifts + (beside[:-2] + beside[2:] - 2 * drifts) * 0.25 * dt

    def draw(self, canvas: Canvas) -> None:
        if self.painted_in != self.palette:
            self.painted_in, self.land = self.palette, _valley(self.stage, self.palette)
        canvas.pixels = self.land.pixels
        colors, some = self.palette.ramp(64), self._falling()
        x, y, nearness = self.x[some] * canvas.width, self.y[some] * canvas.height, self.nearness[some]
        canvas.dots(x, y, colors[4] * (0.26 + 0.6 * nearness)[:, None])
        near = nearness > SETTLING_DEPTH
        radius = 0.9 + nearness[near] ** 2 * 0.017 * canvas.height
        canvas.glows(x[near], y[near], radius, colors[0] * 0.7)

        top = int(canvas.height * (1 - 1.1 * DEEPEST_DRIFT))
        surface = np.interp((np.arange(canvas.width) + 0.5) / canvas.width, self.places, self.drifts)
        depth = (self.land.y[top:] - 1 + surface).astype(np.float32)
        cover = (depth * canvas.height + 0.5).clip(0, 1)[..., None]
        snow = colors.take((7 + 26 * np.sqrt(depth.clip(0) * 4)).astype(np.intp), axis=0, mode="clip")
        canvas.pixels[top:] += (snow - canvas.pixels[top:]) * cover


def _valley(stage: Stage, palette: Palette) -> Landscape:
    land, shade = stage.landscape(), palette.ramp(101)
    land.sky({0: tuple(shade[100].tolist()), 0.4: tuple(shade[85].tolist()), 0.7: tuple(shade[62].tolist())})
    moon = np.hypot(land.x - 0.24 * stage.aspect, land.y - 0.2)
    if stage.background is None:
        land.lay(0.4 * np.exp(-moon / 0.13), shade[35])
    land.lay(((0.05 - moon) * stage.height + 0.5).clip(0, 1), shade[8])

    def hill(line: np.ndarray, crest: int, foot: int) -> None:
        steps = crest + (foot - crest) * np.tanh((land.y - line).clip(0) * 8)
        land.lay(land.below(line), shade.take(steps.astype(np.intp), axis=0))

    hill(land.ridge(0.55, 0.07, 1.8, jagged=True), 55, 74)
    far = land.ridge(0.7, 0.035, 1.8)
    land.lay(land.forest(far, 0.09, 0.028), shade[83])
    hill(far, 50, 64)
    near = land.ridge(0.82, 0.025, 1.5)
    hill(near, 40, 56)
    _cabin(land, -0.14 * stage.aspect, float(np.interp(-0.14 * stage.aspect, land.x, near)) + 0.025, shade)

    x = np.array([-0.4, 0.3, 0.385, -0.475, 0.47]) * max(stage.aspect, 1.2)
    trees, bough = land.pines(
        x, np.array([0.9, 0.89, 0.93, 0.97, 0.98]), np.array([0.33, 0.26, 0.4, 0.55, 0.6])
    )
    land.lay(trees, shade.take((98 - 60 * (1.6 * bough - 0.6).clip(0) ** 1.5).astype(np.intp), axis=0))
    return land


def _cabin(land: Landscape, centre: float, foot: float, shade: np.ndarray) -> None:
    pixel = 1 / len(land.y)
    x, up = np.abs(land.x - round(centre / pixel) * pixel), round(foot / pixel) * pixel - land.y
    lamp = np.array([1, 0.68, 0.28])
    land.lay(0.55 * np.exp(-np.hypot(x / 0.1, (up + 0.015) / 0.025)) * (up < 0), lamp)
    roof = 0.135 - 0.72 * x - up
    land.lay(((x < 0.075) & (up > 0) & (roof > 0)).astype(np.float32), shade[100] * 0.5 + lamp * 0.11)
    land.lay(((0.016 - np.abs(roof)) / pixel + 0.5).clip(0, 1) * (x < 0.098), shade[22])
    land.lay(((np.abs(x - 0.033) < 0.015) & (np.abs(up - 0.038) < 0.016)).astype(np.float32), lamp)
