"""Whether somebody is in the middle of typing. It reads no clock.

What is typed while termfx reads the keyboard cannot be given back. So that the rest of such a line does not
reach the shell and run, termfx keeps reading until the typing has paused.
"""

from math import inf

# The rest of a paste follows within the first, a slow typist's second key within the next, and any later one
# within the last.
_AFTER_A_KEY, _AFTER_A_LETTER, _WITHIN_A_LINE = 0.08, 0.7, 1.0
_WITHIN_A_WORD = 0.5
_CANCELS, _ENTERS = ("\x1b", "\x03"), ("\r", "\n")
_HOTKEYS, _QUITS = "qQposg?+-=_ ", ("q", "Q")


class Typist:
    """If it `has_hotkeys`, those are no typing unless they come as part of a word, so q quits at once."""

    def __init__(self, has_hotkeys: bool) -> None:
        self._has_hotkeys = has_hotkeys
        self._key, self._time = "", -inf
        self._letters = self._in_line = 0
        self._entered = False

    def record(self, key: str, now: float) -> None:
        if now > self._time + _WITHIN_A_LINE or key in _CANCELS:
            self._letters, self._in_line, self._entered = 0, 0, False
        in_a_word = (self._key + key).isalpha() and key != self._key and now < self._time + _WITHIN_A_WORD
        is_hotkey = self._has_hotkeys and key in _HOTKEYS and not (self._letters or in_a_word)
        if key in _ENTERS:
            self._entered |= self._in_line > self._has_hotkeys
            self._in_line = 0
        elif key.isprintable() and not is_hotkey:
            self._letters, self._in_line = self._letters + 1, self._in_line + 1
        self._key, self._time = key, now

    @property
    def paused_at(self) -> float:
        if self._in_line > 3:
            return self._time + _WITHIN_A_LINE
        may_go_on = self._letters or (self._key.isalpha() and self._key not in _QUITS)
        return self._time + (_AFTER_A_LETTER if may_go_on else _AFTER_A_KEY)

    def lost_a_line(self, since: float) -> bool:
        """Whether more than a few keys were being typed at that time or later."""
        meant_for_us = self._has_hotkeys and self._key in _QUITS
        return self.paused_at > since and (self._entered or self._letters > 5) and not meant_for_us
