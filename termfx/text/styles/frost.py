import numpy as np

from termfx.arrays import Floats, ranges
from termfx.paint.canvas import Canvas
from termfx.text.style import Points, Style, codes_of, ramp_of, shine, spread, tints_of, with_codes

_ICE = ramp_of("#3f6fb0 #6fa8e0 #b4dcff #ffffff", 6)
_RIME = tints_of("#8fb8e0 #7cc0f5 #b8e6ff #ffffff")
_FLAKES = codes_of("*+x*·")
_GROWS, _LASTS = 0.75, 0.62


class Frost(Style):
    """Six-armed crystals grow over the glass, and thaw into the letters."""

    room = (3, 3)

    def plan(self) -> None:
        rng = self.rng
        x, _ = self.grid(margin=8)
        width, height = self.right - self.left, self.bottom - self.top
        radius = float(np.clip(0.5 * self.height, 4, 25))
        across, down = (max(1, round(side / (1.45 * radius))) for side in (width, height))
        seeds = np.arange(across * down)
        row, column = np.divmod(seeds, across)
        stagger = (row % 2 - 0.5) * 0.4 * (down > 1)
        seed_x = self.left + (column + stagger + rng.uniform(0.3, 0.7, len(seeds))) * (width / across)
        seed_y = self.top + (row + rng.uniform(0.25, 0.75, len(seeds))) * (height / down)
        middle = np.floor(seed_x) + 1j * np.floor(seed_y) + (0.5 + 0.5j)
        starts = rng.permutation(seeds) * (0.3 / len(seeds))
        speed = radius / _GROWS

        self._freezes = np.full((self.stage.height, len(x)), np.inf, np.float32)
        crystal = _crystal(radius, 0.5 / self.scale)
        sizes = rng.uniform(0.7, 1.1, len(seeds)) * np.exp(1j * rng.uniform(0, 1, len(seeds)) * (radius > 9))
        points = ((middle[:, None] + sizes[:, None] * crystal[0]) * self.scale).ravel()
        when = (starts[:, None] + crystal[1].real / speed).ravel()
        seen, at = self.pixels_at(points, len(x))
        np.minimum.at(self._freezes, at, when[seen].astype(np.float32))

        reached = (np.abs(self.places[:, None] - middle) / speed + starts).min(axis=1)
        first, last = (0.35, 1.1) if self.away else (0.6, 1.42)
        self._turn = spread(reached.astype(np.float32) + self.random(0, 0.12), first, last)
        self._flake = _FLAKES[rng.integers(0, len(_FLAKES), self.count)]
        self._chance = self.random()

    def paint(self, canvas: Canvas, time: float) -> None:
        age: Floats = time - self._freezes
        shine(canvas, np.where(age > 0, 1 - age / _LASTS, 0), _ICE)

        age = time - self._turn
        if self.away:  # they freeze, crumble, and fall as snow
            shown = age < np.where(self._chance < 0.3, 0.68, 0.12)
            letters = self.tinted(shown, self.warmth(age, 0.7), _RIME)
            letters = with_codes(letters, age[shown] > 0, self._flake[shown])
            fall = np.maximum(age[shown] - 0.1, 0)
            sway = 4 * fall * np.sin(6 * fall + 99 * self._chance[shown])
            canvas.place(self.moved(letters, sway, fall * (8 + 0.2 * self.height)))
        else:
            shown = age > -0.22 * self._chance
            letters = self.tinted(shown, self.warmth(age, 0.36), _RIME)
            canvas.place(with_codes(letters, age[shown] < 0, self._flake[shown]))


def _crystal(radius: float, spacing: float) -> Points:
    """(2, count), complex: points on a six-armed dendrite, and how far the ice has grown to reach each."""
    forks = np.arange(3.5, radius - 1, 4.2)
    twigs = np.minimum(0.55 * forks, 0.6 * (radius - forks))
    root, length = np.concatenate(([0], forks, forks)), np.concatenate(([radius], twigs, twigs))
    heading = np.exp(1j * np.pi / 3 * np.repeat([0, 1, -1], [1, len(forks), len(forks)]))
    counts = (length / spacing).astype(np.intp) + 1
    along = ranges(0, counts) * spacing
    arm = root.repeat(counts) + heading.repeat(counts) * along
    turns = np.exp(1j * np.pi / 3 * np.arange(6))[:, None]
    return np.array([(arm * turns).ravel(), np.tile(root.repeat(counts) + along, 6)])
