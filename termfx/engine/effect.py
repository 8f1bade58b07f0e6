"""What an effect is."""

from functools import lru_cache
from inspect import signature
from types import CodeType, MethodType
from typing import Any, ClassVar, cast

from termfx.engine.options import Options, options_of
from termfx.engine.stage import Stage
from termfx.errors import UsageError
from termfx.frame.color import parse_color
from termfx.paint.canvas import Canvas
from termfx.paint.shape import Shape

_TOLD = "_termfx_told"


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


def hook(effect: Effect, name: str) -> Any:
    """`draw_shape`, `option_changed` or `resting_fps`, or Effect's own if the name is put to another use."""
    default, found = getattr(Effect, name), getattr(effect, name)
    if callable(default):
        is_hook = name not in vars(effect) and _is_hook(cast(type, type(effect)), name)
        return found if is_hook else MethodType(default, effect)
    is_rate = type(found) in (int, float) and found >= 1 and name not in options_of(type(effect))
    return found if is_rate else default


@lru_cache(maxsize=64)
def _is_hook(owner: type, name: str) -> bool:
    method = getattr(owner, name)
    if not hasattr(method, "__code__") or not _takes_the_arguments(MethodType(method, owner), name):
        return False
    # A helper called draw_shape may well take a canvas and a shape too. Only its class calls a helper.
    others = [member for base in owner.__mro__ for key, member in vars(base).items() if key != name]
    return name != "draw_shape" or not any(
        _mentions(getattr(each, "__code__", None), name) for each in others
    )


def _mentions(code: object, name: str) -> bool:
    return isinstance(code, CodeType) and (
        name in code.co_names or any(_mentions(inner, name) for inner in code.co_consts)
    )


def _takes_the_arguments(method: Any, name: str) -> bool:
    try:
        signature(method).bind(*list(signature(getattr(Effect, name)).parameters)[1:])
    except TypeError, ValueError:
        return False
    return True


def set_option(effect: Effect, name: str, value: Any) -> None:
    """Check a value, set it, and tell the effect. If either refuses it, the old value stays."""
    before = getattr(effect, name)
    setattr(effect, name, value)
    try:
        tell_changes(effect)
    except UsageError:
        vars(effect)[name] = before
        tell_changes(effect)
        raise


def tell_changes(effect: Effect) -> None:
    """Call `option_changed` for each option that any code has assigned since the last call."""
    values = vars(effect)
    if _TOLD not in values:
        values[_TOLD] = {name: values[name] for name in options_of(type(effect))}
    for name, before in values[_TOLD].items():
        if values[name] is not before:
            values[_TOLD][name] = values[name]
            hook(effect, "option_changed")(name)


def check_contract(effect: Effect) -> None:
    """Name the slips that would otherwise fail inside termfx, with no line of the user's to show."""
    name = type(effect).__name__
    if type(effect).draw is Effect.draw:
        raise UsageError(f"{name} needs a draw(self, canvas) method")
    if options_of(type(effect)).keys() - vars(effect).keys():
        raise UsageError(
            f"{name}.__init__ must call super().__init__(**options), or become start(self, stage)"
        )
    for method in ("start", "resize", "step", "draw", "click", "key"):
        if not _takes_the_arguments(getattr(effect, method), method):
            parameters = ", ".join(signature(getattr(Effect, method)).parameters)
            raise UsageError(f"{name}.{method} must be a method: {method}({parameters})")
    if not isinstance(effect.warm_up, int | float) or not 0 <= effect.warm_up <= 600:
        raise UsageError(f"{name}.warm_up: expected 0 to 600 seconds, not {effect.warm_up!r}")
    try:
        parse_color(effect.background_color)
    except ValueError as error:
        raise UsageError(f"{name}.background_color: {error}") from None
