"""`termfx text` beside terminaltexteffects, on a full screen of words."""

import random
import sys
import tempfile
import time
from statistics import median

from termfx.text import styles
from tests.benchmarks.processes import cpu_seconds, megabytes
from tests.benchmarks.report import USUAL, cells, row, table
from tests.support.terminal import FRAME_END, TERMFX, Pty

RUNS = 3
# terminaltexteffects starts each frame by going back to the cursor that it saved.
THEIR_FRAME = b"\x1b8"
THEIR_STYLES = ("burn", "decrypt", "rain", "pour", "beams", "laseretch")
# They take long over this much text, so only the start is watched.
THEIR_SECONDS = 15
_LONGEST_WAIT = 60


def page():
    rng, (columns, rows) = random.Random(7), USUAL
    words = ["".join(rng.choices("etaoinshrdlu", k=rng.randint(2, 9))) for _ in range(columns * rows)]
    text = " ".join(words)
    return "".join(text[line * columns :][:columns] + "\n" for line in range(rows - 1))


def watch(command, mark, seconds):
    """Seconds until it moves, FPS, share of a core, peak megabytes and bytes a frame, from that moment on."""
    samples, frames, sent, last = [], 0, 0, b""
    with Pty(command, USUAL) as pty:
        while not samples or time.monotonic() < samples[0][0] + seconds:
            data = pty.read(0.05)
            assert pty.process.poll() is None and time.monotonic() < pty.started + _LONGEST_WAIT, (
                "it never played"
            )
            marks, last = (last + data).count(mark), data[1 - len(mark) :]
            frames, sent = frames + marks, sent + len(data)
            if marks and frames >= 2:  # the first frame may be blank
                samples.append((time.monotonic(), frames, cpu_seconds(pty.process.pid), sent))
        peak = megabytes(pty.process.pid)
    elapsed, frames, cpu, sent = (end - start for start, end in zip(samples[0], samples[-1], strict=True))
    return samples[0][0] - pty.started, frames / elapsed, cpu / elapsed, peak, sent / frames


def report(name, runs):
    start, fps, cpu, peak, sent = map(median, zip(*runs, strict=True))
    row(name, f"{start:.2f}", f"{fps:.1f}", f"{cpu:.1%}", f"{peak:.0f}", f"{sent / 1000:.1f}")


def benchmark(_names=()):
    table(f"Text at {cells(USUAL)}", "style", "moves after s", "FPS", "CPU", "peak MB", "KB a frame")
    with tempfile.NamedTemporaryFile("w") as file:
        print(page(), end="", file=file, flush=True)
        for style in styles.names():
            command = [TERMFX, "text", style, file.name, "--seed", 7]
            report(f"`{style}`", [watch(command, FRAME_END, 1.5) for _ in range(RUNS)])
        for style in THEIR_STYLES:
            command = [
                sys.executable,
                "-m",
                "terminaltexteffects",
                "-i",
                file.name,
                "--frame-rate",
                30,
                style,
            ]
            report(f"terminaltexteffects `{style}`", [watch(command, THEIR_FRAME, THEIR_SECONDS)])


if __name__ == "__main__":
    benchmark()
