"""asciicast v2: a header line, then one line for each frame's bytes."""

import json
from typing import BinaryIO

from termfx.export.job import Job


def write_cast(job: Job, file: BinaryIO) -> None:
    def line(value: object) -> None:
        file.write(json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n")

    line({"version": 2, "width": job.columns, "height": job.rows, "env": {"TERM": "xterm-256color"}})
    # The cursor is left visible: a player stopped part way would not bring it back.
    line([0, "o", "\x1b[H\x1b[2J"])
    encoder, park = job.encoder(), f"\x1b[{job.rows}H"
    for number, frame in enumerate(job.frames()):
        if data := encoder.encode(frame):
            line([round(number / job.fps, 6), "o", data.decode() + park])
    line([round(job.count / job.fps, 6), "o", "\r\n"])
