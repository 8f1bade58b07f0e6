"""termfx beside its peers, all in one run. Needs Linux and the packages that .ci/run installs."""

import argparse
import os
import tempfile

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # libchafa gets one thread too

from termfx import effects
from tests.benchmarks import command, encoding, exporting, links, soak, xterm

PARTS = {
    "library": encoding.benchmark,
    "command": command.steady,
    "extremes": command.extremes,
    "launch": command.launch,
    "xterm": xterm.benchmark,
    "export": exporting.benchmark,
    "ssh": links.benchmark,
    "soak": soak.benchmark,
}

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
parser.add_argument("--effects", nargs="+", choices=effects.names(), default=effects.names())
arguments = parser.parse_args()
with tempfile.TemporaryDirectory() as os.environ["XDG_CONFIG_HOME"]:  # default settings, not the user's
    for part in arguments.parts:
        PARTS[part](arguments.effects)
