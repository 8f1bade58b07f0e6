"""One frame as plain lines, safe to print anywhere: colours, glyphs and newlines only."""

from math import inf

from termfx.arrays import Floats
from termfx.encode.emit import Emitter
from termfx.encode.encoder import Encoder


def still(encoder: Encoder, frame: Floats) -> bytes:
    emitter = Emitter(encoder.columns, encoder.rows, encoder.dialect, flowing=True)
    return emitter.emit(encoder.cells(frame), inf)[0] + (b"\n" if encoder.colors == "none" else b"\x1b[m\n")
