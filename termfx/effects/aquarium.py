"""Fish, weed and bubbles of characters, in lit water. Places are in window heights from the top left."""

from math import tau

import numpy as np

from termfx.arrays import Floats, Ints, ranges
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import Births, FixedStep
from termfx.frame.characters import Characters, laid_out
from termfx.frame.color import is_pale
from termfx.frame.resample import resample
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Noise, Wave
from termfx.paint.palette import Palette, gradient
from termfx.paint.particles import Particles

# The fish of each school, facing right and facing left, and their places in the palette.
SMALL_FISH = np.array(
    [[list(f"{art:^7}") for art in pair] for pair in (("><>", "<><"), ("><>", "<><"), ("><)))'>", "<'(((><"))]
)
SCHOOL_TINTS = np.array([2, 1, 3])
SCHOOLS = len(SMALL_FISH)
# Large fish swim alone: length, height over length, bands, how light those are, and place in the palette.
LARGE_FISH = np.array(
    [
        (0.3, 0.43, 9, 1, 0),
        (0.25, 0.66, 13, -0.7, 1),
        (0.36, 0.33, 0, 0, 4),
        (0.22, 0.45, 9, 1, 0),
        (0.2, 0.6, 11, -0.5, 3),
    ],
    np.float32,
)
MOST_FISH, LONERS = 150, len(LARGE_FISH)
SAND = 0.88
STEP_SECONDS = 1 / 20


class Aquarium(Effect):
    """Schools of fish among weed and shafts of light."""

    background_color = "#04182c"
    resting_fps = 20
    warm_up = 2
    hint = "arrows or mouse startle, click feeds"

    palette: Palette = option(
        "reef", choices=("reef", "neon", "gold", "glacier", "festival"), help="Colours of the fish."
    )
    density: float = option(1, within=(0.2, 3), help="How many fish there are.")
    weed: float = option(1, within=(0, 2), help="Height of the weed.")

    def start(self, stage: Stage) -> None:
        rng, number = stage.rng, np.arange(MOST_FISH)
        self.wave, self.ticks, self.clock = Wave(rng), FixedStep(STEP_SECONDS), 0.0
        school = np.array([0, 1, 0, 0, 1, 2, 0, 1]).take(number % 8)
        self.group = np.where(number < LONERS, SCHOOLS + number, school)
        self.luck = rng.random(MOST_FISH)
        # Places and velocities are complex numbers: x + y * 1j.
        self.place = self._goals() + 0.1 * (rng.normal(size=MOST_FISH) + 0.6j * rng.normal(size=MOST_FISH))
        self.velocity = np.zeros(MOST_FISH, complex)
        self.facing = np.where(self.luck < 0.5, -1.0, 1.0)
        self.food = Particles("x", "y", "luck", limit=60)
        self.bubbles, self.births = Particles("x", "y", "luck", "age", limit=200), Births()
        self.aspect = stage.aspect

    def resize(self, stage: Stage) -> None:
        self.place.real *= stage.aspect / self.aspect
        self.aspect = stage.aspect

    def click(self, x: float, y: float) -> None:
        aside, below, luck = self.stage.rng.random((3, 12))
        self.food.add(12, x=x * self.aspect + 0.2 * (aside - 0.5), y=y + 0.1 * (below - 0.5), luck=luck)

    def step(self, dt: float) -> None:
        for _ in self.ticks.due(dt):
            self.clock += STEP_SECONDS
            self._swim(STEP_SECONDS)
            self._float(STEP_SECONDS)

    @property
    def _zoom(self) -> float:
        """Of the large fish, which must fit a narrow window and not dwarf the others in a large one."""
        return min(1, 1.1 * self.aspect**0.6) * min(1, 24 / self.stage.rows) ** 0.35

    def _stocked(self) -> Ints:
        room = self.density * (self.stage.columns * self.stage.rows / 1920) ** 0.62
        loners = np.arange(min(LONERS, round(0.4 + 1.9 * room**0.7)))
        return np.append(np.arange(LONERS, min(MOST_FISH, LONERS + 2 + int(24 * room))), loners)

    def _goals(self) -> np.ndarray[tuple[int], np.dtype[np.complex128]]:
        """Each school, and each loner, follows a point that wanders from side to side."""
        group, aspect = self.group, self.stage.aspect
        pace = np.where(group < SCHOOLS, 0.25 - 0.04 * group, 0.09 + 0.005 * group) / max(1, aspect) ** 0.8
        turn = pace * self.clock + 2.4 * group + 0.6 * self.wave(0.03 * self.clock + 5 * group)
        level = 0.16 + 0.56 * (group * 0.382 + 0.3) % 0.56 + 0.13 * self.wave(0.07 * self.clock + 3.3 * group)
        return aspect * (0.5 + 0.46 * np.sin(turn)) + 1j * level.clip(0.12, 0.74)

    def _swim(self, dt: float) -> None:
        stage, pointer, some = self.stage, self.stage.pointer, self._stocked()
        place, velocity, small = self.place[some], self.velocity[some], self.group[some] < SCHOOLS
        wanted = (self._goals()[some] - place) * (0.7 + 0.5 * self.luck[some])
        top_speed = np.where(small, 0.26, 0.13)
        if len(self.food):
            reach = self.food.x + 1j * self.food.y - place[:, None]
            nearest = reach[np.arange(len(some)), np.abs(reach).argmin(axis=1)]
            hungry = np.abs(nearest) < 0.9
            wanted, top_speed = np.where(hungry, 5 * nearest, wanted), top_speed * (1 + hungry)
            self.food.keep(np.abs(reach).min(axis=0) > 0.025)
        wanted *= np.minimum(1, top_speed / (np.abs(wanted) + 1e-9))

        # Fish keep their own length apart, so that their characters do not run together.
        length = np.where(
            small, (4.5 + 3.5 * (self.group[some] == 2)) * self.aspect / stage.columns, 0.3 * self._zoom
        )
        depth = np.where(small, 1.3 / stage.rows, 0.2 * self._zoom)
        across, down = (
            ((each[:, None] - each) * 2 / (size[:, None] + size)).astype(np.float32)
            for each, size in ((place.real, length), (place.imag, depth))
        )
        apart = np.sqrt(across * across + down * down) + 1e-3
        push = (1.25 - apart).clip(0) / apart * (small[:, None] | ~small)
        wanted += 0.3 * (across * push).sum(axis=1) + 0.2j * (down * push).sum(axis=1)
        away = place - (pointer.x * self.aspect + 1j * pointer.y)
        if not len(self.food):
            wanted += pointer.grip * 3 * away / (np.abs(away) + 0.01) * (0.33 - np.abs(away)).clip(0)

        velocity += (wanted - velocity) * 2.6 * dt
        place += velocity * dt
        place.imag = place.imag.clip(0.07, SAND - 0.03)
        self.place[some], self.velocity[some] = place, velocity
        facing = self.facing[some]
        turning = np.sign(np.where(np.abs(velocity.real) > 0.015, velocity.real, facing))
        self.facing[some] = (facing + 4.1 * dt * turning).clip(-1, 1)

    def _float(self, dt: float) -> None:
        food, bubbles, rng = self.food, self.bubbles, self.stage.rng
        food.y += (0.04 + 0.04 * food.luck) * dt
        food.keep(food.y < SAND)
        bubbles.age += dt
        bubbles.y -= (0.15 + 0.13 * bubbles.luck) * dt
        bubbles.keep(bubbles.y > 0.03)
        if count := len(self.births.ages(4.5 * (self.stage.rows / 24), dt)):
            source, luck = rng.random((2, count))
            fish = self.place.take(rng.choice(self._stocked(), count))
            vent = np.where(source < 0.5, 0.23, 0.81) * self.aspect + 1j * SAND
            start = np.where(source > 0.8, fish, vent)
            bubbles.add(count, x=start.real, y=start.imag, luck=luck)

    def draw(self, canvas: Canvas) -> None:
        canvas.paste(self.stage.cached(self._painted, self.clock, self.palette, self.density, self.weed))

    def _painted(self, clock: float, palette: Palette, _density: float, weed: float) -> Canvas:
        # The light shifts so slowly that a few steps a second look smooth.
        canvas = self.stage.cached(self._lit_water, int(clock * 5) / 5).copy()
        dye = 0.6 if is_pale(canvas.background) else 1
        across = canvas.columns / self.aspect
        canvas.place(self.stage.cached(self._weed, int(clock * 10) / 10, weed, dye))
        some, tints = self._stocked(), palette.vivid(6)
        self._draw_schools(canvas, some[some >= LONERS], tints * dye)
        if len(loners := some[some < LONERS]):
            self._draw_loners(canvas, loners, tints)
        bubbles, food = self.bubbles, self.food
        wobble = 0.012 * np.sin(bubbles.age * 4 + 30 * bubbles.luck) * bubbles.age.clip(0, 2)
        size = np.array(list(".oO")).take((bubbles.age * 0.5 + bubbles.luck).astype(np.intp), mode="clip")
        canvas.text(
            (bubbles.x + wobble) * across,
            bubbles.y * canvas.rows,
            size,
            np.array([0.7, 0.93, 1]) * dye,
            alpha=0.8,
        )
        canvas.text(food.x * across, food.y * canvas.rows, "*", np.array([1, 0.8, 0.45]) * dye)
        return canvas

    def _weed(self, time: float, weed: float, dye: float) -> Characters:
        rows = self.stage.rows
        root, height, luck = self.stage.cached(self._weed_beds, weed)
        up = ranges(0, height)
        root, luck, share = root.repeat(height), luck.repeat(height), (up + 1) / height.repeat(height)
        phase = time * 0.9 % tau - up * (11 / rows) + root * (6 / rows) + 2 * luck
        sway = np.sin(phase) * up.clip(0, rows / 4) * 0.28
        glyph = np.where(
            np.cos(phase) > 0.55,
            "\\",
            np.where(np.cos(phase) < -0.55, "/", np.where(np.sin(phase) > 0, ")", "(")),
        )
        ink = gradient(0.55 * share + 0.45 * luck, [0, 0.5, 1], ["#0c6a48", "#22c060", "#b8f060"]) * dye
        row = rows * (SAND + 0.07 * luck) - up
        return laid_out(self.stage.geometry, root + sway, row, glyph, ink, None, 0.65 + 0.35 * luck)

    def _weed_beds(self, weed: float) -> tuple[Floats, Ints, Floats]:
        """The column, height and nearness of each strand. They stand tallest at the sides."""
        stage = self.stage
        root = np.arange(stage.columns) + 0.5
        luck, chance = np.random.default_rng(stage.scenery_seed).random((stage.columns, 2)).T
        side = np.abs(2 * root / stage.columns - 1)
        bed = (0.25 + 0.5 * self.wave(root / stage.rows * 2.2) + 0.75 * side**2).clip(0, 1)
        height = (weed * stage.rows * 0.58 * bed * (0.45 + 0.55 * (luck * 31 % 1))).astype(np.intp)
        return root, height * (chance < 0.3 + 0.5 * bed), luck

    def _draw_schools(self, canvas: Canvas, some: Ints, tints: Floats) -> None:
        place, school = self.place[some, None], self.group[some]
        art = SMALL_FISH[school, (self.facing[some] < 0).astype(np.intp)]
        width = art.shape[1]
        column = place.real * canvas.columns / self.aspect + np.arange(width) - width // 2
        ink = tints[SCHOOL_TINTS[school]] * (0.8 + 0.3 * self.luck[some, None])
        canvas.text(column, place.imag.repeat(width) * canvas.rows, art, ink.repeat(width, axis=0))

    def _draw_loners(self, canvas: Canvas, some: Ints, tints: Floats) -> None:
        """Bodies of pixels, which glide and turn, with characters for their scales."""
        length, tall, bands, banding, tint = LARGE_FISH[some].T[..., None, None]
        half = length * (0.5 * self._zoom * canvas.height)
        place, facing = self.place[some, None, None] * canvas.height, self.facing[some, None, None]
        reach, rise = int(half.max()) + 2, int((1.45 * half * tall).max()) + 2
        x = place.real.astype(np.intp) + np.arange(-reach, reach + 1)
        y = place.imag.astype(np.intp) + np.arange(-rise, rise + 1)[:, None]
        # From -1 at the tail to 1 at the nose, and from -1 on the back to 1 on the belly.
        along = ((x + 0.5 - place.real) / (half * np.copysign(0.25 + 0.75 * np.abs(facing), facing))).astype(
            np.float32
        )
        down = ((y + 0.5 - place.imag) / (half * tall)).astype(np.float32)
        beat = np.sin(self.clock * 5 % tau + some).astype(np.float32)[:, None, None]
        girth = np.interp(
            along,
            [-0.62, -0.5, -0.2, 0.1, 0.35, 0.65, 0.88, 1, 1.1],
            [-1, 0.2, 0.68, 0.96, 1, 0.8, 0.42, 0.08, -1],
        ).astype(np.float32)
        fins = np.interp(
            along,
            [-1.02, -0.98, -0.8, -0.52, -0.36, -0.22, 0.1, 0.5, 0.6],
            [-1, 0.95, 0.7, 0.15, 0.4, 1.35, 1.3, 0.8, -1],
        ).astype(np.float32)
        fins = np.where(down > 0, np.minimum(fins, np.where(along > -0.5, 0.85 * fins, 2)), fins)
        body = ((girth - np.abs(down)) * half * tall + 0.5).clip(0, 1)
        fork = ((along + 0.8 - 0.06 * beat + 0.25 * np.abs(down)) * half + 0.5).clip(0, 1)
        cover = np.maximum(body, 0.8 * fork * ((fins - np.abs(down)) * half * tall + 0.5).clip(0, 1))

        band = (4 * np.cos(bands * (along + 0.08 * down * down - 0.48)) - 1.8).clip(0, 1) * body * banding
        color = tints.T.take(tint.astype(np.intp), axis=1) * (1 - np.abs(band)) + np.maximum(band, 0)
        eye = (0.085 * half + 0.6 - np.hypot((along - 0.72) * half, (down + 0.2) * half * tall)).clip(0, 1)
        color *= (0.72 + body * (0.28 - 0.22 * down - 0.14 * down * down)) * (1 - 0.95 * eye)

        inside = ((x >= 0) & (x < canvas.width)) & ((y >= 0) & (y < canvas.height))
        seen = np.flatnonzero((cover > 0) & inside)
        at, share = (y * canvas.width + x).take(seen), cover.take(seen)
        for channel, values in enumerate(color):
            plane = canvas.pixels.reshape(-1, 3)[:, channel]
            under = plane[at]
            plane[at] = under + (values.take(seen) - under) * share
        hidden, scaled = np.zeros((2, canvas.height, canvas.width), np.float32)
        hidden.reshape(-1)[at] = share
        scaled.reshape(-1)[at] = (body * ((along < 0.4) * np.sign(facing, dtype=np.float32))).take(seen)
        canvas.solid(hidden)
        canvas.fade_text(1.0 * (resample(hidden, canvas.columns, canvas.rows) > 0.12))
        scales = resample(scaled, canvas.columns, canvas.rows)
        row, column = (np.abs(scales) > 0.95).nonzero()
        canvas.text(column, row, np.where(scales[row, column] > 0, "(", ")"), "#ffffff", alpha=0.5)

    def _lit_water(self, time: float) -> Canvas:
        scenery, shaft, open_water = self.stage.cached(self._scenery)
        canvas = scenery.copy()
        if self.stage.background is None:
            slant = np.linspace(-1, 1, 256) * (scenery.grid[0][-1] + 1)
            shafts = self.wave(slant * 9 + time * 0.09) + self.wave(slant * 15 - time * 0.07 + 20)
            light = (0.25 + 0.6 * shafts).clip(0).astype(np.float32).take(shaft, mode="clip") * open_water
            for channel, share in enumerate((0.1, 0.22, 0.2)):
                canvas.pixels[..., channel] += light * share
        return canvas

    def _scenery(self) -> tuple[Canvas, Ints, Floats]:
        """The water and the bed, the shaft of light that each pixel is in, and how strongly that shows."""
        land = self.stage.landscape()
        x, y, noise = land.x, land.y, Noise(land.rng, 3)
        land.sky({0: "#11708c", 0.1: "#0a4c70", 0.45: "#072c52", SAND: self.background_color})
        if land.has_sky:
            land.lay(0.8 * land.below(land.ridge(0.72, 0.09, 3.5, jagged=True)), "#051a36")
        sand = (
            gradient(y, [SAND - 0.03, 1], ["#1c3c50", "#8a8462"])
            * (1 + 0.07 * noise(x * 5, y * 34))[..., None]
        )
        land.lay(
            land.below(land.ridge(SAND, 0.015, 2.5)), sand * (1 - 0.5 * (x / (x[-1] + 0.1))[:, None] ** 2)
        )
        for across, radius in ((-0.58, 0.13), (-0.4, 0.07), (0.66, 0.16), (0.45, 0.085), (0.05, 0.045)):
            radius *= min(1, self.stage.aspect**0.5)
            aside, above = (x - across * x[-1]) / (1.35 * radius), (SAND + 0.05 - y) / radius
            edge = 1 - np.hypot(aside, np.where(above < 0, 5 * above, above)) + 0.06 * noise(x * 9, y * 9)
            lit = 0.55 + 0.5 * above - 0.2 * aside + 0.1 * noise(x * 14, y * 14)
            land.lay(
                (edge * radius * self.stage.height).clip(0, 1),
                gradient(lit, [0.2, 1.2], ["#081426", "#3c6478"]),
            )
        shaft = ((x - 0.22 * y) / (1 + 0.45 * y) / (x[-1] + 1) * 128 + 128).astype(np.intp)
        return land.canvas, shaft, (1 - y).clip(0) ** 1.5 * (0.4 + 0.6 * land.open_sky)
