"""Borrowing the terminal and giving it back.

Invariants:

- Nothing is written until echo is off and signals are held, and whatever ends the session, `_leave` runs.
- Nothing waits for a reply, except `_leave`: it reads up to a last mark, so that no reply or mouse
  report is left to reach the shell.
- The user's screen comes back last, so that whatever is typed on seeing it does reach the shell.
"""

from __future__ import annotations

import errno
import os
import signal
import termios
from contextlib import ExitStack, suppress
from time import monotonic
from typing import Self

from termfx.engine.settings import Settings
from termfx.terminal.abilities import Abilities
from termfx.terminal.device import Device, Gone, require_terminal, screen_size
from termfx.terminal.events import Event, Key, Position, Repaint, Reply, Shown
from termfx.terminal.marks import QUERY, Marks
from termfx.terminal.parser import Parser
from termfx.terminal.send_queue import SendQueue
from termfx.terminal.signals import Ended, Signals

_ALTERNATE_SCREEN, _CURSOR, _WRAP, _FOCUS = 1049, 25, 7, 1004
_MOUSE = (1000, 1002, 1003, 1006)
_CTRL_Z = Key("\x1a")
_LONGEST_SLEEP = 60.0

# How long `_leave` waits with no sign of life before it takes the terminal for mute.
_FIRST_REPLY_SECONDS = 1.5
_NEXT_REPLY_SECONDS = 2.5
_STALL_SECONDS = 30.0
# The rest of a paste, or of a key's sequence, follows within this.
_QUIET_SECONDS = 0.04


class Session:
    """A context manager. A `saver` gets Ctrl-C and Ctrl-Z as keys, and focus reports."""

    def __init__(self, settings: Settings, saver: bool = False, blanker: bool = False) -> None:
        require_terminal()
        self.abilities = Abilities(os.environ, settings.colors, settings.glyphs, blanker)
        self.marks = Marks()
        self.wants_background = False
        self._settings = settings
        self._saver = saver
        self._blanker = blanker
        self._parser = Parser()
        self._inside = self._measuring_block = False
        self._last_key = self._last_heard = float("-inf")

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            self.signals = Signals()
            stack.callback(self.signals.close)
            self.device = Device()
            stack.callback(self.device.close)
            # GNU screen ends its blanker on any reply, and does not undo its modes.
            self.listening = self.device.input is not None and not self._blanker
            self.send_queue = SendQueue(os.environ, self.abilities.multiplexer == "tmux")
            stack.callback(self.send_queue.close)
            stack.callback(self._leave)
            try:
                self._enter(self.abilities.first_queries())
            except Gone:
                raise SystemExit(128 + signal.SIGHUP) from None
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self._cleanup.close()
        if kind is Gone:
            raise SystemExit(128 + signal.SIGHUP)
        return kind is Ended

    def send(self, data: bytes, mark: bool) -> int | None:
        """Write, perhaps with a mark after it. Gives the mark's number, which returns as `Shown`."""
        if not (mark and self.listening):
            self.device.write(data)
            return None
        self.device.write(data + self.marks.ask(*self.size))
        return self.marks.latest

    def wait(self, seconds: float) -> list[Event]:
        """Sleep until something happens, for at most this long."""
        self.signals.check()
        look = self.abilities.look
        events = self._read(min(seconds, _LONGEST_SLEEP))
        self.signals.check()
        notices, self.signals.notices = self.signals.notices, set()
        if signal.SIGTSTP in notices or (not self._saver and _CTRL_Z in events):
            return [*events, self._suspend()]
        if signal.SIGCONT in notices:  # after a SIGSTOP, when the shell may have changed anything
            self._enter(b"")
        if notices or look != self.abilities.look:
            self.size = screen_size()
            events.append(Repaint())
        return events

    def _read(self, seconds: float) -> list[Event]:
        data = self.device.wait(min(seconds, self._parser.deadline - monotonic()), self.signals.wake)
        events: list[Event] = []
        for item in self._parser.feed(data, monotonic()):
            if isinstance(item, Position):
                self._last_heard = monotonic()
                if self._measuring_block:
                    self._measuring_block = False
                    self.abilities.learn_block_width(item.column - 1)
                elif (number := self.marks.answer(item)) is not None:
                    events.append(Shown(number))
            elif isinstance(item, Reply):
                if (queries := self.abilities.learn(item.text, self.wants_background)) and self._inside:
                    self.send(queries, mark=True)
            else:
                if isinstance(item, Key):
                    self._last_key = monotonic()
                events.append(item)
        return events

    def _modes(self) -> list[int]:
        return [*_MOUSE * self._settings.mouse, *[_FOCUS] * self._saver] if self.listening else []

    def _enter(self, queries: bytes) -> None:
        while True:
            self.signals.check()
            try:
                self.device.take_input(signal_keys=not self._saver)
                break
            except termios.error as error:  # a signal cut short the wait to be in front
                if error.args[0] != errno.EINTR:
                    raise Gone from None
        self.signals.notices.clear()
        self.size = columns, rows = screen_size()
        self._inside = True
        opening = b"" if self._blanker else _set([_ALTERNATE_SCREEN]) + _reset([_WRAP])
        if self.abilities.console or self.abilities.multiplexer == "screen":
            opening += b"\n" * rows  # with no alternate screen, this moves the user's text to the scrollback
        opening += _reset([_CURSOR]) + _set(self._modes())
        if self.listening:
            opening += queries
            if not self.abilities.glyphs.final and columns > 4:
                self._measuring_block = True
                opening += "\x1b[H\x1b[8m▄\x1b[m".encode() + QUERY + b"\r\x1b[K"
        self.opened_at = monotonic()
        self.opening_mark = self.send(opening, mark=True)

    def _suspend(self) -> Repaint:
        began = monotonic()
        self._leave()
        self.signals.stop_job()
        self._enter(b"")
        return Repaint(away=monotonic() - began)

    def _leave(self) -> None:
        was_inside, self._inside = self._inside, False
        quiet = b"\x1b[?2026l\x1b[m" + _reset(self._modes()[::-1])
        try:
            if was_inside:
                with suppress(Gone):
                    self._fall_quiet(quiet)
                    self._drain()
        finally:
            self.device.return_input()
            if was_inside:
                closing = quiet + b"\x1b[H\x1b[J" + _set([_CURSOR])
                with suppress(Gone):
                    self.device.write_last(
                        closing + (_set([_WRAP]) + _reset([_ALTERNATE_SCREEN])) * (not self._blanker)
                    )

    def _fall_quiet(self, quiet: bytes) -> None:
        unsent = self.device.unsent
        if _set([_ALTERNATE_SCREEN]) not in unsent:
            # Drop the rest of the frame, from the end of whichever sequence was half sent.
            cut = unsent.find(b"\x1b") if b"\x1b" in unsent else len(unsent)
            self.marks.withdraw(unsent[cut:].count(QUERY))
            self.device.unsent = unsent[:cut]
        self.send(quiet, mark=self.marks.ever_answered or monotonic() < self._first_reply_deadline())

    def _first_reply_deadline(self) -> float:
        return self.opened_at + _FIRST_REPLY_SECONDS * (1 + self.abilities.remote)

    def _drain(self) -> None:
        began = progress = monotonic()
        while (now := monotonic()) < began + _STALL_SECONDS:
            patience = self._last_key + _QUIET_SECONDS
            if self.device.unsent or (self.marks.open and self.marks.ever_answered):
                patience = max(progress, self._last_heard) + _NEXT_REPLY_SECONDS
            elif self.marks.open:
                patience = max(patience, self._first_reply_deadline())
            if now >= patience and not (self.marks.open and self.send_queue.is_backed_up()):
                return
            unsent = len(self.device.unsent)
            self._read(max(patience - now, 0.01))
            if len(self.device.unsent) < unsent:
                progress = monotonic()


def _set(modes: list[int]) -> bytes:
    return b"".join(b"\x1b[?%dh" % mode for mode in modes)


def _reset(modes: list[int]) -> bytes:
    return b"".join(b"\x1b[?%dl" % mode for mode in modes)
