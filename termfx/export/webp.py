"""A looping WebP: in full colour, and clear where the background is."""

from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO, cast

from PIL import Image

from termfx.export.clip import Clip
from termfx.export.formats import Rung
from termfx.export.looping import looped, rehearsed
from termfx.export.picture import Levels, enlarged
from termfx.export.quantize import Quantizer
from termfx.export.sink import Sink


def write_webp(clip: Clip, rung: Rung, file: Sink) -> None:
    loop, size = rehearsed(clip), clip.size(rung.scale)
    pictures: Iterator[Levels] = (picture for picture, _, _ in looped(clip, loop, rung, keep_clear=True))
    # Flat pixels and characters are smallest without loss, and smaller still in few colours.
    if clip.is_blocky and (rung.colors or clip.has_characters):
        pictures = map(Quantizer(loop.colors, rung.colors or 256).reduced, pictures)
    moments = [round(1000 * place / clip.fps) for place in (*range(0, clip.count, rung.stride), clip.count)]
    _Film((Image.fromarray(enlarged(picture, size)) for picture in pictures), len(moments) - 1).save(
        cast(BinaryIO, file),
        "WEBP",
        save_all=True,
        duration=[end - start for start, end in pairwise(moments)],
        lossless=clip.is_blocky,
        quality=0 if clip.is_blocky else min(85, 20 + (rung.colors or 256) // 2),
        method=0,
        kmin=0,
        # With loss, every frame is a key frame: between them libwebp would never send a slow change.
        kmax=0 if clip.is_blocky else 1,
    )


class _Film(Image.Image):
    """Makes each frame when the writer turns to it, so that they are never all in memory."""

    def __init__(self, frames: Iterator[Image.Image], count: int) -> None:
        super().__init__()
        self._frames, self._at, self.n_frames = frames, -1, count
        self.seek(0)

    def seek(self, frame: int) -> None:
        if frame > self._at:
            image = next(self._frames)
            self._at, self.im, self._mode, self._size = frame, image.im, image.mode, image.size
