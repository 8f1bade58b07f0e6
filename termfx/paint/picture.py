"""A picture file of the user's, as a backdrop."""

from __future__ import annotations

import warnings
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from termfx.arrays import Floats
from termfx.errors import UsageError
from termfx.frame.color import Color

MOST_PIXELS = 250_000_000
_KEPT_SIDE = 1000


@lru_cache(maxsize=1)
def load(path: Path) -> Image.Image:
    """Upright, in RGBA, and no larger than a terminal can use."""
    if not path.is_file():
        raise UsageError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
    pillows_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MOST_PIXELS
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            with Image.open(path) as image:
                return _reduced(image)
    except (Image.DecompressionBombWarning, Image.DecompressionBombError):
        raise UsageError(f"{path}: more than {MOST_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise UsageError(f"{path}: not a picture that Pillow can read; try JPEG, PNG or WebP") from None
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise UsageError(
            f"{path}: cannot read the picture: {getattr(error, 'strerror', None) or error}"
        ) from None
    finally:
        Image.MAX_IMAGE_PIXELS = pillows_limit


def _reduced(image: Image.Image) -> Image.Image:
    image.draft(None, (_KEPT_SIDE // 2, _KEPT_SIDE // 2))  # a JPEG then decodes at a fraction of its size
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return image.convert("RGBA").reduce(max(1, min(image.size) // _KEPT_SIDE))


def cover(image: Image.Image, width: int, height: int, anchor: tuple[float, float], behind: Color) -> Floats:
    """Scaled to cover the window, and cropped so that the anchor is at the same fractions of both."""
    zoom = max(width / image.width, height / image.height)
    seen_x, seen_y = min(image.width, width / zoom), min(image.height, height / zoom)
    left, top = (image.width - seen_x) * anchor[0], (image.height - seen_y) * anchor[1]
    box = left, top, min(image.width, left + seen_x), min(image.height, top + seen_y)
    rgba = np.asarray(image.resize((width, height), Image.Resampling.LANCZOS, box), np.float32) / 255
    return rgba[..., :3] * rgba[..., 3:] + np.array(behind, np.float32) * (1 - rgba[..., 3:])
