"""Remake the manual's pictures with termfx's own export: `python demos/make_gallery.py [FOLDER]`."""

import os
import subprocess
import sys
from pathlib import Path

PICTURES = {
    "fire.gif": "--size 160x36 --duration 9 --fps 25",  # one whole sway, so that the loop joins up
    "fire.png": "--duration 1",
    "campfire.png": "--duration 3",
    "fireworks.png": "--duration 6",
    "inferno.png": "--duration 2",
    "lava.png": "--duration 5",
    "aurora.png": "--duration 5",
    "snow.png": "--duration 60",
    "starfield.png": "--duration 2",
}

folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "gallery"
for name, options in PICTURES.items():
    path = folder / name
    common = ["--config", os.devnull, "--seed", "1", "--size", "200x50", "--force", "--output", str(path)]
    subprocess.run([sys.executable, "-m", "termfx", path.stem, *common, *options.split()], check=True)
