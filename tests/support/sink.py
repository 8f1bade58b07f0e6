"""A terminal that only answers and counts, for pictures too large for the emulator to keep up with."""

import re
import time
from base64 import b64decode
from pathlib import Path

from tests.support.terminal import FRAME_END, PATIENCE, Pty

# An ack moves the cursor and asks where it is. A bare query asks where it was parked before being saved.
_SAVE_OR_QUERY = re.compile(rb"\x1b(?:7|\[6n)")
_MOVE = re.compile(rb"\x1b\[(\d+;\d+)H\Z")
XTERM = {
    b"\x1b[>0q": b"\x1bP>|XTerm(390)\x1b\\",
    b"\x1b[?2026$p": b"\x1b[?2026;2$y",  # which also tells termfx that it has truecolor
}
KITTY = XTERM | {
    b"\x1b[>0q": b"\x1bP>|kitty(0.40.0)\x1b\\",
    b"\x1b_Gi=31,": b"\x1b_Gi=31;OK\x1b\\",
    b"\x1b_Gi=32,": b"\x1b_Gi=32;OK\x1b\\",
}
_SHARED_IMAGE = re.compile(rb",t=s;([^\x1b]+)\x1b")
_OVERLAP = 24
_OPENING_BYTES = 1_000_000


class Sink(Pty):
    def __init__(self, command, size=(200, 50), answers=XTERM, **keywords):
        self.frames = []
        """When each frame ended."""
        self.received = 0
        self.kept = None
        """Set it to a list, to keep what arrives."""
        self._answers = answers
        self._tail = b""
        self._parked = b"1;2"  # where the half block that measures its own width leaves the cursor
        super().__init__(command, size, **keywords)

    def pump(self, seconds, until=None):
        """Gives how long it took for a pattern to come, or None."""
        began = time.monotonic()
        while (left := began + seconds - time.monotonic()) > 0:
            fresh = self.read(min(left, 0.05))
            if not fresh and self.process.poll() is not None:
                break
            data, seen = self._tail + fresh, len(self._tail)
            self._tail, self.received = data[-_OVERLAP:], self.received + len(fresh)
            self.frames += [time.monotonic()] * data.count(FRAME_END, max(0, seen - len(FRAME_END) + 1))
            if self.kept is not None:
                self.kept.append(fresh)
            for name in _SHARED_IMAGE.findall(fresh):  # the protocol leaves this to the terminal
                Path("/dev/shm" + b64decode(name).decode()).unlink(missing_ok=True)
            self.type(b"".join(self._replies(data, seen)))
            if until and any(match.end() > seen for match in re.finditer(until, data)):
                return time.monotonic() - began
        return None

    def _replies(self, data, seen):
        if self.received - len(data) < _OPENING_BYTES:
            for query, answer in self._answers.items():
                yield answer * data.count(query, max(0, seen - len(query) + 1))
        for mark in _SAVE_OR_QUERY.finditer(data):
            if mark.end() <= seen:
                continue
            move = _MOVE.search(data, max(0, mark.start() - _OVERLAP), mark.start())
            position = move[1] if move else self._parked
            if mark[0] == b"\x1b7":
                self._parked = position
            else:
                yield b"\x1b[%sR" % position

    def awaits(self, pattern, patience=PATIENCE):
        seconds = self.pump(patience, pattern)
        assert seconds is not None, f"waited in vain for {pattern}"
        return seconds

    def rates(self, seconds):
        """Frames and bytes a second, over the next so long."""
        frames, received = len(self.frames), self.received
        self.pump(seconds)
        return (len(self.frames) - frames) / seconds, (self.received - received) / seconds
