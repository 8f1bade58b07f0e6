"""Where on the terminal the picture goes, and the sequences that take that place and give it back."""

from termfx.terminal.console import Size

ALTERNATE_SCREEN, CURSOR, WRAP, FOCUS, SYNCHRONIZED = 1049, 25, 7, 1004, 2026
MOUSE = (1000, 1002, 1003, 1006)


def set_modes(*modes: int) -> bytes:
    return b"".join(b"\x1b[?%dh" % mode for mode in modes)


def reset_modes(*modes: int) -> bytes:
    return b"".join(b"\x1b[?%dl" % mode for mode in modes)


class Place:
    """Nowhere: for asking the terminal questions, with nothing drawn."""

    top: int | None = 0
    """The picture's first row. None is wherever the cursor is."""

    def rows(self, size: Size) -> int:
        return size.rows

    def opening(self, size: Size) -> bytes:
        return b""

    def closing(self) -> bytes:
        return b""


class Blanker(Place):
    """GNU screen's blanker has the window already, and screen does not undo its modes."""

    def opening(self, size: Size) -> bytes:
        return reset_modes(CURSOR)

    def closing(self) -> bytes:
        return b"\x1b[H\x1b[J" + set_modes(CURSOR)


class AlternateScreen(Place):
    """Where there may be none, `scrolls` first moves the user's text to the scrollback."""

    def __init__(self, scrolls: bool) -> None:
        self._scrolls = scrolls

    def opening(self, size: Size) -> bytes:
        return set_modes(ALTERNATE_SCREEN) + reset_modes(WRAP, CURSOR) + b"\n" * size.rows * self._scrolls

    def closing(self) -> bytes:
        return b"\x1b[H\x1b[J" + set_modes(CURSOR, WRAP) + reset_modes(ALTERNATE_SCREEN)


class BelowText(Place):
    """mosh has neither an alternate screen nor scrollback, so the picture takes the rows under the text.

    It takes at least half of the window, and scrolls the text for that as any output would.
    """

    top: int

    def __init__(self, used_rows: int) -> None:
        self.top = used_rows

    def rows(self, size: Size) -> int:
        self.top = min(self.top, size.rows // 2)
        return size.rows - self.top

    def opening(self, size: Size) -> bytes:
        missing = max(0, self.top - size.rows // 2)
        return reset_modes(WRAP, CURSOR) + b"\x1b[%dH" % size.rows + b"\n" * missing

    def closing(self) -> bytes:
        return b"\x1b[%dH\x1b[J" % (self.top + 1) + set_modes(CURSOR, WRAP)


class Band(Place):
    """A few rows at the cursor, which rests on the first of them. Afterwards they stay, or are blank.

    One that `continues` a wrapped line never erases its first row whole, since that breaks the line in tmux.
    """

    top = None

    def __init__(self, rows: int, stays: bool, continues: bool = False) -> None:
        self._rows, self.stays = rows, stays
        self._erase = b"\r\x1b[X" if continues else b"\r\x1b[K"

    def rows(self, size: Size) -> int:
        self._rows = max(1, min(self._rows, size.rows - 1))
        return self._rows

    def opening(self, size: Size) -> bytes:
        rows = self.rows(size)
        # A row of spaces wraps only if the cursor was part way along, so a prompt or half a line is kept.
        fresh_row = b" " * size.columns + self._erase
        return fresh_row + reset_modes(WRAP, CURSOR) + b"\n" * rows + b"\x1b[%dA" % min(rows, size.rows)

    def closing(self) -> bytes:
        # If it were erased from its very first cell, tmux would copy the window to the scrollback.
        blank = b"\x1b[C\x1b[J" + self._erase
        return b"\r" + (b"\n" * self._rows if self.stays else blank) + set_modes(CURSOR, WRAP)
