"""asciicast v2: a header line, then one line for each frame's bytes."""

import json

from termfx.export.clip import Clip
from termfx.export.formats import Rung
from termfx.export.sink import Sink


def write_cast(clip: Clip, rung: Rung, file: Sink) -> None:
    def line(value: object) -> None:
        file.write(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")

    columns, rows = clip.geometry.columns, clip.geometry.rows
    line({"version": 2, "width": columns, "height": rows, "env": {"TERM": "xterm-256color"}})
    # The cursor is left visible: a player stopped part way would not bring it back.
    line([0, "o", "\x1b[H\x1b[2J"])
    encoder, park = clip.encoder(rung.lossy), f"\x1b[{rows}H"
    for number, frame in clip.frames(range(0, clip.count, rung.stride), "rendering"):
        if data := encoder.encode(frame):
            line([round(number / clip.fps, 6), "o", data.decode() + park])
    line([round(clip.count / clip.fps, 6), "o", "\r\n"])
