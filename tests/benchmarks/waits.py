"""How long a user waits: for the first frame, and after a key."""

import os
import sys
import time
from itertools import pairwise
from statistics import median

from termfx import effects
from tests.benchmarks.command import BASELINE
from tests.benchmarks.report import row, table
from tests.support.sink import Sink
from tests.support.terminal import TERMFX

FRAME = rb"\x1b\[m\x1b\[\?2026l"
RUNS = 7


def launch(names):
    table("Launch to first frame, 200x50", "command", "ms", f"times `{BASELINE}`")
    for name in *names, "gallery":
        ours, theirs = [], []
        for _ in range(RUNS):
            # termfx starts numpy with one thread, so the baseline does too.
            with Sink([sys.executable, "-c", BASELINE], env={"OPENBLAS_NUM_THREADS": 1}) as sink:
                os.waitid(os.P_PID, sink.process.pid, os.WEXITED | os.WNOWAIT)
                theirs.append(time.monotonic() - sink.started)
            with Sink([TERMFX, name]) as sink:
                sink.awaits(FRAME)
                ours.append(time.monotonic() - sink.started)
        row(name, f"{1000 * median(ours):.0f}", f"{median(ours) / median(theirs):.2f}")


def longest_gap(sink, key):
    """Between frames, in ms, from the key until half a second later."""
    sink.awaits(FRAME)
    first = len(sink.frames) - 1
    sink.type(key)
    sink.pump(0.5)
    sink.awaits(FRAME)
    return 1000 * max(after - before for before, after in pairwise(sink.frames[first:]))


def keys(_):
    table(
        "The longest gap between frames after a key; at 30 FPS it is 33 ms anyway",
        "key",
        "median ms",
        "worst ms",
    )
    others = len(effects.names()) - 1
    for label, words, presses in (
        ("the first arrow", ["fire"], ["\x1b[D"]),
        ("the first `o`", ["fire"], ["o"]),
        ("Tab, to each effect in turn", ["fire"], ["\t"] * others),
        ("the gallery, to each effect in turn", ["gallery"], ["\x1b[B"] * others),
    ):
        with Sink([TERMFX, *words, "--fps", 30]) as sink:
            sink.pump(1.5)
            gaps = [longest_gap(sink, key) for key in presses]
        row(label, f"{median(gaps):.0f}", f"{max(gaps):.0f}")
