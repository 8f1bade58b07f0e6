"""Long runs: the screensaver for 100,000 frames and for an hour in kitty, and each effect for a day."""

import time
from itertools import cycle
from pathlib import Path

import numpy as np

from termfx.paint.raster import rasterised
from tests.benchmarks.processes import cpu_seconds, descendants, megabytes, running
from tests.benchmarks.report import row, table
from tests.support.memory import held_bytes
from tests.support.scenes import scene
from tests.support.sink import Sink
from tests.support.terminal import TERMFX, environment, need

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


def hour(_):
    """Every effect in turn, as images by shared memory."""
    table("An hour in a real kitty", "minutes", "termfx MB", "kitty MB", "shared objects", "MB sent")
    words = "screensaver --glyphs pixels --cycle 10 --rest-after 1e6"
    with running([need("Xvfb"), "-displayfd", "1", "-screen", "0", "900x600x24"], stdout=-1) as server:
        env = environment(DISPLAY=f":{int(server.stdout.readline())}", LIBGL_ALWAYS_SOFTWARE=1)
        with running([need("kitty"), TERMFX, *words.split()], env=env) as kitty:
            for minutes in range(5, 61, 5):
                time.sleep(300)
                # kitty keeps a child of its own too.
                (player,) = (pid for pid in descendants(kitty.pid) if "kitty" not in _program(pid))
                written = int(Path(f"/proc/{player}/io").read_text().split("wchar:")[1].split()[0])
                resident = (f"{megabytes(pid, 'VmRSS'):.1f}" for pid in (player, kitty.pid))
                row(minutes, *resident, len([*Path("/dev/shm").glob("termfx-*")]), f"{written / 1e6:,.0f}")


def _program(pid):
    return Path(f"/proc/{pid}/exe").resolve().name


def day(names):
    """Every step of the day is taken, and one frame in each simulated ten seconds is drawn."""
    table(
        "A simulated day at 80x24: first minutes / last minutes",
        "effect",
        "light",
        "motion",
        "KB held",
        "took s",
    )
    for name in names:
        began, playing = time.thread_time(), scene(name)
        young = _vital_signs(playing)
        for _ in range(86400 // 10):
            for _ in range(5):
                playing.advance(2)
            playing.draw()
        figures = (
            f"{before:.1f} / {after:.1f}" for before, after in zip(young, _vital_signs(playing), strict=True)
        )
        row(name, *figures, f"{time.thread_time() - began:.0f}")


def _vital_signs(playing):
    """The mean level, and its mean change in a second, over two minutes. Either is nan if any pixel was."""
    pictures = []
    for _ in range(120):
        playing.advance(1)
        pictures.append(255 * rasterised(playing.draw()).pixels.clip(0, 1))
    return np.mean(pictures), np.abs(np.diff(pictures, axis=0)).mean(), held_bytes(playing.effect) / 1000
