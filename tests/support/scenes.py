"""Running an effect with no terminal."""

from itertools import islice

import numpy as np

from termfx import effects, frames
from termfx.engine.scene import Scene
from termfx.engine.settings import SceneSettings
from termfx.frame.geometry import Geometry


def scene(name, size=(80, 48), seed=1, **options):
    settings = SceneSettings(seed=seed, **SceneSettings.pick(options))
    return Scene(effects.create(name, SceneSettings.others(options)), Geometry.of_pixels(*size), settings)


def mean_levels(name, width, height, fps, **options):
    return sum(islice(frames(name, width, height, fps, seed=1, **options), 20 * fps)) * (255 / 20 / fps)


def assert_near(mean, references, tolerance):
    """`references` are the original's mean, in patches of 6x5 pixels down the middle."""
    middle = mean.shape[1] // 2
    errors = [
        mean[y - 2 : y + 3, middle - 3 : middle + 3].mean((0, 1)) - rgb for y, rgb in references.items()
    ]
    assert np.abs(errors).mean() < tolerance
