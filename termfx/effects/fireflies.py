"""A meadow at dusk. A firefly's x is a fraction of the width; other lengths are in window heights.

Each firefly is an oscillator that is drawn towards the phase of its neighbours, as in Kuramoto's model. They
fall into step, a wave runs across the meadow for a while, and then they lose interest and start again.
"""

from math import tau

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.resample import resample
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Wave
from termfx.paint.palette import Palette
from termfx.paint.scenery import tone
from termfx.paint.trees import Tree

MOST_FLIES = 600
HORIZON = 0.6
PERIOD = 2.6
SEASON, IN_STEP = 75, 58
"""Of every so many seconds, they heed each other for so many."""
BANDS = 8
GLOW_ROWS = 32


class Fireflies(Effect):
    """A meadow at dusk, where they fall into step."""

    background_color = "#060c18"
    resting_fps = 20
    hint = "arrows or mouse lure them, click scatters"

    palette: Palette = option(
        "firefly", choices=("firefly", "gold", "gas", "rose", "ghost"), help="From a flash to its afterglow."
    )
    scale: float = option(1, within=(0.2, 3), help="How many there are.")
    sync: float = option(1, within=(0, 4), help="How strongly they fall into step.")

    def start(self, stage: Stage) -> None:
        self.wave = Wave(stage.rng)
        self.home, self.nearness, self.luck, self.phase = stage.rng.random((4, MOST_FLIES))
        self.nearness **= 1.7
        self.rate = (1 + 0.1 * (stage.rng.random(MOST_FLIES) - 0.5)) / PERIOD
        self.strayed = np.zeros(MOST_FLIES, complex)
        self.startled = np.zeros(MOST_FLIES, complex)
        self.nudge = np.zeros(MOST_FLIES)

    def _count(self) -> int:
        crowd = 62 * self.scale * max(self.stage.aspect, 0.5) * min(self.stage.height / 48, 2) ** 0.6
        return int(min(MOST_FLIES, 12 + crowd))

    def _wandering(self) -> Floats:
        """Where each would be if left alone, as x + iy."""
        some, time = slice(self._count()), self.stage.time
        nearness, luck = self.nearness[some], self.luck[some]
        roam = 0.05 + 0.12 * nearness
        x = self.home[some] * self.stage.aspect + roam * 1.6 * self.wave(luck * 640 + time * 0.17)
        y = HORIZON + 0.06 + 0.3 * nearness**0.7 - (0.3 + 0.25 * nearness) * luck**2.4
        return x + 1j * (y + 0.6 * roam * self.wave(luck * 410 + time * 0.23))

    def click(self, x: float, y: float) -> None:
        some = slice(self._count())
        apart = self._wandering() + self.strayed[some] - complex(x * self.stage.aspect, y)
        self.startled[some] = apart / (np.abs(apart) + 0.01) * 0.9 / (1 + (np.abs(apart) / 0.3) ** 2)
        self.rate[some] = self.stage.rng.permutation(self.rate[some])
        self.nudge[some] = self.stage.rng.uniform(0, 1.2, len(apart))

    def step(self, dt: float) -> None:
        stage, pointer, some = self.stage, self.stage.pointer, slice(self._count())
        phase, luck = self.phase[some], self.luck[some]
        # Each aims to flash a little after those to one side of it, so the flash travels.
        beat = np.exp(1j * tau * (phase + 0.55 * self.home[some]))
        band = (self.home[some] * BANDS).astype(np.intp)
        heard = np.bincount(band, beat.real, BANDS) + 1j * np.bincount(band, beat.imag, BANDS)
        heard = np.convolve(heard, [1, 2, 3, 2, 1], "same") * (BANDS / 9 / len(band))
        heed = 0.11 * self.sync * (stage.time % SEASON < IN_STEP)
        phase += (self.rate[some] + self.nudge[some] + heed * (heard.take(band) * beat.conj()).imag) * dt
        phase %= 1
        self.nudge *= np.exp(-dt / 0.8)

        lured = np.zeros(len(phase), complex)
        if pointer.grip:
            ring = (0.04 + 0.17 * luck) * np.exp(1j * (luck * 900 + stage.time * (self.home[some] - 0.5) * 3))
            lured = complex(pointer.x * stage.aspect, pointer.y) + ring - self._wandering()
            lured *= pointer.grip * (self.home[some] * 37 % 1 < 0.5)
        self.strayed[some] += (lured - self.strayed[some]) * (1 - np.exp(-dt * (0.5 + luck)))
        self.strayed += self.startled * dt
        self.startled *= np.exp(-dt / 0.4)

    def draw(self, canvas: Canvas) -> None:
        meadow, lit, grass = self.stage.cached(self._meadow, self.palette)
        canvas.paste(meadow)
        at = self._wandering()
        some, height = slice(len(at)), canvas.height
        at += self.strayed[some]
        nearness, phase = self.nearness[some], self.phase[some]
        flash = np.minimum(phase / 0.07, (1 - (phase - 0.07) / 0.5).clip(0) ** 2)
        x, y = at.real * height, at.imag * height

        top = height - lit.shape[1]
        glow = resample(
            self._glow(at, flash * (0.2 + nearness), 0.05 + 0.1 * nearness), canvas.width, height
        )[top:]
        for channel, share in enumerate(lit):
            canvas.pixels[top:, :, channel] += glow * share

        hidden = grass[y.astype(int).clip(0, height - 1), x.astype(int).clip(0, canvas.width - 1)]
        light = (0.07 + flash) * (1 - 0.75 * hidden * (nearness < 0.7))
        canvas.dots(
            x,
            y,
            tone(self.palette, 0.62 + 0.3 * flash)
            * (light * (0.75 + 0.9 * nearness) / canvas.grain**0.9)[:, None],
        )
        near = (nearness > 0.25) & (flash > 0.03)
        radius = (0.012 + 0.055 * nearness[near] ** 2) * height + 0.8
        canvas.glows(x[near], y[near], radius, tone(self.palette, 0.72) * (0.6 * light[near])[:, None])

    def _glow(self, at: Floats, power: Floats, reach: Floats) -> Floats:
        """The light that they cast, on a coarse grid. Each one's is a row times a column."""
        columns = min(round(GLOW_ROWS * self.stage.aspect) + 1, 200)
        x = ((np.arange(columns) + 0.5) * (self.stage.aspect / columns) - at.real[:, None]) / reach[:, None]
        y = ((np.arange(GLOW_ROWS)[:, None] + 0.5) / GLOW_ROWS - at.imag) / reach
        return np.tanh(((1 - y * y).clip(0) ** 2 * power) @ (1 - x * x).clip(0) ** 2).astype(np.float32)

    def _meadow(self, palette: Palette) -> tuple[Canvas, Floats, Floats]:
        """The scene, the (3, rows, width) light that it gives back, and the cover of the nearest grass."""
        land, aspect = self.stage.landscape(), self.stage.aspect
        land.sky({0: "#070d28", 0.2: "#102250", 0.36: "#25467a", 0.47: "#69688e", 0.56: "#e09474"})
        land.stars(60, 0.36)
        moon = land.disc(0.27 * aspect, 0.19, 0.058) * (1 - land.disc(0.27 * aspect - 0.026, 0.172, 0.054))
        land.lay(moon, "#fff2d0")
        shine = np.full_like(land.open_sky, 0.07)

        def lay(cover: Floats, color: str | Floats, shines: Floats | float) -> None:
            land.lay(cover, color)
            shine[:] += (shines - shine) * cover

        lay(land.below(land.ridge(HORIZON - 0.05, 0.03, 1.5)), "#333a62", 0.07)
        lay(land.forest(HORIZON, 0.085, 0.026), "#15213c", 0.07)
        mist = np.exp(-(land.y - HORIZON).clip(0) / 0.07)[..., None]
        lay(land.below(land.ridge(HORIZON, 0.008, 2)), (0.02, 0.06, 0.07) + mist * (0.08, 0.12, 0.2), 0.15)
        size, foot = min(1, 0.3 + 0.45 * aspect), complex(-0.27 * aspect, HORIZON + 0.09)
        oak = Tree(land, foot, foot - 0.24j * size, 0.3 * size, 0.27 * size)
        lay(oak.branches(0.028 * size), "#040a12", 0.2)
        leaves, light = oak.foliage()
        lay(leaves, (0.012, 0.035, 0.06) + light[..., None] ** 2 * (0.03, 0.08, 0.1), 0.35 * light)
        lay(land.grass(0.76, 0.08, 0.007), "#08181e", 0.3)
        lay(land.grass(0.88, 0.14, 0.011), "#061416", 0.42)
        grass = land.grass(1.02, 0.3, 0.022, heads=0.16)
        lay(grass, "#010506", 0.06)
        top = int(0.25 * len(land.y))
        shine *= ((land.y - 0.25) * 8).clip(0, 1)
        shine *= 1 - land.open_sky * (not land.has_sky)
        lit = np.multiply.outer(tone(palette, 0.6) / 0.75, shine[top:])
        return land.canvas, lit, grass
