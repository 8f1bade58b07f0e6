"""Characters as pixels, for outputs that have no text: arrays and picture files."""

from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw

from termfx.arrays import Floats
from termfx.frame.frame import Frame
from termfx.frame.graphemes import CONTINUATION, text_of
from termfx.frame.resample import resample
from termfx.paint.fonts import MONOSPACED, font, has

# At this size the font's blocks and box lines fill a cell of 24 by 48 pixels, and so join up.
_FONT_SIZE, _CELL_WIDTH, _CELL_HEIGHT, _BASELINE = 41.5, 24, 48, 38
_STAND_INS = "#%&$@8B4KXZ7"


def rasterised(frame: Frame) -> Frame:
    """The frame with its characters painted into new pixels, each the size of its cell."""
    if frame.characters is None:
        return frame
    columns, rows, width, height = frame.geometry
    across, down = max(1, round(width / columns)), max(1, round(height / rows))
    characters, grid = frame.characters, frame.resampled(columns * across, rows * down)

    right_half = characters.code == CONTINUATION
    halves = np.where(right_half, np.roll(characters.code, 1), characters.code) * 3
    kinds, kind = np.unique(halves + characters.wide + 2 * right_half, return_inverse=True)
    glyphs = np.array([_glyph(*divmod(each, 3), across, down) for each in kinds.tolist()]).take(kind, axis=0)

    row, column = np.divmod(characters.at, columns)
    coverage = np.ones(grid.pixels.shape[:2], np.float32) if grid.coverage is None else grid.coverage
    rgba = np.dstack((grid.pixels.clip(0, 1), coverage))
    cells = rgba.reshape(rows, down, columns, across, 4)
    under = cells[row, :, column]
    for color, share in ((characters.paper, 1), (characters.ink, glyphs[..., None])):
        opaque = np.hstack((color[:, :3], np.ones_like(color[:, 3:])))[:, None, None]
        under += (opaque - under) * (color[:, None, None, 3:] * share)
    cells[row, :, column] = under
    painted = grid._replace(
        pixels=rgba[..., :3], coverage=None if grid.coverage is None else rgba[..., 3], characters=None
    )
    return painted.resampled(width, height)


@lru_cache(maxsize=2048)
def _glyph(code: int, half: int, width: int, height: int) -> Floats:
    """(height, width) cover. `half` is 0 for a narrow character, and 1 or 2 for the halves of a wide one."""
    text = text_of(code)
    if not all(has(MONOSPACED, char) for char in text):  # a box would say less than a dense character
        text = text[0] if has(MONOSPACED, text[0]) else _STAND_INS[code % len(_STAND_INS)]
    image = Image.new("L", (_CELL_WIDTH, _CELL_HEIGHT))
    ImageDraw.Draw(image).text((0, _BASELINE), text, 255, font(MONOSPACED, _FONT_SIZE), "ls")
    cover = resample(np.asarray(image, np.float32) / 255, width * (2 if half else 1), height)
    return cover[:, width:] if half == 2 else cover[:, :width]
