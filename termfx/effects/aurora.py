"""Curtains of light over a ridge and a lake.

A curtain is a line that winds across the sky. Light is dropped along it into a grid of starting
heights, and one matrix product stands a ray on every point. Where the line doubles back, folds brighten.
"""

import numpy as np

from termfx.arrays import Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Wave
from termfx.paint.palette import Palette

SHORE = 0.84
FOOT_LEVELS = 40
# For each curtain: the height of its hem, how far that swings, its brightness, and its place in the noise.
HEM, SWING, BRIGHTNESS, OFFSET = np.array(
    [[0.49, 0.36, 0.62], [0.13, 0.15, 0.04], [1.5, 0.85, 0.3], [0, 21, 43]], np.float32
)[..., None]


class Aurora(Effect):
    """Curtains of light over a starry ridge."""

    background_color = "#030614"
    resting_fps = 12
    hint = "arrows or mouse bend it, click brightens"

    palette: Palette = option(
        "borealis",
        choices=("borealis", "solar", "glacier"),
        help="Colours from the hem of a curtain upwards.",
    )
    scale: float = option(1, within=(0.4, 2.5), help="Height of the rays.")

    def start(self, stage: Stage) -> None:
        self.wave = Wave(stage.rng)

    def resize(self, stage: Stage) -> None:
        land = stage.landscape()
        land.sky({0: "#030614", 0.45: "#07122a", SHORE: "#123046"})
        land.stars(130, SHORE)
        peaks = land.ridge(0.715, 0.06, 2.4, jagged=True)
        facing = np.gradient(np.pad(peaks, 1, "edge"))[1:-1] * stage.height
        slanted = np.interp(land.x + (land.y - peaks) * 0.7, land.x, facing)
        snow = np.exp(-(land.y - peaks).clip(0) * 20) * (0.55 + 0.6 * np.tanh(2 * slanted))
        land.lay(land.below(peaks), np.array([0.02, 0.045, 0.09]) + snow[..., None] * [0.2, 0.34, 0.38])
        land.lay(np.maximum(land.forest(SHORE - 0.012, 0.06, 0.022), land.below(SHORE - 0.015)), "#01040a")
        self.shore = max(1, round(SHORE * stage.height))
        self.land = land.pixels[: self.shore]
        self.open_sky = land.open_sky[: self.shore]
        self.solid = 1 - land.open_sky
        depth = np.arange(stage.height - self.shore)
        self.mirrored = np.maximum(
            0, self.shore - 1 - (depth * (1 + 14 * depth / stage.height)).astype(np.intp)
        )

    def draw(self, canvas: Canvas) -> None:
        rays = self.stage.cached(_rays, self.palette, self.scale, self.shore, canvas.height)
        first, feet = self._feet(canvas.width, canvas.height)
        light = (rays[:, first : first + len(feet)] @ feet).reshape(3, self.shore, canvas.width)
        peak = np.maximum(np.maximum(light[0], light[1]), light[2])
        light *= self.open_sky / (1 + 0.55 * peak)
        sky = canvas.pixels[: self.shore]
        for channel, added in enumerate(canvas.visible(light)):
            np.add(self.land[..., channel], added, out=sky[..., channel])
        canvas.pixels[self.shore :] = sky.take(self.mirrored, axis=0) * 0.5 + 0.012
        canvas.solid(self.solid)

    def _feet(self, width: int, height: int) -> tuple[int, Floats]:
        """The light of short and tall rays, by where they start: the first row with any, and the rows."""
        wave, time, pointer = self.wave, self.stage.time, self.stage.pointer
        unit = min(height, 1.4 * width)  # a narrow window squeezes the folds, so that it shows several
        along = np.arange(-0.4 * unit - width / 2, 0.4 * unit + width / 2, 0.5) / unit
        place = along + OFFSET
        bumps = np.array([2.1, 7, 1.7, 4.2, min(34, 0.4 * unit), 13, 1.5])[:, None, None]
        moved = time * np.array([0.07, -0.16, -0.045, 0.14, 0.55, -0.4, 0.1]) + [0, 0, 9, 0, 0, 0, 30]
        fold, crease, swing, flutter, thin, thick, surge = wave(place * bumps + moved[:, None, None])
        x = along.astype(np.float32) + 0.24 * fold + 0.025 * crease
        hem = HEM + SWING * swing + 0.03 * flutter
        if pointer.grip:
            pull = pointer.grip * 0.75 * np.exp(-(((x - (pointer.x - 0.5) * width / unit) / 0.33) ** 2))
            hem += (pointer.y - hem) * pull
        fine = thin + thick
        light = BRIGHTNESS * (0.7 + 0.5 * surge).clip(0.05)
        light *= 1 + self.stage.impulse(1.5)
        kinds = np.array([light * (0.8 + 0.2 * fine), light * (0.5 + 0.45 * fine).clip(0) ** 2]) * 0.5

        column = (x * unit + width / 2 + 2).clip(0, width + 4).ravel()
        level = (hem * (FOOT_LEVELS / SHORE)).clip(0, FOOT_LEVELS - 1.001).ravel()
        right, lower = column - np.floor(column), level - np.floor(level)
        first, stride = int(level.min()), width + 6
        cell = (level.astype(np.intp) - first) * (2 * stride) + column.astype(np.intp)
        cells = cell + (np.array([[0], [2], [1], [3]]) * stride + np.array([[[0]], [[1]]]))
        shares = (
            kinds.reshape(2, 1, -1)
            * np.array([1 - lower, lower])
            * np.array([1 - right, right])[:, None, None]
        )
        grid = np.zeros((2 * (int(level.max()) - first + 2), stride), np.float32)
        np.add.at(grid.ravel(), cells.ravel(), shares.ravel())
        # The margins caught all that is out of view.
        return 2 * first, 0.5 * grid[:, 2:-4] + 0.25 * (grid[:, 1:-5] + grid[:, 3:-3])


def _rays(palette: Palette, scale: float, rows: int, height: int) -> Floats:
    """(3 * rows, 2 * FOOT_LEVELS): one ray's colour all the way up, for each starting height and kind."""
    above = np.arange(FOOT_LEVELS) * (SHORE / FOOT_LEVELS) - (np.arange(rows)[:, None] + 0.5) / height
    hem = 1 / (1 + np.exp(-above * 90))
    up = above.clip(0) / scale
    color = palette.ramp(256).take((25 + up * 620).astype(np.intp), axis=0, mode="clip")
    short = hem * np.exp(-up / 0.085) * 1.25 + 0.07 * np.exp(-((above / 0.13) ** 2))
    tall = hem * np.exp(-((up / 0.3) ** 2)) * 0.55
    both = color.transpose(2, 0, 1)[..., None] * np.stack((short, tall), axis=-1)
    # Light too faint to see is left out, so that the sky there stays still.
    return (both - 0.002).clip(0).reshape(3 * rows, -1).astype(np.float32)
