"""The point that the user steers, with the mouse or the arrow keys."""

from math import exp

IDLE_SECONDS = 10.0
RETURN_SECONDS = 2.5
_GLIDE_SECONDS = 0.06

# A held key is silent for up to two thirds of a second before it repeats. The first press
# therefore coasts slowly across that gap; each repeat then needs to cover only the next one.
_FIRST_PRESS_SECONDS = 0.66
_REPEAT_SECONDS = 0.13
_FIRST_PRESS_SPEED = 0.13
_TOP_SPEED = 0.8
_SPEED_UP_SECONDS = 0.25
_TAP_STEP = 0.012

ARROWS = {"left": (0, -1), "right": (0, 1), "up": (1, -1), "down": (1, 1)}


class _Axis:
    def __init__(self) -> None:
        self.position = self.target = 0.5
        self.direction = 0
        self.speed = self.wanted_speed = self.seconds_left = 0.0

    def press(self, direction: int) -> None:
        repeat = direction == self.direction and self.seconds_left > 0
        self.direction = direction
        self.seconds_left = _REPEAT_SECONDS if repeat else _FIRST_PRESS_SECONDS
        self.wanted_speed = _TOP_SPEED if repeat else _FIRST_PRESS_SPEED
        if not repeat:
            self.speed = _FIRST_PRESS_SPEED
            self.target += direction * _TAP_STEP

    def step(self, dt: float) -> None:
        self.speed += (self.wanted_speed - self.speed) * (1 - exp(-dt / _SPEED_UP_SECONDS))
        moving = min(dt, self.seconds_left)
        self.seconds_left -= moving
        self.target = min(1.0, max(0.0, self.target + self.direction * self.speed * moving))
        self.position += (self.target - self.position) * (1 - exp(-dt / _GLIDE_SECONDS))


class Pointer:
    """A gliding position, in fractions of the window from its top left.

    Left alone, it eases back to `home`, which the effect may move at any time. `grip` is 1 while
    the user steers and falls to 0 as it returns. `vx` and `vy` are its velocity in windows a second,
    and `down` is whether the mouse button is held.
    """

    def __init__(self) -> None:
        self.home = (0.5, 0.5)
        self.grip = self.vx = self.vy = 0.0
        self.down = False
        self._before: tuple[float, float] | None = None
        self._axes = (_Axis(), _Axis())
        self._idle = float("inf")

    @property
    def x(self) -> float:
        return self._blend(0)

    @property
    def y(self) -> float:
        return self._blend(1)

    def move_to(self, x: float, y: float) -> None:
        self._take_hold()
        for axis, value in zip(self._axes, (x, y), strict=True):
            axis.target = value
            axis.seconds_left = 0

    def press(self, arrow: str) -> None:
        self._take_hold()
        index, direction = ARROWS[arrow]
        self._axes[index].press(direction)

    def step(self, dt: float) -> None:
        self._idle += dt if not self.down else 0
        left = 1 - min(1.0, max(0.0, (self._idle - IDLE_SECONDS) / RETURN_SECONDS))
        self.grip = left * left * (3 - 2 * left)
        if self.grip:
            for axis in self._axes:
                axis.step(dt)

    def measure(self, dt: float) -> None:
        """Work out the velocity, over this much of the effect's time."""
        (x, y), self._before = self._before or (self.x, self.y), (self.x, self.y)
        self.vx, self.vy = (self.x - x) / dt, (self.y - y) / dt

    def _blend(self, index: int) -> float:
        return self.home[index] + (self._axes[index].position - self.home[index]) * self.grip

    def _take_hold(self) -> None:
        if self.grip < 1:
            for index, axis in enumerate(self._axes):
                axis.position = axis.target = self._blend(index)
        self.grip, self._idle = 1.0, 0.0
