"""Fireworks. Trails are drawn along each spark's own past, so they are the same at any frame rate."""

from collections.abc import Callable
from math import inf, log

import numpy as np

from termfx.arrays import Floats
from termfx.effects import _shells as shells
from termfx.effects._harbour import Harbour
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.color import is_pale
from termfx.paint.canvas import Canvas
from termfx.paint.flames import blob_patch
from termfx.paint.lines import crisp_lines, is_coarse
from termfx.paint.palette import Palette
from termfx.paint.particles import Particles
from termfx.paint.shape import Shape

WORLD_HEIGHT, NARROWEST_WORLD = 400, 300
TICKS_A_SECOND = 60
CLASSIC_BEAT = 0.4
FINALE_SECONDS = 4.5
# Glows are the only large areas that brighten, and stay well under three a second.
GLOW_SPACING, GLOW_SECONDS = 0.45, 1.3
GLOWS_A_SECOND = 8
"""How often they are repainted, since each time changes much of the sky."""
HAND_SPACING = 0.1
# The user's text is spelt by one volley after another. The first bursts just as the warm-up ends.
VOLLEY_SECONDS, FIRST_VOLLEY, VOLLEY_CLIMB, VOLLEY_SHELLS = 6.0, 3.0, 0.9, 5
# How far back along a trail each joint is, and how bright.
JOINTS = np.array([[0], [0.25], [0.58], [1]], np.float32)
JOINT_LIGHT = np.array([[1], [0.8], [0.55], [0.1]], np.float32)
JOINT_FADES = (JOINT_LIGHT[1:] / JOINT_LIGHT[:-1]) ** 2
# The light of a crisp trail at each level. At the highest, a colour burns out towards white.
STRENGTHS = np.array([0, 0.25, 0.25, 0.55, 0.55, 0.9, 0.9, 1.35, 1.35, 3], np.float32)[:, None].repeat(
    3, axis=1
)


class Fireworks(Effect):
    """Peonies, rings and willows over a harbour, and a finale at times."""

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
        self.letters = Particles(*shells.FIELDS, limit=2000)
        self.volley = -1
        self.glows = Particles("age", "x", "y", "size", "red", "green", "blue")
        self.next_launch, self.last_by_hand = 0.0, -inf
        self.next_finale = stage.rng.uniform(30, 45)
        self.launched = int(stage.rng.integers(len(shells.SHOW)))

    def resize(self, stage: Stage) -> None:
        self.zoom = stage.fit(NARROWEST_WORLD, WORLD_HEIGHT)
        self.world = stage.width / self.zoom, stage.height / self.zoom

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
        for sparks in (self.field, self.letters):
            sparks.age += dt
            sparks.keep(sparks.age < sparks.life)
        volley, since = divmod(stage.time - FIRST_VOLLEY + VOLLEY_CLIMB, VOLLEY_SECONDS)
        if stage.shape and volley > self.volley:
            self.volley = int(volley)
            self._spell(stage.shape, VOLLEY_CLIMB - since)
        self.next_launch = max(self.next_launch, stage.time - dt)  # none are owed for a time at rate 0
        self.glows.age += dt
        self.glows.keep(self.glows.age < GLOW_SECONDS)
        while self.rate and (late := stage.time - self.next_launch) >= 0:
            if self.classic:
                self.next_launch += CLASSIC_BEAT
                for _ in range(int(self.rate * CLASSIC_BEAT + rng.random())):
                    self._launch(rng.random(), rng.random(), 0, late)
                continue
            if self.next_launch > self.next_finale + FINALE_SECONDS:
                self.next_finale = self.next_launch + rng.uniform(40, 70)
            rate = (
                max(self.rate, min(3.5 * self.rate, 10)) if self.next_launch > self.next_finale else self.rate
            )
            self.next_launch += rng.uniform(0.5, 1.5) / rate
            # Steps of the golden ratio keep one shell clear of the last few.
            across = (self.launched * 0.618 + rng.uniform(-0.1, 0.1)) % 1
            down = rng.uniform(0.26, 0.48) * (0.55 if stage.shape else 1)
            down += rng.uniform(-0.4, 0.5) * max(0, 0.7 - stage.aspect)  # a tall window has room for more
            if (
                stage.shape and stage.aspect > 3
            ):  # there is no room above the lettering, but there is beside it
                across = round(across) + 0.3 * (across % 0.5 - 0.25)
                down += 0.22
            self._launch(0.14 + 0.72 * across, down, rng.uniform(0.95, 1.25), late)

    def _launch(self, across: float, down: float, climb: float, late: float) -> None:
        rng, (width, height) = self.stage.rng, self.world
        self.launched += 1
        color, second = self._colors((self.launched * 0.41 + np.array([0, 0.35]) + 0.1 * rng.random(2)) % 1)
        size = self.scale * (1 if self.classic else rng.uniform(0.9, 1.25))
        # In a small window, all the sparks would merge into a blot.
        count = self.sparks if self.classic else int(self.sparks * np.clip(self.zoom * size * 3.6, 0.16, 1.2))
        x, y, delay = (across - 0.5) * width, (down - 1) * height, climb - late
        drag, fall = -log(self.drag) * TICKS_A_SECOND, self.gravity * TICKS_A_SECOND
        # A generator of its own, so that a seed gives the same show whatever the number of sparks.
        scatter = np.random.default_rng(rng.integers(1 << 32))
        shell = shells.Shell(self.field, scatter, x, y, delay, count, size, drag, fall, color, second)
        kind: Callable[[shells.Shell], None] = shells.SHOW[self.launched % len(shells.SHOW)]
        (shells.classic if self.classic else kind)(shell)
        if climb:
            shells.rocket(shell, x * 0.75 + rng.uniform(-25, 25), 0, climb)
        if not self.classic and (np.abs(self.glows.age + delay) >= GLOW_SPACING).all():
            self.glows.add(1, age=-delay, x=x, y=y, size=size, red=color[0], green=color[1], blue=color[2])

    def _colors(self, places: Floats) -> Floats:
        colors = self.palette.ramp(64).take((64 * places).astype(np.intp), axis=0, mode="clip")
        return (colors + 0.03) / (colors.max(axis=-1, keepdims=True) + 0.03)  # none too dark to see

    def _letter_colors(self, volley: int, across: Floats) -> Floats:
        """`across` runs from 0 to 1 over the lettering."""
        return self._colors(np.abs((0.45 * across + 0.7 * volley + 1.02) % 2 - 1))

    def _spell(self, shape: Shape, delay: float) -> None:
        """A row of shells, whose sparks come to rest on the lettering."""
        rng, (left, _, right, _) = self.stage.rng, shape.box
        x, y = shape.points(rng, int(np.clip(shape.mask.sum() / 5, VOLLEY_SHELLS, 450)))
        across = (x - left) / (right - left)
        places = np.array([x - self.stage.width / 2, y - self.stage.height]) / self.zoom
        for some in np.array_split(across.argsort(), VOLLEY_SHELLS):
            color = self._letter_colors(self.volley, across[some]).T
            middle_x, middle_y = places[:, some].mean(axis=1).tolist()
            shell = shells.Shell(self.letters, rng, middle_x, middle_y, delay, 0, 1, 4.5, 0, color, color)
            shells.lettering(shell, places[:, some])
            shells.rocket(shell, 0.75 * middle_x, 0, VOLLEY_CLIMB)

    def draw(self, canvas: Canvas) -> None:
        stage = self.stage
        harbour = None if self.classic or stage.background else stage.cached(Harbour, stage)
        canvas.paste(stage.cached(self._lit_sky, harbour, int(stage.time * GLOWS_A_SECOND + 1e-6)))
        self._draw_sparks(canvas, self.field)
        if harbour:
            harbour.paint_in_front(canvas)
        if (pointer := stage.pointer).grip:
            x, y = int(pointer.x * canvas.width) + 0.5, int(pointer.y * canvas.height) + 0.5
            aside = np.array([[-2, 2, 0, 0], [0, 0, -2, 2]]) * round(canvas.grain)
            canvas.dots(x + aside[0], y + aside[1], (0.5 * pointer.grip,) * 3)

    def draw_shape(self, canvas: Canvas, shape: Shape) -> None:
        """The letters flare as the sparks arrive, and sink to a glow before the next volley."""
        volley, since = divmod(self.stage.time - FIRST_VOLLEY, VOLLEY_SECONDS)
        left, _, right, _ = shape.box
        across = (np.arange(canvas.width) - left) / (right - left)
        old, new = (self._letter_colors(int(volley) - back, across) for back in (1, 0))
        color = old + (new - old) * round(min(1, since / 0.6), 1)
        light = round(float(np.interp(since, [0.2, 0.8, 3.5, VOLLEY_SECONDS], [0.5, 1, 0.85, 0.5])) * 16) / 16
        color = 0.6 * color if is_pale(canvas.background) else 0.75 * color + 0.25
        if shape.characters is None:
            shape.paint(canvas, color, light, 1 / light)
            self._draw_sparks(canvas, self.letters)
        else:  # the sparks would outshine ordinary characters
            self._draw_sparks(canvas, self.letters)
            shape.paint(canvas, color)

    def _lit_sky(self, harbour: Harbour | None, moment: int) -> Canvas:
        canvas = harbour.canvas.copy() if harbour else self.stage.canvas()
        since = self.stage.time - moment / GLOWS_A_SECOND
        glows = self.glows.where(self.glows.age > since)
        if len(glows) and not self.stage.see_through:
            spent, (x, y) = (glows.age - since) / GLOW_SECONDS, self._pixels(glows.x, glows.y)
            light = np.minimum(1, 12 * spent) * (1 - spent) ** 2 * 0.36
            colors = canvas.visible((np.array([glows.red, glows.green, glows.blue]) + 0.2) * light)
            reach = 58 * glows.size * self.zoom
            for (across, down, wide), color in zip(
                np.array([x, y, reach]).T[..., None], colors.T, strict=True
            ):
                glow, top, left = blob_patch(canvas, across, down, wide, wide, np.full(1, 80, np.float32))
                patch = canvas.pixels[top : top + len(glow), left : left + glow.shape[1]]
                # In whole steps, so that its faint outskirts leave the sky as it was.
                for channel, share in enumerate(color):
                    patch[..., channel] += np.rint(glow * share) / 80
        return canvas

    def _draw_sparks(self, canvas: Canvas, sparks: Particles) -> None:
        sparks = sparks.where(sparks.age > 0)
        past = np.maximum(0, sparks.age - JOINTS * sparks.trail)
        flown = shells.flown(sparks.drag, past)
        fallen = (sparks.fall + sparks.droop * past) * past
        x, y = self._pixels(sparks.x + sparks.vx * flown, sparks.y + sparks.vy * flown + fallen)
        spent = sparks.age / sparks.life
        color = np.array([sparks.red, sparks.green, sparks.blue])
        sparkle = np.sin(2 * np.pi * (sparks.phase + sparks.age * (5 + 4 * sparks.phase)))
        if self.classic:
            light = np.minimum(1, 1.65 * 0.367**sparks.age) * np.minimum(1, 6 - 6 * spent)
            color = np.where(sparkle > 0.5, 0.8, color)
        else:
            light = np.minimum(1, 3.5 - 3.5 * spent) * (
                1 - sparks.twinkle * spent**0.5 * (0.5 + 0.5 * sparkle)
            )
        if is_coarse(canvas):
            level = 8.9 * JOINT_LIGHT * light
            level[0] += 1.5 * (1 - spent)
            crisp_lines(canvas, x, y, level, color.T**1.35, STRENGTHS)
            return
        # Sparks start on top of each other; at full strength a young burst would be a white blot.
        light *= np.minimum(1, 0.15 + 3.5 * sparks.age)
        trail = (color * (light * 1.15 / canvas.grain**0.35))[:, None] * JOINT_LIGHT[:-1] ** 2
        fade = JOINT_FADES.repeat(len(light))
        canvas.streaks(
            x[:-1].ravel(), y[:-1].ravel(), x[1:].ravel(), y[1:].ravel(), trail.reshape(3, -1).T, fade
        )
        canvas.glows(x[0], y[0], (5 - 2 * spent) * self.zoom, ((color + 0.5 * (1 - spent) ** 2) * light).T)

    def _pixels(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return self.stage.width / 2 + x * self.zoom, self.stage.height + y * self.zoom
