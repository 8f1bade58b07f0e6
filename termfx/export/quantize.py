"""One palette for all the frames of a loop."""

import numpy as np
from PIL import Image

from termfx.arrays import Packed
from termfx.encode.indexed import Nearest
from termfx.encode.packing import TAG_SHIFT, tagged
from termfx.export.picture import Levels


class Quantizer:
    """The commonest colour, which is the background if there is one, is kept exactly."""

    def __init__(self, sample: Levels, count: int) -> None:
        kinds, counts = np.unique(_packed(sample), return_counts=True)
        self._commonest = kinds[counts.argmax()]
        is_commonest = _packed(sample) == self._commonest
        others = np.vstack((sample[~is_commonest], sample[:1]))
        reduced = Image.fromarray(others[None]).quantize(count - 1, Image.Quantize.MAXCOVERAGE, kmeans=2000)
        chosen = np.array(reduced.getpalette(), np.uint8).reshape(-1, 3)[: count - 1]
        self.colors: Levels = np.vstack((sample[is_commonest.argmax()], chosen))
        # Each colour's tag is its index, so the nearest colour is also the index.
        self._nearest = Nearest(tagged(self.colors.T.astype(np.float32), 0))

    def indices(self, picture: Levels) -> Levels:
        packed = _packed(picture)
        return (self._nearest(packed) >> TAG_SHIFT).astype(np.uint8) * (packed != self._commonest)

    def reduced(self, picture: Levels) -> Levels:
        """In the palette's colours, with its alpha if it has any."""
        return np.dstack((self.colors.take(self.indices(picture), axis=0), picture[..., 3:]))


def _packed(levels: Levels) -> Packed:
    red, green, blue = (levels[..., channel].astype(np.uint32) for channel in range(3))
    return (red | green << 8 | blue << 16).astype(np.uint32, copy=False)
