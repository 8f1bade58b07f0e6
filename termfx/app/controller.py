"""What the loop asks of whatever answers the user: the controls, or the screensaver."""

from typing import Protocol

from termfx.frame.characters import Characters
from termfx.frame.geometry import Geometry
from termfx.terminal.events import Focus, Key, Mouse


class Controller(Protocol):
    """Times are in seconds of play so far."""

    finished: bool
    paused: bool
    drifts: bool
    """Whether text and the clock wander, against burn-in."""

    def handle(self, event: Key | Mouse | Focus, now: float) -> None: ...

    def update(self, now: float) -> float:
        """Called before each frame. Gives when it next needs one, even if it is paused."""

    def fps(self, usual: float, resting: float, now: float) -> float:
        """`resting` is what is enough while nobody touches the effect."""

    def overlays(self, geometry: Geometry, now: float, stats: str) -> list[Characters]: ...

    def farewell(self) -> list[str]:
        """Lines to print once the screen is back."""
