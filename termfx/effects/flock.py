"""A murmuration. Lengths are in window heights, x from the middle and y from the top.

Each bird has a place in a thin sheet, which slowly changing currents fold and turn in three dimensions.
Where a fold is seen edge on, the flock darkens. A bird leaves its place only to dodge the hawk.
"""

from math import cos, exp, sin

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import FixedStep
from termfx.frame.color import is_pale
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Wave
from termfx.paint.palette import Palette
from termfx.paint.scenery import Landscape, tone
from termfx.paint.solids import lay_sparse, strokes
from termfx.paint.trees import Tree

MOST_BIRDS = 12_000
HORIZON = 0.84


class Flock(Effect):
    """A murmuration of starlings at sunset."""

    background_color = "#100e20"
    hint = "arrows or mouse are the hawk, click strikes"

    palette: Palette = option(
        "evening", choices=("evening", "sunset", "dusk", "gold", "ghost"), help="From the sun to the birds."
    )
    birds: int = option(4000, within=(100, MOST_BIRDS), help="How many starlings there are.")
    scale: float = option(1, within=(0.4, 1.8), help="How far the flock spreads.")
    hawk: bool = option(True, help="A hawk hunts them while nobody steers.")

    def start(self, stage: Stage) -> None:
        self.wave = Wave(stage.rng)
        out, turn, self.luck = stage.rng.random((3, MOST_BIRDS), np.float32)
        out = out**0.55 + 0.25 * out**60
        thickness = stage.rng.standard_normal(MOST_BIRDS, np.float32) * (0.035 + 0.2 * self.luck**30)
        self.sheet = np.array(
            [out * np.cos(turn * 2 * np.pi), 0.6 * out * np.sin(turn * 2 * np.pi), thickness]
        )
        # Points on the screen are complex numbers, x + iy.
        self.dodge, self.dodging = np.zeros((2, MOST_BIRDS), np.complex64)
        self.hunter, self.swoop = complex(-stage.aspect, 0.1), 0j
        self.ticks = FixedStep(1 / 30)

    def step(self, dt: float) -> None:
        due = self.ticks.due(dt)
        for tick in due:
            self._hunt(self.stage.time - (len(due) - 1 - tick + self.ticks.share) / 30, 1 / 30)

    def _size(self) -> float:
        return min(1.0, 0.2 + 0.5 * self.stage.aspect)

    def _count(self) -> int:
        """A coarse picture has fewer and darker birds. All of them would blend into a grey veil."""
        return round(self.birds * min(1, max(0.1, self.stage.height * self._size() / 110) ** 1.4))

    def _centre(self, time: float) -> complex:
        x = 0.17 * sin(time * 0.31) + 0.08 * sin(time * 0.53 + 2)
        return complex(x * self.stage.aspect, 0.38 + (0.2 - 0.14 * self._size()) * sin(time * 0.43 + 1))

    def _places(self, time: float, birds: int, scale: float) -> Floats:
        """x, y and how much wing each bird shows."""
        mood = self.wave(time * 0.11 + 7.3 * np.arange(8)).tolist()
        speeds = np.array([0.71, -0.53, 0.47, -0.61, 0.83, 1.9, 3.1])
        phase = ((time * speeds + 2 * self.wave(time * 0.04 + 9.1 * np.arange(7))) % (2 * np.pi)).tolist()
        (x, y, z), luck = self.sheet[:, :birds], self.luck[:birds]
        wings = 1 + 0.45 * np.sin(7 * x + 3 * y + phase[6])
        y = y * (0.85 + 0.45 * np.sin(2.9 * x + phase[4])) + 0.03 * np.sin(900 * luck + phase[5])
        z = z + (0.34 + 0.1 * mood[0]) * np.sin(2.6 * x + 2.2 * y + phase[0])
        twist = (1.2 * mood[1] + 0.5) * x + time * 0.37 % (2 * np.pi)
        y, z = y * np.cos(twist) - z * np.sin(twist), y * np.sin(twist) + z * np.cos(twist)
        x = x + 0.3 * np.sin(3.1 * z + phase[1]) + 0.2 * np.sin(3.4 * y + phase[2])
        y = y + 0.2 * np.sin(2.3 * x + phase[3])
        yaw, roll = 0.8 * mood[2], 0.35 * mood[3]
        x, z = x * cos(yaw) + z * sin(yaw), z * cos(yaw) - x * sin(yaw)
        near = 1 / (1 + 0.22 * z)
        zoom, centre = near * (0.44 * scale * self._size()), self._centre(time)
        wide = min(1.35, 0.35 + 0.5 * self.stage.aspect)
        tall = max(0.85, 2.6 - 1.7 * self.stage.aspect)
        return np.array(
            [
                centre.real + wide * (x + roll * y) * zoom,
                centre.imag + tall * (y - roll * x) * zoom,
                wings * near**2,
            ]
        )

    def _hunt(self, time: float, dt: float) -> None:
        stage, pointer, some = self.stage, self.stage.pointer, slice(self._count())
        # Left alone it crosses the flock, wheels out of sight, and comes back.
        away = (0.5 * stage.aspect + 0.45) * (sin(time * 0.3 - 2.3) if self.hawk else -1.5)
        goal = complex(
            away, self._centre(time).imag + 0.1 * sin(time * 0.8) - 0.25 * abs(away) / stage.aspect**0.5
        )
        goal += (complex((pointer.x - 0.5) * stage.aspect, pointer.y) - goal) * pointer.grip
        self.swoop = (goal - self.hunter) * (1 - exp(-dt / 0.08)) / dt
        self.hunter += self.swoop * dt

        x, y, _ = stage.cached(self._places, round(time, 6), some.stop, self.scale)
        dodge, dodging = self.dodge[some], self.dodging[some]
        apart = x + 1j * y + dodge - self.hunter
        distance, strike = np.abs(apart) + 1e-4, exp(min(0, stage.last_click.time - time) / 0.3)
        fear = (1 - distance / ((0.2 + 0.3 * strike) * self._size())).clip(0)
        push = apart * (fear * fear * (9 + 9 * strike) * (0.6 + 0.8 * self.luck[some]) / distance)
        dodging += (push - 4.5 * dodge - 3.4 * dodging) * dt
        dodge += dodging * dt

    def draw(self, canvas: Canvas) -> None:
        stage, some = self.stage, slice(self._count())
        canvas.paste(stage.cached(self._fields, self.palette).canvas)
        x, y, wings = stage.cached(self._places, round(stage.time, 6), some.stop, self.scale)
        ahead = self.ticks.share * self.ticks.seconds
        dodge = self.dodge[some] + self.dodging[some] * ahead
        x, y = (x + dodge.real) * canvas.height + canvas.width / 2, (y + dodge.imag) * canvas.height
        area = wings * (0.21 / len(x) * (self.birds / 4000) ** 0.5 * (canvas.height * self._size()) ** 2)
        crowd = _crowd(canvas, x, y, area)
        dark = stage.background is None or is_pale(canvas.background)
        color = tone(self.palette, 0.06 if dark else 0.8)
        lay_sparse(canvas, 1 - np.exp(-crowd), color)
        self._draw_hawk(canvas, self.hunter + self.swoop * ahead, color)

    def _draw_hawk(self, canvas: Canvas, at: complex, color: Floats) -> None:
        if abs(at.real) > 0.5 * self.stage.aspect + 0.1:
            return
        beat = sin(self.stage.time * 9) * (0.6 + 0.4 * sin(self.stage.time * 1.1))
        wing = np.array([0, 0.45 - 0.22j - 0.2j * beat, 1 - 0.05j - 0.6j * beat])
        lines = np.array([wing, -wing.conj(), [-0.16j, 0.1j, 0.36j]]) * np.exp(
            0.6j * np.tanh(2 * self.swoop.real)
        )
        size = 0.062 * self._size() ** 0.5 * canvas.height
        points = at * canvas.height + canvas.width / 2 + lines * size
        radius = size * np.array([[0.15, 0.14, 0.03], [0.15, 0.14, 0.03], [0.09, 0.14, 0.1]])
        lay_sparse(canvas, strokes(canvas.width, canvas.height, points.real, points.imag, radius), color)

    def _fields(self, palette: Palette) -> Landscape:
        land, aspect, size = self.stage.landscape(), self.stage.aspect, self._size()
        light = 0.43 + 0.36 * (land.y / 0.75).clip(0, 1) ** 1.2 - 0.5 * (land.y - 0.7).clip(0)
        land.sunset(palette, light, (-0.2 * aspect, HORIZON - 0.095, 0.06 * size**0.5), 0.36)
        glow = np.exp(-np.abs(land.x + 0.2 * aspect) / 0.3)
        for level, swing, shade in ((-0.03, 0.025, 0.5), (0.015, 0.02, 0.35), (0.065, 0.014, 0.21)):
            line = land.ridge(HORIZON + level, swing, 2.2)
            woods = land.ridge(0, 0.008, 40) - land.ridge(0.004, 0.02, 5).clip(0, 0.018)
            line += woods.clip(None, 0) * (level > 0)
            mist = 1.3 * (land.y - line).clip(0, 0.07)
            land.lay(land.below(line), tone(palette, shade * (0.9 + 0.35 * glow) + mist))
        ground = land.ridge(0.97, 0.012, 2) - 0.04 * np.exp(-(((land.x - 0.36 * aspect) / 0.3) ** 2))
        foot = complex(0.36 * aspect, 0.96)
        oak = Tree(land, foot, foot - 0.14j * size, 0.16 * size, 0.17 * size).branches(0.017 * size)
        land.lay(np.maximum(land.below(ground), oak), tone(palette, 0.07))
        land.lay(land.grass(1, 0.09, 0.014, heads=0.2), tone(palette, 0.07))
        return land


def _crowd(canvas: Canvas, x: Floats, y: Floats, area: Floats) -> Floats:
    """(height, width): the area of wing over each pixel. A bird is shared among the four nearest."""
    stride = canvas.width + 3
    x, y = (x + 0.5).clip(0, canvas.width + 1), (y + 0.5).clip(0, canvas.height + 1)
    column, row = np.floor(x), np.floor(y)
    at = row.astype(np.intp) * stride + column.astype(np.intp)
    # It lingers on each pixel, and so stays a speck rather than a blur.
    right, lower = (((2 * share - 0.5).clip(0, 1)) for share in (x - column, y - row))
    lower *= area
    crowd = np.zeros((canvas.height + 3) * stride, np.float32)
    for start, share in ((0, area - lower), (stride, lower)):
        np.add.at(crowd[start:], at, share * (1 - right))
        np.add.at(crowd[start + 1 :], at, share * right)
    return crowd.reshape(-1, stride)[1:-2, 1:-2]
