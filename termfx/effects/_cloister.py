"""The arcade that `fire` burns in. Lengths are in the fire's units, from the middle of the bottom edge."""

import numpy as np

from termfx.arrays import Floats, extent
from termfx.engine.stage import Stage
from termfx.paint.canvas import Canvas
from termfx.paint.noise import Noise
from termfx.paint.palette import Palette, gradient

BAY, OPENING, RING = 62, 24.5, 6
WALL_FOOT, EYE_LEVEL = -17, -27
# The far side of the wall, and so the depth of each arch, is the near side this much smaller.
FAR_SIDE = 0.86
FLOOR_DEPTH = 3.2
"""How far forward the floor comes for each unit that it comes down the window."""
FIRE_DEPTH = 22
BOWL_FOOT, LARGEST_BOWL = -4.5, 1.8


class Cloister:
    """Stone that is lit by moonlight, and by one fire that may be anywhere in front of it."""

    def __init__(self, stage: Stage, zoom: float) -> None:
        land = stage.landscape()
        tall = stage.height / zoom
        x, y = land.x * tall, (land.y - 1) * tall
        noise, luck = Noise(land.rng, 3, 0.6), land.rng.random(1024, np.float32)
        spring = min(-46.0, 34 - 0.9 * tall)

        def edge(inside: Floats) -> Floats:
            return (inside * zoom + 0.5).clip(0, 1)

        def arch(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
            """How far each point is outside the nearest opening, and where it is from that arch's centre."""
            aside, above = (x + BAY / 2) % BAY - BAY / 2, np.maximum(spring - y, 0)
            return np.hypot(aside, above) - OPENING, aside, above

        def blocks(along: Floats, course: Floats, long: float, high: float) -> Floats:
            """The tone of staggered stones, dark at the joints. Positions are counted in stones."""
            row = np.floor(course)
            along = along + 0.5 * row + 0.25 * luck.take(row.astype(np.intp), mode="wrap")
            stone = luck.take((np.floor(along) * 37 + row * 101).astype(np.intp), mode="wrap")
            joint = np.minimum((0.5 - np.abs(along % 1 - 0.5)) * long, (1 - course % 1) * high)
            return (0.72 + 0.4 * stone) * (0.5 + 0.5 * edge(joint - 0.55)) * (1.12 - 0.24 * (course % 1))

        horizon = 1 + EYE_LEVEL / tall
        land.sky({0: "#05061a", horizon - 0.3: "#0b1030", horizon: "#232552"})
        land.stars(70, horizon - 0.1)
        land.lay(land.below(land.ridge(horizon - 0.03, 0.045, 2, jagged=True)), "#10122c")
        land.lay(land.below(land.ridge(horizon + 0.035, 0.025, 2.6)), "#090a19")

        self.albedo = np.zeros_like(land.open_sky)
        self.depth = np.zeros_like(land.open_sky)
        self.normal = np.zeros((3, *land.open_sky.shape), np.float32)
        weathered = 1 + 0.07 * noise(x / 9, y / 7)

        def build(cover: Floats, tone: Floats, depth: Floats | float, *normal: Floats | float) -> None:
            tone = tone * weathered
            land.lay(cover, tone[..., None] * np.array([0.062, 0.056, 0.1], np.float32))
            for plane, value in zip(
                (self.albedo, self.depth, *self.normal), (tone, depth, *normal), strict=True
            ):
                plane += (value - plane) * cover

        course = max(3, round(6 * zoom)) / zoom  # whole pixels, so that every joint is as sharp as the next
        outside, aside, above = arch(x, y)
        behind, far_aside, far_above = arch(x / FAR_SIDE, (y - EYE_LEVEL) / FAR_SIDE + EYE_LEVEL)
        turn = np.arctan2(above, np.abs(aside)) * (OPENING + RING / 2) + np.minimum(spring - y, 0)
        ring = blocks(np.floor((x + BAY / 2) / BAY) * 3.3 + 0 * y, turn / course, 1e3, course)
        reach = np.hypot(far_aside, far_above) + 1e-3
        build(edge(behind), ring, -4, -far_aside / reach, far_above / reach, 0.25)
        wall = blocks(x / 12.4, y / course, 12.4, course)
        build(edge(outside), 0.8 * wall, 0, 0, 0, 1)
        build(edge(outside) * edge(RING - outside), 1.1 * ring, 0, 0, 0, 1)

        foot = np.where(outside > 0, WALL_FOOT, EYE_LEVEL + (WALL_FOOT - EYE_LEVEL) * FAR_SIDE)
        near = np.maximum(y - EYE_LEVEL, 1) / (WALL_FOOT - EYE_LEVEL)
        flags = blocks(x / near / 13, -5.5 / near, 22, 5)
        build(edge(y - foot), 0.3 + 0.7 * flags, (y - WALL_FOOT) * FLOOR_DEPTH, 0, -1, 0.1)
        self.x, self.y, self.unlit, self.open_sky = x, y, land.pixels, land.open_sky

    def lit(self, x: float, y: float, power: float, colors: Floats) -> Floats:
        """The picture with a fire at this point. `colors` run from its hottest to its coldest."""
        across, down, forward = np.float32(x) - self.x, np.float32(y) - self.y, FIRE_DEPTH - self.depth
        on_screen = across * across + down * down
        squared = on_screen + forward * forward + 1
        facing = np.maximum(self.normal[0] * across + self.normal[1] * down + self.normal[2] * forward, 0)
        light = self.albedo * (0.25 + facing / np.sqrt(squared)) * power / (1 + squared / 38**2) ** 1.5
        air = power / (1 + (on_screen - 0.45 * down * down) / 23**2) ** 2
        light += 0.3 * air * (1 - self.open_sky)
        amounts = np.linspace(0, 1.5, 256)
        tints = np.array([0 * colors[0], 0.2 * colors[5], 0.55 * colors[4:6].mean(axis=0), 0.8 * colors[3]])
        table = gradient(amounts, [0, 0.16, 0.55, 1.5], tints)
        pixels = self.unlit + table.take((light * (255 / 1.5)).astype(np.intp), axis=0, mode="clip")
        # The glow hides the sky. Added to it, the two would make mauve.
        pixels += (0.5 * colors[6] - pixels) * np.minimum(air * self.open_sky, 1)[..., None]
        return pixels


def bowl_rim(scale: float) -> float:
    return BOWL_FOOT - 10 * min(scale, LARGEST_BOWL)


def fire_bowl(stage: Stage, zoom: float, scale: float, palette: Palette) -> Sprite:
    """The near side of an iron bowl on a stem, heaped with coals, and its shadow."""
    canvas = Canvas.for_window(stage.geometry, (0, 0, 0), see_through=True)
    size, colors = min(scale, LARGEST_BOWL), palette.by_brightness().ramp(9)
    x = canvas.grid[0] * stage.height / zoom / size
    y = ((canvas.grid[1] - 1) * stage.height / zoom - bowl_rim(scale)) / size
    iron = np.array([0.045, 0.036, 0.055], np.float32)

    def lay(inside: Floats, color: Floats) -> None:
        canvas.lay((inside * (zoom * size) + 0.5).clip(0, 1), color)

    def oval(across: float, middle: float, down: float) -> Floats:
        return (1 - np.hypot(x / across, (y - middle) / down)) * down

    canvas.lay(0.62 * (oval(23, 10, 3.8) / 1.6).clip(0, 1), iron)
    lay(oval(9, 10, 1.7), iron + 0.13 * colors[4] * ((x / 9) ** 2).clip(0, 1)[:, None])
    lay(np.minimum(2.6 + 0.35 * (y - 7.6) ** 2 - np.abs(x), 2.4 - np.abs(y - 7.6)), iron)
    lip = y - 1.5 * np.sqrt((1 - (x / 19) ** 2).clip(0, 1))
    lumps = Noise(np.random.default_rng(stage.scenery_seed), 2)(x / 2.4, y / 1.8)
    coals = gradient(lumps - 0.002 * x * x, [-1.2, 0, 1.4], colors[[7, 4, 2]])
    lay(np.minimum(oval(17, 0.6, 2) + 0.35 * lumps, 1 - lip), coals)
    # The floor's light comes back up onto the underside, most at its edges and on the ribs.
    ribs = np.cos(np.arcsin((x / (19 - 0.2 * y * y).clip(2)).clip(-1, 1)) * 11)
    sheen = 0.03 + 0.025 * ribs + 0.1 * np.hypot(x / 19, y / 7.2).clip(0, 1) ** 4
    lay(np.minimum(oval(19, 0, 7), lip), iron + sheen[..., None] * colors[4])
    lay(np.minimum(19.6 - np.abs(x), 0.7 - np.abs(lip - 0.3)), iron + 0.42 * colors[4])
    return Sprite(canvas)


class Sprite:
    """What was painted on a clear, black canvas, to be laid over other things."""

    def __init__(self, canvas: Canvas) -> None:
        cover = canvas.frame().coverage
        assert cover is not None
        self._area = extent(cover)
        self._ink, self._keep = canvas.pixels[self._area], 1 - cover[self._area][..., None].repeat(3, axis=2)

    def paint(self, canvas: Canvas) -> None:
        patch = canvas.pixels[self._area]
        patch *= self._keep
        patch += self._ink
