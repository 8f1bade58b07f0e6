"""A thunderstorm over a lake. Lengths are in window heights, x from the middle and y from the top.

The scene is painted as brightness alone and coloured last. Each part of it has two brightnesses: its own,
and what lightning adds.
"""

from math import exp, inf
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.color import is_pale
from termfx.frame.resample import blur
from termfx.paint.canvas import Canvas
from termfx.paint.lines import crisp_lines, is_coarse
from termfx.paint.noise import Noise, Wave
from termfx.paint.palette import Palette
from termfx.paint.scenery import LAMPLIGHT, tone, tones
from termfx.paint.solids import strokes

SHORE = 0.76
CLOUD_SPAN = 4
"""The clouds join up after this width."""
# From far to near: the height of a bank's lower edge, the size of its billows, and its brightness.
BANKS = ((0.5, 0.02, 0.27), (0.42, 0.032, 0.2), (0.32, 0.045, 0.14), (0.2, 0.06, 0.09), (0.06, 0.06, 0.05))
SHORTEST_GAP = 0.6
"""Seconds between flashes, however fast the clicks come: well under the three a second that can do harm."""
FLASH_SECONDS = 1.3
FADES_A_SECOND = 15
"""A flash fades in steps, since each repaints the window."""
MOST_DROPS = 1500
RAIN_STRENGTHS = np.outer([0, 0.4, 0.75, 1.1], np.ones(3)).astype(np.float32)
SPLASH = 0.35
"""Seconds that a drop's splash lasts."""


class Flash(NamedTuple):
    """`bolt` is x, y and thickness, each (forks, points). Without one, the flash stays inside the clouds."""

    time: float
    x: float
    y: float
    bolt: tuple[Floats, Floats, Floats] | None


class Shore(NamedTuple):
    """`land` is the cover of the hills, and `mirrored` the row that each row of the lake shows."""

    land: Floats
    light: Floats
    mirrored: Ints
    jetty: Floats
    lamplight: Floats


class Storm(Effect):
    """Rain on a lake, and lightning inside the clouds."""

    background_color = "#070a16"
    hint = "arrows or mouse are the wind, click strikes"

    palette: Palette = option(
        "thunder", choices=("thunder", "amethyst", "lagoon", "dusk", "ghost"), help="From lightning to night."
    )
    scale: float = option(1, within=(0.2, 3), help="How heavily it rains.")
    wind: float = option(0.25, within=(-1, 1), help="How far the rain slants, to the right.")
    lightning: float = option(30, within=(0, 60), help="Flashes a minute.")

    def start(self, stage: Stage) -> None:
        self.wave = Wave(stage.rng)
        self.across, self.phase, self.nearness = stage.rng.random((3, MOST_DROPS))
        self.nearness **= 2
        self.slant, self.blown = self.wind, 0.0
        self.flash = Flash(-inf, 0, 0, None)
        self.charge, self.flashes = 0.8, 0
        self.aim: tuple[float, float] | None = None

    def click(self, x: float, y: float) -> None:
        self.aim = (x - 0.5) * self.stage.aspect, y

    def step(self, dt: float) -> None:
        stage, rng = self.stage, self.stage.rng
        wind = self.wind + 0.1 * float(self.wave(stage.time * 0.2)) + 1.6 * (stage.pointer.x - 0.5)
        self.slant += (wind - self.slant) * (1 - exp(-dt / 0.3))
        self.blown += 0.012 * self.wind * dt
        self.charge += dt * self.lightning / 60
        rested = self.flash.time + SHORTEST_GAP
        if stage.time < rested:
            return
        if self.aim:
            self.flash = Flash(max(rested, stage.time - dt), self.aim[0], 0.3, _bolt(rng, *self.aim))
            self.aim, self.charge = None, 0
        elif self.charge >= 1:
            late = (self.charge - 1) * 60 / max(self.lightning, 1)
            x = rng.uniform(-0.4, 0.4) * stage.aspect
            bolt = _bolt(rng, x, SHORE) if self.flashes == 0 or rng.random() < 0.55 else None
            self.flash = Flash(max(rested, stage.time - min(late, dt)), x, rng.uniform(0.15, 0.35), bolt)
            self.charge -= 1 + rng.uniform(-0.5, 0.5)
            self.flashes += 1

    def draw(self, canvas: Canvas) -> None:
        stage, age = self.stage, self.stage.time - self.flash.time
        # The clouds move by eighths of a pixel, so between flashes the scene is mostly just copied.
        blown = round(self.blown % CLOUD_SPAN * canvas.height * 8) / 8
        fading = int(age * FADES_A_SECOND) / FADES_A_SECOND if age < FLASH_SECONDS else None
        canvas.paste(stage.cached(self._scene, self.palette, blown, fading, self.flash.time))
        self._draw_rain(canvas)

    def _scene(self, palette: Palette, blown: float, age: float | None, _flash: float) -> Canvas:
        stage, flash, canvas = self.stage, self.flash, self.stage.canvas()
        shore, (x, y) = stage.cached(self._shore), canvas.grid
        light, lit, cloud = stage.cached(self._blown_clouds, blown)
        rows = len(light)
        if age is not None:
            power = _fading(age, 0.3) * (1 if flash.bolt else 0.8)
            # Without a bolt, the glow wanders through the cloud.
            aside = (x - flash.x - (0 if flash.bolt else 0.5 * self.slant * age)) / 0.42
            reach = 1 / (1 + aside * aside + ((y[:rows] - flash.y) / 0.3) ** 2)
            light = light + lit * (reach * reach * (1.05 * power) + 0.07 * power)
        light = light + (shore.light - light) * shore.land
        bolt = 0 * shore.land
        if age is not None and flash.bolt:
            bolt, halo = stage.cached(self._channel, flash.time)
            # The channel carries a second stroke, and outlasts its forks.
            strength = max(_fading(age, 0.3), _fading(age - 0.25, 0.22) * (age > 0.25))
            bolt = (bolt * (2.2 * strength) - 0.25 * (1 - strength)).clip(0, 1)
            light += bolt * (1 - light) + halo * strength
        light = np.vstack((light, 0.03 + 0.62 * light.take(shore.mirrored)))
        light *= 1 - 0.85 * shore.jetty
        if stage.background is None:
            canvas.shade(light, tones(palette))
        else:
            cover = np.maximum(shore.jetty, y > SHORE)
            cover[:rows] = np.maximum.reduce([cover[:rows], shore.land, cloud, bolt])
            canvas.lay(cover, tone(palette, light))
        canvas.pixels[-len(shore.lamplight) :] += shore.lamplight
        return canvas

    def _blown_clouds(self, blown: float) -> Floats:
        strip = self.stage.cached(self._clouds)
        columns = np.arange(self.stage.width + 1) - self.stage.width // 2 - int(blown) - 1
        seen = strip.take(columns, axis=2, mode="wrap")
        return seen[..., 1:] + (seen[..., :-1] - seen[..., 1:]) * (blown % 1)

    def _clouds(self) -> Floats:
        """(3, rows, columns): brightness, what lightning adds to it, and cover."""
        height, noise = self.stage.height, self.stage.cached(self._noise)
        x = (np.arange(CLOUD_SPAN * height, dtype=np.float32) + 0.5) / height
        y = (np.arange(max(1, round(SHORE * height)), dtype=np.float32)[:, None] + 0.5) / height
        showers = np.tanh(noise(4 * x + 1.2 * y, 0.5 * y))
        light = 0.28 + 1.25 * (y - 0.5).clip(0) - 0.07 * showers
        lit, cloud = np.full_like(light, 0.45), np.zeros_like(light)
        for number, (edge, size, brightness) in enumerate(BANKS):
            rows = slice(int((edge + 4.5 * size) * height) + 1)
            billows = sum(
                share * np.abs(noise(bumps * x + 3 * number, 1.25 * bumps * y[rows] + 5 * number))
                for bumps, share in ((4, 1.3), (12, 0.6), (28, 0.2))
            )
            inside = (edge - y[rows]) / size + billows - 1.6
            cover = (inside * min(size * height, 4) + 0.5).clip(0, 1)
            rim = 1 / (1 + inside.clip(0))
            light[rows] += (
                brightness * (0.7 + 0.14 * billows + 0.22 * inside.clip(0, 3)) - light[rows]
            ) * cover
            lit[rows] += (0.1 + 0.28 * inside.clip(0, 3) + 0.5 * rim**4 - 0.03 * number - lit[rows]) * cover
            cloud[rows] = np.maximum(cloud[rows], cover)
        return np.array([light, lit, cloud], np.float32)

    def _noise(self) -> Noise:
        return Noise(np.random.default_rng(self.stage.scenery_seed))

    def _channel(self, _time: float) -> tuple[Floats, Floats]:
        """The bolt's cover, which is less on its forks, and the glow around it."""
        assert self.flash.bolt
        stage, (x, y, thickness) = self.stage, self.flash.bolt
        rows = len(stage.cached(self._shore).land)
        radius = thickness * (0.3 + 0.004 * stage.height)
        x, y = x * stage.height + stage.width / 2, y * stage.height
        cover = strokes(stage.width, rows, x, y, radius)
        cover = np.maximum(0.55 * cover, strokes(stage.width, rows, x[:1], y[:1], radius[:1]))
        cover *= ((np.arange(rows, dtype=np.float32)[:, None] / stage.height - 0.17) * 9).clip(0, 1)
        return cover, blur(cover, 0.025 * stage.height) * (0.02 * stage.height / radius[0, 0] * 0.7)

    def _lamp(self) -> tuple[float, float]:
        return -0.24 * self.stage.aspect, 0.61

    def _shore(self) -> Shore:
        land, height, width = self.stage.landscape(), self.stage.height, self.stage.width
        rows = max(1, round(SHORE * height))
        hills = land.below(land.ridge(SHORE - 0.05, 0.045, 1.6, jagged=True))
        woods = np.maximum(land.forest(SHORE - 0.005, 0.06, 0.024), land.below(SHORE - 0.012))
        depth, ripples = land.y[rows:] - SHORE, Wave(land.rng)
        ruffle = ripples(land.y[rows:] * 70 + ripples(land.x * 5))
        row = (rows - 1 - (1.5 * depth + 0.15 * depth * ruffle) * height).clip(0, rows - 1).astype(np.intp)
        column = (np.arange(width) + 0.1 * depth * ruffle * height).clip(0, width - 1).astype(np.intp)

        x, y = self._lamp()
        x = (round(x * height + width / 2) + 0.5 - width / 2) / height
        piles = x + 0.07 - 0.13 * np.arange(int(self.stage.aspect * 2.2) + 1)[:, None]
        jetty = np.maximum.reduce(
            [
                land.box(-inf, 0.86, x + 0.1, 0.885),
                land.strokes(piles + np.zeros(2), np.array([0.83, 0.95]), 0.008),
                land.strokes(np.full((1, 2), x), np.array([y, 0.86]), max(0.006, 0.5 / height)),
                land.strokes(x + np.array([[-0.025, 0, 0.025]]), y - np.array([0.024, 0.042, 0.024]), 0.008),
            ]
        )
        apart = np.hypot(land.x - x, land.y - y)
        halo = 0 if self.stage.see_through else 0.75  # on a clear background it would be a blot
        shine = halo * (1 - apart / 0.3).clip(0) ** 4 * (1 - 0.8 * jetty) + 1.5 * land.disc(x, y, 0.021)
        shine += 0.7 * land.box(-inf, 0.855, x + 0.1, 0.872) / (1 + ((land.x - x) / 0.08) ** 2)
        streak = (1 - np.abs(land.x - x + 0.018 * ruffle) / 0.05).clip(0) * (0.55 + 0.3 * ruffle)
        shine[rows:] += streak * ((land.y[rows:] - 0.88) * 25).clip(0, 1)
        lamplight = shine[int((y - 0.3) * height) :, :, None] * LAMPLIGHT
        light = 0.17 - 0.125 * woods
        return Shore(np.maximum(hills, woods)[:rows], light[:rows], row * width + column, jetty, lamplight)

    def _draw_rain(self, canvas: Canvas) -> None:
        stage, height = self.stage, canvas.height
        count = int(min(MOST_DROPS, 6 + 54 * self.scale * stage.aspect * min(canvas.grain, 4) ** 0.8))
        nearness = self.nearness[:count]
        speed, water = 0.75 + 1.3 * nearness, SHORE + 0.02 + (0.99 - SHORE) * nearness**0.6
        period = water / speed + SPLASH
        falls, since = np.divmod(stage.time + self.phase[:count] * period, period)
        # The golden ratio lands each fall of a drop far from its last.
        lands = (self.across[:count] + falls * (0.618 + self.phase[:count] * 97)) % 1 * stage.aspect
        above = water - since * speed
        length = 0.05 + 0.13 * nearness
        up = np.array([above, above + length]).clip(0)
        head, y = (lands - self.slant * above.clip(0)) % stage.aspect, water - up
        x = np.array([head, head - self.slant * (up[1] - up[0])])

        lamp_x, lamp_y = self._lamp()
        lamplit = (1 - np.hypot(x[0] - lamp_x - stage.aspect / 2, y[0] - lamp_y - 0.08) / 0.3).clip(0)
        color = (
            tone(self.palette, 0.7) * (0.15 + 0.4 * nearness)[:, None] + LAMPLIGHT * lamplit[:, None] * 0.7
        )
        color *= max(1, height / 260) / canvas.grain
        if is_coarse(canvas) and not is_pale(canvas.background):
            levels = np.array([[3.9], [1]]) * (above > 0)
            crisp_lines(canvas, x * height, y * height, levels, color * canvas.grain**0.6, RAIN_STRENGTHS)
        else:
            canvas.streaks(x[0] * height, y[0] * height, x[1] * height, y[1] * height, color, 0.15)

        # A ring spreads, and a bead of water jumps.
        splashed = above < 0
        done, size = (-above / speed / SPLASH)[splashed], (0.012 + 0.05 * nearness[splashed]) * height
        around = np.linspace(0, 2 * np.pi, 9)[:, None]
        middle, level = x[0, splashed] * height, water[splashed] * height
        ring_x, ring_y = (
            middle + np.cos(around) * size * done**0.6,
            level + np.sin(around) * size * 0.25 * done**0.6,
        )
        color = color[splashed] * (1 - done)[:, None]
        canvas.streaks(
            ring_x[1:].ravel(),
            ring_y[1:].ravel(),
            ring_x[:-1].ravel(),
            ring_y[:-1].ravel(),
            np.tile(color * 0.8, (8, 1)),
            1,
        )
        canvas.dots(middle, level - 3 * size * done * (1 - done), color * (1.5 / canvas.grain))


def _fading(age: float, seconds: float) -> float:
    return exp(-age / seconds) * (1 - age / FLASH_SECONDS)


def _bolt(rng: np.random.Generator, x: float, y: float) -> tuple[Floats, Floats, Floats]:
    """A channel from the clouds down towards this point, then its forks, then theirs."""
    along = np.linspace(0, 1, 17)

    def jagged(start: complex, reach: complex) -> np.ndarray[tuple[int], np.dtype[np.complex128]]:
        walk = rng.normal(0, 0.042, len(along)).cumsum()
        return start + reach * (along + 1j * (walk - walk[0] - (walk[-1] - walk[0]) * along))

    top = complex(x + rng.uniform(-0.12, 0.12), 0.16)
    lines, widths = [jagged(top, complex(x, max(y, SHORE)) - top)], [1 - 0.15 * along]
    for fork in range(8):
        parent, joint = (0 if fork < 4 else fork - 3), 3 + 2 * (fork % 4) + int(rng.integers(2))
        turn = np.exp(1j * (-1) ** (fork + fork // 4) * rng.uniform(0.45, 0.95))
        reach = (lines[parent][-1] - lines[parent][0]) * turn * rng.uniform(0.3, 0.6)
        lines.append(jagged(lines[parent][joint], reach))
        widths.append(widths[parent][joint] * 0.75 * (1 - 0.7 * along))
    return np.real(lines), np.imag(lines), np.array(widths)
