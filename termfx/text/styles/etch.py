import numpy as np

from termfx.paint.canvas import Canvas
from termfx.text.style import Style, codes_of, ramp_of, tints_of

_METAL = tints_of("#c2566a #e8203c #ff5a4a #ffc9a8 #ffffff")
_SPARKS = ramp_of("#fff6c8 #ffd24a #ff7a1a", 6)
_SPECKS = codes_of("**+'··")
_FIRST, _LAST, _SPARK_LIFE = 0.1, 1.4, 0.36


class Etch(Style):
    """Red lasers cut the letters one by one, in a shower of sparks."""

    room = (2, 3)

    def plan(self) -> None:
        # Each laser has a strip of rows, and works across it, up one column and down the next.
        rows = self.row - self.row[0]
        strip = rows * min(5, 1 + int(rows[-1]) // 8) // (rows[-1] + 1)
        order = np.lexsort((np.where(self.x // 1 % 2, rows, -rows), self.x, strip))
        counts = np.bincount(strip)
        self._order, self._counts = order, counts[counts > 0]
        self._firsts = self._counts.cumsum() - self._counts
        self._starts = _FIRST + self.rng.permutation(len(self._counts)) * 0.05
        done = (np.arange(self.count) - self._firsts.repeat(self._counts)) / self._counts.repeat(self._counts)
        self._turn = np.empty(self.count, np.float32)
        self._turn[order] = self._starts.repeat(self._counts) + done * (
            _LAST - self._starts.repeat(self._counts)
        )
        wide = self.letters.wide.nonzero()[0]
        self._turn[wide + 1] = self._turn[wide]

        self._sparks = self.some(170 * len(self._counts), each=170)
        count, power = len(self._sparks), 30 + 0.5 * self.height
        self._velocity = (
            power * self.rng.uniform(0.4, 1.3, count) * np.exp(1j * self.rng.normal(-0.7, 0.9, count))
        )
        self._gravity = 3.2j * power
        self._struck = self._turn[self._sparks] + self.rng.uniform(0, 0.03, count)

    def paint(self, canvas: Canvas, time: float) -> None:
        done = (time - self._starts) / (_LAST - self._starts)
        on = done < 1
        tip = self._order[(self._firsts + done.clip(0, 1) * self._counts).astype(np.intp)[on]]
        # They come from the side where there are no letters to hide them.
        source = np.full(len(tip), (-4 if self.away else self.right + 0.6 * self.height + 4) - 2j)
        tips = source + (self.places[tip] - source) * min(1, (time + 0.03) / _FIRST)
        self.trails(canvas, tips, source, "#ff5060", "#b00a24")
        radius = self.scale * (2.2 + 0.025 * self.height + 0.4 * np.sin(70 * time))
        canvas.glows(tips.real * self.scale, tips.imag * self.scale, radius, (2.6, 1.1, 0.9))

        age = time - self._struck
        flying = (age > 0) & (age < _SPARK_LIFE)
        flight, letter = age[flying], self._sparks[flying]
        velocity = self._velocity[flying].conj() * -1 if self.away else self._velocity[flying]
        stage = (flight * (len(_SPARKS) / _SPARK_LIFE)).astype(np.intp)
        sparks = self.places[letter] + (velocity + self._gravity * flight) * flight
        self.specks(canvas, sparks, _SPECKS[stage], _SPARKS[stage])
        large = flying.nonzero()[0] % 7 == 0
        behind = sparks - 0.03 * (velocity + 2 * self._gravity * flight)
        self.trails(canvas, sparks[large], behind[large], _SPARKS[stage[large]], "#c8500f")

        cut = time - self._turn
        canvas.place(self.tinted(self.there(cut), self.warmth(cut, 0.38), _METAL))
