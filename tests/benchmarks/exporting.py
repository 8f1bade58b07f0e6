"""The whole export command, start-up included."""

import tempfile
import time
from pathlib import Path

from termfx.export.formats import FORMATS
from tests.benchmarks.report import row, table
from tests.support.terminal import run

STILLS = ".png", ".ans"


def benchmark(names):
    table("Export at the default size: 10 s, or a still", "effect", *FORMATS)
    with tempfile.TemporaryDirectory() as folder:
        for name in names:
            figures = []
            for kind in FORMATS:
                began, path = time.monotonic(), Path(folder, name + kind)
                run(
                    name,
                    *["--duration", 10] * (kind not in STILLS),
                    "--seed",
                    7,
                    "--output",
                    path,
                    check=True,
                )
                figures.append(f"{time.monotonic() - began:.2f} s, {path.stat().st_size / 1e6:.2f} MB")
            row(name, *figures)
