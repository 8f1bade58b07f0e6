"""A console with a simulated clock, on which a whole run takes no real waiting."""

import heapq
import re
import signal
from contextlib import nullcontext
from itertools import count

from termfx.app.entry import Entry
from termfx.app.show import Show
from termfx.effects import split_options
from termfx.engine.settings import SaverSettings, Settings
from termfx.terminal.console import Size
from tests.support.emulator import Emulator
from tests.support.terminal import FRAME_END


class FakeConsole:
    """`delay` is how late its answers are; None means that it never answers."""

    name, ending = "fake", None

    def __init__(self, size=(40, 12), delay=0.001, answers=None, env=None, cell_aspect=None):
        self.env = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"} | (env or {})
        self.time = self.last_progress = 0.0
        self.delay, self.cell_aspect, self.stalled = delay, cell_aspect, False
        self.screen = Emulator(*size)
        self.screen.write_process_input = lambda text: self._answer(text.encode())
        self.writes, self.wakeups, self.left_at = [], [], None
        self._answers, self._agenda, self._order = answers or {}, [], count()
        self._input, self._notices = b"", set()

    def at(self, time, action):
        """`action` is text to type, or a function."""
        heapq.heappush(self._agenda, (time, next(self._order), action))
        return self

    def seen_at(self, time, look=lambda screen: screen.text):
        """A list that will hold what the screen showed then."""
        seen = []
        self.at(time, lambda: seen.append(look(self.screen)))
        return seen

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._notices.add(signal.SIGWINCH)

    def frame_times(self, start=0, end=1e9):
        return [time for time, data in self.writes if b"\x1b[m" + FRAME_END in data and start <= time < end]

    def output(self, start=0, end=1e9):
        return b"".join(data for time, data in self.writes if start <= time < end)

    def play(self, effect, *others, saver=None, gallery=False, **options):
        own, common = split_options(effect, options)
        entries = [
            Entry(effect, Settings(**common), own),
            *(Entry(each, Settings(**common)) for each in others),
        ]
        saver = None if saver is None else SaverSettings(**saver)
        return self.run(Show(entries, entries[0].settings, saver, gallery))

    def run(self, show):
        show.real_time = lambda: self.time + getattr(self, "slept", 0)
        self.status = show.play(self)
        return self

    def now(self):
        return self.time

    def size(self):
        return Size(self.screen.columns, self.screen.lines, self.cell_aspect)

    def take_input(self, wanted, signal_keys):
        return wanted

    def write(self, data):
        self.writes.append((self.time, data))
        if self.stalled:
            return
        self.last_progress = self.time
        for query, answer in self._answers.items():
            if re.search(query, data):
                self._answer(answer)
        self.screen.feed(data)

    def write_last(self, data):
        self.stalled, self.left_at = False, self.time
        self.write(data)

    def wait(self, seconds):
        end = self.time + max(seconds, 1e-5)
        while self._agenda and self._agenda[0][0] <= end and not (self._input or self._notices):
            time, _, action = heapq.heappop(self._agenda)
            self.time = max(self.time, time)
            if callable(action):
                action()
            else:
                self._input += action.encode() if isinstance(action, str) else action
        if not (self._input or self._notices):
            self.time = end
        self.wakeups.append(self.time)
        assert self.time < 1e6 and len(self.wakeups) < 1e5, "it never ends"
        data, self._input = self._input, b""
        return data

    def notices(self):
        notices, self._notices = self._notices, set()
        return notices

    def is_writing(self):
        return self.stalled

    def stop_job(self):
        self.time += 100

    def _answer(self, data):
        if self.delay is not None:
            self.at(self.time + self.delay, data)

    opened = interruptible = staticmethod(nullcontext)
    claim = in_front = staticmethod(lambda: True)
    yield_claim = return_input = staticmethod(lambda **_: None)
    unread = staticmethod(lambda: 0)
