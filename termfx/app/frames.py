"""An effect as plain arrays."""

from __future__ import annotations

from collections.abc import Iterator
from operator import index
from typing import Any

import numpy as np

from termfx.arrays import Floats
from termfx.effects import create
from termfx.engine.effect import Effect
from termfx.engine.scene import Scene
from termfx.engine.settings import MOST_CELLS, SceneSettings
from termfx.errors import UsageError


def frames(
    name: str | Effect | type[Effect],
    width: int,
    height: int,
    fps: float = 30,
    seed: int | None = None,
    **options: Any,
) -> Iterator[Floats]:
    """Endless float32 frames of shape (height, width, 3) in 0..1, each safe to keep.

    `options` are the effect's own, `speed` and `background`.
    """
    if index(width) < 1 or index(height) < 1 or width * height > 2 * MOST_CELLS:
        raise UsageError(f"a frame has 1 to {2 * MOST_CELLS:,} pixels, not {width}x{height}")
    settings = SceneSettings(fps=fps, seed=seed, **SceneSettings.pick(options))
    scene = Scene(create(name, SceneSettings.others(options)), width, height, settings)
    return (np.clip(frame, 0, 1) for frame in scene.sequence(settings.fps))
