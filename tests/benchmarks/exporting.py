"""The whole export command, start-up included."""

import tempfile
import time

from tests.benchmarks.report import row, table
from tests.support.terminal import run


def benchmark(_):
    table("Export of fire at 80x24", "format", "10 s takes", "times real time", "100 s takes, in times that")
    with tempfile.TemporaryDirectory() as folder:
        for kind in (".cast", ".gif"):
            took = []
            for seconds in (10, 100):
                began = time.monotonic()
                run("fire", "--duration", seconds, "--output", f"{folder}/{seconds}{kind}", check=True)
                took.append(time.monotonic() - began)
            row(kind, f"{took[0]:.2f} s", f"{10 / took[0]:.1f}", f"{took[1] / took[0]:.1f}")
