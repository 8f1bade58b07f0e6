"""`fire --classic`: a column of hard-edged discs. A particle's whole path follows from its birth."""

from functools import cache
from math import exp, sin
from typing import TYPE_CHECKING

import numpy as np

from termfx.arrays import Bools, Floats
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
DISCS = np.array([
    [0,     0,     0,     0, -0.14, -0.25],  # to the right, in radii
    [0,     0,     0,     0, -0.2,  -0.3],   # down
    [2.6,   1.9,   1.2,   1, 0.76,  0.34],   # radius
    [2,     1,     1,     0, 0,     0],      # added to that
    [0,     0,     0,     2, 0,     -1],     # added to the flame's shade
    [0.049, 0.063, 0.084, 1, 1,     1],      # alpha at birth
    [0.035, 0.045, 0.06,  0, 0,     0],      # how much of that it loses in its life
    [1,     1,     1,     1, 1,     1],      # the most alpha
], np.float32)
# fmt: on
RADIUS, SHADE, ALPHA = 2, 4, 5
EDGE, HIGHLIGHT, LAYERS = 3, 5, 6
NEWBORN = 9
"""Stands in place of one of the nine shades."""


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
        across = drift * burnt - WOBBLE / WOBBLE_RATE**2 * (np.sin(turned) - np.sin(phase))
        across += smoked * (0.3 * drift - 0.3 * WOBBLE / WOBBLE_RATE * np.cos(turned))
        if wind := self.fire.wind:
            across += 70 * wind * burnt * (burnt / 2 + 0.3 * smoked)
        up = (flames.vy - BUOYANCY / 2 * burnt) * burnt - SMOKE_RISE * smoked

        zoom = flames.scale * self.zoom
        x = canvas.width / 2 + flames.x * self.zoom + across * zoom
        y = canvas.height + flames.y * self.zoom + up * zoom
        state = np.array([x, y, zoom, smoked, burnt / flames.life, flames.size, flames.luck, flames.glows])

        x, y, zoom, smoked = state[:4].compress(is_smoke := smoked > 0, axis=1)
        spent = smoked / SMOKE_LIFE
        canvas.haze(x, y, (1.5 + 4 * spent) * zoom, 4 * spent, SMOKE, 0.5 - 0.5 * spent)
        # Newest first, so that older ones lie on top.
        x, y, radius, shade, alpha, glow = _flame_discs(state.take((~is_smoke).nonzero()[0][::-1], axis=1))
        color = self.fire.palette.by_brightness().ramp(9).take(shade.astype(np.intp), axis=0, mode="clip")
        canvas.discs(x, y, radius, color, alpha, glow)


def _flame_discs(flames: Floats) -> tuple[Floats, Floats, Floats, Floats, Floats, Bools]:
    """x, y, radius, shade, alpha and whether it adds, for each disc."""
    x, y, zoom, _, spent, size, luck, glows = flames
    radius = size * (0.99 + 3.42 * spent**0.6)
    shade = np.minimum(8.9, 10.08 * spent + 0.72 * luck).astype(np.intp)
    np.putmask(shade, spent < 0.03, NEWBORN)
    kind = 4 * shade + (2 * (radius > 1.6) + (glows > 0))
    drawn, discs = _kinds()
    flame, layer = drawn.take(kind, axis=0).nonzero()
    right, down, scale, margin, shade, alpha, fading, most = discs.take(
        kind.take(flame) * LAYERS + layer, axis=1
    )
    x, y, zoom, spent, pixels = np.array([x, y, zoom, spent, radius * zoom]).take(flame, axis=1)
    alpha = np.minimum(alpha - fading * spent, most)
    return x + right * pixels, y + down * pixels, scale * pixels + margin * zoom, shade, alpha, layer < EDGE


@cache
def _kinds() -> tuple[Bools, Floats]:
    """By a flame's shade, and whether it is large and glows: the discs that it has, and their DISCS."""
    shade, large, glows, layer = np.indices((NEWBORN + 1, 2, 2, LAYERS)).reshape(4, -1)
    newborn = shade == NEWBORN
    dying = (shade >= 7) & ~newborn
    discs = DISCS.take(layer, axis=1)
    discs[SHADE] = np.where(newborn, 0, shade + discs[SHADE] * ~dying)
    discs[RADIUS, newborn] = 0.95
    discs[ALPHA:, dying] = np.array([[2.4], [2.4], [0.8]])
    # A newborn or dying flame is its edge alone.
    earned = np.select([layer < EDGE, layer == HIGHLIGHT], [glows, large & (shade <= 3)], 1) > 0
    return ((layer == EDGE) | (earned & ~newborn & ~dying)).reshape(-1, LAYERS), discs
