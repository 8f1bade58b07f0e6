"""Ink in a tank. The fluid carries how much ink there is, and that amount times its place in the palette."""

from math import exp, hypot

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.color import Color, is_pale
from termfx.paint.canvas import Canvas
from termfx.paint.enlarge import enlarged
from termfx.paint.fluid import Fluid, substeps
from termfx.paint.palette import Palette
from termfx.paint.particles import Particles

HUES, DEPTHS = 32, 32
JET_SECONDS = 2.2
FADE_SECONDS = 4
# Inks far apart in the palette would meet in a rainbow fringe.
HUE_STEP = 0.17


class Ink(Effect):
    """Plumes of coloured ink, curling through water."""

    background_color = "#05060f"
    warm_up = 3.0
    resting_fps = 20
    hint = "arrows or mouse stir, click drops ink"

    palette: Palette = option(
        "opal", choices=("opal", "neon", "solar", "glacier", "borealis", "gold"), help="Colours of the inks."
    )
    scale: float = option(1, within=(0.4, 2), help="Width of the plumes.")
    rate: float = option(1, within=(0, 4), help="How often a plume comes; at 0 the only ink is yours.")
    swirl: float = option(1, within=(0, 3), help="How much the water curls.")

    def start(self, stage: Stage) -> None:
        self.fluid = Fluid(dyes=2, tank=True)
        self.jets = Particles("age", "x", "y", "vx", "vy", "hue", limit=8)
        self.turn = int(stage.rng.integers(100))
        self.due = 2.4 * min(self.rate, 1)

    def resize(self, stage: Stage) -> None:
        self.fluid.resize(stage.width, stage.height)
        self.unit = min(stage.aspect, 2.5) ** 0.5

    def click(self, x: float, y: float) -> None:
        angle = self.stage.rng.uniform(0, 7)
        self._add_jet(JET_SECONDS - 0.7, x, y, np.cos(angle), np.sin(angle))

    def _add_jet(self, age: float, x: float, y: float, vx: float, vy: float) -> None:
        self.turn += 1
        self.jets.add(1, age=age, x=x, y=y, vx=vx, vy=vy, hue=abs(self.turn * HUE_STEP % 2 - 1))

    def step(self, dt: float) -> None:
        jets, rng = self.jets, self.stage.rng
        jets.age += dt
        jets.keep(jets.age < JET_SECONDS)
        self.due += 0.58 * self.rate * dt
        while self.due >= 1:
            self.due -= 1
            # From above and below in turn, each well clear of the last.
            across, top = 0.1 + 0.8 * (self.turn * 0.618 % 1), self.turn % 2
            self._add_jet(0, across, 0.97 - 0.94 * top, 0.5 - across + rng.uniform(-0.3, 0.3), 2 * top - 1)
        for seconds in substeps(dt):
            self._pour(seconds)
            self.fluid.step(seconds, swirl=1.7 * self.swirl, drag=0.22)
            dyes = self.fluid.dyes
            dyes *= exp(-seconds / FADE_SECONDS) * (dyes[0] > 1e-4)

    def _pour(self, dt: float) -> None:
        jets, stage, pointer = self.jets, self.stage, self.stage.pointer
        for age, x, y, vx, vy, hue in np.array(
            [jets.age, jets.x, jets.y, jets.vx, jets.vy, jets.hue]
        ).T.tolist():
            speed = 0.8 * self.unit**0.5
            wobble = 0.4 * np.sin(4 * age + 40 * hue)
            self._squirt(np.array([x]), np.array([y]), (vx + wobble) * speed, vy * speed, hue, 16 * dt)
        if pointer.grip == 1 and (pace := hypot(pointer.vx, pointer.vy) + pointer.down) > 0.02:
            back = np.linspace(0, dt, 6)
            x, y, hue = (
                pointer.x - pointer.vx * back,
                pointer.y - pointer.vy * back,
                abs(stage.time / 4 % 2 - 1),
            )
            vx, vy = np.clip([pointer.vx * stage.aspect, pointer.vy], -1.5, 1.5).tolist()
            self._squirt(x, y, vx, vy, hue, min(12 * pace, 8) * dt)

    def _squirt(self, x: Floats, y: Floats, vx: float, vy: float, hue: float, amount: float) -> None:
        """At places in fractions of the window."""
        fluid, x, radius = self.fluid, (x - 0.5) * self.stage.aspect, 0.042 * self.scale * self.unit
        fluid.stir(fluid.coarse.spots(x, y, 1.15 * radius, amount), vx, vy)
        share = np.minimum(fluid.fine.spots(x, y, 0.75 * radius, amount), 1)
        fluid.dyes += (np.array([2.2, 2.2 * hue], np.float32)[:, None, None] - fluid.dyes) * share

    def draw(self, canvas: Canvas) -> None:
        amount, tinted = self.fluid.dyes
        hue = (tinted / (amount + 1e-5)).clip(0, 1)
        depth = 1 - np.exp(-1.7 * amount)
        # Lit from the upper left, so that the folds stand out.
        relief = np.zeros_like(depth)
        relief[1:-1, 1:-1] = depth[2:, 2:] - depth[:-2, :-2]
        light: Floats = depth * (0.84 + (0.005 * len(depth) * relief).clip(-0.16, 0.16))
        hue, light = (enlarged(field, canvas.width, canvas.height) for field in (hue, light))
        entry = (hue * (HUES - 1)).astype(np.intp) * DEPTHS + (light * (DEPTHS - 1)).astype(np.intp)
        colors = self.stage.cached(_colors, self.palette, canvas.background)
        colors.take(entry, axis=0, out=canvas.pixels, mode="clip")


def _colors(palette: Palette, background: Color) -> Floats:
    """For each hue and depth: thin ink is dark and strong in colour, and thick ink is bright."""
    hues, behind = palette.vivid(HUES)[:, None], np.array(background, np.float32)
    light = np.linspace(0, 1, DEPTHS, dtype=np.float32)[:, None]
    cover = (1.4 * light - 0.07).clip(0, 1)
    ink = 0.85 * hues ** (0.8 + 1.5 * light) if is_pale(background) else hues ** (2.6 - 2.4 * light)
    return (behind + (ink - behind) * cover).reshape(-1, 3)
