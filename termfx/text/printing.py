"""Printing a text with its last screenful animated.

Invariant: the text itself goes out by ordinary writes, once and in order, however the animation ends. So the
terminal wraps it, keeps it and lets it be selected as it does any output.
"""

import os
import select
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from termfx.app.entry import Entry
from termfx.app.run import run
from termfx.app.show import Show
from termfx.engine.settings import Settings
from termfx.frame.pen import RESET, Pen
from termfx.terminal.environment import can_move_cursor
from termfx.terminal.posix import PosixConsole
from termfx.terminal.screens import Band
from termfx.text.page import last_page
from termfx.text.source import PIECE, Source
from termfx.text.style import SECONDS, Style

MOST_CHARACTERS = 4_000_000
"""A longer text is passed on as it comes, with no animation."""
# A pause this long is taken for the end of what a program has to say for now, and so is this much trickling.
_PAUSE_SECONDS, _GATHER_SECONDS = 0.3, 1.5
_SILENCE_SECONDS = 0.5
# These keep to the range of the setting `speed`.
_LONGEST_SECONDS, _FASTEST = 40.0, 10.0
_WAITING = "termfx: waiting for input"
_STANDARD_OUTPUT = 1
# Bytes. A terminal that is ready takes the first without making us wait.
_WRITE, _FULL_PIPE = 1024, 1 << 16
_ENDINGS = (signal.SIGTERM, signal.SIGQUIT)
_USUAL_COLUMNS = 80


class Printer:
    """For a terminal on standard output. `given` is text that comes before the descriptor's."""

    def __init__(self, descriptor: int, given: bytes = b"") -> None:
        self._columns = os.get_terminal_size(_STANDARD_OUTPUT).columns or _USUAL_COLUMNS
        self._source = Source(descriptor, self._columns)
        self._held = [self._source.take(given)] if given else []
        self._unsent = bytearray()
        self._styled = False

    def print(self, style: type[Style], away: bool, settings: Settings) -> None:
        with _signals_as_exits():
            try:
                if _may_animate() and self._gather():
                    self._animate(style, away, settings)
                    self._release()
                self._pass_on()
            finally:
                with suppress(OSError):  # the terminal may have closed
                    self._finish()

    def _gather(self) -> bool:
        """Hold what comes until the end or a pause. Gives whether that is within the limit."""
        source = self._source
        if not source.is_ready(_SILENCE_SECONDS):
            # At the far end of the row it is clear of what the pipe's writer may ask or report.
            note = _WAITING[: self._columns - 1]
            self._send(f"\x1b7\x1b[{self._columns - len(note)}G\x1b[2m{note}{RESET}\x1b8")
            try:
                source.is_ready(None)
            finally:
                self._send("\x1b[K")
        deadline, length = monotonic() + _GATHER_SECONDS, 0
        while not source.ended and source.is_ready(max(0, min(_PAUSE_SECONDS, deadline - monotonic()))):
            self._held.append(source.read())
            if (length := length + len(self._held[-1])) > MOST_CHARACTERS:
                return False
        return True

    def _animate(self, style: type[Style], away: bool, settings: Settings) -> None:
        text = "".join(self._held)
        self._held = [text]
        size = PosixConsole().size()
        page = last_page(text, size.columns, max(1, size.rows - 1))
        if not len(page.art.code) or not _may_animate():
            return
        self._held = [text[: page.start], RESET * (page.pen != Pen())]
        after = [] if away else [page.pen.codes(), text[page.start :]]
        try:
            self._release()
            effect = style(page.art, away, spare_rows=0 if page.start else size.rows - 1 - page.art.rows)
            settings.duration = min(settings.duration or SECONDS, _LONGEST_SECONDS)
            settings.speed = min(SECONDS / settings.duration, _FASTEST)
            band = Band(effect.rows, stays=False, continues=page.start > 0 and text[page.start - 1] != "\n")
            # A writer that is still there may be asking for a password.
            run(Show([Entry(effect, settings)], settings, band=band, touches_keyboard=self._source.ended))
        finally:
            self._held += after

    def _release(self, *more: str) -> None:
        text, self._held = "".join([*self._held, *more]), []
        self._styled |= "\x1b" in text
        self._send(text)

    def _pass_on(self) -> None:
        """As cat does, so an interruption does not wait for a large backlog."""
        try:
            self._release()
            while not self._source.ended:
                self._release(self._source.read())
        finally:
            if len(self._unsent) > _FULL_PIPE:
                self._unsent[:], self._source.ended = b"\n", True

    def _finish(self) -> None:
        """After an early end, add what is in the pipe already. Leave no colour set for the prompt."""
        for _ in range(_FULL_PIPE // PIECE):
            if not self._source.ended and self._source.is_ready(0):
                self._held.append(self._source.read())
        self._release()
        self._send(RESET * self._styled)

    def _send(self, text: str) -> None:
        """A signal is taken only between writes, so that what has been sent is always known."""
        self._unsent += text.encode(sys.stdout.encoding, "replace")
        while self._unsent:
            select.select([], [_STANDARD_OUTPUT], [])
            previous = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, *_ENDINGS])
            try:
                with suppress(BlockingIOError):
                    del self._unsent[: os.write(_STANDARD_OUTPUT, self._unsent[:_WRITE])]
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, previous)


def _may_animate() -> bool:
    return can_move_cursor(os.environ) and PosixConsole().in_front()


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    numbers = [each for each in _ENDINGS if signal.getsignal(each) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
