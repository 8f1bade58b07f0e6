"""Choosing how much detail a link can carry. It reads no clock.

It steps down as soon as frames do not fit. It steps up only with room to spare, and wants more room
after each step up that had to be taken back, so on a steady link it comes to rest.
"""

from collections import deque
from math import inf
from statistics import fmean, median

from termfx.encode.detail import EXACT, LADDER, QUALITIES, Detail

# Any nearer the usual 30, and the ladder keeps moving up and down on a shaped link.
SMOOTH_FPS = 25.0
# From this rung down, detail is given up only to keep the lag short, no longer for smoothness.
_FEWER_FRAMES = next(rung for rung, (detail, _) in enumerate(LADDER) if 0 < detail.colors < 12)
_LAST = len(LADDER) - 1
# Below this rate, motion falls apart into single pictures.
_MOVING_FPS = 12.5
# The last rung is crude, so the one before may run at this share of the least rate. Any less and frames tear.
_BEFORE_LAST_RESORT = 0.8
_FIRST_MARGIN, _MARGIN_GROWTH, _MOST_MARGIN = 1.1, 1.15, 1.7
_MOST_EXCESS = 4
_REGRET_SECONDS = 8.0
_PATIENT_SECONDS = 2.5
_AMPLE = 1.8


class Ladder:
    def __init__(self, quality: str) -> None:
        self.rung = 0
        self._changed = self._climbed = -inf
        self._stride = 2
        self._sizes: deque[tuple[float, int]] = deque()
        self._repainting = True
        self.restart(quality)

    def restart(self, quality: str) -> None:
        """Another effect or size: what was learnt about its cost no longer holds."""
        self.fixed = QUALITIES[quality] == EXACT
        self._top = (
            0 if self.fixed else [each.decibels for each, _ in LADDER].index(QUALITIES[quality].decibels)
        )
        self._margin = _FIRST_MARGIN
        self._costs = [cost for _, cost in LADDER]
        self._expected = 0.0
        self.move(max(self.rung, self._top), self._changed)

    @property
    def detail(self) -> Detail:
        return EXACT if self.fixed else LADDER[self.rung][0]

    @property
    def is_reduced(self) -> bool:
        return self.rung > self._top

    def move(self, rung: int, now: float) -> None:
        self.rung, self._changed = 0 if self.fixed else max(self._top, min(rung, _LAST)), now
        self._sizes.clear()
        self._repainting = True

    def start_cautiously(self, now: float) -> None:
        self.move(_FEWER_FRAMES, now)

    def record(self, now: float, size: int) -> None:
        if self._repainting:  # the first frame after a change says nothing of the rest
            self._repainting = False
            return
        self._sizes.append((now, size))
        while len(self._sizes) > 5 and self._sizes[0][0] < now - _PATIENT_SECONDS:
            self._sizes.popleft()

    def adapt(
        self,
        now: float,
        rate: float,
        fps: float,
        least_fps: float,
        lag: float,
        link_limited: bool,
        queued: bool,
    ) -> None:
        """`least_fps` keeps the lag down; `lag` is how long the effect of a step takes to be seen.

        While frames are `queued`, the rate is too hopeful to step up on.
        """
        if len(self._sizes) < 3 or (self.rung == self._top and not link_limited):
            return
        sizes = [size for _, size in self._sizes]
        lately, usually = median(sizes[-5:]), fmean(sizes)
        settled_for = now - self._changed

        def room(rung: int, size: float) -> float:
            """The frame rate that a rung would get, over the one that it must."""
            floor = max(least_fps, _MOVING_FPS) if rung < _LAST - 1 else least_fps * _BEFORE_LAST_RESORT
            needed = min(SMOOTH_FPS if rung < _FEWER_FRAMES else floor, fps)
            return rate / max(1.0, size * self._costs[rung] / self._costs[self.rung]) / needed

        short = room(self.rung, lately) < 0.7 or (room(self.rung, usually) < 1 and settled_for > 0.7)
        if link_limited and short and self.rung < _LAST:
            if now - self._climbed < _REGRET_SECONDS:
                self._margin = min(_MOST_MARGIN, self._margin * _MARGIN_GROWTH)
                if 0 < self._expected < lately:  # for this picture the step costs more than usual
                    excess = lately / self._expected
                    for rung in range(self.rung + 1):
                        self._costs[rung] = min(self._costs[rung] * excess, _MOST_EXCESS * LADDER[rung][1])
            self._climbed, self._stride, self._expected = -inf, 1, 0.0
            fitting = (rung for rung in range(self.rung + 1, _LAST) if room(rung, lately) >= 1)
            self.move(next(fitting, _LAST), now)
            return

        size = max(lately, usually)
        reachable = range(max(self._top, self.rung - self._stride), self.rung)
        best = next((rung for rung in reachable if room(rung, size) >= self._margin), None)
        if best is not None and not queued:
            ample = room(self.rung - 1, size) >= _AMPLE * self._margin
            if settled_for > (lag if ample or self._stride > 1 else _PATIENT_SECONDS):
                self._climbed, self._stride = now, 2 * self._stride if ample else 1
                self._expected = size * self._costs[best] / self._costs[self.rung]
                self.move(best, now)
