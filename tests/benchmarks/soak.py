"""The real screensaver for 100,000 frames, cycling and being resized."""

from itertools import cycle

from tests.benchmarks.command import cpu_seconds, megabytes
from tests.benchmarks.report import row, table
from tests.support.sink import Sink
from tests.support.terminal import TERMFX

FRAMES, PARTS = 100_000, 5
OPTIONS = "--fps 240 --cycle 1 --rest-after 1e6 --clock --message hello"


def benchmark(_):
    table("Screensaver soak", "frames", "resident MB", "CPU ms a frame")
    with Sink([TERMFX, "screensaver", *OPTIONS.split()], (80, 24)) as sink:
        sizes = cycle([(80, 24), (100, 30), (61, 19), (120, 35), (90, 22)])
        for part in range(1, PARTS + 1):
            frames, cpu = len(sink.frames), cpu_seconds(sink.process.pid)
            while len(sink.frames) < FRAMES * part // PARTS:
                assert sink.process.poll() is None
                sink.set_size(next(sizes))
                sink.pump(0.7)
            each = (cpu_seconds(sink.process.pid) - cpu) / (len(sink.frames) - frames)
            row(f"{len(sink.frames):,}", f"{megabytes(sink.process.pid, 'VmRSS'):.1f}", f"{1000 * each:.2f}")
