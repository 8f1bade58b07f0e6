"""Errors that are the user's to fix, and the words to report them in."""

from collections.abc import Iterable

NO_WINDOWS = "native Windows is not supported; run termfx in WSL"


class UsageError(ValueError):
    """Bad input. The message is one line that names the cause."""


def suggestion(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """The end of a message about an unknown word: the likeliest meaning, or else every choice."""
    from difflib import get_close_matches

    known = list(known)
    if close := get_close_matches(word.lower(), known, n=1, cutoff=cutoff):
        return f"did you mean {close[0]!r}?"
    return f"choose from {', '.join(known)}"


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
