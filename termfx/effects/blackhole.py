"""A black hole and its disc, by tracing light through the Schwarzschild metric.

Each pixel's ray may cross the disc twice: once directly, and once after passing round the hole. Where it does
is worked out once for each view, so a frame only paints the flat disc and looks it up.
Radii are in units of the event horizon's.
"""

from functools import cache
from math import cos, sin, tau
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import FixedStep
from termfx.frame.resample import resample
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Noise
from termfx.paint.palette import Palette, gradient
from termfx.paint.particles import Particles
from termfx.paint.scenery import tone

SHADOW = 27**0.5 / 2
"""A ray aimed nearer than this falls in."""
INNER, OUTER = 2.7, 12.0
RINGS, SPOKES = 96, 384
RADII = np.geomspace(INNER, OUTER, RINGS, dtype=np.float32)[:, None]
EINSTEIN_RING = 6.2
RAYS, RAY_STEPS, WIDEST_RAY = 700, 160, OUTER + 1.5
STARS = 900
FLARE_SECONDS = 7.0


class View(NamedTuple):
    """`at` and `gain` are (2, rows, columns): where each crossing is on the disc, and how bright."""

    at: Ints
    gain: Floats
    glow: Floats
    hidden: Floats
    rows: slice
    behind: Canvas


class Blackhole(Effect):
    """A glowing disc, and stars, bent round a black hole."""

    background_color = "#020108"
    resting_fps = 20
    hint = "arrows or mouse orbit it, click feeds it"

    palette: Palette = option(
        "quasar", choices=("quasar", "gas", "amethyst", "lamp", "ghost"), help="From hot gas to cool."
    )
    scale: float = option(1, within=(0.4, 2.5), help="Size of the hole.")
    tilt: float = option(9, within=(2, 80), help="Degrees above the disc that it is seen from.")

    def start(self, stage: Stage) -> None:
        self.noise = Noise(stage.rng, 3, 0.6)
        self.stars = stage.rng.random((4, STARS))
        self.flares = Particles("age", "angle", limit=4)
        self.meals = FixedStep(13)

    def click(self, x: float, y: float) -> None:
        if not len(self.flares) or self.flares.age[-1] > 0.5:
            self.flares.add(1, angle=np.pi / 2 if x > 0.5 else -np.pi / 2)

    def step(self, dt: float) -> None:
        self.flares.age += dt
        self.flares.keep(self.flares.age < FLARE_SECONDS)
        if self.meals.due(dt):
            self.flares.add(
                1, age=self.meals.share * self.meals.seconds, angle=self.stage.rng.uniform(0, tau)
            )

    def draw(self, canvas: Canvas) -> None:
        stage, pointer = self.stage, self.stage.pointer
        tilt = round(min(1.5, max(-1.5, np.radians(self.tilt) + 1.7 * (0.5 - pointer.y))), 3)
        # In a tall window the disc stands up, to fill it.
        roll = round(0.17 + 1.0 * min(1, max(0, 1.6 * (1.1 - stage.aspect))) + 1.2 * (0.5 - pointer.x), 3)
        unit = self.scale * min(0.068, 0.125 * stage.aspect, 0.05 * max(1, stage.aspect))
        view = stage.cached(self._view, tilt, roll, unit, self.palette)
        canvas.paste(view.behind)
        if stage.background is None:
            self._draw_stars(canvas, view, unit)
        gas = self._disc().take(view.at) * view.gain
        patch = canvas.pixels[view.rows]
        light = resample(gas[0] + gas[1] + view.glow, canvas.width, len(patch))
        patch += _exposed(self.palette).take((light * 200).astype(np.intp), axis=0, mode="clip")

    def _disc(self) -> Floats:
        """(RINGS, SPOKES): the gas. Three bands turn at their own speeds: a true shear would blur it."""
        gas = np.ones((RINGS, SPOKES), np.float32)
        for (rings, pattern), speed in zip(self.stage.cached(self._bands), (0.21, 0.125, 0.07), strict=True):
            start = int(-self.stage.time * speed % 1 * SPOKES)
            gas[rings] += pattern[:, start : start + SPOKES]
        around = np.arange(SPOKES, dtype=np.float32) * (tau / SPOKES)
        for age, angle in zip(self.flares.age.tolist(), self.flares.angle.tolist(), strict=True):
            # A star spirals in, and is drawn out into an arc.
            done = age / FLARE_SECONDS
            off = np.log(RADII / (8.5 - 5.6 * done))
            rings = np.abs(off[:, 0]) < 0.15
            behind = np.cos(around - angle - age * (0.7 + 0.9 * done)) - 1
            arc = np.exp(np.maximum(behind / (0.012 + 0.8 * done**2), -20))
            gas[rings] += (1 - (off[rings] / 0.15) ** 2) ** 2 * arc * (14 * min(1, 4 * age) * (1 - done) ** 2)
        return gas

    def _bands(self) -> list[tuple[slice, Floats]]:
        """Each pattern goes round twice, so that any turn of it is a slice."""
        out = np.linspace(0, 1, RINGS, dtype=np.float32)[:, None]
        around = np.arange(2 * SPOKES, dtype=np.float32) / SPOKES
        bands = []
        for number, middle in enumerate((0.12, 0.45, 0.85)):
            weight = (1 - np.abs(out - middle) / 0.42).clip(0) ** 0.7
            rings = slice(*np.flatnonzero(weight)[[0, -1]] + [0, 1])
            angle = tau * (around + 0.5 * out)
            # A circle through the noise joins up, and its centre moves on from ring to ring.
            clumps = self.noise(1.1 * np.cos(angle) + 9 * out, 1.1 * np.sin(angle) + 5 * number)
            bands.append((rings, (0.55 * np.tanh(0.8 * clumps) * weight)[rings]))
        return bands

    def _view(self, tilt: float, roll: float, unit: float, palette: Palette) -> View:
        stage = self.stage
        x, y = stage.cached(stage.canvas).grid
        reach = unit * max(2.6 * SHADOW, WIDEST_RAY * min(1, abs(sin(roll)) + abs(sin(tilt))))
        skipped = min(int(max(0, 0.5 - reach) * stage.height), (stage.height - 1) // 2)
        rows = slice(skipped, stage.height - skipped)
        count = rows.stop - rows.start
        if stage.height < 80:  # the disc's edges need more than one ray to a pixel
            x, y = (
                (v.ravel()[:, None] + np.array([-0.25, 0.25], np.float32) / stage.height).ravel()
                for v in (x, y[rows])
            )
            y = y[:, None]
        else:
            y = y[rows]
        right, up = (
            (x * cos(roll) + (0.5 - y) * sin(roll)) / unit,
            ((0.5 - y) * cos(roll) - x * sin(roll)) / unit,
        )
        aim = np.sqrt(right * right + up * up) + 1e-6
        pixel = 1 / (unit * stage.height)
        at, gain, opacity = _crossings(right / aim, up / aim, aim, tilt)

        outside = ((aim - SHADOW) / pixel + 0.5).clip(0, 1)
        ring = 1 / (1 + ((aim - SHADOW - 0.05) / max(0.04, 0.3 * pixel)) ** 2) ** 2
        haze = (1 - aim / (2.6 * SHADOW)).clip(0) ** 2 * outside
        glow = (1.1 * ring + 0.3 * haze) * (1 - 0.45 * right / aim) * (1 - opacity[0] * (aim < 2 * SHADOW))
        hidden = np.zeros((stage.height, stage.width), np.float32)
        hidden[rows] = resample(1 - outside * (1 - opacity[0]) * (1 - opacity[1]), stage.width, count)
        behind = stage.canvas()
        behind.paste(stage.cached(self._space, unit, palette))
        behind.lay(hidden[rows], (0, 0, 0), rows.start)
        return View(at, gain, glow, hidden, rows, behind)

    def _space(self, unit: float, palette: Palette) -> Canvas:
        """A band of distant galaxy, which the hole bends into a ring."""
        space = self.stage.canvas()
        if self.stage.background is None:
            x, y = space.grid[0], space.grid[1] - 0.5
            bent = 1 - (EINSTEIN_RING * unit) ** 2 / (x * x + y * y + 1e-4)
            x, y = x * bent, y * bent
            dust = self.noise(4 * x, 4 * y)
            band = np.exp(0.4 * dust - np.minimum(((y - 0.55 * x) / 0.24) ** 2, 20))[..., None]
            space.pixels = (0.008, 0.004, 0.03) + band * (0.1 * tone(palette, 0.5)[::-1] + (0.025, 0, 0.01))
        return space

    def _draw_stars(self, canvas: Canvas, view: View, unit: float) -> None:
        """Each star is seen twice, outside the Einstein ring and inside it, and stretched along it."""
        span = self.stage.aspect + 0.4
        x, y, luck, warmth = self.stars[:, : int(min(STARS, 70 * span * canvas.grain**0.8))]
        true = ((x + self.stage.time * 0.012 / span) % 1 - 0.5) * span + 1.2j * (y - 0.5)
        apart = np.abs(true) + 1e-6
        spread = np.sqrt(apart**2 + 4 * (EINSTEIN_RING * unit) ** 2)
        stretch = np.concatenate((apart + spread, apart - spread)) / np.tile(2 * apart, 2)
        seen = np.tile(true, 2) * stretch
        at = seen * canvas.height + complex(canvas.width, canvas.height) / 2
        clear = (
            1
            - view.hidden[
                at.imag.astype(int).clip(0, canvas.height - 1), at.real.astype(int).clip(0, canvas.width - 1)
            ]
        )
        light = np.tile(0.22 + 0.9 * luck**4, 2) * clear * np.minimum(np.abs(stretch), 1)
        color = gradient(np.tile(warmth, 2), [0, 1], [(0.65, 0.78, 1), (1, 0.92, 0.8)]) * light[:, None]
        half = 1j * seen / np.abs(seen) * np.minimum(0.5 * stretch**2, 0.07 * canvas.height)
        head, tail, shown = at + half, at - half, light > 0.05
        size = max(1, canvas.height / 250) / canvas.grain
        canvas.streaks(
            head.real[shown], head.imag[shown], tail.real[shown], tail.imag[shown], color[shown] * size, 1
        )


def _crossings(right: Floats, up: Floats, aim: Floats, tilt: float) -> tuple[Ints, Floats, Floats]:
    """For rays that miss the centre by `aim` in the direction (right, up): place, gain and opacity, twice."""
    tilt = tilt or 1e-3
    swept = np.arctan2(np.float32(abs(sin(tilt))), -up * (cos(tilt) * (1 if tilt > 0 else -1)))
    step = swept * (RAY_STEPS / tau)
    whole = np.floor(step)
    entry = np.minimum(aim * (RAYS / WIDEST_RAY), RAYS - 1).astype(np.intp) * (RAY_STEPS + 2) + whole.astype(
        np.intp
    )
    entry = np.array([entry, entry + RAY_STEPS // 2])
    paths = _paths()
    before = paths.take(entry)
    inverse = (before + (paths[1:].take(entry) - before) * (step - whole)).clip(1 / OUTER, 1 / INNER)
    out = (np.log(inverse * INNER) / np.log(INNER / OUTER).astype(np.float32)).clip(0, 1)

    aside, near = right * np.sin(swept), np.cos(swept) * cos(tilt) + np.sin(swept) * up * -sin(tilt)
    spoke = (np.arctan2(aside, near) * (SPOKES / tau) + SPOKES).astype(np.intp)
    at = (out * (RINGS - 1)).astype(np.intp) * SPOKES + np.array([spoke, spoke + SPOKES // 2]) % SPOKES
    opacity = np.minimum(out * 14, 1) * np.minimum((1 - out) * 3.5, 1)
    # Gas that comes towards the eye is brighter, and so is the near side.
    beaming = 1 / (1 + 0.62 * cos(tilt) * right * aim * inverse * np.sqrt(inverse)).clip(0.5) ** 3
    gain = opacity * (0.14 + 1.9 * (1 - out) ** 2.2) * beaming
    gain[0] *= 1 + 0.35 * near
    gain[1] *= 0.8 * (1 - opacity[0])
    return at, gain, opacity


@cache
def _paths() -> Floats:
    """1 / radius along each ray, by the angle that it has swept round the hole: u'' = 1.5 u^2 - u."""
    inverse, step = np.zeros((RAY_STEPS + 2, RAYS)), tau / RAY_STEPS
    inverse[1] = sin(step) / ((np.arange(RAYS) + 0.5) * (WIDEST_RAY / RAYS))
    for now, before, after in zip(inverse[1:], inverse, inverse[2:], strict=False):
        ended = (now < 0) | (now > 1)
        after[:] = np.where(ended, now, 2 * now - before + (1.5 * now * now - now) * step**2)
    return inverse.T.astype(np.float32).ravel()


@cache
def _exposed(palette: Palette) -> Floats:
    """The colour for each 200th of a unit of light, which like film never quite saturates."""
    return tone(palette, 1 - np.exp(-1.15 * np.arange(1000) / 200))
