"""A bonsai of characters, through one year and then anew.

A tree is planned whole, in its own units: x from the trunk's foot and y up from the soil, about 1 tall.
Each part knows how far the tree has grown when it appears, so growing is only showing more of the plan.
"""

from math import sin
from typing import NamedTuple

import numpy as np

from termfx.arrays import Bools, Floats, Ints, extent
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import Births, FixedStep
from termfx.frame.color import is_pale
from termfx.frame.resample import resample
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Noise
from termfx.paint.palette import Palette, gradient
from termfx.paint.particles import Particles

# Times, in shares of the year.
GROWN, FIRST_SEEN, AUTUMN, BARE, THAW = 0.15, 0.135, 0.72, 0.84, 0.965
FULL_GIRTH = 1.01
"""The growth at which the wood stops thickening."""
MOMENTS_A_SECOND = 6
"""The tree itself is repainted no more often than this."""
SOIL, TABLE = 0.815, 0.925
"""In window heights."""
BLOSSOMS, LEAVES, FALLING, BARK = (np.array(list(each)) for each in ("*@*%o&", "&&%&@#", "*,'`.~", "~/|\\"))
SHADED_BARK, LIT_BARK = np.array([(0.2, 0.115, 0.09), (0.37, 0.22, 0.145)], np.float32)[..., None, None]
SNOW = np.array([0.86, 0.92, 1], np.float32)


class Plan(NamedTuple):
    wood: Floats
    """Rows of x, y, radius, angle and birth, for points along every limb."""
    pads: Floats
    """Rows of x, y, half the width and birth, for the clouds of leaves."""


class Crown(NamedTuple):
    """One entry for each cell that has a leaf."""

    column: Ints
    row: Ints
    birth: Floats
    light: Floats
    luck: Floats


class Bonsai(Effect):
    """A tree of characters, through the seasons."""

    background_color = "#0a0c1c"
    resting_fps = 15
    warm_up = 2
    hint = "arrows or mouse are the wind, click shakes it"

    palette: Palette = option(
        "seasons",
        choices=("seasons", "rose", "gold", "glacier", "borealis"),
        help="Colours of the leaves from spring to autumn.",
    )
    scale: float = option(1, within=(0.5, 1.3), help="Size of the tree.")
    year: float = option(75, within=(10, 3600), help="Seconds from one tree to the next.")

    def start(self, stage: Stage) -> None:
        self.age = FIRST_SEEN
        """In years. Its whole part numbers the tree."""
        self.falling = Particles("x", "y", "luck", "season", "rest", limit=400)
        self.births, self.ticks = Births(), FixedStep(1 / 30)

    @property
    def _unit(self) -> float:
        """Pixels to a unit of the tree."""
        return self.stage.fit(1.25, 1.27) * self.scale

    @property
    def _tallness(self) -> float:
        """In a narrow window it grows taller, with more boughs."""
        return min(2.6, max(1, 0.75 / self.stage.aspect))

    @property
    def _soil(self) -> float:
        return TABLE * self.stage.height - 0.13 * self._unit

    def step(self, dt: float) -> None:
        for _ in self.ticks.due(dt):
            self.age += self.ticks.seconds / self.year
            self._blow(self.ticks.seconds)
            self._shed(self.ticks.seconds)

    def _blow(self, dt: float) -> None:
        stage, falling, clock = self.stage, self.falling, self.age * self.year
        wind = 0.05 * sin(clock * 0.21) + 0.035 + 0.9 * (stage.pointer.x - 0.5)
        flutter = np.sin(clock * 2.2 % (2 * np.pi) + 40 * falling.luck)
        aloft = falling.y < TABLE + 0.06 * falling.luck
        falling.x += aloft * (wind * (0.6 + falling.luck) + 0.09 * flutter) * dt / stage.aspect
        falling.y += aloft * (0.09 + 0.07 * falling.luck - 0.04 * flutter**2) * dt
        falling.rest += ~aloft * dt
        falling.keep((falling.rest < 7) & (np.abs(falling.x - 0.5) < 0.7))

    def _shed(self, dt: float) -> None:
        stage, season = self.stage, self.age % 1
        rate = np.interp(
            season, [0.1, 0.2, 0.3, 0.36, 0.62, 0.76, BARE, THAW, 1], [4, 6, 9, 0.5, 1, 14, 20, 20, 0]
        )
        rate += 90 * stage.impulse(0.5) + 25 * stage.pointer.grip * abs(stage.pointer.x - 0.5)
        if not (count := len(self.births.ages(float(rate) * (stage.rows / 24), dt))):
            return
        x, pick, luck = stage.rng.random((3, count))
        if season > BARE:
            self.falling.add(count, x=1.3 * x - 0.15, luck=luck, season=season)
        elif len(leafy := np.flatnonzero(self._in_leaf(crown := self._crown(), season))):
            leaf = leafy.take((pick * len(leafy)).astype(np.intp))
            x, y = (crown.column[leaf] + 0.5) / stage.columns, (crown.row[leaf] + 0.5) / stage.rows
            self.falling.add(count, x=x, y=y, luck=luck, season=season)

    def draw(self, canvas: Canvas) -> None:
        moments = MOMENTS_A_SECOND * self.year
        season = int(self.age % 1 * moments) / moments
        canvas.paste(self.stage.cached(self._painted, int(self.age), season, self.palette, self.scale))

        falling = self.falling
        snow = falling.season > BARE
        ink = np.where(snow[:, None], SNOW, self._leaf_colors(falling.season, falling.luck))
        turned = (falling.luck * 50 + falling.y * 22).astype(np.intp) % len(FALLING)
        glyph = np.where(snow, np.where(falling.luck > 0.6, "*", "."), FALLING.take(turned))
        ink = ink * (0.6 if is_pale(canvas.background) else 1)
        alpha = np.ceil(7 - falling.rest).clip(0, 3) / 3
        canvas.text(falling.x * canvas.columns, falling.y * canvas.rows, glyph, ink, alpha=alpha)

    def _plan(self) -> Plan:
        return self.stage.cached(_plan, self.stage.scenery_seed, int(self.age), self._tallness)

    def _crown(self) -> Crown:
        return self.stage.cached(self._grown_crown, int(self.age), self.scale)

    def _grown_crown(self, number: int, scale: float) -> Crown:
        geometry, rng = self.stage.geometry, np.random.default_rng((self.stage.scenery_seed, number))
        x = (np.arange(geometry.columns) + 0.5 - geometry.columns / 2) * geometry.cell_width / self._unit
        y = (self._soil - (np.arange(geometry.rows)[:, None] + 0.5) * geometry.cell_height) / self._unit
        pad_x, pad_y, half, birth = self._plan().pads[..., None, None]
        # A pad is a dome: flat below and round above.
        up = (y - pad_y) / (0.04 + 0.4 * half)
        out = np.hypot((x - pad_x) / half, np.where(up < 0, 2.2 * up, up))
        out += 0.11 * Noise(rng)(x * 15, y * 22)
        row, column = (out.min(axis=0) < 1).nonzero()
        pad, luck = out.argmin(axis=0)[row, column], rng.random(len(row))
        light = 0.66 + 0.45 * up[pad, row, 0] - 0.12 * (x[column] - pad_x.take(pad)) / half.take(pad)
        return Crown(
            column,
            row,
            birth.take(pad) + 0.2 * out[pad, row, column] + 0.04 * luck,
            light.clip(0.35, 1),
            luck,
        )

    def _in_leaf(self, crown: Crown, season: float) -> Bools:
        return (crown.birth < season / GROWN) & (season < AUTUMN + (BARE - AUTUMN) * (crown.luck * 13 % 1))

    def _leaf_colors(self, season: Floats | float, luck: Floats) -> Floats:
        along = np.interp(season + 0.09 * (luck - 0.5), [0.1, 0.3, 0.34, 0.56, 0.6, 0.76], [0, 1, 2, 4, 5, 7])
        return self.palette.vivid(29).take((along * 4 + 0.5).astype(np.intp), axis=0)

    def _painted(self, number: int, season: float, palette: Palette, scale: float) -> Canvas:
        growth, showing = min(season / GROWN, FULL_GIRTH), min(1.0, (1 - season) / (1 - THAW))
        frost = float(np.interp(season, [BARE, 0.92], [0, 1]))
        canvas = self.stage.cached(self._bare_tree, number, growth, showing, frost, scale).copy()
        self._draw_leaves(canvas, season)
        if snow := float(np.interp(season, [0, 0.03, BARE + 0.01, 0.92], [1, 0, 0, 1])):
            cover = self.stage.cached(self._snow_cover, scale)
            rows, columns = extent(cover > 0)
            canvas.lay(0.8 * snow * cover[rows, columns], SNOW, rows.start, columns.start)
        return canvas

    def _bare_tree(self, number: int, growth: float, showing: float, frost: float, scale: float) -> Canvas:
        canvas = self.stage.cached(self._scenery, scale).copy()
        wood, geometry = self._plan().wood, canvas.geometry
        x, y, radius, angle, birth = wood.compress(wood[4] < growth, axis=1)
        x, y = canvas.width / 2 + x * self._unit, self._soil - y * self._unit
        radius = radius * self._unit * (0.25 + 0.75 * ((growth - birth) / (FULL_GIRTH - birth)).clip(0, 1))
        limbs, thick = self.stage.canvas(), radius > 0.45 * geometry.cell_width
        limbs.pixels[:] = 0
        for shift, size, channel in ((0, 1, (1, 0, 0)), (0.35, 0.55, (1, 1, 0))):
            limbs.discs(
                (x - shift * radius)[thick],
                (y - 0.5 * shift * radius)[thick],
                size * radius[thick] + 0.2,
                channel,
            )
        cover = limbs.pixels[..., 0] * (canvas.grid[1] * canvas.height < self._soil)
        rows, columns = extent(cover > 0)
        bark = SHADED_BARK + (LIT_BARK - SHADED_BARK) * limbs.pixels[rows, columns, 1]
        canvas.lay(cover[rows, columns] * showing, bark.transpose(1, 2, 0), rows.start, columns.start)

        # Thick wood is filled with grain, and a twig is one character wide.
        across = np.array([[-0.6], [0.6], [-0.3], [0.3], [0]]) * np.maximum(
            radius - 0.5 * geometry.cell_width, 0
        )
        column = ((x + across * np.sin(angle)) / geometry.cell_width).ravel()
        row = ((y + across * np.cos(angle)) / geometry.cell_height).ravel()
        glyph = np.tile(BARK.take(np.digitize(angle % np.pi, [0.45, 1.3, 1.84, 2.69]) % 4), 5)
        frosted = frost * (np.abs(np.sin(angle)) < 0.75)
        ink = np.array([0.72, 0.5, 0.33]) + (SNOW - [0.72, 0.5, 0.33]) * np.tile(frosted, 5)[:, None]
        canvas.text(column, row, glyph, ink, alpha=showing * (row + 0.5 < self._soil / geometry.cell_height))
        return canvas

    def _draw_leaves(self, canvas: Canvas, season: float) -> None:
        crown = self._crown()
        leafy = self._in_leaf(crown, season)
        column, row, light, luck = (
            crown.column[leafy],
            crown.row[leafy],
            crown.light[leafy],
            crown.luck[leafy],
        )
        color = self._leaf_colors(season, luck)
        # Shadows lean to blue, which keeps them from turning muddy.
        color = color * light[:, None] ** np.array([1.1, 1.15, 0.75])
        cells = np.zeros((4, canvas.rows, canvas.columns), np.float32)
        cells[:3, row, column], cells[3, row, column] = 0.62 * color.T**1.5, 1
        *planes, cover = (resample(plane, canvas.width, canvas.height) for plane in cells)
        rows, columns = extent(cover > 0)
        cover = cover[rows, columns]
        mass = np.array([plane[rows, columns] for plane in planes]) / np.maximum(cover, 1e-3)
        canvas.lay(0.92 * cover, mass.transpose(1, 2, 0), rows.start, columns.start)
        kind = (luck * 47).astype(np.intp) % len(LEAVES)
        glyph = np.where(season + 0.09 * (luck - 0.5) < 0.32, BLOSSOMS.take(kind), LEAVES.take(kind))
        canvas.text(column, row, glyph, color * 1.15 + 0.08)

    def _pot(self) -> tuple[Floats, Floats]:
        """x and y of each pixel, in the tree's units."""
        x, y = self.stage.canvas().grid
        return x * self.stage.height / self._unit, (self._soil - y * self.stage.height) / self._unit

    def _snow_cover(self, scale: float) -> Floats:
        x, y = self._pot()
        mound = 0.05 * (1 - (x / 0.34) ** 2) * (np.abs(x) > 0.05)
        return ((mound - y) * self._unit).clip(0, 1) * (y > -0.012) * (np.abs(x) < 0.34)

    def _scenery(self, scale: float) -> Canvas:
        land, unit, (x, y) = self.stage.landscape(), self._unit, self._pot()
        land.sky({0: self.background_color, 0.55: "#191c3c", TABLE: "#4a3050"})
        land.stars(35, 0.7)
        if land.has_sky:
            apart = np.hypot(land.x - 0.68 * land.x[-1], land.y - 0.19) / min(1, self.stage.aspect) ** 0.5
            land.canvas.pixels += np.exp(-7 * apart)[..., None] * [0.42, 0.38, 0.45]
            land.canvas.pixels += np.exp(-np.hypot(1.6 * land.x, 5 * (land.y - 0.8)) * 1.5)[..., None] * [
                0.75,
                0.3,
                0.12,
            ]
            face = np.array([0.95, 0.9, 0.78]) + 0.04 * Noise(land.rng, 2)(x * 14, y * 14)[..., None]
            land.lay(((0.075 - apart) * self.stage.height).clip(0, 1), face)
            for level, height, color in ((0.76, 0.06, "#33244a"), (0.85, 0.035, "#16142c")):
                land.lay(land.below(land.ridge(level, height, 2.2, jagged=True)), color)
            land.lay(land.below(TABLE), gradient(land.y, [TABLE, 1], ["#2e1c1c", "#120a0e"]))

        def box(half: Floats | float, low: float, high: float) -> Floats:
            sides = np.minimum(half - np.abs(x), np.minimum(y - low, high - y))
            return (sides * unit + 0.5).clip(0, 1)

        glaze = gradient(x, [-0.36, -0.2, 0.05, 0.36], ["#1c5560", "#3fa0a0", "#1f6470", "#0e2c40"])
        land.lay(((0.035 * (1 - (x / 0.3) ** 2) - y) * unit + 0.5).clip(0, 1) * (y > -0.02), "#3f6a30")
        land.lay(box(0.25, -0.14, -0.1) * (np.abs(x) > 0.17), 0.5 * glaze)
        land.lay(box(0.32 + 0.4 * y, -0.115, -0.02), 0.72 * glaze)
        land.lay(box(0.35, -0.03, 0), 1.1 * glaze)
        return land.canvas


def _plan(seed: int, number: int, tall: float) -> Plan:
    """A winding trunk, with boughs on alternate sides that shorten towards the top."""
    rng = np.random.default_rng((seed, number))
    side, bends, lean = rng.choice((-1, 1)), rng.uniform(5.5, 8.5), rng.uniform(-0.14, 0.14)
    up = np.linspace(0, 1, 90)
    trunk_x = side * rng.uniform(0.09, 0.15) * np.sin(bends * tall**0.6 * up) * (1 - 0.45 * up) + lean * up
    trunk_y = 0.8 * tall * up
    girth = 0.05 * tall**0.5 * (1 - up) ** 0.9 + 0.012 + 0.045 * np.exp(-14 * up)
    limbs, pads = (
        [_limb(trunk_x, trunk_y, girth, 0.5 * up)],
        [(trunk_x[-1], trunk_y[-1], rng.uniform(0.21, 0.26) * tall**0.3, 0.55)],
    )

    along = np.linspace(0, 1, 40)
    for height in np.linspace(
        0.36 / tall**0.3, 1 - 0.2 / tall**0.5, int(rng.integers(4, 6) * tall**0.6)
    ) + rng.uniform(-0.03, 0.03):
        fork = int(height * len(up))
        reach = (0.6 - 0.42 * height) / tall**0.3 * rng.uniform(0.85, 1.1)
        x = trunk_x[fork] + (side * reach + 0.3 * trunk_x[fork] - trunk_x[fork]) * along
        y = trunk_y[fork] + 0.035 * np.sin(along * rng.uniform(5, 8)) + rng.uniform(-0.05, 0.05) * along
        birth = 0.5 * height + 0.3 * along
        limbs.append(_limb(x, y, 0.5 * girth[fork] * (1 - 0.7 * along), birth))
        half = (0.27 - 0.13 * height) * tall**0.3 * rng.uniform(0.85, 1.15)
        pads.append((x[-1], y[-1] + 0.04, half, birth[-1] - 0.04))
        pads.append((x[-1] - side * rng.uniform(0.3, 0.8) * half, y[-1] + 0.085, 0.62 * half, birth[-1]))
        side = -side
    for pad_x, pad_y, half, born in pads:
        for spread in (-0.7, 0.05, 0.7):
            twig = along[::4]
            limbs.append(
                _limb(pad_x + spread * half * twig, pad_y - 0.04 + 0.085 * twig, 0 * twig, born + 0.1 * twig)
            )
    return Plan(np.hstack(limbs), np.array(pads).T)


def _limb(x: Floats, y: Floats, radius: Floats, birth: Floats) -> Floats:
    return np.array([x, y, radius, np.arctan2(np.gradient(y), np.gradient(x)), birth])
