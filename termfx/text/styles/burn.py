import numpy as np

from termfx.arrays import Floats
from termfx.frame.resample import blur, resample
from termfx.paint.canvas import Canvas
from termfx.paint.flames import paint_layers
from termfx.paint.noise import Noise
from termfx.paint.palette import Palette
from termfx.text.style import Style, codes_of, ramp_of, tints_of

_FLAMES = Palette.parse("#fffbe0 #ffe56b #ffb626 #ff8412 #f2520d #cf2c0c #a3170c #500a08 #200404")
_EMBERS = tints_of("#b8452c #e03a10 #ff7a14 #ffc23d #fff3b8")
_SPARKS = ramp_of("#ffe9a0 #ffa21f #d8380c", 8)
_SPECKS = codes_of("**''····")
_LAST, _BURNS = 1.1, 0.5


class Burn(Style):
    """A ragged line of fire climbs the text, and leaves it glowing like embers."""

    room = (4, 0)
    whole_window = False

    def plan(self) -> None:
        self._noise = noise = Noise(self.rng, 2, 0.4)
        self._reach = reach = float(np.clip(0.2 * self.height + 6, 7, 20))
        x, y = self._x, self._y = self.grid(margin=self.stage.columns if self.whole_window else 4)
        ragged = (
            noise(x / (2.4 * reach), y / (3 * reach))
            * 0.22
            * min(reach, self.height if self.whole_window else self.bottom - self.top)
        )
        front = 0.22 * x - y + ragged
        course = front if self.whole_window else self.under_letters(front)
        distance = max(float(np.ptp(course)), 1.0)
        self._catches = (front - course.min()) * (_LAST / distance)
        self._turn = self.under_letters(self._catches) + self.random(0.08, 0.2)

        marked: Floats = np.zeros((self.stage.rows, self.stage.columns), np.float32)
        marked[self.row, self.column] = 1
        marked = resample(marked, self.stage.width, self.stage.height)[:, : len(x)]
        self._fuel = (3 * blur(marked, 0.9 * self.scale) - 0.35).clip(0.75 * self.whole_window, 1)
        # Where the front is fast, a long burn would set the whole text alight at once.
        self._burns = _BURNS * float(np.clip(22 / distance, 0.5, 1))

        self._sparks = self.some(60 + self.count // 12, each=2)
        self._drift, self._lift = (
            self.rng.normal(2, 5, len(self._sparks)),
            self.rng.uniform(1.6, 3.6, len(self._sparks)),
        )

    def paint(self, canvas: Canvas, time: float) -> None:
        heat = self._paint_flames(canvas, time)
        age = time - self._turn
        flight = age[self._sparks]
        flying = (flight > 0) & (flight < 0.48)
        flight, chosen = flight[flying], self._sparks[flying]
        across = self._drift[flying] * flight + np.sin(11 * flight + chosen)
        sparks = self.places[chosen] + across - 1j * self._reach * (0.7 + self._lift[flying] * flight)
        clear, at = self.pixels_at(sparks * self.scale, len(self._x))
        clear[clear] = heat[at] < -0.3
        stage = (flight[clear] * 16).astype(np.intp)
        self.specks(canvas, sparks[clear], _SPECKS[stage], _SPARKS[stage])

        hidden = self.under_letters(heat) > (0.25 if self.away else 0.02)
        canvas.place(self.tinted(self.there(age) & ~hidden, self.warmth(age, 0.5 + 0.3 * self.away), _EMBERS))

    def burnt(self, time: float) -> Floats:
        """1 at each pixel of the grid that the flames' foot has passed."""
        return (time > self._catches + 0.5 * self._burns).astype(np.float32)

    def _paint_flames(self, canvas: Canvas, time: float) -> Floats:
        """Gives the heat at each pixel of the grid."""
        whole = np.full_like(self._catches, -1)
        phase = ((time - self._catches) / self._burns).clip(0, 1)
        burning = self._fuel * np.minimum(5 * phase, 1.9 * (1 - phase)).clip(0, 1)
        if not len(rows := burning.any(axis=1).nonzero()[0]):
            return whole
        band = slice(max(0, rows[0] - int(1.2 * self._reach * self.scale)), rows[-1] + 1)
        burning, x, y = burning[band], self._x / self._reach, self._y[band] / self._reach

        # Each pixel is as hot as the fire under it, less the distance climbed from there.
        plume = np.maximum.accumulate((1.25 * burning - y)[::-1])[::-1] + y
        loose = (1.4 - plume).clip(0.35, 0.8)
        # Ridges in the noise draw the flames up into tongues, and its finer bumps tear them apart.
        tongues = 0.62 - np.abs(self._noise(2.3 * x + 3, 0.75 * y + 3.0 * time))
        tongues += 0.22 * self._noise(4.5 * x, 2.6 * y + 9 * time)
        plume *= 1 + (1.05 * tongues - 0.12) * loose
        bend = (
            self._noise(0.8 * x + 9, 1.9 * y + 5.5 * time) * (loose - 0.2) * (0.17 * self._reach * self.scale)
        )
        columns = (np.arange(len(x), dtype=np.float32) + 0.5 + bend).clip(0, len(x) - 1).astype(np.intp)
        heat = plume.take(columns + np.arange(len(y))[:, None] * len(x))
        whole[band] = heat = np.minimum(0.88 * heat - 0.24, 3 * heat - 1.2)
        paint_layers(canvas, heat, _FLAMES, band.start)
        return whole
