"""Fire, fireworks and other effects in the terminal."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

if TYPE_CHECKING:
    from termfx.app.frames import frames
    from termfx.app.renderable import Animation
    from termfx.app.run import play
    from termfx.encode.encoder import Encoder
    from termfx.engine.effect import Effect, Stage
    from termfx.engine.options import option
    from termfx.errors import UsageError
    from termfx.paint.canvas import Canvas
    from termfx.paint.palette import Palette
    from termfx.paint.particles import Particles

__all__ = [
    "Animation",
    "Canvas",
    "Effect",
    "Encoder",
    "Palette",
    "Particles",
    "Stage",
    "UsageError",
    "frames",
    "option",
    "play",
]

# Loaded on first use, so that the command can configure numpy before numpy is imported.
_HOMES = {
    "Animation": "app.renderable",
    "Canvas": "paint.canvas",
    "Effect": "engine.effect",
    "Encoder": "encode.encoder",
    "Palette": "paint.palette",
    "Particles": "paint.particles",
    "Stage": "engine.effect",
    "UsageError": "errors",
    "frames": "app.frames",
    "option": "engine.options",
    "play": "app.run",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'termfx' has no attribute {name!r}")
        return getattr(import_module(f"termfx.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
