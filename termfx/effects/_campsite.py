"""The clearing that the campfire burns in."""

from dataclasses import dataclass

import numpy as np

from termfx.arrays import Floats
from termfx.engine.stage import Stage
from termfx.paint.noise import Wave
from termfx.paint.palette import Palette

_FIRELIGHT = np.array([1, 0.9, 1.2], np.float32)
# Each log: its two ends, across from the hearth and down from it, and its radius.
_LOGS = (
    (-0.075, -0.005, 0.03, -0.05, 0.015),
    (0.085, 0.0, -0.03, -0.045, 0.015),
    (-0.125, 0.05, 0.04, 0.0, 0.021),
    (0.13, 0.052, -0.03, 0.005, 0.021),
)


@dataclass(eq=False)
class Site:
    """A backdrop as `unlit + lit * firelight`, its cover, and how much of the flame shows at each pixel."""

    unlit: Floats
    lit: Floats
    solid: Floats
    clear: Floats | None = None


class Firelight:
    """A site lit by a fire at this pixel. `zoom` is the pixels to a unit of the fire."""

    def __init__(self, site: Site, x: float, y: float, zoom: float, palette: Palette) -> None:
        height, width = site.solid.shape
        across = ((np.arange(width, dtype=np.float32) - x) / (75 * zoom)) ** 2
        down = ((np.arange(height, dtype=np.float32)[:, None] - y) / (75 * zoom) + 0.2) ** 2
        near = (1 / (1 + across + down)).repeat(3, axis=1).reshape(height, width, 3)
        lit = site.lit * np.tile(0.1 + 0.9 * palette.from_strongest().ramp(64)[0], (width, 1))
        self._steady = site.unlit + lit * near
        # Only the ground close by flickers; far off, it would be bytes for nothing the eye can see.
        self._swing = lit * np.maximum(0, 1.7 * near - 0.5)
        self._swing *= self._swing[..., :1] + self._swing[..., 1:2] + self._swing[..., 2:] > 0.15

    def flickered(self, flicker: float) -> Floats:
        return self._steady + self._swing * flicker


def campsite(stage: Stage, hearth: tuple[float, float], size: float) -> Site:
    """`hearth` is in fractions of the window, and `size` scales what stands around it."""
    land = stage.landscape()
    lit = np.zeros_like(land.pixels)
    clear = np.ones_like(land.open_sky)

    def lay(cover: Floats, moonlit: str | Floats, firelit: Floats | float, in_front: float = 0) -> None:
        land.lay(cover, moonlit)
        lit[:] += (np.asarray(firelit, np.float32)[..., None] * _FIRELIGHT - lit) * cover[..., None]
        clear[:] *= 1 - in_front * cover

    horizon = hearth[1] - 0.13
    land.sky(
        {horizon - 0.7: "#04061a", horizon - 0.35: "#0b1434", horizon - 0.08: "#22305c", horizon: "#3a3c66"}
    )
    land.stars(110, horizon)
    lit += land.open_sky[..., None] * _FIRELIGHT * 0.16 * (stage.background is None)
    lay(land.below(land.ridge(horizon - 0.13, 0.06, 1.7, jagged=True)), "#131a38", 0.1)
    lay(land.forest(horizon - 0.01, 0.15, 0.03), "#090e20", 0.14)

    x, y = (land.x - (hearth[0] - 0.5) * stage.aspect) / size, (land.y - hearth[1]) / size
    grain = Wave(land.rng)
    tufts = grain(land.x * 9 / (0.3 + (land.y - horizon).clip(0) * 2) + grain(land.y * 45) * 9)
    pool = np.exp(-((x / 0.62) ** 2) - ((y - 0.04) / 0.15) ** 2)
    ground = land.below(land.ridge(horizon, 0.012, 3))
    lay(ground, "#07090f", (0.14 + 0.85 * pool) * (0.92 + 0.13 * tufts))

    sides = np.array([-1.32, -1.12, -0.93, -0.74, -0.56, 0.62, 0.84, 1.02, 1.25, -1.6, 1.55, -1.9, 1.85])
    tall = 0.2 + 0.42 * np.abs(sides).clip(max=1) + land.rng.uniform(-0.07, 0.07, len(sides))
    trees, bough = land.pines(sides, horizon + 0.02 + 0.07 * land.rng.random(len(sides)), tall)
    lay(trees, "#030709", 0.1 + 0.6 * bough**2)

    def stones(angles: Floats, in_front: float) -> None:
        for angle in angles:
            wide = land.rng.uniform(0.026, 0.037) * (1 + 0.2 * np.sin(angle))
            across = (x - 0.2 * np.cos(angle)) / wide
            down = (y - 0.03 - 0.062 * np.sin(angle)) / (0.7 * wide)
            cover = ((1 - np.hypot(across, down)) * 0.8 * wide * size * stage.height + 0.5).clip(0, 1)
            facing = (
                -0.6 * across * np.cos(angle) - down * (0.45 + 0.25 * np.sin(angle)) - 0.4 * np.sin(angle)
            )
            lay(cover, "#0f1016", (0.45 + 0.6 * facing).clip(0.03, 1.1), in_front)

    lay(np.exp(-(((x / 0.15) ** 2 + ((y - 0.03) / 0.045) ** 2) ** 2)), "#1a0603", 0.3)
    stones(np.linspace(np.pi, 2 * np.pi, 9)[1:-1], 0)
    for index, (x0, y0, x1, y1, radius) in enumerate(_LOGS):
        along = (((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2)).clip(0, 1)
        across, down = x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0)
        cover = ((radius - np.hypot(across, down)) * size * stage.height + 0.5).clip(0, 1)
        cracks = grain(along * 11 + down * 70 + 9 * index).clip(0) * along
        firelit = (0.2 - 0.2 * down / radius).clip(0.02) + 0.9 * cracks
        lay(cover * (1 - along**6), "#120806", firelit, 0.9 * (index > 1))
    stones(np.array([0, 1, 0.13, 0.87, 0.26, 0.74, 0.38, 0.62, 0.5]) * np.pi, 1)
    return Site(land.pixels, lit, 1 - land.open_sky, clear**3)
