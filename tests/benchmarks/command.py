"""The command on a pty that reads and answers at once, beside cacafire."""

import re
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from typing import NamedTuple

from termfx.app.controls import HINT_SECONDS
from tests.benchmarks.processes import cpu_seconds, descendants, megabytes
from tests.benchmarks.report import SMALL, USUAL, cells, row, table
from tests.support.sink import KITTY, Sink
from tests.support.terminal import TERMFX, environment, need

CACA = {"CACA_DRIVER": "ncurses"}
BASELINE = "import numpy"
SETTLING_SECONDS = HINT_SECONDS + 0.5


class Cost(NamedTuple):
    cpu: float
    """As a share of one core."""
    fps: float
    bytes_a_second: float
    megabytes: float

    def columns(self):
        frames = max(self.fps, 1e-9)
        each = f"{1000 * self.cpu / frames:.2f}", f"{self.bytes_a_second / frames / 1000:.1f}"
        return (
            f"{self.cpu:.1%}",
            f"{self.fps:.0f}",
            *(each if self.fps else ("", "")),
            f"{self.megabytes:.0f}",
        )


COLUMNS = "CPU", "FPS", "CPU ms a frame", "KB a frame", "peak MB"


def watch(command, size, seconds=3, settle=SETTLING_SECONDS, keys="", **keywords):
    with Sink(command, size, **keywords) as sink:
        sink.pump(settle / 2)
        sink.type(keys)
        sink.pump(settle / 2)
        before, sink.kept = cpu_seconds(sink.process.pid), []
        fps, sent = sink.rates(seconds)
        cpu = (cpu_seconds(sink.process.pid) - before) / seconds
        return Cost(
            cpu, fps or cacafire_frames(b"".join(sink.kept)) / seconds, sent, megabytes(sink.process.pid)
        )


def play(words, size, **keywords):
    return watch([TERMFX, *words.split(), "--seed", 7], size, **keywords)


def cacafire_frames(data):
    """It marks no frames, so count the times that its cursor goes back up by half the flames' height."""
    rows = [int(line) for line in re.findall(rb"\x1b\[(\d+)(?:;\d+H|d)", data)]
    return sum(after < before - 8 for before, after in pairwise(rows))


def baseline_megabytes():
    code = f"{BASELINE}; print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=-1, stdout=-1, env=environment()) as process:
        process.stdout.readline()
        figure = megabytes(process.pid)
        process.communicate(b"\n")
    return figure


def steady(names):
    table(f"The command; `{BASELINE}` alone takes {baseline_megabytes():.0f} MB", "program", "size", *COLUMNS)
    for size in USUAL, SMALL:
        row("cacafire", cells(size), *watch([need("cacafire")], size, settle=2, env=CACA).columns())
        for name in names:
            row(name, cells(size), *play(name, size).columns())


def glyph_sets(names):
    table("The command in each glyph set", "effect", "glyphs", "size", *COLUMNS, "of half blocks' CPU")
    cases = ("half", USUAL), ("quadrant", SMALL), ("sextant", SMALL), ("octant", SMALL), ("pixels", USUAL)
    for name in names:
        costs = {}
        for glyphs, size in cases:
            keywords = {"answers": KITTY} if glyphs == "pixels" else {}
            cost = costs[glyphs] = play(f"{name} --glyphs {glyphs}", size, seconds=5, **keywords)
            row(name, glyphs, cells(size), *cost.columns(), f"{cost.cpu / costs['half'].cpu:.2f}")


def extremes(names):
    table("Frame rates and scaling", "case", *COLUMNS)
    cases = [
        ("fire --fps 120", USUAL, {}),
        ("fire --fps 60", (400, 100), {}),
        ("fireworks --rate 4.4", (400, 100), {}),  # the rate of a finale
        ("screensaver --cycle 1", USUAL, {"seconds": 16}),  # fading half of the time
        ("fire", USUAL, {"keys": " "}),
        *((f"{name} --fps 30", (400, 100), {"settle": 1.5}) for name in names),
        ("inferno", (632, 158), {}),  # ten times the cells
    ]
    for words, size, keywords in cases:
        row(
            f"`{words}` at {cells(size)}" + ", paused" * ("keys" in keywords),
            *play(words, size, **keywords).columns(),
        )


def hidden(_):
    table("inferno in a tmux window, 200x50", "window", "termfx CPU", "tmux CPU", "plays again after")
    with tempfile.TemporaryDirectory() as folder:
        tmux = [need("tmux"), "-S", f"{folder}/tmux", "-f", "/dev/null"]

        def tell(*words):
            return subprocess.run([*tmux, *words], capture_output=True, text=True).stdout

        try:
            with Sink([*tmux, "-T", "RGB", "new", "exec termfx inferno"]) as sink:
                sink.pump(2)
                server, player = map(int, tell("display", "-p", "#{pid} #{pane_pid}").split())

                def cpu():
                    pids = [player, *descendants(player)], [server]
                    before = [sum(map(cpu_seconds, each)) for each in pids]
                    sink.pump(3)
                    return [
                        f"{(sum(map(cpu_seconds, each)) - start) / 3:.2%}"
                        for each, start in zip(pids, before, strict=True)
                    ]

                row("seen", *cpu(), "")
                tell("new-window", "sleep 60")
                sink.pump(2)
                figures = cpu()
                tell("last-window")
                began = time.monotonic()
                still = tell("capture-pane", "-ep")
                while tell("capture-pane", "-ep") == still and time.monotonic() < began + 5:
                    sink.pump(0.02)
                row("hidden", *figures, f"{time.monotonic() - began:.2f} s")
        finally:
            tell("kill-server")
