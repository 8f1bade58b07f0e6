"""Fireworks. Trails are drawn along each spark's own past, so they are the same at any frame rate."""

from __future__ import annotations

from collections.abc import Callable
from math import inf, log

import numpy as np

from termfx.arrays import Floats
from termfx.effects import _shells as shells
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.paint.canvas import Canvas
from termfx.paint.palette import Palette
from termfx.paint.particles import Particles
from termfx.paint.scenery import Landscape

WORLD_HEIGHT, NARROWEST_WORLD = 400, 300
TICKS_A_SECOND = 60
CLASSIC_BEAT = 0.4
FINALE_SECONDS = 4.5
# Glows are the only large areas that brighten, and stay well under three a second.
GLOW_SPACING, GLOW_SECONDS = 0.45, 0.9
HAND_SPACING = 0.1
# How far back along a trail each joint is, and how bright.
JOINTS = np.array([[0], [0.25], [0.58], [1]], np.float32)
JOINT_LIGHT = np.array([1, 0.62, 0.27, 0], np.float32)


class Fireworks(Effect):
    """A show of peonies, rings, willows and crackle, with a finale now and then."""

    warm_up = 3.0
    hint = "click bursts, arrows aim, Enter launches"

    classic: bool = option(False, help="Plain bursts on black, with no rockets.")
    sparks: int = option(150, within=(10, 1000), help="Sparks in a burst.")
    rate: float = option(1.25, within=(0, 10), help="Bursts a second.")
    drag: float = option(0.97, within=(0.8, 0.999), help="The share of its speed a spark keeps each 1/60 s.")
    gravity: float = option(1.1, within=(-5, 5), help="Fall each 1/60 s; the window is 400 high.")
    palette: Palette = option(
        "festival",
        choices=("festival", "gold", "glacier", "solar", "borealis"),
        help="Colours of the shells.",
    )
    scale: float = option(1, within=(0.25, 3), help="Size of the bursts.")

    def start(self, stage: Stage) -> None:
        self.field = Particles(*shells.FIELDS, limit=6000)
        self.glows = Particles("age", "x", "y", "size", "red", "green", "blue")
        self.next_launch, self.last_by_hand = 0.0, -inf
        self.next_finale = stage.rng.uniform(30, 45)
        self.launched = int(stage.rng.integers(len(shells.SHOW)))

    def resize(self, stage: Stage) -> None:
        self.zoom = stage.fit(NARROWEST_WORLD, WORLD_HEIGHT)
        self.world = stage.width / self.zoom, stage.height / self.zoom
        self.city = None if self.classic or stage.background else _city(stage)

    def click(self, x: float, y: float) -> None:
        self._by_hand(x, y, climb=0)

    def key(self, name: str) -> None:
        if name == "enter":
            self._by_hand(self.stage.pointer.x, self.stage.pointer.y, climb=0 if self.classic else 0.6)

    def _by_hand(self, x: float, y: float, climb: float) -> None:
        if self.stage.time - self.last_by_hand >= HAND_SPACING:
            self.last_by_hand = self.stage.time
            self._launch(x, y, climb, late=0)

    def step(self, dt: float) -> None:
        stage, rng = self.stage, self.stage.rng
        stage.pointer.home = 0.5, 0.35
        self.field.age += dt
        self.field.keep(self.field.age < self.field.life)
        self.glows.age += dt
        self.glows.keep(self.glows.age < GLOW_SECONDS)
        while self.rate and (late := stage.time - self.next_launch) >= 0:
            if self.classic:
                self.next_launch += CLASSIC_BEAT
                for _ in range(int(self.rate * CLASSIC_BEAT + rng.random())):
                    self._launch(rng.random(), rng.random(), 0, late)
                continue
            if self.next_launch > self.next_finale + FINALE_SECONDS:
                self.next_finale += rng.uniform(45, 75)
            rate = (
                max(self.rate, min(3.5 * self.rate, 10)) if self.next_launch > self.next_finale else self.rate
            )
            self.next_launch += rng.uniform(0.5, 1.5) / rate
            # Steps of the golden ratio keep one shell clear of the last few.
            across = (self.launched * 0.618 + rng.uniform(-0.1, 0.1)) % 1
            self._launch(0.14 + 0.72 * across, rng.uniform(0.26, 0.48), rng.uniform(0.95, 1.25), late)

    def _launch(self, across: float, down: float, climb: float, late: float) -> None:
        rng, (width, height) = self.stage.rng, self.world
        self.launched += 1
        colors = self.palette.ramp(64)[rng.integers(64, size=2)]
        color, second = (colors + 0.02) / (colors.max(axis=1, keepdims=True) + 0.02)  # none too dark to see
        size = self.scale * (1 if self.classic else rng.uniform(0.8, 1.2))
        # In a small window, all the sparks would merge into a blot.
        count = self.sparks if self.classic else int(self.sparks * np.clip(self.zoom * size * 3.6, 0.36, 1.3))
        x, y, delay = (across - 0.5) * width, (down - 1) * height, climb - late
        drag, fall = -log(self.drag) * TICKS_A_SECOND, self.gravity * TICKS_A_SECOND
        shell = shells.Shell(self.field, rng, x, y, delay, count, size, drag, fall, color, second)
        kind: Callable[[shells.Shell], None] = shells.SHOW[self.launched % len(shells.SHOW)]
        (shells.classic if self.classic else kind)(shell)
        if climb:
            shells.rocket(shell, x * 0.75 + rng.uniform(-25, 25), 0, climb)
        if not self.classic and (np.abs(self.glows.age + delay) >= GLOW_SPACING).all():
            self.glows.add(1, age=-delay, x=x, y=y, size=size, red=color[0], green=color[1], blue=color[2])

    def draw(self, canvas: Canvas) -> None:
        if self.city:
            canvas.pixels = self.city.pixels
        glows = self.glows
        spent = glows.age.clip(0) / GLOW_SECONDS
        light = np.minimum(1, 12 * spent) * (1 - spent) ** 2 * 0.3
        color = (np.array([glows.red, glows.green, glows.blue]) + 0.25) * light
        canvas.glows(*self._pixels(glows.x, glows.y), 110 * glows.size * self.zoom * (light > 0), color.T)
        self._draw_sparks(canvas)
        if self.city:
            rows = slice(int(0.86 * canvas.height), None)
            np.copyto(
                canvas.pixels[rows], self.city.pixels[rows], where=self.city.open_sky[rows, :, None] < 0.5
            )
        if pointer := self.stage.pointer.grip and self.stage.pointer:
            x, y = int(pointer.x * canvas.width) + 0.5, int(pointer.y * canvas.height) + 0.5
            canvas.dots(x + np.array([-2, 2, 0, 0]), y + np.array([0, 0, -2, 2]), (0.5 * pointer.grip,) * 3)

    def _draw_sparks(self, canvas: Canvas) -> None:
        sparks = self.field.where(self.field.age > 0)
        past = np.maximum(0, sparks.age - JOINTS * sparks.trail)
        x, y = self._pixels(
            shells.flight(sparks.x, sparks.vx, sparks.drag, past),
            shells.flight(sparks.y, sparks.vy, sparks.drag, past)
            + (sparks.fall + sparks.droop * past) * past,
        )
        spent = sparks.age / sparks.life
        color = np.array([sparks.red, sparks.green, sparks.blue])
        sparkle = np.sin(2 * np.pi * (sparks.phase + sparks.age * (5 + 4 * sparks.phase)))
        if self.classic:
            radius = 3 * 0.97 ** (sparks.age * TICKS_A_SECOND)
            light = np.minimum(1, 0.9 * radius**0.55) * np.minimum(1, 6 - 6 * spent)
            head = np.where(sparkle > 0, 0.8, color) * light
        else:
            radius = 2.6 - 1.6 * spent
            light = np.minimum(1, 3 - 3 * spent) ** 1.3 * (
                1 - sparks.twinkle * spent**0.5 * (0.5 + 0.5 * sparkle)
            )
            head = (color + 0.55 * (1 - spent) ** 3) * light
        # Sparks start on top of each other; at full strength a young burst would be a white blot.
        crowding = np.minimum(1, 0.15 + 3.5 * sparks.age)
        weight = crowding * np.clip(self.zoom * 5, 0.8, 1.25)
        trail = (color * (light * weight))[:, None] * JOINT_LIGHT[:-1, None]
        fade = np.broadcast_to((JOINT_LIGHT[1:] / JOINT_LIGHT[:-1])[:, None], x[1:].shape)
        canvas.streaks(
            x[:-1].ravel(), y[:-1].ravel(), x[1:].ravel(), y[1:].ravel(), trail.reshape(3, -1).T, fade.ravel()
        )
        canvas.dots(x[0], y[0], (head * weight * 1.2).T)
        if self.zoom > 0.4:
            canvas.glows(x[0], y[0], 1.6 * radius * self.zoom, (head * crowding).T)

    def _pixels(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return self.stage.width / 2 + x * self.zoom, self.stage.height + y * self.zoom


def _city(stage: Stage) -> Landscape:
    land = stage.landscape()
    land.sky({0.45: "#000000", 0.75: "#07081c", 1: "#221838"})
    for color, tallest, blocks in (("#100e24", 0.13, 27), ("#030309", 0.1, 17)):
        heights = 0.25 + 0.75 * land.rng.random(256) ** 2.5
        roofs = np.round(
            heights.take(np.floor(land.x * blocks).astype(np.intp) % 256) * tallest * stage.height
        )
        cover = land.below(1 - roofs / stage.height)
        land.lay(cover, color)
    windows = land.rng.random(cover.shape) ** 9 * cover * np.roll(cover, 1, axis=0)
    windows[1::2] = windows[:, 1::2] = 0
    land.lay(windows * (windows > 0.15) * 0.7, "#ffc060")
    return land
