"""The wall that `torch` lights, and the paintings on it. Lengths are in window heights."""

import numpy as np

from termfx.arrays import Floats
from termfx.engine.stage import Stage
from termfx.paint.noise import Noise
from termfx.paint.palette import Palette
from termfx.paint.scenery import Landscape

# A painting is strokes of three points, each an x, a y and a radius, in a square from -10 to 10.
# fmt: off
STAG = np.array([
    [-5, 0, 2, -1, 0.4, 2.2, 3, 0, 2.3], [3.5, -0.5, 1.6, 5.5, -3, 1, 6.2, -4.4, 0.9],
    [6.2, -4.5, 1, 7.5, -4.1, 0.8, 8.8, -3.5, 0.45], [-6, -1, 0.6, -7.3, -1.6, 0.5, -8, -2.4, 0.2],
    [3.5, 1, 1, 7, 2.8, 0.45, 7.6, 6, 0.3], [2.5, 1, 1, 3.6, 4.5, 0.45, 2.6, 7.6, 0.3],
    [-5, 1, 1.3, -7.3, 4, 0.5, -10, 6, 0.3], [-4, 1, 1.3, -4.8, 4.5, 0.5, -4, 7.6, 0.3],
    [6, -5, 0.35, 4, -8, 0.3, 1, -9.3, 0.2], [6.3, -5, 0.35, 7, -8, 0.3, 6, -10.5, 0.2],
    [4.4, -7.5, 0.3, 4.2, -9, 0.25, 3.6, -10.4, 0.2], [6.8, -7, 0.3, 8.3, -8, 0.25, 9, -9.4, 0.2],
]).reshape(-1, 3, 3)
BISON = np.array([
    [-5.5, 0, 2.6, -1, -0.2, 3.1, 2.8, -1, 4.1], [4, -1, 3, 6.8, 0.5, 2.2, 8, 2.2, 1.2],
    [7, -1, 0.5, 9, -2.2, 0.4, 8.8, -4.2, 0.2], [-7.5, -1.3, 0.4, -9.4, -0.5, 0.3, -10, 2.5, 0.45],
    [3.6, 2, 1.4, 4.8, 5, 0.6, 4.6, 7.4, 0.45], [1.5, 2, 1.4, 1.2, 5, 0.6, 0.4, 7.4, 0.45],
    [-6, 1, 1.6, -7.4, 4.6, 0.6, -7.8, 7.4, 0.45], [-4.5, 1, 1.6, -4.6, 4.6, 0.6, -3.6, 7.4, 0.45],
]).reshape(-1, 3, 3)
HAND = np.array([
    [0, 9, 2.2, 0, 5, 2.7, 0, 2, 3.6], [-2, 4, 1.4, -5, 2, 1.1, -7, -0.5, 0.9],
    [-2, 0, 1.1, -3.2, -4, 1, -4, -7, 0.8], [0, 0, 1.1, -0.2, -4.5, 1, -0.3, -8.5, 0.8],
    [1.6, 0, 1.1, 2.6, -4, 1, 3.3, -7.5, 0.8], [2.8, 1.5, 1, 4.8, -1.5, 0.9, 6.3, -4, 0.7],
]).reshape(-1, 3, 3)
# fmt: on
OCHRE, CHARCOAL, CHALK = np.array([[0.68, 0.17, 0.1], [0.14, 0.13, 0.18], [1.5, 1.7, 2]], np.float32)
# Each with its place, its size (negative to face left) and its pigment. The frieze repeats along the wall.
FRIEZE = (
    (STAG, -0.5, 0.33, 0.22, OCHRE),
    (BISON, 0.52, 0.36, -0.22, CHARCOAL),
    (BISON, -0.52, 0.76, 0.16, CHARCOAL),
    (STAG, 0.46, 0.76, -0.15, OCHRE),
    (STAG, 0.02, 0.2, 0.13, CHARCOAL),
    (HAND, -0.87, 0.52, 0.09, CHALK),
    (HAND, 0.85, 0.66, -0.09, CHALK),
    (HAND, 0.95, 0.2, 0.08, OCHRE),
)
FRIEZE_LENGTH = 2.1
TORCH_DEPTH = 0.42


class Cave:
    def __init__(self, stage: Stage) -> None:
        land = stage.landscape()
        noise, x, y = Noise(land.rng, 4, 0.45), land.x, land.y

        def relief(x: Floats, y: Floats) -> Floats:
            return np.abs(noise(1.3 * x + 0.5 * y, 2.1 * y - 0.4 * x)) + 0.5 * noise(2 * x + 7, 2 * y)

        here, step = relief(x, y), 0.012
        self._slope_x, self._slope_y = (relief(x + step, y) - here) * 3, (relief(x, y + step) - here) * 3
        land.pixels[:] = 1
        _paint_frieze(land, (0.88 + 0.1 * noise(14 * x, 14 * y + 5)).clip(0, 1), stage.aspect)
        self._albedo = land.pixels * (0.85 + 0.09 * here + 0.04 * noise(9 * x, 9 * y))[..., None]
        self._x, self._y = x, y
        self.on_paper = np.array(land.canvas.background) * (0.6 + 0.4 * np.minimum(land.pixels, 1))
        """The paintings alone, faintly, for a pale background."""

    def lit(self, x: float, y: float, power: float, palette: Palette) -> Floats:
        across, down = x - self._x, y - self._y
        nearness = TORCH_DEPTH**2 / (across * across + (down * down + TORCH_DEPTH**2))
        facing = np.maximum(1 - (across * self._slope_x + down * self._slope_y) * (1 / TORCH_DEPTH), 0.15)
        colors, light = palette.by_brightness().ramp(9), facing * nearness * (0.62 * power)
        pixels = np.empty_like(self._albedo)
        for channel, (tint, dark) in enumerate(
            zip(0.8 * colors[4] + 0.12, (0.015, 0.014, 0.03), strict=True)
        ):
            np.multiply(self._albedo[..., channel], light * tint + dark, out=pixels[..., channel])
        return pixels


def _paint_frieze(land: Landscape, worn: Floats, aspect: float) -> None:
    """In a narrower window the paintings are smaller and closer together."""
    squeeze = min(1, aspect / 1.6)
    for shift in (-FRIEZE_LENGTH, 0, FRIEZE_LENGTH):
        for strokes, x, y, size, pigment in FRIEZE:
            across, down, radius = strokes.transpose(2, 0, 1) * (0.1 * abs(size) * squeeze**0.55)
            if abs(middle := (x + shift) * squeeze**1.15) < land.x[-1] + 0.3 * abs(size) * squeeze:
                down += y + (1 - squeeze) * 0.2 * x
                land.lay(land.strokes(middle + np.sign(size) * across, down, radius) * worn, pigment)
