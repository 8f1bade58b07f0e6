"""What an effect is."""

from __future__ import annotations

from inspect import signature
from typing import ClassVar

import numpy as np

from termfx.engine.options import Options
from termfx.engine.pointer import Pointer
from termfx.errors import UsageError
from termfx.frame.color import Color, parse_color
from termfx.paint.canvas import Canvas


class Stage:
    """The world around an effect. It stays the same object for the effect's whole life."""

    def __init__(self, width: int, height: int, seed: int | None, background: Color | None) -> None:
        self.width = width
        """Pixels across. Pixels are square: a cell is one wide and two high."""
        self.height = height
        self.rng = np.random.default_rng(seed)
        """The source of all randomness, so that a seed repeats."""
        self.time = 0.0
        """Seconds simulated so far, the current step included."""
        self.pointer = Pointer()
        self.background = background
        """The flat colour the user asked for, if any. An effect with a sky leaves the sky out then."""

    @property
    def aspect(self) -> float:
        return self.width / self.height

    def fit(self, width: float, height: float) -> float:
        """The most pixels to a unit at which a subject of this size fits the window."""
        return min(self.width / width, self.height / height)


class Effect(Options):
    """Subclass this, declare options with `option`, and write `draw`. The rest is optional.

    An option named `scale` follows the wheel and `+`/`-`; one named `palette` follows `p`.
    """

    background_color: ClassVar[str] = "#000000"
    warm_up: ClassVar[float] = 0.0
    """Seconds to simulate before the first frame."""
    hint: ClassVar[str] = "arrows or mouse steer"

    stage: Stage

    def start(self, stage: Stage) -> None:
        """Set up. The stage is also `self.stage` from here on."""

    def resize(self, stage: Stage) -> None:
        """Build what depends on the size. Called after `start`, and whenever the size changes."""

    def step(self, dt: float) -> None:
        """Move on by `dt` seconds, at most a tenth."""

    def draw(self, canvas: Canvas) -> None:
        """Paint the present moment. The canvas has been cleared to the background."""
        raise NotImplementedError

    def click(self, x: float, y: float) -> None:
        """A click, in fractions of the window."""

    def key(self, name: str) -> None:
        """A key that termfx has no use for: a character, or a name such as "enter" or "f5".

        Unless this is overridden, Enter clicks where the pointer is.
        """
        if name == "enter":
            self.click(self.stage.pointer.x, self.stage.pointer.y)


def check_contract(effect: Effect) -> None:
    """Name the slips that would otherwise fail inside termfx, with no line of the user's to show."""
    name = type(effect).__name__
    if type(effect).draw is Effect.draw:
        raise UsageError(f"{name} needs a draw(self, canvas) method")
    if effect.declared().keys() - vars(effect).keys():
        raise UsageError(
            f"{name}.__init__ must call super().__init__(**options), or become start(self, stage)"
        )
    for method in ("start", "resize", "step", "draw", "click", "key"):
        parameters = list(signature(getattr(Effect, method)).parameters)
        try:
            signature(getattr(effect, method)).bind(*parameters[1:])
        except (TypeError, ValueError):
            raise UsageError(f"{name}.{method} must be a method: {method}({', '.join(parameters)})") from None
    if not isinstance(effect.warm_up, int | float) or not 0 <= effect.warm_up <= 600:
        raise UsageError(f"{name}.warm_up: expected 0 to 600 seconds, not {effect.warm_up!r}")
    try:
        parse_color(effect.background_color)
    except ValueError as error:
        raise UsageError(f"{name}.background_color: {error}") from None
