import numpy as np

from termfx.arrays import Floats
from termfx.paint.canvas import Canvas
from termfx.text.style import Style, ramp_of, tints_of

# Each is a searchlight's colours from its edge to its middle.
_LAMPS = [
    ramp_of(colors, 5)
    for colors in ("#5c0f55 #b81c93 #ff6fd0", "#2a1a80 #5240e0 #9d9bff", "#6b3a08 #c9801a #ffd36b")
]
_AFTERGLOW = tints_of("#a67bd6 #9a5cf0 #e46bff #ffc4f2 #ffffff")
# For each: where it stands under the text, when it starts and stops, and which way it turns.
_SWEEPS = ((0.12, -0.08, 1.15, 1), (0.88, 0.1, 1.4, -1), (0.5, 0.5, 1.75, 1))


class Beams(Style):
    """Three searchlights cross. The first gives a glimpse of the text, and the last leaves it lit."""

    room = (2, 2)

    def plan(self) -> None:
        x, y = self.grid(margin=10)
        width = max(self.right, 12.0)
        self._passes: list[Floats] = []
        """For each lamp, the time at which its middle crosses each pixel."""
        for place, start, stop, way in _SWEEPS:
            angle = way * np.arctan2(x - place * width, self.height + 1 + 0.1 * width - y)
            ends = way * np.arctan2(np.array([0, width + 4]) - place * width, 0.3 * self.height + 0.1 * width)
            first = min(float(ends.min()), float(self.under_letters(angle).min()))
            last = max(float(ends.max()), float(self.under_letters(angle).max()))
            self._passes.append(start + 0.1 + (angle - first) * ((stop - start - 0.35) / (last - first)))
        self._at_letters = np.array([self.under_letters(each) for each in self._passes])
        self._turn = np.sort(self._at_letters, axis=0)[1]
        self._edge = np.minimum(1, (x[-1] - x) / 8 + (len(x) == self.stage.width))
        self._shades = [np.vstack((np.zeros(3, np.float32), lamp)) for lamp in _LAMPS]

    def paint(self, canvas: Canvas, time: float) -> None:
        half_width = 0.075 * min(1, (1.8 - time) / 0.2)
        patch = canvas.pixels[:, : len(self._edge)]
        lit = np.zeros(patch.shape[:2], bool)
        for passes, shades in zip(self._passes, self._shades, strict=True):
            level = (self._edge - np.abs(passes - time) / half_width) * len(shades)
            row, column = (level >= 1).nonzero()
            patch[row, column] += shades.take(level[row, column].astype(np.intp), axis=0, mode="clip")
            lit[row, column] = True
        canvas.solid(lit.astype(np.float32))

        age, in_beam = time - self._turn, self.under_letters(lit) > 0
        warmth = np.where(in_beam, 1, self.warmth(age, 0.35))
        canvas.place(self.tinted(self.there(age) | (in_beam & (not self.away)), warmth, _AFTERGLOW))
