"""A picture file of the user's, as a backdrop or a logo."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from math import isqrt
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from termfx.arrays import Floats
from termfx.errors import UsageError
from termfx.frame.color import Color

MOST_PIXELS = 250_000_000
# The most that decodes within 1 GB. A plain JPEG decodes at a fraction of its size; the others here keep
# several copies meanwhile.
_MEGAPIXELS = {"JPEG": 250, "progressive JPEG": 80, "WEBP": 32, "AVIF": 32, "JPEG2000": 24}
_USUAL_MEGAPIXELS = 120
_KEPT_SIDE = 1000
_STRIP_PIXELS = 1 << 21


def load(path: Path) -> Image.Image:
    """Upright, in RGBA, and no larger than a terminal can use."""
    if not path.is_file():
        raise UsageError(f"{path}: {'not a file' if path.exists() else 'no such file'}")
    return _loaded(path, version_of(path))


def version_of(path: Path) -> tuple[int, ...]:
    """What changes when the file does."""
    status = path.stat()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@lru_cache(maxsize=2)
def _loaded(path: Path, version: object) -> Image.Image:
    return decoded(path, str(path))


def decoded(source: Path | BinaryIO, name: str) -> Image.Image:
    with _explained(name), Image.open(source) as image:
        kind = "progressive " * ("progressive" in image.info) + str(image.format).replace("MPO", "JPEG")
        if image.width * image.height > (most := _MEGAPIXELS.get(kind, _USUAL_MEGAPIXELS)) * 10**6:
            raise UsageError(f"{name}: more than {most} megapixels, the limit for {kind}")
        image.draft(None, (_KEPT_SIDE // 2, _KEPT_SIDE // 2))
        small = _reduced(image)
        small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
        return ImageOps.exif_transpose(small)


@contextmanager
def _explained(name: str) -> Iterator[None]:
    pillows_limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MOST_PIXELS
    try:
        with warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            yield
    except Image.DecompressionBombWarning, Image.DecompressionBombError:
        raise UsageError(f"{name}: more than {MOST_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise UsageError(f"{name}: not a picture that Pillow can read; try JPEG, PNG or WebP") from None
    except UsageError:
        raise
    except Exception as error:  # each of Pillow's decoders has errors of its own for a damaged file
        cause = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise UsageError(f"{name}: cannot read the picture: {cause}") from None
    finally:
        Image.MAX_IMAGE_PIXELS = pillows_limit


def _reduced(image: Image.Image) -> Image.Image:
    """A strip at a time, so that there is never a second copy at full size."""
    image.load()
    factor = max(1, min(image.size) // _KEPT_SIDE, isqrt(image.width * image.height) // (2 * _KEPT_SIDE))
    step, white = factor * max(1, _STRIP_PIXELS // (image.width * factor)), _white_level(image)
    small = Image.new("RGBA", (-(-image.width // factor), -(-image.height // factor)))
    for top in range(0, image.height, step):
        strip = image.crop((0, top, image.width, min(image.height, top + step)))
        rgba = _deep_grey(strip, white) if white else strip.convert("RGBA")
        small.paste(rgba.reduce(factor), (0, top // factor))
    return small


def _white_level(image: Image.Image) -> float | None:
    """For grey of more than 8 bits, which Pillow's own conversion would clip."""
    if image.mode.startswith("I;16"):
        return 65535
    if image.mode not in ("I", "F"):
        return None
    brightest = np.max(image.getextrema())
    return next((white for white in (1, 255, 65535) if brightest < 1.5 * white), float(brightest))


def _deep_grey(strip: Image.Image, white: float) -> Image.Image:
    values = np.asarray(strip)
    grey = (np.nan_to_num(values / white).clip(0, 1) * 255 + 0.5).astype(np.uint8)
    opaque = (values != strip.info.get("transparency", np.inf)) * np.uint8(255)
    return Image.fromarray(np.dstack((grey, grey, grey, opaque)))


def cover(image: Image.Image, width: int, height: int, anchor: tuple[float, float], behind: Color) -> Floats:
    """Scaled to cover the window, and cropped so that the anchor is at the same fractions of both."""
    zoom = max(width / image.width, height / image.height)
    seen_x, seen_y = min(image.width, width / zoom), min(image.height, height / zoom)
    left, top = (image.width - seen_x) * anchor[0], (image.height - seen_y) * anchor[1]
    box = left, top, min(image.width, left + seen_x), min(image.height, top + seen_y)
    rgba = np.asarray(image.resize((width, height), Image.Resampling.LANCZOS, box), np.float32) / 255
    return rgba[..., :3] * rgba[..., 3:] + np.array(behind, np.float32) * (1 - rgba[..., 3:])
