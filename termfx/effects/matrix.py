"""Digital rain.

Each column has one lane for each depth, and where a lane's drop is follows from the time alone. A cell's
light is one of a few levels, and changes only when a drop moves on by a whole row, so little is sent.
"""

import numpy as np

from termfx.arrays import Bools, Floats, Ints, ranges
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.frame.color import Color, is_pale
from termfx.frame.graphemes import CONTINUATION
from termfx.frame.resample import resample
from termfx.paint.canvas import Canvas
from termfx.paint.enlarge import enlarged
from termfx.paint.palette import Palette
from termfx.paint.shape import Shape

# The small characters of the farthest rain, and then those of the rest.
ALPHABETS = {
    "latin": (":.:;i!|:'+=:r1:c", "0123456789ZXKHTEFNRMY7$#%&@=+*<>?{}"),
    "katakana": ("･ｰｧｨｩｪｫｬｭｮｯ:", "ｦｱｳｴｵｶｷｹｺｻｼｽｾｿﾀﾂﾃﾅﾆﾇﾈﾊﾋﾎﾏﾐﾑﾒﾓﾔﾕﾗﾘﾜ0125789Z"),
    "binary": ("01", "01"),
    "hex": ("0123456789abcdef", "0123456789ABCDEF"),
}
# Far, middle and near rain: rows a second, length in window heights, and the share of lanes in use.
SPEED, LENGTH, BUSY = np.array([[3.2, 7.5, 13], [0.75, 0.6, 0.7], [0.62, 0.4, 0.17]])[..., None]
# Their light: at the head, and then along the tail.
TAILS = np.array([[5, 3, 3, 3, 3, 3, 1, 1], [13, 8, 8, 6, 6, 6, 4, 4], [15, 12, 12, 10, 10, 8, 6, 4]])
BRIGHTEST, FARTHEST = 15, 3
LUCKS = 1 << 12
RESOLVE_SECONDS = 1.5


class Matrix(Effect):
    """Digital rain, falling at three depths."""

    hint = "arrows or mouse reveal the code, click ripples"

    palette: Palette = option(
        "phosphor",
        choices=("phosphor", "gas", "gold", "amethyst", "ember", "ghost"),
        help="Colours from the head of a drop to its tail.",
    )
    scale: float = option(1, within=(0.3, 2.5), help="Length of the tails.")
    density: float = option(1, within=(0.1, 3), help="How hard it rains.")
    alphabet: str = option("latin", choices=tuple(ALPHABETS), help="Katakana needs a font that has it.")

    def start(self, stage: Stage) -> None:
        self.luck = stage.rng.random(LUCKS)
        self.resolving = 0.0

    def resize(self, stage: Stage) -> None:
        rng = np.random.default_rng(stage.scenery_seed)
        self.phase, pace, self.delay = rng.random((stage.columns, 3, 3)).T
        self.speed = SPEED * (0.75 + 0.5 * pace)
        self.first_glyph, restless = rng.random((2, stage.rows * stage.columns))
        self.glyphs_a_second = 0.04 + 3 * restless**24

    def step(self, dt: float) -> None:
        self.resolving = self.resolving + dt / RESOLVE_SECONDS if self.stage.shape else 0

    def draw(self, canvas: Canvas) -> None:
        level = self._touched(self._rain())
        ink, glow = self.stage.cached(_colors, self.palette, canvas.background)
        self._draw_glow(canvas, level, glow)
        at = np.flatnonzero(level > 0)
        light = level.take(at)
        row, column = np.divmod(at, canvas.columns)
        canvas.text(column, row, self._glyphs(at, light > FARTHEST), ink.take(light, axis=0))

    def _rain(self) -> Ints:
        """(rows, columns) levels of light."""
        rows, columns = self.stage.rows, self.stage.columns
        longest = LENGTH * self.scale * 3 * rows**0.72 + 3
        turn, fallen = np.divmod(self.speed * self.stage.time / (rows + longest) + self.phase, 1)
        luck = self.luck.take((turn * 61 + self.phase * LUCKS).astype(np.intp) % LUCKS)
        # A large window has more rain, but not so much more that the terminal is swamped.
        busy = BUSY * self.density * min(1.1, (1e4 / (rows * columns)) ** 0.3)
        head = (fallen * (rows + longest)).astype(np.intp)
        length = (longest * (0.5 + 0.5 * (luck * 97 % 1))).astype(np.intp) + 1
        depth, column = (luck < busy).nonzero()
        head, length = head[depth, column], length[depth, column]
        if self.stage.shape and self.resolving < 2:
            writers = np.flatnonzero(self.stage.shape.mask.any(axis=0)) * columns // self.stage.width
            depth, column = np.append(depth, np.full(len(writers), 2)), np.append(column, writers)
            head = np.append(head, self._written_down_to().take(writers))
            length = np.append(length, np.full(len(writers), 3 + rows // 8))

        first = np.maximum(head - rows + 1, 0)
        count = (np.minimum(length, head + 1) - first).clip(0)
        behind = ranges(first, count)
        steps = TAILS.shape[1]
        along = (behind * (steps - 1) + (length - 1).repeat(count)) // length.repeat(count)
        level = np.zeros(rows * columns, np.intp)
        at = (head * columns + column).repeat(count) - behind * columns
        np.maximum.at(level, at, TAILS.take((depth * steps).repeat(count) + along))
        return level.reshape(rows, columns)

    def _touched(self, level: Ints) -> Ints:
        """With the code that the pointer reveals, and the ring that spreads from a click."""
        stage, pointer, click = self.stage, self.stage.pointer, self.stage.last_click
        if pointer.grip:
            lantern = pointer.grip * 1.1 - self._distance(pointer.x, pointer.y) / 0.24
            level = np.maximum(level, (lantern * 5).astype(np.intp).clip(0, 5) * 3)
        if (age := stage.time - click.time) < 1.6:
            inside = 0.9 * age - self._distance(click.x, click.y)
            ring = (inside > 0) * (1 - inside / 0.16) * (1 - (age / 1.6) ** 2)
            level = np.maximum(level, (ring * 5.5).astype(np.intp).clip(0, 5) * 3)
        return level

    def _distance(self, x: float, y: float) -> Floats:
        stage = self.stage
        across = ((np.arange(stage.columns) + 0.5) / stage.columns - x) * stage.aspect
        down = (np.arange(stage.rows)[:, None] + 0.5) / stage.rows - y
        return np.sqrt(across**2 + down**2) / min(1, stage.aspect**0.5)

    def _glyphs(self, at: Ints, large: Bools | bool) -> Ints:
        table = self.stage.cached(self._glyph_table, self.alphabet)
        first = self.first_glyph.take(at) * LUCKS
        entry = (first + self.glyphs_a_second.take(at) * self.stage.time).astype(np.intp) & (LUCKS - 1)
        return table.take(entry + large * LUCKS)

    def _glyph_table(self, alphabet: str) -> Ints:
        codes = [np.array([ord(each) for each in letters]) for letters in ALPHABETS[alphabet]]
        return np.concatenate([each.take((self.luck * len(each)).astype(np.intp)) for each in codes])

    def _draw_glow(self, canvas: Canvas, level: Ints, colors: Floats) -> None:
        glow = _GLOW.take(level)
        spill = _SPILL.take(level)
        np.maximum(glow[:, 1:], spill[:, :-1], out=glow[:, 1:])
        np.maximum(glow[:, :-1], spill[:, 1:], out=glow[:, :-1])
        if canvas.width > canvas.columns:
            # Colours are looked up before the rows are multiplied, while they are few.
            entries = enlarged(glow * (len(colors) - 1) + 0.5, canvas.width, canvas.rows).astype(np.intp)
            canvas.stretch(colors.take(entries, axis=0))
        else:  # blending between rows would only make more cells change
            canvas.shade(glow.take(np.arange(canvas.height) * canvas.rows // canvas.height, axis=0), colors)

    def _written_down_to(self) -> Ints:
        """For each column, the row reached by the drop that leaves the user's text behind it."""
        return np.floor((self.resolving - 0.55 * self.delay[0]) * self.stage.rows / 0.45).astype(np.intp)

    def draw_shape(self, canvas: Canvas, shape: Shape) -> None:
        if self.resolving < 1:
            shape = _part(shape, np.arange(canvas.rows)[:, None] < self._written_down_to())
            if not shape.mask.any():
                return
        ramp, pale = self.palette.by_brightness().ramp(16), is_pale(canvas.background)
        small = shape.box[3] - shape.box[1] < 7 * canvas.geometry.cell_height  # few characters will light it
        shape.paint(canvas, ramp[11 if pale else 5 if small else 9])
        at = self.stage.cached(_filled_cells, shape)
        row, column = np.divmod(at, canvas.columns)
        shimmer = self.luck.take((at + int(self.stage.time * 6) * -canvas.columns) % LUCKS)
        strength = np.where(shimmer > 0.85, 1, 0.8) * (1 if shape.colors is None else 0.4)
        canvas.text(column, row, self._glyphs(at, True), ramp[0], alpha=strength)


# For each level: the glow behind the character, and in the cells either side of it.
_GLOW = np.array([0, 0, 0, 0, 0, 0, 0, 0, 0, 0.12, 0.2, 0.2, 0.38, 0.2, 0.38, 1], np.float32)
_SPILL = np.array([0] * 12 + [0.12, 0, 0, 0.38], np.float32)


def _colors(palette: Palette, background: Color) -> tuple[Floats, Floats]:
    """The ink for each level, and a ramp for the glow."""
    ramp, behind = palette.by_brightness().ramp(BRIGHTEST + 3), np.array(background, np.float32)
    light = np.linspace(0, 1, BRIGHTEST + 1, dtype=np.float32)[:, None]
    ink = ramp[np.arange(BRIGHTEST + 1) // 2 + 8] if is_pale(background) else ramp[BRIGHTEST::-1]
    glow = behind + (ramp[7] - behind) * np.linspace(0, 0.5, 256, dtype=np.float32)[:, None]
    return behind + (ink - behind) * np.minimum(0.6 + 1.2 * light, 1), glow


def _part(shape: Shape, cells: Bools) -> Shape:
    characters = shape.characters
    if characters:
        characters = characters.take(
            np.flatnonzero(cells.take(characters.at - (characters.code == CONTINUATION)))
        )
    shown = resample(cells.astype(np.float32), shape.geometry.width, shape.geometry.height)
    return Shape(shape.geometry, shape.body * shown, shape.colors, characters)


def _filled_cells(shape: Shape) -> Ints:
    """Characters fill the letters, but not their edges, which pixels draw more finely."""
    return np.flatnonzero(resample(shape.body, shape.geometry.columns, shape.geometry.rows) > 0.88)
