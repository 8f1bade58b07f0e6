"""Remake the manual's pictures by export: `python demos/make_gallery.py [FOLDER [FILE ...]]`."""

import os
import subprocess
import sys
from pathlib import Path

from termfx import effects

MOMENTS = {"bonsai": 20, "fireworks": 6, "ink": 8, "pipes": 14, "snow": 60}
STILLS = {
    f"{name}.png": f"{name} --size 120x32 --duration {MOMENTS.get(name, 4)}" for name in effects.names()
}
PICTURES = STILLS | {"hello.webp": "fire --text termfx --size 80x20 --glyphs pixels --duration 4 --fps 20"}

folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "gallery"
for name in sys.argv[2:] or PICTURES:
    common = ["--config", os.devnull, "--seed", "1", "--force", "--output", str(folder / name)]
    subprocess.run([sys.executable, "-m", "termfx", *PICTURES[name].split(), *common], check=True)
