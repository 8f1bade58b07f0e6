"""Errors that are the user's to fix, and the words to report them in."""

from collections.abc import Iterable

NO_WINDOWS = "native Windows is not supported; run termfx in WSL"
_LIKE_A_SLIP = 0.75  # one wrong letter in four


class UsageError(ValueError):
    """Bad input. The message is one line that names the cause."""


class OptionError(UsageError):
    """A bad value. The command replaces `name` with where the user wrote it: a flag, or a key in a file."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.name, self.reason = name, reason

    def __str__(self) -> str:
        return f"{self.name}: {self.reason}"


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The end of a message about an unknown word: what it is a slip for, or `otherwise`, or every choice."""
    from difflib import SequenceMatcher

    def likeness(name: str) -> float:
        typed, meant = word.lower().lstrip("-"), name.lower().lstrip("-")
        swapped = sorted(typed) == sorted(meant)
        cut_short = len(typed) >= 3 and meant.startswith(typed)
        return SequenceMatcher(None, typed, meant).ratio() + _LIKE_A_SLIP * (swapped or cut_short)

    known = list(known)
    # Comparing takes time that grows with the square of the length, and no name is this long.
    if known and len(word) < 100 and likeness(best := max(known, key=likeness)) >= _LIKE_A_SLIP:
        return f"did you mean {best!r}?"
    return otherwise or f"choose from {', '.join(known)}"


def printable(text: str) -> str:
    """Spell out every character that a terminal would obey rather than show."""
    return "".join(ascii(char)[1:-1] if _is_control(char) else char for char in text)


def _is_control(char: str) -> bool:
    return (
        char < " "
        or "\x7f" <= char <= "\x9f"
        or "\u2028" <= char <= "\u202e"  # line separators and direction overrides
        or "\u2066" <= char <= "\u2069"
        or "\ud800" <= char <= "\udfff"  # undecodable bytes of an argument
    )
