"""Snow over a moonlit valley. Lengths are in window heights; a flake's x is a fraction of the width."""

from math import sin

import numpy as np

from termfx.arrays import Bools, Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import FixedStep
from termfx.frame.color import is_pale
from termfx.frame.resample import blur
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Wave
from termfx.paint.palette import Palette
from termfx.paint.scenery import LAMPLIGHT, Landscape
from termfx.paint.shape import Shape
from termfx.paint.solids import lay_sparse

MOST_FLAKES = 1500
DRIFT_POINTS = 160
DEEPEST_DRIFT = 0.17
SETTLING_DEPTH = 0.45
"""Flakes nearer than this land on the drifts; the rest fall behind them."""
FAR, FAR_FLAKE_FPS, CALM_WIND = 0.55, 15, 0.15
"""In a calm, far flakes move by about a pixel at this rate, so they are painted no more often."""
DEEPEST_CAP = 0.05
"""Of the snow that lies on the user's text or logo."""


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
        self.capped, self.levelling = 0.45, FixedStep(1)

    def click(self, x: float, y: float) -> None:
        self.capped *= 0.3

    def _falling(self) -> slice:
        # A small window has fewer pixels to show flakes with.
        crowd = 150 * max(self.stage.aspect, 0.5) * self.scale * min(1.2, self.stage.height / 100) ** 0.8
        crowd *= min(1, self.stage.height / 48)
        return slice(int(min(MOST_FLAKES, crowd + 3)))

    def step(self, dt: float) -> None:
        stage, pointer, some = self.stage, self.stage.pointer, self._falling()
        x, y, luck, nearness = self.x[some], self.y[some], self.luck[some], self.nearness[some]
        gust = stage.impulse(0.8)
        wind = (
            self.wind
            + 0.03 * (sin(stage.time * 0.37) + sin(stage.time * 0.61))
            + (pointer.x - 0.5) * (1.5 + 3 * gust)
        )
        flutter = self.wave(luck * 64 + stage.time * 0.7) * (0.06 + 0.7 * gust)
        pace = (0.3 + nearness) * dt
        x += (wind + flutter) * pace / stage.aspect
        y += (0.13 + 0.06 * luck + 0.3 * (pointer.y - 0.5) - 0.4 * gust) * pace
        x %= 1
        np.maximum(y, -0.05, out=y)

        under = (x * DRIFT_POINTS).astype(np.intp) % DRIFT_POINTS
        landed = y > 1 - self.drifts.take(under)
        settled = under.compress(landed & (nearness > SETTLING_DEPTH))
        if stage.shape:
            landed |= self._settle_on(stage.shape, x, y, nearness)
        if count := np.count_nonzero(landed):
            y[landed], x[landed] = -0.03, stage.rng.random(count)
        # Snow gathers most in shelter and levels off; deep snow packs down, so drifts never bury the view.
        if len(settled):
            self.drifts[settled] += 0.012 * (self.shelter - self.drifts / DEEPEST_DRIFT)[settled]
        for _ in self.levelling.due(dt):
            beside = np.concatenate((self.drifts[:1], self.drifts, self.drifts[-1:]))
            self.drifts += (beside[:-2] + beside[2:] - 2 * self.drifts) * 0.25

    def _settle_on(self, shape: Shape, x: Floats, y: Floats, nearness: Floats) -> Bools:
        """Which flakes it catches. The farthest fall behind it, and the nearest in front."""
        height, width = shape.mask.shape
        row, column = (y * height).astype(np.intp).clip(0, height - 1), (x * width).astype(np.intp) % width
        caught = (shape.mask[row, column] > 0.5) & (nearness > 0.15) & (nearness < 0.7)
        self.capped = 1 - (1 - self.capped) * np.exp(-4 * np.count_nonzero(caught) / len(x))
        return caught

    def draw(self, canvas: Canvas) -> None:
        stage, some = self.stage, self._falling()
        is_calm = not stage.pointer.grip and abs(self.wind) < CALM_WIND
        moment = stage.time * FAR_FLAKE_FPS // 1 if is_calm else stage.time
        canvas.paste(stage.cached(self._distance, self.palette, some.stop, moment))
        near = (self.nearness[some] > FAR).nonzero()[0]
        x, y = self.x.take(near) * canvas.width, self.y.take(near) * canvas.height
        nearness, color = self.nearness.take(near), self._color(canvas, 0, on_pale=16)
        radius = max(0.9, 0.008 * canvas.height) + nearness * nearness * (0.015 * canvas.height)
        canvas.glows(x, y, radius, color * 1.1)

    def _distance(self, palette: Palette, count: int, _moment: float) -> Canvas:
        canvas = self.stage.cached(self.stage.canvas)
        # The drifts change too slowly to paint afresh more often than this.
        canvas.paste(self.stage.cached(self._drifted_valley, palette, int(self.stage.time)))
        far = (self.nearness[:count] <= FAR).nonzero()[0]
        size = max(1, canvas.height / 110) / canvas.grain
        light = (0.24 + 0.7 * self.nearness.take(far)) * size**2
        # Kept to whole columns and half rows, they stay crisp and often leave their cells alone.
        x = np.floor(self.x.take(far) * canvas.width) + 0.5
        y = np.rint(self.y.take(far) * (2 * canvas.height)) / 2
        canvas.dots(x, y, self._color(canvas, 4, on_pale=22) * light[:, None])
        return canvas

    def _color(self, canvas: Canvas, shade: int, on_pale: int) -> Floats:
        return self.palette.by_brightness().ramp(64)[on_pale if is_pale(canvas.background) else shade]

    def _drifted_valley(self, palette: Palette, _second: int) -> Canvas:
        width, height = self.stage.width, self.stage.height
        surface = np.interp((np.arange(width) + 0.5) / width, self.places, self.drifts)
        surface = (np.rint(surface * height * 8) / 8).astype(np.float32)
        top = max(0, int(height - surface.max()))
        depth = np.arange(top - height, 0, dtype=np.float32)[:, None] + 0.5 + surface
        shades = (7 + 52 * np.sqrt(depth.clip(0) / height)).astype(np.intp)
        snow = palette.by_brightness().ramp(64).take(shades, axis=0, mode="clip")
        canvas = self.stage.canvas()
        canvas.paste(self.stage.cached(_valley, self.stage, palette).canvas)
        canvas.lay((depth + 0.5).clip(0, 1), snow, top)
        return canvas

    def draw_shape(self, canvas: Canvas, shape: Shape) -> None:
        shape.paint(canvas, LAMPLIGHT * (0.55 if is_pale(canvas.background) else 1), halo=0.8)
        cover = self.stage.cached(self._caps, shape, round(self.capped * 24) / 24)
        lay_sparse(canvas, cover, self._color(canvas, 1, on_pale=16))

    def _caps(self, shape: Shape, capped: float) -> Floats:
        """The cover of the snow on it: deep on level edges, and thin on slopes and at corners."""
        (x, y), (left, top, _, bottom), height = shape.tops, shape.box, self.stage.height
        deepest = min(DEEPEST_CAP * height, 0.6 + 0.2 * (bottom - top))
        row, column, radius = y.astype(np.intp), x.astype(np.intp), max(0.7, 0.3 * deepest)
        edges = np.zeros_like(shape.mask)
        edges[row, column] = 1
        level = (blur(edges, radius)[row, column] * (2.5 * radius)).clip(0, 1)
        depth = deepest * capped * level**2 * (1 + 0.2 * self.wave((x - left) * 14 / height))
        # It also hangs a little way over the edge.
        up = np.arange(-int(0.4 * deepest) - 1, int(1.4 * deepest) + 1)[:, None]
        share = np.where(up < 0, 0.4 * depth + up + 1, depth - up).clip(0, 1).astype(np.float32)
        cover = np.zeros_like(edges)
        np.maximum.at(cover, ((row - 1 - up).clip(0, height - 1), column), share)
        return cover


def _valley(stage: Stage, palette: Palette) -> Landscape:
    land, shade = stage.landscape(), palette.by_brightness().ramp(101)
    land.sky({0: tuple(shade[100].tolist()), 0.4: tuple(shade[85].tolist()), 0.7: tuple(shade[62].tolist())})
    if land.has_sky:
        land.lay(0.4 * np.exp(-np.hypot(land.x - 0.24 * stage.aspect, land.y - 0.2) / 0.13), shade[35])
    land.lay(land.disc(0.24 * stage.aspect, 0.2, 0.05), shade[8])

    def hill(line: Floats, crest: int, foot: int) -> None:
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


def _cabin(land: Landscape, centre: float, foot: float, shade: Floats) -> None:
    pixel = 1 / len(land.y)
    x, up = np.abs(land.x - round(centre / pixel) * pixel), round(foot / pixel) * pixel - land.y
    land.lay(0.55 * np.exp(-np.hypot(x / 0.1, (up + 0.015) / 0.025)) * (up < 0), LAMPLIGHT)
    roof = 0.135 - 0.72 * x - up
    land.lay(((x < 0.075) & (up > 0) & (roof > 0)).astype(np.float32), shade[100] * 0.5 + LAMPLIGHT * 0.11)
    land.lay(((0.016 - np.abs(roof)) / pixel + 0.5).clip(0, 1) * (x < 0.098), shade[22])
    land.lay(((np.abs(x - 0.033) < 0.015) & (np.abs(up - 0.038) < 0.016)).astype(np.float32), LAMPLIGHT)
