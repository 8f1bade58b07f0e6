"""Whether somebody is in the middle of typing. It reads no clock.

What is typed while termfx reads the keyboard cannot be given back. So that the rest of such a line does not
reach the shell and run, termfx keeps reading until the typing has paused.
"""

from __future__ import annotations

from math import inf

# The rest of a key's sequence follows within the first, and the next key of a word within the second.
_AFTER_A_KEY, _AFTER_A_WORD, _WITHIN_A_LINE = 0.04, 0.5, 1.0
_CANCELS = ("\x1b", "\x03")
_ENTERS = ("\r", "\n")


class Typist:
    """With `lone_keys_count`, one letter may start a line. Otherwise it is a command, such as q."""

    def __init__(self, lone_keys_count: bool) -> None:
        self._lone_keys_count = lone_keys_count
        self._last_key = -inf
        self._letters = self._in_line = 0
        self._entered = False

    def record(self, key: str, now: float) -> None:
        if now > self._last_key + _WITHIN_A_LINE or key in _CANCELS:
            self._letters, self._in_line, self._entered = 0, 0, False
        self._last_key = now
        if key in _ENTERS:
            self._entered |= self._in_line > 1
            self._in_line = 0
        elif key.isprintable():
            self._letters, self._in_line = self._letters + 1, self._in_line + 1

    @property
    def paused_at(self) -> float:
        if self._letters < 2 - self._lone_keys_count:
            return self._last_key + _AFTER_A_KEY
        return self._last_key + (_WITHIN_A_LINE if self._in_line > 3 else _AFTER_A_WORD)

    def lost_a_line(self, since: float) -> bool:
        """Whether more than a few keys were being typed at that time or later."""
        return self.paused_at > since and (self._entered or self._letters > 5)
