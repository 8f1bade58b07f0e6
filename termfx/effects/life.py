"""Conway's Game of Life, on a board that wraps around. The rules keep any symmetry that the seeds have."""

import numpy as np

from termfx.arrays import Bools, Floats
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import FixedStep
from termfx.frame.color import Color, is_pale
from termfx.frame.resample import blur
from termfx.paint.canvas import Canvas
from termfx.paint.enlarge import enlarged
from termfx.paint.palette import Palette

# The numbers of neighbours at which a cell is born, and at which it survives.
RULES = {"conway": ((3,), (2, 3)), "highlife": ((3, 6), (2, 3)), "maze": ((3,), (1, 2, 3, 4))}
GENERATION_SECONDS = 0.11
CELLS_TO_A_SIDE = 48
STILL = 0.1
"""The share of cells that differ from two generations ago, below which it is seeded again."""
LIVE, OLD, AFTERGLOW, AFTERGLOW_KEPT = 1.0, 0.55, 0.26, 0.945


class Life(Effect):
    """Conway's Life as a glowing kaleidoscope."""

    background_color = "#04040f"
    resting_fps = 20
    hint = "arrows or mouse draw cells, click seeds"

    palette: Palette = option(
        "coral",
        choices=("coral", "lagoon", "lamp", "phosphor", "amethyst", "gold"),
        help="Colours from newborn cells to the afterglow.",
    )
    scale: float = option(1, within=(0.3, 4), help="Size of the cells.")
    rule: str = option("conway", choices=tuple(RULES), help="Which cells are born and which survive.")
    mirror: bool = option(True, help="Reflect every seed, as a kaleidoscope does.")

    def start(self, stage: Stage) -> None:
        self.generations = FixedStep(GENERATION_SECONDS)
        self.alive = np.zeros((0, 0), bool)
        self.brush = 0.5, 0.5

    def resize(self, stage: Stage) -> None:
        side = min(stage.height, 1.6 * stage.width)
        self.size = max(1, round(side * self.scale / CELLS_TO_A_SIDE))
        board = -(-stage.height // self.size), -(-stage.width // self.size)
        if board != self.alive.shape:
            self.alive = self.earlier = np.zeros(board, bool)
            self.light = self.light_before = np.zeros(board, np.float32)
            self._restart()

    def option_changed(self, name: str) -> None:
        if name == "scale":
            self.resize(self.stage)
        elif name in ("mirror", "rule"):
            self._restart()

    def _restart(self) -> None:
        self.alive = np.zeros_like(self.alive)
        self._seed(0.5, 0.5, 0.6)
        for _ in range(24):
            self._breed()

    def click(self, x: float, y: float) -> None:
        self._seed(x, y, 0.16)

    def step(self, dt: float) -> None:
        pointer = self.stage.pointer
        for _ in self.generations.due(dt):
            self._breed()
            (x, y), self.brush = self.brush, (pointer.x, pointer.y)
            if pointer.grip == 1 and (pointer.down or np.hypot(pointer.x - x, pointer.y - y) > 0.004):
                rows, columns = self.alive.shape
                along, *scatter = self.stage.rng.random(
                    (3, 8 + int(3 * columns * abs(pointer.x - x) + 3 * rows * abs(pointer.y - y)))
                )
                row = (y + (pointer.y - y) * along) * rows + 3 * scatter[0] - 1.5
                column = (x + (pointer.x - x) * along) * columns + 3 * scatter[1] - 1.5
                stroke = np.zeros_like(self.alive)
                stroke[row.astype(int) % rows, column.astype(int) % columns] = True
                self.alive = self.alive | self._reflected(stroke)

    def _breed(self) -> None:
        before = self.alive
        around = np.pad(before, 1, "wrap").view(np.uint8)
        around = around[:-2] + around[1:-1] + around[2:]
        neighbours = around[:, :-2] + around[:, 1:-1] + around[:, 2:] - before
        self.alive = self.stage.cached(_fates, self.rule).take(neighbours + 9 * before)
        if np.mean(self.alive != self.earlier) < STILL:
            x, y = self.stage.rng.random(2)
            self._seed(x, y, self.stage.rng.uniform(0.1, 0.2))
        self.earlier, light = before, self.light
        ageing = np.where(light >= OLD, OLD + (light - OLD) * 0.72, LIVE)
        self.light_before = light
        self.light = np.where(self.alive, ageing, np.minimum(light * AFTERGLOW_KEPT + 1e-9, AFTERGLOW))

    def _seed(self, x: float, y: float, radius: float) -> None:
        """Replace a disc of the board with random cells."""
        rows, columns = self.alive.shape
        apart = np.hypot(np.arange(columns) + 0.5 - x * columns, np.arange(rows)[:, None] + 0.5 - y * rows)
        disc = self._reflected(apart < max(3, radius * (rows * columns) ** 0.5 * 0.7))
        soup = self._reflected(self.stage.rng.random(disc.shape) < (0.11 if self.mirror else 0.37))
        self.alive = np.where(disc, soup, self.alive)

    def _reflected(self, cells: Bools) -> Bools:
        if self.mirror:
            cells = cells | cells[::-1]
            cells = cells | cells[:, ::-1]
        return cells

    def draw(self, canvas: Canvas) -> None:
        share = np.float32(min(1, 1.6 * self.generations.share))
        light = self.light_before + (self.light - self.light_before) * share
        rows, columns = light.shape
        size = self.size
        bloom = enlarged(blur(light * light, 2.6), columns * size, rows * size)
        cells = light.repeat(size, axis=1).reshape(rows, 1, -1) * self.stage.cached(_beads, size, columns)
        cells = cells.reshape(rows * size, -1)
        cells = np.maximum(cells, 0.5 * cells + np.minimum(0.42 * np.sqrt(bloom.clip(0)), 0.2))
        top, left = (rows * size - canvas.height) // 2, (columns * size - canvas.width) // 2
        colors = self.stage.cached(_colors, self.palette, canvas.background)
        canvas.shade(cells[top : top + canvas.height, left : left + canvas.width], colors)


def _fates(rule: str) -> Bools:
    """By the number of neighbours, for a dead cell and then for a live one."""
    return np.array([count in counts for counts in RULES[rule] for count in range(9)])


def _beads(size: int, columns: int) -> Floats:
    """(size, size * columns): a row of cells, rounded where they have the pixels for it."""
    aside = (np.arange(size, dtype=np.float32) + 0.5) / size * 2 - 1
    bead = 1 - 0.5 * (aside**2 + aside[:, None] ** 2) ** 2 * (size > 2) / 2
    return np.tile(bead / bead.mean() ** 0.9, columns)


def _colors(palette: Palette, background: Color) -> Floats:
    light = np.linspace(0, 1, 64)
    ramp = palette.by_brightness().ramp(64)
    ramp = ramp * (
        0.88 / np.maximum(ramp.min(axis=1, keepdims=True), 0.88)
    )  # newborn cells are too many to be white
    colors = ramp[::-1]
    if is_pale(background):
        colors = ramp[16:].repeat(4, axis=0)[::3]
    showing = np.interp(light, [0.02, 0.22], [1, 0]).astype(np.float32)[:, None]
    return colors + (np.array(background, np.float32) - colors) * showing
