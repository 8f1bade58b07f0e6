"""An effect as plain arrays."""

from collections.abc import Iterator
from operator import index
from typing import Any

import numpy as np

from termfx.arrays import Floats
from termfx.effects import create, split_options
from termfx.engine.effect import Effect
from termfx.engine.scene import Scene
from termfx.engine.settings import MOST_CELLS, SceneSettings
from termfx.errors import UsageError
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry


def frames(
    name: str | Effect | type[Effect],
    width: int,
    height: int,
    fps: float = 30,
    seed: int | None = None,
    **options: Any,
) -> Iterator[Floats]:
    """Endless float32 frames of shape (height, width, 3) in 0..1, each safe to keep.

    `options` are the effect's own, `speed`, `background`, `text`, `logo` and `theme`.
    """
    if index(width) < 1 or index(height) < 1 or width * height > 2 * MOST_CELLS:
        raise UsageError(f"a frame has 1 to {2 * MOST_CELLS:,} pixels, not {width}x{height}")
    own, common = split_options(name, options, SceneSettings)
    settings = SceneSettings(**{"fps": fps, "seed": seed} | common)
    scene = Scene(create(name, own), Geometry.of_pixels(width, height), settings)
    return (_pixels(frame) for frame in scene.sequence(settings.fps))


def _pixels(frame: Frame) -> Floats:
    if frame.characters is not None:
        from termfx.paint.raster import rasterised  # Pillow and the font load only when needed

        frame = rasterised(frame)
    return np.clip(frame.pixels, 0, 1)
