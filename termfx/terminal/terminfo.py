"""What blessed knows: the names of keys and the colours of a terminal type.

blessed takes as long to load as numpy, so it loads on first need. It is never given the real
terminal, which it would query and wait for.
"""

import io
import re
from collections.abc import Callable
from functools import cache

# termfx's own keys, which should not wait for blessed.
_BOUND = {"\x1b": "escape", "\r": "enter", "\n": "enter", "\t": "tab", " ": "space", "\x7f": "backspace"}
_BOUND |= {"\x1b[A": "up", "\x1b[B": "down", "\x1b[C": "right", "\x1b[D": "left", "\x1b[Z": "shift_tab"}


def key_name(sequence: str) -> str:
    """A character as it is, or a name such as "left", "enter" or "f5". Modifiers on arrows are dropped."""
    sequence = re.sub(r"^\x1b(?:O|\[1;\d+)(?=[A-D]$)", "\x1b[", sequence)
    if sequence in _BOUND:
        return _BOUND[sequence]
    if len(sequence) == 1:
        return f"ctrl_{chr(ord(sequence) + 96)}" if sequence < " " else sequence
    return _resolver()(sequence)


@cache
def _resolver() -> Callable[[str], str]:
    from blessed import Terminal, keyboard

    sequences = keyboard.get_keyboard_sequences(Terminal("xterm", io.StringIO(), force_styling=True))
    codes = keyboard.get_keyboard_codes()

    def resolve(sequence: str) -> str:
        name = keyboard.resolve_sequence(sequence, sequences, codes, final=True).name or "unknown"
        # An unknown sequence starts with Esc, but it is not that key.
        return name.removeprefix("KEY_").lower().replace("escape", "unknown")

    return resolve


def color_count(term: str) -> int:
    from blessed import Terminal

    return Terminal(term, io.StringIO(), force_styling=True).number_of_colors
