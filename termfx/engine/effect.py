"""What an effect is."""

from __future__ import annotations

from inspect import signature
from typing import ClassVar

from termfx.engine.options import Options
from termfx.engine.stage import Stage
from termfx.errors import UsageError
from termfx.frame.color import parse_color
from termfx.paint.canvas import Canvas
from termfx.paint.shape import Shape


class Effect(Options):
    """Subclass this, declare options with `option`, and write `draw`. The rest is optional.

    An option named `scale` follows the wheel and `+`/`-`; one named `palette` follows `p`.
    """

    background_color: ClassVar[str] = "#000000"
    warm_up: ClassVar[float] = 0.0
    """Seconds to simulate before the first frame."""
    resting_fps: ClassVar[float | None] = None
    """A frame rate that is enough while nobody touches it. A rate that the user chose beats it."""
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

    def draw_shape(self, canvas: Canvas, shape: Shape) -> None:
        """Paint the user's text or logo, after `draw`. Unless this is overridden, the scene lights it."""
        shape.paint(canvas)

    def option_changed(self, name: str) -> None:
        """An option has a new value. Only what was built from its old value needs attention."""

    def click(self, x: float, y: float) -> None:
        """A click, in fractions of the window."""

    def key(self, name: str) -> None:
        """A key that termfx has no use for: a character, or a name such as "enter" or "f5".

        Unless this is overridden, Enter clicks where the pointer is.
        """
        if name == "enter":
            self.click(*self.stage.record_click(self.stage.pointer.x, self.stage.pointer.y))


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
