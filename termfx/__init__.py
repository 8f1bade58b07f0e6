"""Fire, fireworks and other effects in the terminal."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.2.0"

if TYPE_CHECKING:
    from termfx.app.frames import frames
    from termfx.app.renderable import Animation
    from termfx.app.run import play
    from termfx.encode.encoder import Encoder
    from termfx.engine.effect import Effect
    from termfx.engine.options import option
    from termfx.engine.stage import Stage
    from termfx.engine.timing import Births, FixedStep
    from termfx.errors import UsageError
    from termfx.frame.resample import blur, resample
    from termfx.paint.canvas import Canvas
    from termfx.paint.noise import Noise, Wave
    from termfx.paint.palette import Palette, gradient
    from termfx.paint.particles import Particles
    from termfx.paint.shape import Shape

__all__ = [
    "Animation",
    "Births",
    "Canvas",
    "Effect",
    "Encoder",
    "FixedStep",
    "Noise",
    "Palette",
    "Particles",
    "Shape",
    "Stage",
    "UsageError",
    "Wave",
    "blur",
    "frames",
    "gradient",
    "option",
    "play",
    "resample",
]

# Loaded on first use, so that the command can configure numpy before numpy is imported.
_HOMES = {
    "Animation": "app.renderable",
    "Births": "engine.timing",
    "Canvas": "paint.canvas",
    "Effect": "engine.effect",
    "Encoder": "encode.encoder",
    "FixedStep": "engine.timing",
    "Noise": "paint.noise",
    "Palette": "paint.palette",
    "Particles": "paint.particles",
    "Shape": "paint.shape",
    "Stage": "engine.stage",
    "UsageError": "errors",
    "Wave": "paint.noise",
    "blur": "frame.resample",
    "frames": "app.frames",
    "gradient": "paint.palette",
    "option": "engine.options",
    "play": "app.run",
    "resample": "frame.resample",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'termfx' has no attribute {name!r}")
        return getattr(import_module(f"termfx.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
