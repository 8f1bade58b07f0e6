"""A frame as the levels of a picture file."""

import numpy as np
from numpy.typing import NDArray

from termfx.frame.frame import Frame
from termfx.paint.raster import rasterised

type Levels = NDArray[np.uint8]
type Size = tuple[int, int]


def picture_of(frame: Frame, size: Size, keep_clear: bool) -> Levels:
    """RGB, or RGBA if a clear background is kept. With no characters it may be smaller than `size`."""
    if frame.geometry.width > size[0]:
        frame = frame.resampled(*size)
    if frame.characters is not None:
        frame = rasterised(
            frame._replace(
                geometry=frame.geometry._replace(width=size[0], height=size[1]),
                pixels=enlarged(frame.pixels, size),
                coverage=None if frame.coverage is None else enlarged(frame.coverage, size),
            )
        )
    values = frame.pixels
    if keep_clear and frame.coverage is not None:
        values = np.dstack((frame.straight(), frame.coverage))
    return (np.nan_to_num(values).clip(0, 1) * 255 + 0.5).astype(np.uint8)


def enlarged[Element: np.generic](values: NDArray[Element], size: Size) -> NDArray[Element]:
    """With crisp pixels, as a terminal shows them."""
    for axis, wanted in ((1, size[0]), (0, size[1])):
        if (present := values.shape[axis]) != wanted:
            values = values.repeat(np.diff(np.arange(present + 1) * wanted // present), axis)
    return values
