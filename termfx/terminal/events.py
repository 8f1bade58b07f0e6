"""What can happen at a terminal."""

from typing import Literal, NamedTuple, TypeAlias


class Key(NamedTuple):
    sequence: str


class Mouse(NamedTuple):
    action: Literal["move", "press", "release", "wheel-up", "wheel-down"]
    column: int
    row: int
    """Both count from 0."""


class Focus(NamedTuple):
    gained: bool


class Position(NamedTuple):
    """The answer to a cursor position query, counted from 1."""

    row: int
    column: int


class Reply(NamedTuple):
    """The answer to any other query."""

    text: str


class Shown(NamedTuple):
    """The terminal has dealt with everything up to this mark."""

    mark: int


class Repaint(NamedTuple):
    """The size or the abilities changed, or the screen was lost. `away` is time spent suspended."""

    away: float = 0.0


Input: TypeAlias = Key | Mouse | Focus | Position | Reply
Event: TypeAlias = Key | Mouse | Focus | Shown | Repaint
