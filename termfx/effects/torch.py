"""A flame in moving air. The fluid carries heat, which rises and cools, and the smoke that it leaves."""

from math import exp, hypot, sin

import numpy as np

from termfx.arrays import Floats
from termfx.effects._cave import Cave
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import Births
from termfx.frame.color import is_pale
from termfx.frame.resample import resample
from termfx.paint.canvas import Canvas
from termfx.paint.enlarge import enlarged
from termfx.paint.flames import paint_heat, paint_hot_shape
from termfx.paint.fluid import Fluid, substeps
from termfx.paint.noise import Noise
from termfx.paint.palette import FLAMES, Palette
from termfx.paint.particles import Particles
from termfx.paint.shape import Shape

BUOYANCY, UPDRAUGHT = 3.6, 0.5
COOLING = 1.3
SPARK_LIFE = 1.6


class Torch(Effect):
    """A torch in a painted cave, whose flame tears and curls as you wave it."""

    background_color = "#0a0608"
    warm_up = 1.2
    hint = "arrows or mouse wave it, click flares"

    palette: Palette = option("fire", choices=FLAMES, help="Colours from hottest to coldest.")
    scale: float = option(1, within=(0.4, 2), help="Size of the torch.")
    wind: float = option(0, within=(-3, 3), help="Push to the right.")
    swirl: float = option(1, within=(0, 3), help="How much the air curls.")

    def start(self, stage: Stage) -> None:
        self.fluid = Fluid(dyes=1, tank=False)
        self.noise = Noise(stage.rng, 2)
        self.sparks = Particles("age", "x", "y", "vx", "vy", limit=200)
        self.births = Births()
        self.lean = 0.0

    def resize(self, stage: Stage) -> None:
        self.fluid.resize(stage.width, stage.height)

    def _size(self) -> float:
        """The radius of the torch's head. It is smaller under the user's lettering."""
        return 0.105 * self.scale * min(1, 1.5 * self.stage.aspect) ** 0.7 * (0.6 if self.stage.shape else 1)

    def _head(self) -> tuple[float, float]:
        pointer = self.stage.pointer
        return (pointer.x - 0.5) * self.stage.aspect, pointer.y

    def step(self, dt: float) -> None:
        stage, pointer, time = self.stage, self.stage.pointer, self.stage.time
        wander = (0.17 * sin(0.45 * time) + 0.05 * sin(1.13 * time)) * min(1, stage.aspect)
        pointer.home = 0.5 + wander, (0.9 if stage.shape else 0.73) + 0.025 * sin(0.8 * time)
        self.lean += (min(max(-0.5 * pointer.vx, -0.5), 0.5) - self.lean) * (1 - exp(-dt / 0.2))
        left = dt
        for seconds in substeps(dt):
            left -= seconds
            self._blow(seconds, time - left)
            self.fluid.step(seconds, swirl=4.6 * self.swirl, drag=2.6)
            self._burn(seconds, left)
        self._carry_sparks(dt)

    def _blow(self, dt: float, time: float) -> None:
        fluid, noise = self.fluid, self.noise
        heat, x, y = fluid.coarsened(fluid.dyes[0]), fluid.coarse.x, fluid.coarse.y
        gusts = noise(7 * x + noise.drift(0.7 * time), 6 * y + noise.drift(4.3 * time))
        fluid.velocity[0] += (heat * (3.6 * gusts + 2 * self.wind) + 0.3 * self.wind) * dt
        fluid.velocity[1] -= (heat * BUOYANCY + UPDRAUGHT) * dt

    def _burn(self, dt: float, ago: float) -> None:
        stage, fluid, pointer, noise = self.stage, self.fluid, self.stage.pointer, self.noise
        (x, y), size = self._head(), self._size() * (1 + 0.9 * stage.impulse(0.35))
        vx, vy = pointer.vx * stage.aspect, pointer.vy
        # All along its path, so that a quick hand leaves no gap.
        back = ago + np.linspace(0, dt, 1 + int(min(hypot(vx, vy) * dt / size, 12)))
        x_then, y_then = x - vx * back, y - vy * back
        fluid.stir(fluid.coarse.spots(x_then, y_then, size, 9 * dt), *np.clip([vx / 2, vy / 2 - 0.4], -2, 2))
        fuel = np.minimum(2.2 * fluid.fine.spots(x_then, y_then, 1.1 * size) - 0.25, 1)
        if stage.shape:
            fuel = np.maximum(fuel, stage.cached(self._burning_letters, stage.shape))
        grain = noise(11 * fluid.fine.x, 5 * fluid.fine.y + noise.drift(6 * (stage.time - ago)))
        heat = fluid.dyes[0]
        heat -= (COOLING + 0.65 * grain).clip(0.3) * (dt * (1.4 if stage.shape else 1) / self.scale**0.5)
        np.maximum(heat, fuel.clip(0) * (0.92 + 0.16 * grain), out=heat)
        heat[:, [0, -1]] *= 0.5  # or air that comes in at the side would bring fire with it
        heat[-1] = 0

    def _burning_letters(self, shape: Shape) -> Floats:
        return 0.95 * resample(shape.mask, self.fluid.fine.columns, self.fluid.fine.rows)

    def _carry_sparks(self, dt: float) -> None:
        sparks, stage, grid = self.sparks, self.stage, self.fluid.coarse
        sparks.age += dt
        sparks.keep(sparks.age < SPARK_LIFE)
        age = self.births.ages(12 + 200 * stage.impulse(0.2), dt)
        (x, y), (across, vx, vy) = self._head(), stage.rng.normal(0, 1, (3, len(age)))
        sparks.add(len(age), age=age, x=x + 0.6 * self._size() * across, y=y, vx=0.4 * vx, vy=0.3 * vy - 0.5)
        row, column = grid.y[1:, 0].searchsorted(sparks.y), grid.x[1:].searchsorted(sparks.x)
        air, caught = self.fluid.velocity[:, row, column], 1 - exp(-2.5 * dt)
        sparks.vx += (air[0] - sparks.vx) * caught
        sparks.vy += (air[1] - 0.1 - sparks.vy) * caught
        sparks.x += sparks.vx * dt
        sparks.y += sparks.vy * dt

    def draw(self, canvas: Canvas) -> None:
        stage, sparks, colors = self.stage, self.sparks, self.palette.by_brightness().ramp(9)
        if not stage.background:
            canvas.pixels = stage.cached(self._lit_cave, *self._light(), self.palette)
        elif is_pale(stage.background) and not stage.see_through:
            canvas.pixels = stage.cached(Cave, stage).on_paper
        heat = enlarged(self.fluid.dyes[0], canvas.width, canvas.height)
        paint_heat(canvas, 1.08 * heat - 0.15, self.palette)
        self._draw_handle(canvas, colors)
        x, y = sparks.x * canvas.height + canvas.width / 2, sparks.y * canvas.height
        trail, glow = 0.035 * canvas.height, (1 - sparks.age / SPARK_LIFE) / canvas.grain**0.5
        canvas.streaks(x, y, x - sparks.vx * trail, y - sparks.vy * trail, colors[3] * glow[:, None])

    def draw_shape(self, canvas: Canvas, shape: Shape) -> None:
        paint_hot_shape(canvas, shape, self.palette)

    def _light(self) -> tuple[float, float, float]:
        """The light's place and strength. They move in steps, since each change repaints the window."""
        (x, y), power = self._head(), self.scale**0.5 * (1 + 0.25 * self.stage.impulse(0.6))
        if shape := self.stage.shape:
            left, top, right, bottom = np.divide(shape.box, 2 * self.stage.height).tolist()
            x, y = left + right - self.stage.aspect / 2, top + bottom
        return round(x * 50) / 50, round(y * 25) / 25 - 0.2, round(power * 20) / 20

    def _lit_cave(self, x: float, y: float, power: float, palette: Palette) -> Floats:
        return self.stage.cached(Cave, self.stage).lit(x, y, power, palette)

    def _draw_handle(self, canvas: Canvas, colors: Floats) -> None:
        """A stave with a bound head. `along` runs down it and `aside` across, both in radii of the head."""
        (head_x, head_y), size, (x, y) = self._head(), self._size(), canvas.grid
        lean = 0.16 + self.lean
        top, bottom = y[:, 0].searchsorted((head_y - size, head_y + 8 * size))
        left, right = x.searchsorted(
            head_x + size * np.array([min(0, 8 * lean) - 1.5, max(0, 8 * lean) + 1.5])
        )
        across, down = (x[left:right] - head_x) / size, (y[top:bottom] - head_y) / size
        along, aside = down + lean * across, across - lean * down
        bound = ((1.75 - along) * 4).clip(0, 1)
        girth = 0.36 - 0.018 * along + bound * (0.5 - 0.14 * along)
        inside = np.minimum(girth - np.abs(aside), 7.5 - along)
        cover = (inside * (size * canvas.height) + 0.5).clip(0, 1) * (2.5 * along - 0.4 * aside**2).clip(0, 1)
        rounded = (1 - (aside / girth + 0.25) ** 2).clip(0, 1)
        turns = 0.5 + 0.5 * np.sin(11 * along + 3 * aside)
        light = (0.25 + 0.75 * rounded) * (0.62 - bound * 0.55 * turns) / (1 + 0.04 * along * along)
        embers = bound * turns * (1.15 - along).clip(0, 1)
        color = light[..., None] * (0.75 * colors[4] + 0.15) + embers[..., None] * colors[5]
        canvas.lay(cover, color, int(top), int(left))
