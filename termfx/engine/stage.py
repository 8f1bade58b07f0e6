"""The world around an effect."""

from collections.abc import Callable, Hashable
from copy import deepcopy
from functools import cached_property
from math import exp, inf
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from termfx.engine.pointer import Pointer
from termfx.frame.color import Color
from termfx.frame.geometry import Geometry
from termfx.paint.canvas import Canvas
from termfx.paint.scenery import Landscape

if TYPE_CHECKING:
    from termfx.paint.shape import Shape


class Click(NamedTuple):
    x: float
    y: float
    time: float


class Stage:
    """It stays the same object for the effect's whole life."""

    def __init__(
        self, geometry: Geometry, seed: int | None, background: Color | None, see_through: bool
    ) -> None:
        self.geometry = geometry
        self.rng = np.random.default_rng(seed)
        """The source of all randomness, so that a seed repeats."""
        self.time = 0.0
        """Seconds simulated so far, the current step included."""
        self.pointer = Pointer()
        self.last_click = Click(0.5, 0.5, -inf)
        self.background = background
        """The flat colour the user asked for, if any. An effect with a sky leaves the sky out then."""
        self.see_through = see_through
        self.shape: Shape | None = None
        """The user's text or logo. It is a new object whenever it changes or moves."""
        self._cache: dict[Hashable, tuple[Hashable, Any]] = {}

    @property
    def width(self) -> int:
        return self.geometry.width

    @property
    def height(self) -> int:
        return self.geometry.height

    @property
    def columns(self) -> int:
        return self.geometry.columns

    @property
    def rows(self) -> int:
        return self.geometry.rows

    @property
    def aspect(self) -> float:
        return self.width / self.height

    def fit(self, width: float, height: float) -> float:
        """The most pixels to a unit at which a subject of this size fits the window."""
        return min(self.width / width, self.height / height)

    def impulse(self, seconds: float) -> float:
        """1 at a click, and then falling by a factor of e every so many seconds."""
        return exp((self.last_click.time - self.time) / seconds)

    def record_click(self, x: float, y: float) -> tuple[float, float]:
        self.last_click = Click(x, y, self.time)
        return x, y

    def cached[Built](self, build: Callable[..., Built], *arguments: Hashable) -> Built:
        """`build(*arguments)`, kept until the arguments, the window's size or its background change."""
        name, key = getattr(build, "__code__", build), (self.geometry, self.background, arguments)
        if name not in self._cache or self._cache[name][0] != key:
            self._cache[name] = key, build(*arguments)
        return self._cache[name][1]

    @cached_property
    def scenery_seed(self) -> int:
        """For what is rebuilt at each size and must come out the same. Reading it leaves `rng` alone."""
        return int(deepcopy(self.rng).integers(1 << 32))

    def canvas(self, background: Color = (0, 0, 0)) -> Canvas:
        """A new canvas for this window. The user's background, if there is one, beats the one given."""
        return Canvas.for_window(self.geometry, self.background or background, self.see_through)

    def landscape(self) -> Landscape:
        """An empty landscape, whose hills and trees fall in the same places at every size."""
        return Landscape(self.canvas(), self.scenery_seed, self.background is None)
