"""What can happen at a terminal."""

from typing import Literal, NamedTuple


class Key(NamedTuple):
    sequence: str


class Mouse(NamedTuple):
    action: Literal["move", "press", "release", "wheel-up", "wheel-down"]
    column: int
    row: int
    """Both count from 0."""
    held: bool = False
    """Whether a button is down."""


class Focus(NamedTuple):
    gained: bool


class Position(NamedTuple):
    """The answer to a cursor position query, counted from 1."""

    row: int
    column: int


class Reply(NamedTuple):
    """The answer to any other query."""

    text: str


class Acked(NamedTuple):
    """The terminal has dealt with everything up to this ack."""

    number: int


class Overwritten(NamedTuple):
    """Something else may have drawn on the screen."""


class Interrupted(NamedTuple):
    """The terminal is wanted for something else, as when typing begins that is not ours to read."""


class Repaint(NamedTuple):
    """The size or the capabilities changed, or the screen was lost. `away` is time spent suspended."""

    away: float = 0.0


type Input = Key | Mouse | Focus | Position | Reply
type Event = Key | Mouse | Focus | Interrupted | Repaint
type SessionEvent = Event | Acked | Overwritten | Reply
