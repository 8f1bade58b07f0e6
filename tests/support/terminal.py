"""A real pty with a program on one side and an emulator on the other."""

import contextlib
import fcntl
import os
import re
import select
import shutil
import signal
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pytest

from tests.support.emulator import Emulator

ROOT = Path(__file__).parents[2]
TERMFX = str(Path(sys.executable).with_name("termfx"))
FRAME_END = b"\x1b[?2026l"
PATIENCE = 20
"""Seconds to wait for what should happen at once. It is a guard against hanging, not a measure."""

# How a terminal answers each query, beyond the cursor position.
MODERN = {
    rb"\x1b\[>0q": b"\x1bP>|XTerm(390)\x1b\\",
    rb"\x1b\[\?1006\$p": b"\x1b[?1006;2$y",
    rb"\x1bP\$qm\x1b\\": b"\x1bP1$r0;48:2::1:2:3m\x1b\\",
    rb"\x1b\]11;\?\x1b\\": b"\x1b]11;rgb:fafa/f0f0/e6e6\x1b\\",
}

KITTY = {
    rb"\x1b\[>0q": b"\x1bP>|kitty(0.40.1)\x1b\\",
    rb"\x1b_Gi=31,": b"\x1b_Gi=31;OK\x1b\\",
    rb"\x1b_Gi=32,": b"\x1b_Gi=32;OK\x1b\\",
}


def named(name):
    """The answers of a terminal that only gives its name."""
    return {rb"\x1b\[>0q": b"\x1bP>|%s\x1b\\" % name.encode()}


def need(program):
    """The path of a program that only some tests use. CI must have it."""
    path = shutil.which(program, path=os.environ["PATH"] + ":/usr/sbin")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


def environment(**changes):
    """A plain truecolor terminal's. A value of None removes a variable."""
    kept = ("HOME", "XDG_CONFIG_HOME")
    env = {name: os.environ[name] for name in kept if name in os.environ}
    env |= {"PATH": f"{Path(TERMFX).parent}:{os.environ['PATH']}", "LANG": "C.UTF-8", "SHELL": "/bin/sh"}
    env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | changes
    return {name: str(value) for name, value in env.items() if value is not None}


def run(*words, env=None, **keywords):
    """termfx with no terminal at all."""
    keywords = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 120} | keywords
    return subprocess.run([TERMFX, *map(str, words)], env=environment(**env or {}), **keywords)


class Pty:
    """The bare pty. It keeps the program's side open too, to see what the program left there."""

    def __init__(self, command, size=(60, 16), env=None, cwd=None, stdin=None):
        self.master, self.slave = os.openpty()
        os.set_blocking(self.master, False)
        self.set_size(size)
        self.settings_before = termios.tcgetattr(self.slave)
        self.started = time.monotonic()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self.slave if stdin is None else stdin,
            stdout=self.slave,
            stderr=self.slave,
            env=environment(**env or {}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=_become_controlled,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(3)
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def hang_up(self):
        for descriptor in (self.master, self.slave):
            if descriptor is not None:
                os.close(descriptor)
        self.master = self.slave = None

    def read(self, seconds):
        if select.select([self.master], [], [], max(0, seconds))[0]:
            with contextlib.suppress(BlockingIOError):
                return os.read(self.master, 1 << 16)
        return b""

    def type(self, data):
        data = data.encode() if isinstance(data, str) else data
        while data:
            try:
                data = data[os.write(self.master, data) :]
            except BlockingIOError:
                self.pump(0.01)

    def pump(self, seconds):
        self.read(seconds)

    def set_size(self, size):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))


def _become_controlled():
    fcntl.ioctl(1, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)


class Terminal(Pty):
    """`delay` is how late its answers are; None means that it never answers."""

    def __init__(self, command, size=(60, 16), delay=0.0, answers=None, **keywords):
        self.screen = Emulator(*(size if all(size) else (80, 24)))
        self.screen.write_process_input = lambda text: self._answer(text.encode())
        self.modes_before = set(self.screen.mode)
        self.delay = delay
        self.output = b""
        self._answers = answers or {}
        self._due = []
        self._unfinished = b""
        super().__init__(command, size, **keywords)

    @property
    def frames(self):
        return self.output.count(b"\x1b[m" + FRAME_END)

    def pump(self, seconds):
        end = time.monotonic() + seconds
        while True:
            data = self._unfinished + self.read(min(0.01, end - time.monotonic()))
            cut = re.search(rb"\x1b(\[[0-?$]*|[P\]_][^\x1b\x07]*\x1b?)?\Z", data)
            data, self._unfinished = (data[: cut.start()], cut[0]) if cut else (data, b"")
            self.output += data
            for query, answer in self._answers.items():
                if re.search(query, data):
                    self._answer(answer)
            self.screen.feed(data)
            while self._due and self._due[0][0] <= time.monotonic():
                self.type(self._due.pop(0)[1])
            if time.monotonic() >= end:
                return

    def until(self, condition, what="the condition"):
        end = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < end, f"waited in vain for {what}; the screen:\n{self.screen.text}"
            self.pump(0.02)
        return result

    def shows(self, text):
        self.until(lambda: text in self.screen.text, repr(text))

    def plays(self, frames=3):
        wanted = self.frames + frames
        self.until(lambda: self.frames >= wanted, "frames")

    def looks(self, condition):
        """Wait for a whole frame whose pixels meet the condition."""
        return self.until(lambda: condition(self.screen.pixels()), "the picture")

    def mouse(self, column, row, button=35, edge="M"):
        self.type(f"\x1b[<{button};{column + 1};{row + 1}{edge}")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.set_size((columns, rows))

    def ends(self):
        self.until(lambda: self.process.poll() is not None, "the program to end")
        self.pump(0.05)
        self.until(lambda: not self._due)
        return self.process.returncode

    def assert_restored(self):
        assert termios.tcgetattr(self.slave) == self.settings_before
        assert os.get_blocking(self.slave)
        assert self.screen.mode == self.modes_before
        assert self.screen.main_screen is None
        assert not self.screen.cursor.hidden
        assert self.screen.cursor.attrs == self.screen.default_char
        assert self.screen.scrolled == 0
        assert self.unread_input() == b""
        assert b"Traceback" not in self.output

    def unread_input(self):
        settings = termios.tcgetattr(self.slave)
        settings[3] &= ~termios.ICANON
        termios.tcsetattr(self.slave, termios.TCSANOW, settings)
        return os.read(self.slave, 4096) if select.select([self.slave], [], [], 0.05)[0] else b""

    def _answer(self, data):
        if self.delay is not None:
            self._due.append((time.monotonic() + self.delay, data))


def play(*words, **keywords):
    return Terminal([TERMFX, *words], **keywords)


def shell(**keywords):
    """An interactive bash, at its prompt."""
    keywords["env"] = {"PS1": "ready> ", "HISTFILE": "/dev/null"} | keywords.get("env", {})
    terminal = Terminal([need("bash"), "--norc", "--noprofile", "-i"], **keywords)
    terminal.shows("ready>")
    return terminal
