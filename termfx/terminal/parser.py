"""Splitting the terminal's bytes into keys, mouse reports and replies.

Reads may end anywhere. Whatever could still grow into a sequence is held back, so the events do not
depend on where the bytes were split. The text is Latin-1, one character a byte, until a key is whole.
"""

import re
from math import inf

from termfx.terminal.events import Focus, Input, Key, Mouse, Position, Reply

# Esc quits, so it must not be mistaken for a sequence that the link has cut in two.
ESCAPE_SECONDS = 0.3
_FRAGMENT_SECONDS = 2.0

_UNFINISHED = r"""
    \x1b(?: \[M.{0,2} | \[\[ | \[[0-?]{0,256}[ -/]{0,4} | O | [P\]_^][ -~]{0,1024}\x1b? )?
    | [\xc2-\xdf] | [\xe0-\xef][\x80-\xbf]? | [\xf0-\xf4][\x80-\xbf]{0,2}
"""
_TOKEN = re.compile(
    rf"""
      (?P<unfinished> (?:{_UNFINISHED}) \Z )
    | \x1b\[< (?P<button>\d{{1,4}}) ; (?P<x>-?\d{{1,5}}) ; (?P<y>-?\d{{1,5}}) (?P<edge>[Mm])
    | \x1b\[M (?P<legacy>...)
    | \x1b\[ \?? (?P<row>\d{{1,5}}) ; (?P<column>\d{{1,5}}) R
    | \x1b\[ (?P<focus>[IO])
    | (?P<reply> \x1b\[ (?: [<-?][0-?]{{0,255}}[ -/]{{0,4}}[@-~] | [0-?]{{0,256}}[ -/]{{0,4}}[nty] )
               | \x1b[P\]_^] [ -~]{{0,1024}} (?: \x1b\\ | \x07 ) )
    | (?P<key> \x1b\[\[[A-E] | \x1b\[ [0-?]{{0,256}}[ -/]{{0,4}}[@-~] | \x1bO[@-~] )
    | (?P<broken> \x1b\[ [0-?]{{0,256}}[ -/]{{0,4}} | \x1b[P\]_^] [ -~]{{1,1024}} )
    | (?P<plain> \x1b[^\x1b]? | [\x00-\x7f]
               | [\xc2-\xdf][\x80-\xbf] | [\xe0-\xef][\x80-\xbf]{{2}} | [\xf0-\xf4][\x80-\xbf]{{3}} )
    """,
    re.VERBOSE | re.DOTALL | re.ASCII,
)


class InputParser:
    def __init__(self) -> None:
        self._held = ""
        self.deadline = inf
        """When `feed` should be called even with no bytes, to give up on what is held."""

    def feed(self, data: bytes, now: float) -> list[Input]:
        if not data:
            if now < self.deadline:
                return []
            held, self._held, self.deadline = self._held, "", inf
            return [Key(held)] if 0 < len(held) <= 2 and held[0] == "\x1b" else []

        text, self._held, self.deadline = self._held + data.decode("latin-1"), "", inf
        events: list[Input] = []
        for match in _TOKEN.finditer(text):
            if match["unfinished"]:
                self._held = match[0]
                self.deadline = now + (ESCAPE_SECONDS if self._held == "\x1b" else _FRAGMENT_SECONDS)
            elif (event := _event(match)) is not None:
                events.append(event)
        return events


def _event(match: re.Match[str]) -> Input | None:
    if match["button"]:
        return _mouse(int(match["button"]), int(match["x"]), int(match["y"]), match["edge"] == "m")
    if match["legacy"]:
        button, x, y = (ord(char) - 32 for char in match["legacy"])
        return _mouse(button, x, y, button & 3 == 3)
    if match["row"]:
        return Position(int(match["row"]), int(match["column"]))
    if match["focus"]:
        return Focus(match["focus"] == "I")
    if match["reply"]:
        return Reply(match[0])
    if match["broken"]:
        return None
    return Key(match[0].encode("latin-1").decode(errors="replace"))


def _mouse(button: int, x: int, y: int, released: bool) -> Mouse:
    column, row = max(0, x - 1), max(0, y - 1)
    if button & 32 or (button & 64 and button & 2):  # motion, or a sideways wheel
        return Mouse("move", column, row, held=button & 67 < 3)
    if button & 64:
        return Mouse("wheel-down" if button & 1 else "wheel-up", column, row)
    return Mouse("release" if released else "press", column, row, held=not released)
