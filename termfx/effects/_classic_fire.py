"""`fire --classic`: a column of hard-edged discs. A particle's whole path follows from its birth."""

from __future__ import annotations

from math import exp, sin
from typing import TYPE_CHECKING

import numpy as np

from termfx.arrays import Floats
from termfx.engine.timing import Births
from termfx.paint.canvas import Canvas
from termfx.paint.palette import Palette
from termfx.paint.particles import Particles

if TYPE_CHECKING:
    from termfx.effects.fire import Fire

WORLD_HEIGHT = 80
NARROWEST_WORLD = 36
BIRTHS_A_SECOND = 260
BUOYANCY = 40
FLARE_SECONDS = 0.22
WOBBLE, WOBBLE_RATE = 30, 14
SMOKE_LIFE, SMOKE_RISE = 0.9, 14
SMOKE = Palette.parse("#7b6f72 #5d5660 #433d48 #2b2630").ramp(4)

# A flame is up to six discs, painted in this order: three of glow, its edge, body and highlight.
# fmt: off
RADIUS, MARGIN, SHIFT_X, SHIFT_Y, GLOW_ALPHA, SHADE = np.array([
    [2.6,   1.9,   1.2,  1, 0.76,  0.34],
    [2,     1,     1,    0, 0,     0],
    [0,     0,     0,    0, -0.14, -0.25],
    [0,     0,     0,    0, -0.2,  -0.3],
    [0.035, 0.045, 0.06, 0, 0,     0],
    [0,     0,     0,    2, 0,     -1],
], np.float32)[:, :, None]
# fmt: on
IS_OPAQUE = (GLOW_ALPHA == 0).astype(np.float32)
EDGE, BODY, HIGHLIGHT = 3, 4, 5


class ClassicFire:
    def __init__(self, fire: Fire) -> None:
        self.fire, self.stage = fire, fire.stage
        self.flames = Particles("age", "x", "y", "vx", "vy", "life", "size", "luck", "glows", "scale")
        self.births = Births()

    def resize(self) -> None:
        # The origin is the middle of the bottom edge, so a resize leaves the fire standing.
        self.zoom = self.stage.fit(NARROWEST_WORLD, WORLD_HEIGHT)
        self.emitter = self._aim()

    def step(self, dt: float) -> None:
        flames, scale = self.flames, self.fire.scale
        flare = self.stage.impulse(FLARE_SECONDS) * exp(dt / FLARE_SECONDS)  # as the step began
        flames.age += dt
        flames.keep(flames.age < flames.life + SMOKE_LIFE * (flames.luck < 0.45))

        (from_x, from_y), (x, y) = self.emitter, self._aim()
        self.emitter = x, y
        # A fast drag needs more flames than usual to leave no gap.
        pace = abs(complex(x - from_x, y - from_y)) / dt / scale
        age = self.births.ages(min(max(BIRTHS_A_SECOND * (1 + flare), 0.9 * pace), 3000), dt)
        spread, vx, vy, life, size, luck, glows = self.stage.rng.random((len(age), 7)).T
        flames.add(
            len(age),
            age=age,
            x=x + (from_x - x) / dt * age + (spread - 0.5) * 8 * scale,
            y=y + (from_y - y) / dt * age,
            vx=(vx - 0.5) * (16 + 70 * flare),
            vy=(-26 - 30 * vy) * (1 + 0.6 * flare),
            life=0.45 + 0.45 * life,
            size=(0.5 + 0.6 * size) * (1 + 0.35 * flare),
            luck=luck,
            glows=glows < 0.5,
            scale=scale,
        )

    def _aim(self) -> tuple[float, float]:
        stage, pointer = self.stage, self.stage.pointer
        width, height = stage.width / self.zoom, stage.height / self.zoom
        reach = max(0.0, width / 2 - 5)
        sway = min(self.fire.sway, max(0.0, reach - 5)) * sin(0.7 * stage.time)
        pointer.home = 0.5 + sway / width, 1 - 8 / height
        x, y = (pointer.x - 0.5) * width, (pointer.y - 1) * height
        return min(reach, max(-reach, x)), min(-1.0, max(8 - height, y))

    def draw(self, canvas: Canvas) -> None:
        flames = self.flames
        burnt = np.minimum(flames.age, flames.life)
        smoked = flames.age - burnt
        phase = 9 * flames.luck
        turned = WOBBLE_RATE * burnt + phase
        drift = flames.vx + WOBBLE / WOBBLE_RATE * np.cos(phase)
        gust = 70 * self.fire.wind * burnt
        across = (drift + gust / 2) * burnt - WOBBLE / WOBBLE_RATE**2 * (np.sin(turned) - np.sin(phase))
        across += 0.3 * smoked * (drift + gust - WOBBLE / WOBBLE_RATE * np.cos(turned))
        up = (flames.vy - BUOYANCY / 2 * burnt) * burnt - SMOKE_RISE * smoked

        zoom = flames.scale * self.zoom
        x = canvas.width / 2 + flames.x * self.zoom + across * zoom
        y = canvas.height + flames.y * self.zoom + up * zoom
        state = np.array([x, y, zoom, smoked, burnt / flames.life, flames.size, flames.luck, flames.glows])

        x, y, zoom, smoked = state[:4].compress(is_smoke := smoked > 0, axis=1)
        spent = smoked / SMOKE_LIFE
        canvas.haze(x, y, (1.5 + 4 * spent) * zoom, 4 * spent, SMOKE, 0.5 - 0.5 * spent)
        # Newest first, so that older ones lie on top.
        x, y, radius, shade, alpha, glow = _flame_discs(*state.take((~is_smoke).nonzero()[0][::-1], axis=1))
        color = self.fire.palette.by_brightness().ramp(9).take(shade.astype(np.intp), axis=0, mode="clip")
        canvas.discs(x, y, radius, color, alpha, glow > 0)


def _flame_discs(
    x: Floats, y: Floats, zoom: Floats, _: Floats, spent: Floats, size: Floats, luck: Floats, glows: Floats
) -> Floats:
    """Rows of x, y, radius, shade, alpha and whether it adds, with one column a disc."""
    radius = 1.8 * size * (0.55 + 1.9 * spent**0.6)
    shade = np.floor(9 * np.minimum(0.999, 1.12 * spent + 0.08 * luck))
    newborn, dying = spent < 0.03, shade >= 7
    layered = ~(newborn | dying)

    discs = np.empty((6, 6, len(x)), np.float32)
    pixels = radius * zoom
    discs[0] = x + SHIFT_X * pixels
    discs[1] = y + SHIFT_Y * pixels
    discs[2] = RADIUS * pixels + MARGIN * zoom
    discs[3] = shade + SHADE
    discs[4] = GLOW_ALPHA * (1.4 - spent) + IS_OPAQUE
    discs[5] = GLOW_ALPHA
    # A newborn or dying flame is its edge alone.
    discs[2, EDGE] *= 1 - 0.05 * newborn
    discs[3, EDGE] = np.where(dying, shade, discs[3, EDGE] * layered)
    discs[4, EDGE] = np.where(dying, 0.8 * np.minimum(1, 3 - 3 * spent), 1)

    drawn = np.ones((len(x), 6), bool)
    drawn[:, :EDGE] = (layered & (glows > 0))[:, None]
    drawn[:, BODY] = layered
    drawn[:, HIGHLIGHT] = layered & (shade <= 3) & (radius > 1.6)
    flame, disc = drawn.nonzero()
    return discs.reshape(6, -1).take(disc * len(x) + flame, axis=1)
