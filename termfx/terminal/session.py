"""Borrowing the terminal and giving it back.

Invariants:

- Nothing is written until echo is off and signals are held, and whatever ends the session, `_leave` runs.
- Input that is not ours is never read. Without reading, nothing is asked and no reports are turned on.
- `_leave` reads up to a last ack and until typing has paused, so no reply and no half of a line reaches the
  shell.
- The user's screen comes back last, so that whatever is typed on seeing it does reach the shell.
"""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf
from typing import Self

from termfx.terminal import screens
from termfx.terminal.acks import QUERY, Acks
from termfx.terminal.capabilities import Capabilities
from termfx.terminal.console import Access, Console, Ended, Gone, Size
from termfx.terminal.events import (
    Interrupted,
    Key,
    Mouse,
    Overwritten,
    Position,
    Repaint,
    Reply,
    SessionEvent,
)
from termfx.terminal.parser import InputParser
from termfx.terminal.screens import Place, reset_modes, set_modes
from termfx.terminal.send_queue import SendQueue
from termfx.terminal.tmux import PaneWatch
from termfx.terminal.typist import Typist

_CTRL_L, _CTRL_Z = Key("\x0c"), Key("\x1a")
_LONGEST_SLEEP = 60.0
# Typing that is not read, and another termfx's end, wake nobody. They are looked for this often.
_GLANCE_SECONDS = 0.05
# How long `_leave` waits with no sign of life before it takes the terminal for mute.
_FIRST_REPLY_SECONDS, _NEXT_REPLY_SECONDS, _STALL_SECONDS = 1.5, 2.5, 30.0
_TYPING_AFTER_SIGNAL = 3.0
_DISCARDED = "termfx: input that arrived while it played was discarded"
# Margins, origin, insert mode, character set and colours, any of which another program may have left changed.
_PLAIN_STATE = b"\x1b[r\x1b[?6l\x1b[4l\x1b(B\x0f\x1b[m"


@dataclass
class Request:
    """What a session is for."""

    access: Access = Access.READ
    place: Place | None = None
    """The whole window, unless given."""
    colors: str = "auto"
    mouse: bool = False
    saver: bool = False
    """It gets focus reports, and Ctrl-Z as a key."""
    signal_keys: bool = True
    patience: float = inf
    """Seconds to wait for another termfx to finish."""


class Session:
    place: Place
    size: Size

    def __init__(self, console: Console, request: Request) -> None:
        self.console, self._request = console, request
        blanker = isinstance(request.place, screens.Blanker)
        self.capabilities = Capabilities(console.env, request.colors, blanker)
        self.pane = PaneWatch(console.env, console.name, in_tmux=self.capabilities.multiplexer == "tmux")
        self.send_queue = SendQueue()
        self.acks = Acks()
        self.access = Access.NONE
        self.before_leaving: Callable[[], bytes] = bytes
        self.after_leaving: Callable[[], None] = lambda: None
        self._parser = InputParser()
        self._typist = Typist(has_hotkeys=not (request.saver or request.place))
        self._inside = self._measuring_block = False
        self._last_heard = -inf
        self._typed_ahead = 0

    @property
    def listening(self) -> bool:
        """Whether the terminal may be asked. GNU screen ends its blanker on any reply."""
        return self.access is Access.READ and not isinstance(self.place, screens.Blanker)

    @contextmanager
    def entered(self) -> Iterator[Self]:
        """Raises Ended if a signal's handler lets the program go on, or the terminal is never free."""
        with self.console.opened():
            try:
                self._enter()
                yield self
            except Gone:
                raise SystemExit(128 + signal.SIGHUP) from None
            finally:
                self._leave()
                self.pane.close()
                self.send_queue.close()

    def send(self, data: bytes, ack: bool = False, check: bool = False) -> int | None:
        """Write, perhaps with an ack after it. Gives the ack's number, which returns as `Acked`."""
        if not self.listening:
            self.console.write(data)
            return None
        size = self.size[:2]
        before = self.acks.check(*size) if check else b""
        self.console.write(before + self.acks.keeping_cursor(data + self.acks.ask(*size) if ack else data))
        return self.acks.latest if ack else None

    def wait(self, seconds: float) -> list[SessionEvent]:
        """Sleep until something happens, for at most this long."""
        notices = self.console.notices()
        seconds = min(seconds, _LONGEST_SLEEP if self.access is Access.READ else _GLANCE_SECONDS)
        events = self._read(0 if notices else seconds)
        notices |= self.console.notices()
        if self.place.top is None and notices:  # a band's rows cannot be found again
            return [Interrupted()]
        if signal.SIGTSTP in notices or (not self._request.saver and _CTRL_Z in events):
            return [*events, self._suspend()]
        if self.access is not Access.READ and self._is_wanted_back():
            return [Interrupted()]
        if notices:  # after a SIGSTOP, the shell may have changed anything
            self.size = self.console.size()
            if signal.SIGCONT in notices:
                self._enter()
            self.acks.unpark()
            events.append(Repaint())
        return events

    def reassert(self) -> None:
        """Undo what another program's output may have done to the modes."""
        if self.listening:
            self.acks.unpark()
            modes = reset_modes(screens.WRAP, screens.CURSOR) + set_modes(*self._reports())
            self.console.write(_PLAIN_STATE + modes)

    def picture_size(self) -> Size:
        aspect = self.size.cell_aspect or self.capabilities.cell_aspect
        return Size(
            self.size.columns, self.place.rows(self.size), aspect if aspect and 1 <= aspect <= 4 else None
        )

    def _is_wanted_back(self) -> bool:
        if not self.console.in_front():  # the script that started us has ended
            return True
        return self.access is Access.WATCH and self.console.unread() > self._typed_ahead

    def _read(self, seconds: float) -> list[SessionEvent]:
        data = self.console.wait(min(seconds, self._parser.deadline - self.console.now()))
        now, events = self.console.now(), list[SessionEvent]()
        for item in self._parser.feed(data, now):
            if isinstance(item, Position):
                self._last_heard = now
                if self._measuring_block:
                    self._measuring_block = False
                    self.capabilities.learn_block_width(item.column - 1)
                    events.append(Reply(""))
                elif (event := self.acks.answer(item)) is not None:
                    events.append(event)
            elif isinstance(item, Reply):
                self.capabilities.learn(item.text)
                events.append(item)
            elif isinstance(item, Mouse):
                events.append(item._replace(row=max(0, item.row - (self.place.top or 0))))
            elif isinstance(item, Key):
                self._typist.record(item.sequence, now)
                events.append(Overwritten() if item == _CTRL_L and not self._request.saver else item)
            else:
                events.append(item)
        return events

    def _reports(self) -> list[int]:
        reports = [*screens.MOUSE * self._request.mouse, *[screens.FOCUS] * self._request.saver]
        return reports if self.listening else []

    def _enter(self) -> None:
        console, request, began = self.console, self._request, self.console.now()
        while not console.claim():
            console.wait(_GLANCE_SECONDS)
            console.notices()
            if console.now() > began + request.patience:
                raise Ended
        console.notices()
        self.waited = console.now() - began
        self.access = console.take_input(request.access, request.signal_keys)
        if self.access is Access.WATCH:
            if request.saver:  # somebody is typing, so it is awake already
                raise Ended
            self._typed_ahead = console.unread() if request.access is Access.READ else 0
        self.size = console.size()
        self.place = request.place or self._whole_window()
        self._inside = True
        self.acks.unpark()
        opening = self.place.opening(self.size) + set_modes(*self._reports())
        if self.listening:
            opening += self.capabilities.queries(background=False, theme=False)
            if not self.capabilities.blocks.final and self.size.columns > 4 and not request.place:
                self._measuring_block = True
                opening += "\x1b[H\x1b[8m▄\x1b[m".encode() + QUERY + b"\r\x1b[K"
        self.opened_at = console.now()
        self.opening_ack = self.send(opening, ack=True)

    def _whole_window(self) -> Place:
        capabilities = self.capabilities
        if capabilities.mosh:
            return screens.BelowText(self._rows_in_use())
        return screens.AlternateScreen(scrolls=capabilities.console or capabilities.multiplexer == "screen")

    def _rows_in_use(self) -> int:
        """mosh answers from this side of the link, so there is no wait to speak of."""
        if self.access is Access.READ:
            self.console.write(QUERY)
            deadline = self.console.now() + _FIRST_REPLY_SECONDS
            while (now := self.console.now()) < deadline:
                for item in self._parser.feed(self.console.wait(deadline - now), now):
                    if isinstance(item, Position):
                        return item.row - (item.column == 1)
        return self.size.rows

    def _suspend(self) -> Repaint:
        began = self.console.now()
        self._leave()
        self.console.stop_job()
        self._enter()
        return Repaint(away=self.console.now() - began)

    def _leave(self) -> None:
        was_inside, self._inside = self._inside, False
        began, reading = self.console.now(), self.access is Access.READ
        quiet = b""
        try:
            if was_inside:
                quiet = self.before_leaving()
                quiet += reset_modes(screens.SYNCHRONIZED) * (not self.capabilities.multiplexer)
                quiet += b"\x1b[m" + reset_modes(*self._reports()[::-1])
                with suppress(Gone):
                    answers = self.acks.answered > 0 or began < self._first_reply_deadline()
                    self.send(quiet, ack=answers)
                    self._drain()
        finally:
            # What was typed before a Ctrl-C is cancelled by it, as at a prompt.
            self.console.return_input(discard_input=reading or self.console.ending == signal.SIGINT)
            if was_inside:
                self.console.write_last(quiet + self.place.closing())
                if self._typist.lost_a_line(began):
                    print(_DISCARDED, file=sys.stderr)
            self.after_leaving()
            self.console.yield_claim()

    def _first_reply_deadline(self) -> float:
        return self.opened_at + _FIRST_REPLY_SECONDS * (1 + self.capabilities.remote)

    def _drain(self) -> None:
        console, began = self.console, self.console.now()
        while True:
            now = console.now()
            grace = _TYPING_AFTER_SIGNAL * (console.ending != signal.SIGINT) if console.ending else inf
            replies = min(self._replies_deadline(now), began + _STALL_SECONDS)
            if now >= (until := max(replies, min(self._typist.paused_at, began + grace))):
                return
            self._read(until - now)

    def _replies_deadline(self, now: float) -> float:
        if self.acks.open and self.send_queue.is_backed_up(self.pane.connection):
            return now + _GLANCE_SECONDS
        if self.console.is_writing() or (self.acks.open and self.acks.answered):
            return max(self.console.last_progress, self._last_heard) + _NEXT_REPLY_SECONDS
        return self._first_reply_deadline() if self.acks.open else -inf
