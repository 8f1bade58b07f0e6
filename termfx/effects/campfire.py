"""Soft puffs of added light, in a clearing or in front of a picture. The world is 200 units high."""

from pathlib import Path
from typing import Any

import numpy as np

from termfx.arrays import Floats
from termfx.effects._campsite import Firelight, Site, campsite
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import Births
from termfx.errors import OptionError, UsageError
from termfx.paint.canvas import Canvas
from termfx.paint.flames import BurningShape, blob_patch, paint_heat, paint_hot_shape, paint_levels
from termfx.paint.noise import Wave
from termfx.paint.palette import Palette
from termfx.paint.particles import Particles
from termfx.paint.shape import Shape

WORLD_HEIGHT, NARROWEST_WORLD = 200, 100
POPULATION = 100
TICKS_A_SECOND = 10
LONGEST_LIFE = 16
# The smoke and the light on the scene change only a few times a second, since each change repaints it.
FLICKER_STEP, FLICKERS_A_SECOND = 0.035, 10
SMOKE_LIFE = 5.0
# Smoke comes in a few thicknesses, so that most of the sky behind it stays as it was.
SMOKE_STEP = 0.016
SMOKE_LIGHT = np.outer(np.arange(40, dtype=np.float32) * SMOKE_STEP, np.array([1, 0.9, 0.85], np.float32))
SMOKE_KEEPS = np.ones_like(SMOKE_LIGHT)
# The flame's colours are spaced by the square root of its light, up to this much.
FLAME_SHADES, BRIGHTEST = 40, 25


def _backdrop(value: object) -> str | Path:
    word = str(value).strip().lower()
    return word if word in ("night", "none") else Path(str(value)).expanduser()


def _anchor(value: Any) -> tuple[float, float]:
    try:
        x, y = (float(part) for part in (value.split(",") if isinstance(value, str) else value))
    except TypeError, ValueError:
        x = y = -1
    if not (0 <= x <= 1 and 0 <= y <= 1):
        raise ValueError(f"expected X,Y, each from 0 to 1, not {value!r}")
    return x, y


class Campfire(Effect):
    """A fire in a clearing at night, or in front of your own picture."""

    warm_up = 4.0
    hint = "arrows or mouse carry it, click stirs"

    backdrop: str | Path = option(
        "night", parse=_backdrop, metavar="IMAGE|night|none", help="A picture, the drawn scene, or nothing."
    )
    anchor: tuple[float, float] = option(
        "0.5,0.8", parse=_anchor, metavar="X,Y", help="Where the hearth is, in fractions of the picture."
    )
    palette: Palette = option(
        "hearth", choices=("hearth", "spirit", "witch"), help="A puff's colours from birth to old age."
    )
    scale: float = option(1, within=(0.25, 2.5), help="Size of the fire.")

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._load_picture()  # now, so that a bad file is reported before anything is shown

    def _load_picture(self) -> None:
        if isinstance(self.backdrop, Path):
            from termfx.paint import picture

            try:
                self.picture = picture.load(self.backdrop)
            except UsageError as error:
                raise OptionError("backdrop", str(error)) from None

    def start(self, stage: Stage) -> None:
        # Positions are from the hearth, so a resize carries everything along with it.
        self.puffs = Particles("age", "life", "radius", "x", "y", "across", "vx", "vy")
        self.embers = Particles("age", "life", "x", "y", "vx", "vy", "luck", limit=600)
        self.smoke = Particles("age", "x", "y", "luck")
        self.ember_births, self.smoke_births = Births(), Births()
        self.wave = Wave(stage.rng)
        self.carried = 0.0, 0.0

    def resize(self, stage: Stage) -> None:
        self.zoom = stage.fit(NARROWEST_WORLD, WORLD_HEIGHT)
        self.hearth = self.anchor[0] * stage.width, self.anchor[1] * stage.height
        stage.pointer.home = self.anchor
        self.site: Site | None = None
        if isinstance(self.backdrop, Path):
            from termfx.paint import picture

            behind = stage.background or (0, 0, 0)
            pixels = picture.cover(self.picture, stage.width, stage.height, self.anchor, behind)
            self.site = Site(
                pixels, pixels * 0.7, (np.abs(pixels - behind) > 1e-3).any(axis=2) * np.float32(1)
            )
        elif self.backdrop == "night":
            self.site = campsite(stage, self.anchor, self.zoom * WORLD_HEIGHT / stage.height)

    def option_changed(self, name: str) -> None:
        if name == "backdrop":
            self._load_picture()
        if name in ("backdrop", "anchor"):
            self.resize(self.stage)

    def click(self, x: float, y: float) -> None:
        self._add_embers(np.zeros(60), vigour=2.2)

    def step(self, dt: float) -> None:
        stage, puffs, rng = self.stage, self.puffs, self.stage.rng
        before = self.carried
        self.carried = (
            (stage.pointer.x * stage.width - self.hearth[0]) / self.zoom,
            (stage.pointer.y * stage.height - self.hearth[1]) / self.zoom,
        )

        puffs.age += dt * TICKS_A_SECOND
        overdue = puffs.age - np.minimum(puffs.life, puffs.radius)
        puffs.keep(overdue < 0)
        age = overdue[overdue >= 0] if len(overdue) else np.zeros(POPULATION)
        life, radius, across, down, vx, vy = rng.random((len(age), 6)).T
        earlier = age / (dt * TICKS_A_SECOND)
        x, y = (now + (then - now) * earlier for then, now in zip(before, self.carried, strict=True))
        puffs.add(
            len(age),
            age=age,
            life=1 + (LONGEST_LIFE - 1) * life,
            radius=2 + 15 * radius,
            x=x,
            y=y + 7 * down * self.scale,
            across=40 * across - 20,
            vx=2 * vx - 1,
            vy=-8 - 4 * vy,
        )

        embers, smoke = self.embers, self.smoke
        embers.age += dt
        embers.keep(embers.age < embers.life)
        smoke.age += dt
        if self.site:
            self._add_embers(self.ember_births.ages(9, dt), vigour=1)
            self._add_smoke(self.smoke_births.ages(4.5, dt))
        smoke.keep(smoke.age < SMOKE_LIFE)

    def _add_smoke(self, age: Floats) -> None:
        if count := len(age):
            x, y = self.carried
            self.smoke.add(count, age=age, x=x, y=y, luck=self.stage.rng.random(count))

    def _add_embers(self, age: Floats, vigour: float) -> None:
        if len(age):
            life, across, vx, vy, luck = self.stage.rng.random((len(age), 5)).T
            x, y = self.carried[0] + (30 * across - 15) * self.scale, self.carried[1] - 10 * self.scale
            vx, vy = (vx - 0.5) * 45 * vigour**1.5, (-35 - 75 * vy) * vigour
            self.embers.add(len(age), age=age, life=1 + 3 * life**2, x=x, y=y, vx=vx, vy=vy, luck=luck)

    def draw(self, canvas: Canvas) -> None:
        if self.site is None:
            self._draw_puffs(canvas)
        else:
            self._draw_flame(canvas, self.site)
        self._draw_embers(canvas)

    def draw_shape(self, canvas: Canvas, shape: Shape) -> None:
        burning = self.stage.cached(BurningShape, shape, self.stage.scenery_seed)
        palette = self.stage.cached(_flame_palette, self.palette)
        paint_heat(canvas, burning.ragged_heat(self.stage.time), palette, burning.top, burning.left)
        paint_hot_shape(canvas, shape, palette)

    def _size(self) -> float:
        """Pixels to a unit of the fire, which burns low under the user's lettering."""
        return self.zoom * self.scale * (0.7 if self.stage.shape else 1)

    def _draw_puffs(self, canvas: Canvas) -> None:
        puffs, size = self.puffs, self._size()
        age = puffs.age - 0.5  # so that over each tick a puff is, on average, where that tick puts it
        x = self.hearth[0] + puffs.x * self.zoom + (puffs.across + puffs.vx * age) * size
        y = self.hearth[1] + puffs.y * self.zoom + puffs.vy * age * size
        color = (
            self.palette.from_strongest()
            .ramp(64)
            .take((puffs.age * (63 / LONGEST_LIFE)).astype(np.intp), axis=0)
        )
        canvas.glows(
            x, y, (puffs.radius - puffs.age) * size, color * (1 - puffs.age / puffs.life)[:, None], core=0.5
        )

    def _draw_flame(self, canvas: Canvas, site: Site) -> None:
        """The same puffs, drawn in towards a tip, bent by one draught, and each with a tongue above it."""
        puffs, size, time = self.puffs, self._size(), self.stage.time
        hearth = tuple(
            round(home + away * self.zoom) for home, away in zip(self.hearth, self.carried, strict=True)
        )
        beat = time * FLICKERS_A_SECOND // 1
        canvas.paste(self.stage.cached(self._smoky_scene, site, hearth, beat, self.palette, self.scale))

        lead = np.array([[0], [0.9], [1.7]], np.float32)
        rise = puffs.age + lead * (0.4 + puffs.radius / 14)
        draught = self.wave(rise * 0.3 - time * 2.2 + puffs.across * 0.035) * rise * 1.5
        across = (puffs.across * 1.1 + puffs.vx * rise) / (1 + 0.012 * rise * rise) + draught
        x = self.hearth[0] + puffs.x * self.zoom + across * size
        y = self.hearth[1] + puffs.y * self.zoom + puffs.vy * rise * (0.62 + 0.012 * rise) * size
        reach = ((puffs.radius - puffs.age) * size * (0.56 - 0.18 * lead) + 0.35).ravel()
        strength = np.concatenate(
            [1.6 * (1 - puffs.age / puffs.life) * np.minimum(1, 1.2 * puffs.age)] * len(lead)
        )
        light, top, left = blob_patch(
            canvas, *np.array([x.ravel(), y.ravel(), reach, reach, strength], np.float32)
        )
        if site.clear is not None:
            light *= site.clear[top : top + len(light), left : left + light.shape[1]]
        level = np.sqrt(np.maximum(light - 0.07, 0) * (FLAME_SHADES**2 / BRIGHTEST))
        paint_levels(canvas, level, *self.stage.cached(_exposures, self.palette), top, left)

    def _smoky_scene(
        self, site: Site, hearth: tuple[int, ...], beat: float, palette: Palette, scale: float
    ) -> Canvas:
        stage, time = self.stage, beat / FLICKERS_A_SECOND
        flicker = FLICKER_STEP * round(float(self.wave(np.array([time * 4, time * 1.3])).sum()) * 2)
        firelight = stage.cached(Firelight, site, *hearth, self.zoom * scale**0.7, palette)
        canvas = stage.cached(stage.canvas)
        canvas.clear()
        canvas.pixels = stage.cached(Firelight.flickered, firelight, flicker)
        canvas.solid(site.solid)
        self._draw_smoke(canvas)
        return canvas

    def _draw_smoke(self, canvas: Canvas) -> None:
        smoke, size = self.smoke, self.zoom * self.scale
        spent = smoke.age / SMOKE_LIFE
        lean = (
            self.wave(smoke.age * 0.45 - self.stage.time * 0.35) * 22 + 40 * spent + (smoke.luck - 0.5) * 26
        )
        x = self.hearth[0] + smoke.x * self.zoom + lean * spent**0.8 * size
        y = self.hearth[1] + smoke.y * self.zoom - (45 + 135 * spent**0.85) * size
        density = np.minimum(1, 7 * spent) * (1 - spent) ** 1.3 * (0.05 + 0.07 * smoke.luck)
        reach = (6.5 + 11 * spent) * size
        level, top, left = blob_patch(canvas, x, y, reach, reach, density / SMOKE_STEP)
        paint_levels(canvas, level + 0.4, canvas.visible(SMOKE_LIGHT.T).T, SMOKE_KEEPS, top, left)

    def _draw_embers(self, canvas: Canvas) -> None:
        embers, size = self.embers, self.zoom * self.scale**0.5
        age = np.maximum(0, embers.age - np.array([[0], [0.05]], np.float32))
        thrown = 1 - np.exp(-age)
        drift = self.wave(age * 1.3 + embers.luck * 64) * 13 * thrown
        x = self.hearth[0] + embers.x * self.zoom + (embers.vx * thrown + drift + 4 * age) * size
        y = self.hearth[1] + embers.y * self.zoom + (embers.vy * thrown - 20 * age) * size
        glow = (1 - embers.age / embers.life) ** 0.7 * (
            1.5 + 0.5 * np.sin(embers.age * 17 + embers.luck * 60)
        )
        color = self.palette.from_strongest().ramp(64)[4] * (glow * (0.6 / canvas.grain**0.7))[:, None]
        # Never shorter than a dot, or a slow ember would go dark.
        canvas.streaks(x[0], y[0], x[1], y[1] + 0.8 * canvas.grain, 1.2 * color)


def _exposed(palette: Palette, light: Floats) -> Floats:
    """Exposed like film, a deep colour runs through paler ones to white."""
    hue = palette.from_strongest().ramp(64)[0] ** 2
    # A colour that has much of all three lights would be white at once.
    return 1 - np.exp(np.outer(-light, hue - 0.75 * hue.min() + 0.05))


def _exposures(palette: Palette) -> tuple[Floats, Floats]:
    """For each level of the flame, its light and the share that it keeps of what is behind it."""
    colors = _exposed(palette, np.linspace(0, 1, FLAME_SHADES, dtype=np.float32) ** 2 * BRIGHTEST)
    return 1.06 * colors, np.tile(1 - colors.max(axis=1, keepdims=True), 3)


def _flame_palette(palette: Palette) -> Palette:
    colors = _exposed(palette, np.array([70, 24, 11, 6, 3.6, 2.4, 1.6, 0.8, 0.3]))
    colors **= np.linspace(1, 1.7, len(colors))[:, None]  # deeper at the edges, where it would be muddy
    return Palette.of(colors)
