"""termfx beside its peers. Needs Linux and the packages that .ci/run installs."""

import argparse
import os
import tempfile

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # libchafa gets one thread too

from termfx import effects
from tests.benchmarks import command, encoding, exporting, links, soak, text, waits, xterm, xterm_js

USUAL_PARTS = {
    "library": encoding.benchmark,
    "sextants": encoding.sextants,
    "command": command.steady,
    "glyphs": command.glyph_sets,
    "hidden": command.hidden,
    "launch": waits.launch,
    "keys": waits.keys,
    "xterm": xterm.benchmark,
    "export": exporting.benchmark,
    "ssh": links.pictures,
}
LONGER_PARTS = {
    "extremes": command.extremes,
    "lag": links.lags,
    "text": text.benchmark,
    "xterm.js": xterm_js.benchmark,
    "soak": soak.benchmark,
    "hour": soak.hour,
    "day": soak.day,
}
PARTS = USUAL_PARTS | LONGER_PARTS

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("--parts", nargs="+", choices=[*PARTS, "all"], default=list(USUAL_PARTS))
parser.add_argument(
    "--effects", nargs="+", choices=[*effects.names(), "all"], default=["fire", "inferno", "aurora"]
)
arguments = parser.parse_args()
with tempfile.TemporaryDirectory() as os.environ["XDG_CONFIG_HOME"]:  # default settings, not the user's
    for part in PARTS if "all" in arguments.parts else arguments.parts:
        PARTS[part](effects.names() if "all" in arguments.effects else arguments.effects)
