"""The command on a pty that reads and answers at once, beside cacafire."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.report import SIZES, USUAL, cells, row, share, table
from tests.support.sink import Sink
from tests.support.terminal import TERMFX, environment, need

CACA = {"CACA_DRIVER": "ncurses"}
BASELINE = "import numpy, blessed"


def cpu_seconds(pid):
    return (
        sum(int(task.read_text().split()[0]) for task in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e9
    )


def megabytes(pid, field="VmHWM"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def watch(command, size, seconds=5, settle=1.5, env=None, keys=""):
    """CPU as a share of one core, FPS, bytes a second and peak megabytes."""
    with Sink(command, size, env=env) as sink:
        sink.pump(settle)
        if keys:
            sink.type(keys)
            sink.pump(settle)
        before = cpu_seconds(sink.process.pid)
        rates = sink.rates(seconds)
        return (cpu_seconds(sink.process.pid) - before) / seconds, *rates, megabytes(sink.process.pid)


def baseline_megabytes():
    code = f"{BASELINE}; print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=-1, stdout=-1, env=environment()) as process:
        process.stdout.readline()
        figure = megabytes(process.pid)
        process.communicate(b"\n")
    return figure


def steady(names):
    base = baseline_megabytes()
    columns = "program", "size", "colours", "CPU", "of cacafire", "FPS", "KB a second", f"MB over {base:.0f}"
    table("The command beside cacafire", *columns)
    for size in SIZES:
        theirs, _, their_bytes, _ = watch([need("cacafire")], size, env=CACA)
        row("cacafire", cells(size), 16, f"{theirs:.1%}", "", "", f"{their_bytes / 1000:,.0f}", "")
        for colors in ("truecolor", "256", "16", "none") if size == USUAL else ("truecolor",):
            for name in names:
                seconds = 8 if (size, colors) == (USUAL, "truecolor") else 2
                cpu, fps, sent, peak = watch([TERMFX, name, "--colors", colors, "--seed", 7], size, seconds)
                figures = (
                    f"{cpu:.1%}",
                    share(cpu, theirs),
                    f"{fps:.0f}",
                    f"{sent / 1000:,.0f}",
                    f"{peak - base:+.0f}",
                )
                row(name, cells(size), colors, *figures)


def extremes(names):
    table("Frame rates and scaling", "case", "FPS", "CPU", "peak MB", "KB a second")
    cases = [
        ("fire --fps 120", USUAL, {}),
        ("fire --fps 60", (400, 100), {}),
        ("fireworks --rate 4.4", (400, 100), {"settle": 4}),  # the rate of a finale
        ("screensaver --cycle 1", USUAL, {"seconds": 16}),  # fading half of the time
        ("fire", USUAL, {"keys": " "}),
        *((name, (632, 158), {"seconds": 3}) for name in names),  # ten times the cells
    ]
    for words, size, keywords in cases:
        cpu, fps, sent, peak = watch([TERMFX, *words.split()], size, **keywords)
        label = f"`{words}` at {cells(size)}" + ", paused" * ("keys" in keywords)
        row(label, f"{fps:.1f}", f"{cpu:.1%}", f"{peak:.0f}", f"{sent / 1000:,.0f}")


def launch(names):
    table("Launch to first frame", "effect", "ms", f"times `{BASELINE}`")
    for name in names:
        ours, theirs = [], []
        for _ in range(9):
            with Sink([sys.executable, "-c", BASELINE]) as sink:
                os.waitid(os.P_PID, sink.process.pid, os.WEXITED | os.WNOWAIT)
                theirs.append(time.monotonic() - sink.started)
            with Sink([TERMFX, name]) as sink:
                sink.awaits(rb"\x1b\[\?2026l")
                ours.append(time.monotonic() - sink.started)
        row(name, f"{1000 * median(ours):.0f}", f"{median(ours) / median(theirs):.2f}")
