"""Sending any numpy array through Encoder: a flight round Julia sets. Run `python demos/any_array.py`."""

import shutil
import sys
import time

import numpy as np

import termfx

columns, rows = shutil.get_terminal_size()
encoder = termfx.Encoder(columns, rows)
y, x = np.ogrid[-rows:rows, -columns // 2 : columns // 2]
colors = termfx.Palette.parse("lamp").ramp(31)[::-1]
screen = sys.stdout.buffer

screen.write(b"\x1b[?1049h\x1b[?25l")  # Encoder only draws, so the screen and cursor are ours to mind
try:
    for angle in np.linspace(1.6, 3.1, 120):
        z, escape = (x + 1j * y) * 1.2 / rows, np.zeros((2 * rows, columns), int)
        for _ in range(30):
            inside = abs(z) < 2
            z, escape = np.where(inside, z * z + 0.7885 * np.exp(1j * angle), z), escape + inside
        screen.write(encoder.encode(colors[escape]))  # (2 * rows, columns, 3) in 0..1
        screen.flush()
        time.sleep(1 / 30)
finally:
    screen.write(b"\x1b[?25h\x1b[?1049l")
