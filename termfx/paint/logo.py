"""The user's logo, a picture or text art, fitted to the window."""

import os
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from termfx.arrays import Floats
from termfx.errors import OptionError, UsageError
from termfx.frame import ansi
from termfx.frame.color import LUMA
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry
from termfx.paint import picture
from termfx.paint.raster import rasterised
from termfx.paint.shape import Shape

type Logo = Image.Image | ansi.Art

MOST_ART_BYTES, MOST_PIPED_BYTES = 2_000_000, 100_000_000
MOST_ART_CELLS = 500_000
# Shares of the window. Art that had to shrink gets more, since it was meant to be large.
_PICTURE_ROOM, _ART_ROOM = (0.8, 0.66), (0.94, 0.9)
_END_OF_ART = "\x1a"  # in an .ans file, a record of its author follows


def load(path: Path) -> Logo:
    """`-` is standard input."""
    try:
        return _loaded(path, picture.version_of(path) if str(path) != "-" and path.is_file() else None)
    except OSError as error:
        raise OptionError("logo", f"{path}: {error.strerror}") from None
    except UsageError as error:
        raise OptionError("logo", str(error)) from None


@lru_cache(maxsize=8)
def _loaded(path: Path, version: object) -> Logo:
    """A pipe has no version, so it is read once however many effects show it."""
    name = "standard input" if str(path) == "-" else str(path)
    with open(0 if str(path) == "-" else path, "rb", closefd=str(path) != "-") as file:
        if os.isatty(file.fileno()):
            raise UsageError(f"{name} is a terminal; pipe a picture or text art into it")
        source = file if version else BytesIO(data := file.read(MOST_PIPED_BYTES + 1))
        if not version and len(data) > MOST_PIPED_BYTES:
            raise UsageError(f"{name}: more than {MOST_PIPED_BYTES // 10**6} MB")
        head = source.read(MOST_ART_BYTES + 1)
        try:
            image = picture.decoded(source, name)
        except UsageError as error:
            # Text may start as a picture does, with "BM" or "P1", but a picture has zero bytes.
            if b"\0" in head.partition(_END_OF_ART.encode())[0] or head.startswith(b"\x89PNG"):
                raise
            if b"<svg" in head[:1000]:
                raise UsageError(f"{name}: SVG is not read; save it as a PNG") from error
            return _art(head, name)
    if not (box := image.getbbox()):
        raise UsageError(f"{name}: the picture is wholly transparent")
    return image.crop(box)


def _art(data: bytes, name: str) -> ansi.Art:
    if len(data) > MOST_ART_BYTES:
        raise UsageError(f"{name}: text art has at most {MOST_ART_BYTES // 10**6} MB")
    art = ansi.read(data.decode("utf-8-sig", "replace").partition(_END_OF_ART)[0]).trimmed()
    if not art.columns:
        raise UsageError(f"{name}: there is nothing to show")
    if art.columns * art.rows > MOST_ART_CELLS:
        raise UsageError(
            f"{name}: text art has at most {MOST_ART_CELLS:,} cells, not {art.columns}x{art.rows}"
        )
    return art


def fitted(logo: Logo, geometry: Geometry) -> Shape:
    """Centred. Art stays in characters if it fits, and becomes a picture of itself if not."""
    if isinstance(logo, Image.Image):
        return _picture_shape(logo, geometry, _PICTURE_ROOM)
    if logo.columns > geometry.columns or logo.rows > geometry.rows:
        return _picture_shape(_picture_of(logo, geometry), geometry, _ART_ROOM)
    left, top = (geometry.columns - logo.columns) // 2, (geometry.rows - logo.rows) // 2
    empty = np.zeros((geometry.height, geometry.width), np.float32)
    return Shape(geometry, empty, None, logo.placed(geometry, left, top))


def _picture_shape(image: Image.Image, geometry: Geometry, room: tuple[float, float]) -> Shape:
    zoom = min(room[0] * geometry.width / image.width, room[1] * geometry.height / image.height)
    is_sprite = zoom >= 2  # whole pixels keep small pixel art crisp
    width, height = (max(1, round(side * (int(zoom) if is_sprite else zoom))) for side in image.size)
    small = image.resize((width, height), Image.Resampling.NEAREST if is_sprite else Image.Resampling.HAMMING)
    rgba = np.zeros((geometry.height, geometry.width, 4), np.float32)
    left, top = (geometry.width - width) // 2, (geometry.height - height) // 2
    rgba[top : top + height, left : left + width] = np.asarray(small, np.float32) / 255
    body, colors = np.ascontiguousarray(rgba[..., 3]), np.ascontiguousarray(rgba[..., :3])
    return Shape(geometry, body, None if _is_stencil(colors[body > 0.3]) else colors)


def _is_stencil(colors: Floats) -> bool:
    """All black or all white: it would vanish on some scenes, so it is lit as lettering is."""
    light = colors @ LUMA
    return bool((colors < 0.25).all() or (light > 0.93).all())


def _picture_of(art: ansi.Art, window: Geometry) -> Image.Image:
    across = int(np.clip(2 * window.width / art.columns, 1, 8))
    geometry = Geometry.of_cells(art.columns, art.rows, across, window.cell_height / window.cell_width)
    clear = np.zeros((geometry.height, geometry.width, 4), np.float32)
    characters = art.placed(geometry, 0, 0).on((0, 0, 0))
    frame = rasterised(Frame(geometry, clear[..., :3], (0, 0, 0), clear[..., 3], characters))
    assert frame.coverage is not None
    # Strokes cover little of their cells, and shrunk they would only be a faint grey.
    usual = np.percentile(frame.coverage[frame.coverage > 0], 80) if frame.coverage.any() else 1
    rgba = np.dstack((frame.straight(), (frame.coverage / usual).clip(0, 1)))
    return Image.fromarray((rgba * 255 + 0.5).astype(np.uint8))
