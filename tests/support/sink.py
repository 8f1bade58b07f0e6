"""A terminal that only answers and counts, for pictures too large for the emulator to keep up with."""

import re
import time

from tests.support.terminal import FRAME_END, PATIENCE, Pty

_MARK = re.compile(rb"\x1b\[(\d+);(\d+)H\x1b\[6n")
_OVERLAP = 24


class Sink(Pty):
    def __init__(self, command, size=(200, 50), **keywords):
        self.frames = []
        """When each frame ended."""
        self.received = 0
        self._tail = b""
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
            if b"[6n" in data:
                self.type(
                    b"".join(b"\x1b[%s;%sR" % m.groups() for m in _MARK.finditer(data) if m.end() > seen)
                )
            if b"?2026$p" in fresh:  # which also tells termfx that it has truecolor
                self.type(b"\x1b[?2026;2$y")
            if until and any(match.end() > seen for match in re.finditer(until, data)):
                return time.monotonic() - began
        return None

    def awaits(self, pattern, patience=PATIENCE):
        seconds = self.pump(patience, pattern)
        assert seconds is not None, f"waited in vain for {pattern}"
        return seconds

    def rates(self, seconds):
        """Frames and bytes a second, over the next so long."""
        frames, received = len(self.frames), self.received
        self.pump(seconds)
        return (len(self.frames) - frames) / seconds, (self.received - received) / seconds
