"""Small reference pictures. After a deliberate change: `python -m tests.support.pictures EFFECT ...`."""

import sys
from itertools import islice
from pathlib import Path

import numpy as np
from PIL import Image

from termfx import frames
from tests.support.emulator import levels

FOLDER = Path(__file__).parents[1] / "fixtures" / "pictures"


def picture(effect):
    return levels(next(islice(frames(effect, 64, 40, fps=10, seed=1), 20, None)))


def reference(effect):
    return np.asarray(Image.open(FOLDER / f"{effect}.png")).astype(int)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        Image.fromarray(picture(name).astype(np.uint8)).save(FOLDER / f"{name}.png", optimize=True)
