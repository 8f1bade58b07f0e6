"""What a text style is: an effect that knows its letters, and is a function of the time."""

from typing import Any, ClassVar

import numpy as np

from termfx.arrays import Bools, Floats, Ints, ranges
from termfx.engine.effect import Effect
from termfx.engine.stage import Stage
from termfx.frame.ansi import Art
from termfx.frame.characters import Characters, Text
from termfx.frame.color import Colors, color_rows
from termfx.frame.graphemes import CONTINUATION
from termfx.paint.canvas import Canvas
from termfx.paint.palette import Palette

type Points = np.ndarray[Any, np.dtype[Any]]
"""Complex numbers, x + iy."""

SECONDS = 2.0
SETTLED = 1.8
"""By this time a style shows only the text, or nothing. The rest is for the text to rise into place."""
# A text of this many rows is room enough for any style.
_ROOMY = 10
# A cooling letter is sent again at each step.
_TINT_STEPS = 6


class Style(Effect):
    """Subclass this, and write `plan` and `paint`.

    Lengths are in cell widths from the top left. `x` and `y`, or `places`, are the letters' middles, and
    `left`, `top`, `right` and `bottom` their box. A wide letter has two entries, which are alike.

    The terminal's background is unknown, so faint light does not show: light fades by shrinking.
    """

    hint = ""
    room: ClassVar[tuple[int, int]] = (0, 0)
    """The rows that it would like above and below a short text."""

    def __init__(self, art: Art, away: bool = False, spare_rows: int = 0) -> None:
        super().__init__()
        self.away = away
        self._art = art
        spare = max(0, min(spare_rows, _ROOMY - art.rows))
        self._above = min(self.room[0], spare)
        self.rows = art.rows + min(sum(self.room), spare)

    def plan(self) -> None:
        """Decide when and how each letter comes, or goes if `away`."""

    def paint(self, canvas: Canvas, time: float) -> None:
        raise NotImplementedError

    def resize(self, stage: Stage) -> None:
        geometry = stage.geometry
        self.rng = np.random.default_rng(stage.scenery_seed)
        self.letters = self._art.placed(geometry, 0, self._above)
        self.count = len(self.letters.at)
        self.scale = geometry.cell_width
        """Pixels to a cell's width."""
        self.row_height = geometry.cell_height / self.scale
        self.height = geometry.height / self.scale
        self._leader = np.arange(self.count) - (self.letters.code == CONTINUATION)
        self.row, self.column = np.divmod(self.letters.at, geometry.columns)
        self.x = (self.column[self._leader] + 0.5).astype(np.float32)
        self.y = ((self.row + 0.5) * self.row_height).astype(np.float32)
        self.places = self.x + 1j * self.y
        if self.count:
            self.left, self.right = float(self.column.min()), float(self.column.max() + 1)
            self.top, self.bottom = (float(row * self.row_height) for row in (self.row[0], self.row[-1] + 1))
            self.plan()

    def draw(self, canvas: Canvas) -> None:
        time = self.stage.time
        if self.count and time < SETTLED:
            self.paint(canvas, time)
        elif not self.away:
            risen = min(self._above, int(1 + self._above * 1.3 * (time - SETTLED) / (SECONDS - SETTLED)))
            canvas.place(self.letters._replace(at=self.letters.at - risen * canvas.columns))

    def grid(self, margin: float) -> tuple[Floats, Floats]:
        """x as (width,) and y as (height, 1) for the pixels, up to this margin to the right of the text."""
        width = min(self.stage.width, int((self.right + margin) * self.scale))
        x, y = ((np.arange(size, dtype=np.float32) + 0.5) / self.scale for size in (width, self.stage.height))
        return x, y[:, None]

    def under_letters[Field: (Floats, Bools)](self, field: Field) -> Field:
        """The values of a field on the grid, at each letter."""
        return field[(self.y * self.scale).astype(np.intp), (self.x * self.scale).astype(np.intp)]

    def random(self, low: float = 0, high: float = 1) -> Floats:
        """A number for each letter."""
        return self.rng.uniform(low, high, self.count).astype(np.float32)[self._leader]

    def some(self, most: int, each: int = 1) -> Ints:
        """Indices of letters to hang particles on: every letter `each` times, up to `most` in all."""
        return self.rng.choice(self.count * each, min(most, self.count * each), replace=False) % self.count

    def there(self, age: Floats) -> Bools:
        """Which letters show, given the time since each one's turn."""
        return age < 0 if self.away else age >= 0

    def warmth(self, age: Floats, seconds: float) -> Floats:
        """1 at a letter's turn, and 0 so long after it came, or half as long before it goes."""
        return 1 + age / (seconds / 2) if self.away else 1 - age / seconds

    def tinted(self, shown: Bools, warmth: Floats, tints: Floats) -> Characters:
        """These letters, in colours from `tints_of` where their warmth is above 0."""
        chosen = shown.nonzero()[0]
        letters, warmth = self.letters.take(chosen), warmth.take(chosen)
        warm = (warmth > 0).nonzero()[0]
        steps = tints.take((warmth.take(warm) * len(tints)).astype(np.intp), axis=0, mode="clip")
        tint(letters, warm, steps[:, :3], steps[:, 3:])
        return letters

    def moved(self, letters: Characters, across: Floats | float, down: Floats | float) -> Characters:
        """To the nearest cell, and without those that leave the screen."""
        row, column = np.divmod(letters.at, self.stage.columns)
        column += np.rint(across).astype(np.intp)
        row += np.rint(down / self.row_height).astype(np.intp)
        seen = (column >= 0) & (column < self.stage.columns) & (row >= 0) & (row < self.stage.rows)
        return letters._replace(at=row * self.stage.columns + column).take(seen.nonzero()[0])

    def trails(
        self, canvas: Canvas, head: Points, tail: Points, color: Colors, tail_color: Colors | None = None
    ) -> None:
        """Solid lines one pixel wide. Smoothed ones would lose their faint edges, and look lumpy."""
        reach = (tail - head) * self.scale
        counts = np.maximum(np.abs(reach.real), np.abs(reach.imag)).astype(np.intp) + 1
        along = ranges(0, counts) / counts.repeat(counts)
        points = (head * self.scale).repeat(counts) + reach.repeat(counts) * along
        first, last = (
            np.broadcast_to(color_rows(each), (len(head), 3)).repeat(counts, axis=0)
            for each in (color, color if tail_color is None else tail_color)
        )
        colors = first + (last - first) * (np.floor(along * _TINT_STEPS) / _TINT_STEPS)[:, None]
        seen, at = self.pixels_at(points, canvas.width)
        canvas.pixels[at] = colors[seen]
        cover = np.zeros(canvas.pixels.shape[:2], np.float32)
        cover[at] = 1
        canvas.solid(cover)

    def specks(self, canvas: Canvas, at: Points, text: Text, color: Colors) -> None:
        """Particles drawn as characters, which are finer than a pixel."""
        canvas.text(at.real, at.imag / self.row_height, text, color)

    def pixels_at(self, points: Points, width: int) -> tuple[Bools, tuple[Ints, Ints]]:
        """For points in pixels: which are on a grid this wide, and the rows and columns of those."""
        x, y = points.real, points.imag
        seen = (x >= 0) & (x < width) & (y >= 0) & (y < self.stage.height)
        return seen, (y[seen].astype(np.intp), x[seen].astype(np.intp))


def tint(letters: Characters, chosen: Ints, colors: Floats, share: Floats | float) -> None:
    # Letters with paper may be a picture, which a full tint would flatten.
    papered = letters.paper[chosen, 3:]
    share = share * (1 - 0.4 * papered)
    for part in (letters.ink, letters.paper)[: 1 + bool(papered.any())]:
        part[chosen, :3] += (colors - part[chosen, :3]) * share
    letters.own_ink[chosen] = False


def tints_of(colors: str) -> Floats:
    """(steps, 4) from cool to hot: a colour, and how much of a letter's own it hides."""
    share = np.minimum(1, np.linspace(0.35, 1.8, _TINT_STEPS, dtype=np.float32))
    return np.column_stack((Palette.parse(colors).ramp(_TINT_STEPS), share))


def shine(canvas: Canvas, level: Floats, ramp: Floats) -> None:
    """Paint a field on the grid as solid light: `ramp` from 0 to 1, and nothing below 0."""
    lit = level > 0
    row, column = lit.nonzero()
    canvas.pixels[row, column] = ramp.take((level[lit] * len(ramp)).astype(np.intp), axis=0, mode="clip")
    canvas.solid(lit.astype(np.float32))


def spread(values: Floats, first: float, last: float) -> Floats:
    """The values, shifted and stretched to run from `first` to `last`."""
    return first + (values - values.min()) * np.float32((last - first) / max(float(np.ptp(values)), 1e-6))


def with_codes(letters: Characters, chosen: Bools, codes: Ints) -> Characters:
    """With narrow characters in place of the chosen ones."""
    return letters._replace(code=np.where(chosen, codes, letters.code), wide=letters.wide & ~chosen)


def codes_of(characters: str) -> Ints:
    return np.array(list(map(ord, characters)))


def ramp_of(colors: str, steps: int) -> Floats:
    return color_rows(Palette.parse(colors).ramp(steps))
