"""Every demo runs, and shows what it says it does."""

import subprocess
import sys

import numpy as np
from PIL import Image

from tests.support.terminal import ROOT, Terminal, play

DEMOS, GALLERY = ROOT / "demos", ROOT / "docs" / "gallery"


def script(name):
    return Terminal([sys.executable, DEMOS / name], size=(41, 14))


def colourful(pixels):
    return len(np.unique(pixels.reshape(-1, 3), axis=0)) > 12


def test_first_effect():
    with play("run", DEMOS / "first_effect.py", "--rings", 3) as terminal:
        terminal.looks(colourful)
        terminal.type("q")
        assert terminal.ends() == 0


def test_fountain():
    with script("fountain.py") as terminal:
        terminal.looks(colourful)
        terminal.mouse(3, 12)
        terminal.looks(lambda pixels: (pixels[4:, :6, 2] > 200).any())
        terminal.type("gq")
        assert terminal.ends() == 0


def test_dashboard():
    with script("dashboard.py") as terminal:
        terminal.shows("Furnace")
        terminal.looks(colourful)
        assert terminal.ends() == 0


def test_any_array():
    with script("any_array.py") as terminal:
        terminal.looks(colourful)
        assert terminal.ends() == 0
        terminal.assert_restored()


def test_make_gallery(home):
    subprocess.run([sys.executable, DEMOS / "make_gallery.py", home, "lava.png"], check=True)
    assert Image.open(home / "lava.png").size == Image.open(GALLERY / "lava.png").size
    assert sum(path.stat().st_size for path in GALLERY.iterdir()) < 6e6
