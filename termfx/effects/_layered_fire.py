"""The flame of `fire`: soft discs that melt into one another, painted in layers from red to white.

A tongue is a chain of shrinking discs. Cold discs rise among the tongues and bite curves out of them.
Lengths are in a world 80 high, from the middle of the bottom edge, so a resize leaves the fire standing.
"""

from math import hypot
from typing import TYPE_CHECKING

import numpy as np

from termfx.arrays import Floats
from termfx.effects._classic_fire import SMOKE, WORLD_HEIGHT
from termfx.effects._cloister import Cloister, bowl_rim, fire_bowl
from termfx.engine.timing import Births
from termfx.paint.canvas import Canvas
from termfx.paint.flames import blob_patch, paint_layers
from termfx.paint.noise import Wave
from termfx.paint.palette import Palette
from termfx.paint.particles import Particles

if TYPE_CHECKING:
    from termfx.effects.fire import Fire

NARROWEST_WORLD = 50
BIRTHS_A_SECOND = 54
FLAME, PUFF, EMBER = range(3)

# For each kind of particle: its share of the births, what it is drawn as, how far to either side and
# how high it starts, its speed and acceleration, how fast it strays sideways, and the length of its tip.
# Then its life, radius and heat: each a least value, and the most that luck and a middle lane add to it.
# fmt: off
KINDS = np.array([
    # share     wide up  speed    stray tip  life               radius         heat
    [15, FLAME, 13,  0,  11, 28,  0,    1,   0.6,  0.22, 0.38,  3.6, 1.2, 1.3,  6.5, 0, 4.5],  # tongue
    [10, FLAME, 5,   0,  9,  20,  0,    1.2, 0.5,  0.15, 0.1,   3.2, 1,   0,    13,  0, 3],    # heart
    [7,  FLAME, 21,  0,  12, 30,  0,    0,   1.05, 0,    0,     2.8, 1.6, 0,    -6,  0, 0],    # bite
    [5,  FLAME, 13,  0,  12, 30,  1,    0.4, 1,    0.3,  0,     1.2, 0.9, 0,    9,   0, 0],    # droplet
    [11, PUFF,  7,   36, 20, 0,   3,    0,   1.8,  0,    0,     4,   3,   0,    0,   0, 0],    # smoke
    [6,  EMBER, 12,  14, 36, -5,  11,   0,   1.1,  1.2,  0,     0,   0,   0,    0,   0, 0],    # ember
    [0,  FLAME, 3,   0,  6,  30,  0,    0.8, 0.5,  0.25, 0,     3.2, 1,   0,    8,   0, 0],    # wake
], np.float32)
# The discs of a tongue, from its root to its tip: how far up each is in radii, its radius and its heat.
LEAD, GIRTH, WARMTH = np.array([
    [0, 1.1,  2.1,  2.9,  3.55, 4.1,  4.55, 4.9],
    [1, 0.82, 0.62, 0.46, 0.34, 0.25, 0.18, 0.13],
    [1, 0.72, 0.52, 0.38, 0.28, 0.22, 0.18, 0.16],
], np.float32)[:, :, None]
# fmt: on
EMBER_KIND, WAKE_KIND = 5, 6
FIELDS = "look", "wide", "up", "speed", "lift", "stray", "tip", "life", "radius", "heat"
IS_ROOT = (LEAD == 0).astype(np.float32)


def _birth_order() -> list[int]:
    """The kinds in turn, each evenly spread, so that the fire never runs short of one."""
    turns = [
        ((turn + 0.5) / share, kind) for kind, share in enumerate(KINDS[:, 0]) for turn in range(int(share))
    ]
    return [kind for _, kind in sorted(turns)]


ORDER = _birth_order()


class LayeredFire:
    def __init__(self, fire: Fire) -> None:
        self.fire, self.stage = fire, fire.stage
        self.particles = Particles(*FIELDS, "age", "x", "y", "size", "lane", limit=500)
        self.births, self.wake_births, self.flare_births = Births(), Births(), Births()
        self.born = 0
        self.wave = Wave(self.stage.rng)
        self.lanes: list[float] = self.stage.rng.random(len(KINDS)).tolist()

    def resize(self) -> None:
        self.zoom = self.stage.fit(NARROWEST_WORLD, WORLD_HEIGHT)
        self.emitter = self._aim()

    def _aim(self) -> tuple[float, float]:
        pointer = self.stage.pointer
        width, height = self.stage.width / self.zoom, self.stage.height / self.zoom
        pointer.home = 0.5, 1 + (bowl_rim(self.fire.scale) - 0.5) / height
        reach = width / 2 - 5
        x, y = (pointer.x - 0.5) * width, (pointer.y - 1) * height
        return min(reach, max(-reach, x)), min(-4.0, max(8 - height, y))

    def _size(self) -> float:
        """It is smaller in the hand, and under the user's lettering."""
        return self.fire.scale * (0.62 if self.stage.shape else 1 - 0.3 * self.stage.pointer.grip)

    def _tallness(self) -> float:
        """It burns low under lettering, and grows to fill a narrow window."""
        if self.stage.shape:
            return 0.45 + 0.4 * self.stage.pointer.grip
        return min(1.7, (self.stage.height / self.zoom / WORLD_HEIGHT) ** 0.8)

    def step(self, dt: float) -> None:
        particles = self.particles
        particles.age += dt
        particles.keep(particles.age < particles.life)
        (from_x, from_y), (x, y) = self.emitter, self._aim()
        self.emitter = x, y
        flare, size = self.stage.impulse(0.3), self._size()

        ages = self.births.ages(BIRTHS_A_SECOND, dt).tolist()
        kinds = [ORDER[turn % len(ORDER)] for turn in range(self.born, self.born + len(ages))]
        self.born += len(ages)
        # A fast drag needs more tongues to leave no gap, and a flare throws more embers.
        pace = min(hypot(x - from_x, y - from_y) / dt / size, 1600)
        for births, kind, rate in (
            (self.wake_births, WAKE_KIND, 0.25 * pace),
            (self.flare_births, EMBER_KIND, 240 * flare**2),
        ):
            if rate > 1:
                ages += births.ages(rate, dt).tolist()
                kinds += [kind] * (len(ages) - len(kinds))
        if kinds:
            age, fields = np.array(ages), self._newborn(kinds, flare)
            x_then, y_then = x + (from_x - x) / dt * age, y + (from_y - y) / dt * age
            particles.add(len(age), age=age, x=x_then, y=y_then, size=size, **fields)

    def _newborn(self, kinds: list[int], flare: float) -> dict[str, Floats]:
        lanes = []
        for kind in kinds:  # steps of the golden ratio spread each kind evenly across the fire
            self.lanes[kind] = (self.lanes[kind] + 0.618) % 1
            lanes.append(2 * self.lanes[kind] - 1)
        lane, luck = np.array(lanes), self.stage.rng.random((len(kinds), 4)).T
        table = KINDS.take(kinds, axis=0).T
        varied = table[8::3] + table[9::3] * luck[:3] + table[10::3] * (1 - np.abs(lane))
        table[4:6] *= (0.85 + 0.3 * luck[3]) * (1 + 0.7 * flare)
        table[6] *= 1 + 2.5 * flare
        varied[1] *= 1 + 0.45 * flare
        return dict(zip(FIELDS, (*table[1:8], *varied), strict=True), lane=lane)

    def draw(self, canvas: Canvas) -> None:
        stage, fire, particles = self.stage, self.fire, self.particles
        if not stage.background:
            canvas.pixels = stage.cached(self._lit_scenery, *self._light(), fire.palette)
        spent = particles.age / particles.life
        girth = particles.radius * np.minimum(0.55 + 4 * spent, 1.12 - spent * (0.3 + 0.55 * particles.tip))
        x, y = self._chains(girth * particles.tip * np.minimum(0.4 + 3 * spent, 1.15))
        pixels = particles.size * self.zoom

        puffs = (particles.look == PUFF).nonzero()[0]
        faded = spent.take(puffs)
        radius = (particles.radius * pixels).take(puffs) * (0.35 + faded)
        alpha = np.minimum(2 * faded, 0.55 - 0.55 * faded)
        canvas.haze(x[0].take(puffs), y[0].take(puffs), radius, 2 * faded, SMOKE[1:3], alpha)

        embers = (particles.look == EMBER).nonzero()[0]
        glow = (1 - spent.take(embers)) ** 0.6 * (1.9 / canvas.grain)
        canvas.dots(
            x[0].take(embers), y[0].take(embers), fire.palette.by_brightness().ramp(9)[4] * glow[:, None]
        )

        self._draw_flames(canvas, x, y, girth * pixels, spent)
        if not stage.background:
            stage.cached(fire_bowl, stage, self.zoom, fire.scale, fire.palette).paint(canvas)

    def _chains(self, spacing: Floats) -> tuple[Floats, Floats]:
        """The centres of each particle's discs in pixels, as (disc, particle), bent by one draught."""
        time, fire, each = self.stage.time, self.fire, self.particles
        rise = each.up + each.age * (each.speed + each.lift * each.age) + LEAD * spacing
        bulge = np.minimum(0.75 + rise * 0.04, 1.25 - rise * 0.0155)
        ripple = self.wave(rise * 0.07 + (0.9 * each.lane - time * 2.9 % 64))
        lean = 0.58 * fire.wind + fire.sway / 130 * float(self.wave(time * 0.35 + 30))
        across = each.lane * (each.wide * bulge + each.stray * each.age)
        across += np.minimum(rise, 34) * (0.15 * ripple + rise * (lean / 38))
        x = (each.x + across * each.size) * self.zoom + self.stage.width / 2
        return x, (each.y - rise * (each.size * self._tallness())) * self.zoom + self.stage.height

    def _draw_flames(self, canvas: Canvas, x: Floats, y: Floats, girth: Floats, spent: Floats) -> None:
        each = self.particles
        discs = np.empty((5, *x.shape), np.float32)
        discs[0], discs[1] = x, y
        discs[2] = np.maximum(girth * GIRTH, 0.55)
        discs[3] = discs[2] * ((1 + each.tip * np.minimum(1.8 * spent, 0.45)) * self._tallness())
        heat = each.heat * np.minimum(np.minimum(9 * spent, 1.15 - 0.7 * spent), 4 - 4 * spent)
        discs[4] = heat * WARMTH * np.maximum(IS_ROOT, np.minimum(each.tip, 1))
        discs = discs.reshape(5, -1).compress(discs[4].ravel() != 0, axis=1)

        field, top, left = blob_patch(canvas, *discs)
        if not self.stage.background:  # none of it shows under the bowl
            rows = np.arange(len(field), dtype=np.float32) + (top + 0.5)
            under = np.maximum(rows - (canvas.height + bowl_rim(self.fire.scale) * self.zoom), 0)
            field *= np.exp(under * (1.2 * (self.stage.pointer.grip - 1) / self.zoom))[:, None]
        above = np.sqrt(np.maximum(field, 0, out=field), out=field) - 1
        # Steep outside the edge, so that the glow is thin, and slow to reach white.
        heat = np.minimum(np.minimum(0.75 * above, 0.22 * above), 0.36 + 0.115 * above)
        paint_layers(canvas, heat, self.fire.palette, top, left)

    def _light(self) -> tuple[float, float, float]:
        """The light's place and strength. They move in steps, since each change repaints the window."""
        stage, size = self.stage, self._size()
        x, y = self.emitter[0], self.emitter[1] - 14 * size
        if stage.shape:
            left, top, right, bottom = stage.shape.box
            x += ((left + right - stage.width) / 2 / self.zoom - x) * (1 - stage.pointer.grip)
            y += (((top + bottom) / 2 - stage.height) / self.zoom - y) * (1 - stage.pointer.grip)
        return round(x / 2) * 2, round(y / 2) * 2, round(size**0.5 * (1 + 0.3 * stage.impulse(0.5)), 1)

    def _lit_scenery(self, x: float, y: float, power: float, palette: Palette) -> Floats:
        cloister = self.stage.cached(Cloister, self.stage, self.zoom)
        return cloister.lit(x, y, power, palette.by_brightness().ramp(9))
