"""Neon pipes of box-drawing characters.

Places are in columns and half rows, which are about as long as each other. Pipes turn only at the joints
of a lattice, so they never touch side by side. Time is in ticks, and a pipe grows by one place a tick.
"""

import numpy as np

from termfx.arrays import Bools, Floats, Ints
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.engine.timing import FixedStep
from termfx.frame.color import is_pale, parse_color
from termfx.frame.resample import blur
from termfx.paint.canvas import Canvas
from termfx.paint.enlarge import enlarged
from termfx.paint.palette import Palette

# Across, down, the four bends, and an end.
STYLES = {"heavy": "━┃┏┓┗┛●", "round": "─│╭╮╰╯●", "double": "═║╔╗╚╝■", "ascii": "-|++++O"}
END = 6
HEADINGS = np.array([[1, 0, -1, 0], [0, 1, 0, -1]])
# The piece for a pipe that arrives on one heading (the row) and leaves on another.
PIECES = np.array([[0, 3, END, 5], [4, 1, 5, END], [END, 2, 0, 4], [2, END, 3, 1]])
JOINT = 4
TICK_SECONDS = 1 / 20
MOST_PIPES = 64
LIFE = 230
"""Ticks from being laid to being gone."""
# A pipe's light by the share of its life that has passed: it recedes behind the newer ones.
AGES, LIGHTS = [0, 0.3, 0.5, 0.8, 1], [1, 0.95, 0.55, 0.3, 0]


class Pipes(Effect):
    """Neon pipes that grow, pulse and fade."""

    background_color = "#05050e"
    resting_fps = 20
    hint = "arrows or mouse draw them in, click starts more"

    palette: Palette = option(
        "neon", choices=("neon", "glacier", "solar", "borealis", "phosphor"), help="Colours of the pipes."
    )
    density: float = option(1, within=(0.2, 3), help="How many pipes grow at once.")
    turns: float = option(0.3, within=(0, 1), help="How readily a pipe turns.")
    style: str = option("heavy", choices=tuple(STYLES), help="The characters that they are made of.")

    def start(self, stage: Stage) -> None:
        self.ticks = FixedStep(TICK_SECONDS)
        self.now = 0
        self.laid = np.zeros((0, 0), np.int64)
        self.clicked = False

    def resize(self, stage: Stage) -> None:
        cells = stage.rows, stage.columns
        if cells != self.laid.shape:
            self.laid = np.full(cells, -LIFE, np.int64)
            self.piece, self.tint = np.zeros(cells, np.intp), np.zeros(cells, np.float32)
            self.size = np.array([[stage.columns], [2 * stage.rows]])
            self.place = np.zeros((2, MOST_PIPES), np.intp)
            self.heading: Ints = np.zeros(MOST_PIPES, np.intp)
            self.joints_left = np.zeros(MOST_PIPES, np.intp)
            self.hue = np.zeros(MOST_PIPES)
            self.now -= self.now % JOINT
            for _ in range(LIFE * 2 // 3):
                self._grow()

    def click(self, x: float, y: float) -> None:
        self.clicked = True

    def step(self, dt: float) -> None:
        for _ in self.ticks.due(dt):
            self._grow()

    def _grow(self) -> None:
        if self.now % JOINT == 0:
            self._at_joints()
        else:
            self._lay((self.joints_left > 0) & (self.place[1] % 2 == 0), self.heading % 2)
        self.place += HEADINGS.take(self.heading, axis=1) * (self.joints_left > 0)
        self.now += 1

    def _at_joints(self) -> None:
        stage, rng = self.stage, self.stage.rng
        was_growing, arrived_on = self.joints_left > 0, self.heading
        self.heading, blocked = self._choose_headings()
        self.joints_left = np.where(blocked, 0, self.joints_left - 1).clip(0)
        self._lay(was_growing, np.where(self.joints_left > 0, PIECES[arrived_on, self.heading], END))

        wanted = min(MOST_PIPES - 4, 1 + self.density * stage.columns * stage.rows / 440)
        new = ~was_growing & (np.arange(MOST_PIPES) < wanted)
        where = rng.random((2, MOST_PIPES))
        if self.clicked:
            new[-4:], where[:, -4:] = True, np.array(stage.last_click[:2])[:, None]
            self.joints_left[-4:] = 0
        lattice = (self.size - 1) // JOINT
        joint = (where * (lattice + 1)).astype(np.intp).clip(0, lattice)
        self.place = np.where(new, joint * JOINT + (self.size - 1) % JOINT // 3 * 2, self.place)
        self.joints_left[new] = rng.integers(14, 44, np.count_nonzero(new))
        self.hue[new] = (0.6 + self.now * 0.0001 + 0.45 * rng.random(np.count_nonzero(new))) % 1
        self.heading[new] = self._choose_headings()[0][new]
        if self.clicked:
            self.heading[-4:], self.clicked = np.arange(4), False
        self._lay(new, np.full(MOST_PIPES, END))

    def _choose_headings(self) -> tuple[Ints, Bools]:
        """Each pipe's best way on from a joint, and whether even that is barred."""
        pointer, turn = self.stage.pointer, (np.arange(4) - self.heading[:, None]) % 4
        place, size, way = self.place[..., None], self.size[..., None], HEADINGS[:, None]
        barred = ((place + JOINT * way < 0) | (place + JOINT * way >= size)).any(axis=0) | (turn == 2)
        # A pipe may cross another squarely, but not run along it or into its bends.
        (side, _), (ahead, piece) = (self._found_at(place + steps * way) for steps in (2, JOINT))
        crowding = side + ahead * np.where(piece == 1 - np.arange(4) % 2, 0.1, 0.8)
        score = self.stage.rng.random(turn.shape) + (turn == 0) * (1 - self.turns) ** 2 - 2.5 * crowding
        towards = np.array([pointer.x, pointer.y])[:, None, None] * size - place
        score += 0.7 * pointer.grip * (towards * way).sum(axis=0) / (np.hypot(*towards) + JOINT)
        score[barred] = -9
        return score.argmax(axis=1), score.max(axis=1) < -1.2

    def _found_at(self, place: Ints) -> tuple[Floats, Ints]:
        at = place[1] // 2 * self.stage.columns + place[0]
        light = np.interp((self.now - self.laid.take(at, mode="clip")) / LIFE, AGES, LIGHTS)
        return light, self.piece.take(at, mode="clip")

    def _lay(self, laying: Bools, pieces: Ints) -> None:
        laying = laying & ((self.place >= 0) & (self.place < self.size)).all(axis=0)
        cells = self.place[1, laying] // 2, self.place[0, laying]
        self.laid[cells], self.piece[cells] = self.now, pieces[laying]
        self.tint[cells] = self.hue[laying]

    def draw(self, canvas: Canvas) -> None:
        canvas.paste(self.stage.cached(self._painted, self.now, self.palette, self.style))

    def _painted(self, now: int, palette: Palette, style: str) -> Canvas:
        canvas = self.stage.canvas(parse_color(self.background_color))
        at = np.flatnonzero(now - self.laid < LIFE)
        age, hue = now - self.laid.take(at), self.tint.take(at)
        light = np.ceil(np.interp(age / LIFE, AGES, LIGHTS) * 12) / 12
        # A pulse runs along each pipe faster than it grows, and the newest of it is still white hot.
        pulse = (age + 1.5 * now + hue * 997) % 150
        heat = np.maximum(1 - age / 9, (1 - pulse / 9) * light).clip(0)[:, None]
        color = palette.vivid(24).take((hue * 24).astype(np.intp), axis=0, mode="clip")

        row, column = np.divmod(at, canvas.columns)
        self._draw_glow(canvas, row, column, color.T**2 * (0.6 * light**2 + 1.5 * heat[:, 0]))

        ink = (
            0.7 * color
            if is_pale(canvas.background)
            else color + (1 - color) * np.maximum(heat, 0.25 * light[:, None] ** 4)
        )
        codes = np.array([ord(each) for each in STYLES[style]])
        canvas.text(column, row, codes.take(self.piece.take(at)), ink, alpha=light)
        return canvas

    def _draw_glow(self, canvas: Canvas, row: Ints, column: Ints, lamps: Floats) -> None:
        """`lamps` is (3, count). It is worked out in squares of two cells, and in few strengths."""
        if self.stage.see_through:  # a cell cannot be part clear, so it would be a dark fringe
            return
        columns = (canvas.columns + 1) // 2
        at = row * columns + column // 2
        for channel, light in enumerate(canvas.visible(lamps / 2)):
            squares = np.bincount(at, light, canvas.rows * columns).astype(np.float32).reshape(-1, columns)
            glow = np.rint(blur(squares, 0.75) * 40) / 40
            canvas.pixels[..., channel] += enlarged(glow, canvas.width, canvas.height)
