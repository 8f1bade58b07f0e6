"""Frames as images in kitty's graphics protocol, scaled by the terminal, with characters on top."""

import zlib
from base64 import b64encode
from collections.abc import Callable

import numpy as np

from termfx.encode.detail import EXACT, HIGH
from termfx.encode.encoder import BEGIN_FRAME, END_FRAME, Encoder
from termfx.encode.packing import to_levels
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry

type Share = Callable[[bytes], str | None]
"""Puts bytes in shared memory, and gives their name."""

# Scaled smoothly, this much is sharper than any glyphs, and costs little more to paint.
_WIDTH, _HEIGHT, _MOST_PIXELS, _MOST_ACROSS = 400, 225, 110_000, 8
_IMAGE = 0x7E4F
_CHUNK = 4096
_FULL_SIZE_COLORS = 96


def query(number: int, share: Share | None = None) -> bytes:
    """Asks whether a picture would be taken, directly or by shared memory."""
    if share is None:
        return _command(f"i={number},s=1,v=1,a=q,t=d,f=24", b"AAAA")
    name = share(bytes(3))
    return _command(f"i={number},s=1,v=1,a=q,t=s,f=24", b64encode(name.encode())) if name else b""


class ImageOutput:
    def __init__(self, text: Encoder, share: Share | None) -> None:
        self.detail, self.unseen_bytes = HIGH, 0
        self._text, self._share = text, share
        self._text.synchronized = False
        self._shown = b""
        self._had_text = True

    def geometry(self, cell_aspect: float) -> Geometry:
        columns, height = self._text.columns, self._text.rows * cell_aspect
        across = min(max(_WIDTH / columns, _HEIGHT / height), (_MOST_PIXELS / columns / height) ** 0.5)
        across = min(_MOST_ACROSS, max(1, across))
        return Geometry(columns, self._text.rows, round(columns * across), round(height * across))

    def encode(self, frame: Frame, budget: float) -> bytes:
        self._text.detail, data = self.detail, b""
        if frame.characters is not None or self._had_text:
            data = self._text.encode(frame, budget)
            self._had_text = bool(data) or frame.characters is not None
        data += self._image(frame)
        return BEGIN_FRAME + data + END_FRAME if data else b""

    def invalidate(self) -> None:
        self._text.invalidate()
        self._shown, self._had_text = b"", True

    def resend(self, rows: range) -> bytes:
        return self._text.resend(rows)

    def clean_up(self) -> bytes:
        self._shown = b""
        return _command(f"a=d,d=I,i={_IMAGE},q=2")

    def _image(self, frame: Frame) -> bytes:
        frame = _with_paper(frame)
        if self.detail.colors and not self._share:
            scale = (self.detail.colors / _FULL_SIZE_COLORS) ** 0.5
            frame = frame.resampled(*(max(1, round(side * scale)) for side in frame.geometry[2:]))
        values = frame.pixels if frame.coverage is None else np.dstack((frame.straight(), frame.coverage))
        levels = to_levels(values).astype(np.uint8)
        if (
            not self._share and self.detail != EXACT
        ):  # noise in the low bits is most of what will not compress
            levels &= 0xFC if self.detail.decibels >= HIGH.decibels else 0xF8
        raw, self.unseen_bytes = levels.tobytes(), 0
        if raw == self._shown:
            return b""
        self._shown, (height, width, channels) = raw, levels.shape
        keys = f"a=T,i={_IMAGE},p=1,f={8 * channels},s={width},v={height}"
        keys += f",c={self._text.columns},r={self._text.rows},C=1,q=2,z=-1"
        if self._share and (name := self._share(raw)):
            self.unseen_bytes = len(raw)
            return b"\x1b[H" + _command(f"{keys},t=s", b64encode(name.encode()))
        payload = b64encode(zlib.compress(raw, 1))
        starts = range(0, len(payload), _CHUNK)
        return b"\x1b[H" + b"".join(
            _command(f"{'q=2' if at else keys + ',o=z'},m={int(at != starts[-1])}", payload[at : at + _CHUNK])
            for at in starts
        )


def _with_paper(frame: Frame) -> Frame:
    """The image lies over the cells' own paper, so that of a menu has to be painted into it."""
    characters, (columns, rows, width, height) = frame.characters, frame.geometry
    if characters is None or not (papered := characters.paper[:, 3].nonzero()[0]).size:
        return frame
    cells = np.zeros((rows * columns, 4), np.float32)
    cells[characters.at[papered]] = characters.paper[papered]
    down = (np.arange(height) + 0.5) * rows // height
    across = (np.arange(width) + 0.5) * columns // width
    papered_rows = np.isin(down, characters.at[papered] // columns).nonzero()[0]
    paper = cells.reshape(rows, columns, 4)[down[papered_rows].astype(int)].take(across.astype(int), axis=1)
    pixels, coverage = frame.pixels.clip(0, 1), frame.coverage
    pixels[papered_rows] += (paper[..., :3] - pixels[papered_rows]) * paper[..., 3:]
    if coverage is not None:
        coverage = coverage.copy()
        coverage[papered_rows] = np.maximum(coverage[papered_rows], paper[..., 3])
    return frame._replace(pixels=pixels, coverage=coverage)


def _command(keys: str, payload: bytes = b"") -> bytes:
    return b"\x1b_G" + keys.encode() + b";" * bool(payload) + payload + b"\x1b\\"
