"""One export: checked before any work, and written whole or not at all."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from termfx.arrays import Floats
from termfx.encode.encoder import Encoder
from termfx.engine.scene import Scene
from termfx.engine.settings import ExportSettings, Settings
from termfx.errors import UsageError

USUAL_SECONDS = 10.0
LONGEST_SECONDS = {".cast": 86400, ".gif": 600, ".png": 600, ".ans": 600}
_WRITERS = {".cast": "cast", ".gif": "gif", ".png": "stills", ".ans": "stills"}
# Browsers slow down any GIF frame that is shorter than two hundredths of a second.
_FASTEST_GIF = 50
_PICTURE_WIDTH = 800


class Job:
    """`open_scene` makes the scene for a width and height in pixels."""

    def __init__(
        self, open_scene: Callable[[int, int], Scene], settings: Settings, export: ExportSettings
    ) -> None:
        assert export.output is not None
        self.path, self.force, self.settings = export.output, export.force, settings
        self.columns, self.rows = export.size
        self.kind = self.path.suffix.lower()
        if self.kind not in _WRITERS:
            raise UsageError(f"{self.path}: unknown format; end the name in {', '.join(_WRITERS)}")
        self.is_still = _WRITERS[self.kind] == "stills"
        self.seconds = settings.duration or (0 if self.is_still else USUAL_SECONDS)
        if self.seconds > LONGEST_SECONDS[self.kind]:
            raise UsageError(f"--duration: at most {LONGEST_SECONDS[self.kind]} seconds for a {self.kind}")
        self._check_place()
        self.fps = min(settings.fps, _FASTEST_GIF) if self.kind == ".gif" else settings.fps
        self.count = max(1, round(self.seconds * self.fps) + self.is_still)
        self.zoom = max(1, min(10, _PICTURE_WIDTH // max(self.columns, 2 * self.rows)))
        """A pixel's size in a picture file."""
        if settings.seed is None:  # a GIF runs the effect twice, and needs the same frames
            settings.seed = secrets.randbits(63)
        self.open_scene: Callable[[], Scene] = lambda: open_scene(self.columns, 2 * self.rows)
        self.scene = self.open_scene()
        self._on_frame: Callable[[], None] = lambda: None

    def run(self, on_frame: Callable[[], None]) -> None:
        self._on_frame = on_frame
        write = getattr(import_module(f"termfx.export.{_WRITERS[self.kind]}"), f"write_{self.kind[1:]}")
        with self._whole_file() as file:
            write(self, file)

    def frames(self) -> Iterator[Floats]:
        for frame in islice(self.scene.sequence(self.fps), self.count):
            yield frame.pixels
            self._on_frame()

    def last_frame(self) -> Floats:
        for _ in range(self.count - 1):
            self.scene.advance(1 / self.fps)
            self._on_frame()
        self._on_frame()
        return self.scene.draw().pixels

    def encoder(self) -> Encoder:
        return Encoder(
            self.columns,
            self.rows,
            self.settings.colors,
            self.settings.quality,
            glyphs=self.settings.glyphs,
            background=self.scene.canvas.background,
            transparent=self.scene.transparent,
        )

    def _check_place(self) -> None:
        if not os.path.isdir(self.path.parent):
            raise UsageError(f"{self.path}: the folder {self.path.parent} does not exist")
        if os.path.exists(self.path) and not os.path.isfile(self.path):
            raise UsageError(f"{self.path}: exists and is not a plain file")
        if os.path.lexists(self.path) and not self.force:
            raise UsageError(f"{self.path}: already exists; add --force to replace it")

    @contextmanager
    def _whole_file(self) -> Iterator[BinaryIO]:
        target = Path(os.path.realpath(self.path))
        partial = target.with_name(f".termfx-{secrets.token_hex(6)}.part")
        try:
            with partial.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            self._check_place()  # again: something may have taken the name meanwhile
            if target.exists():
                partial.chmod(target.stat().st_mode & 0o777)
            partial.replace(target)
        finally:
            if os.path.lexists(partial):
                partial.unlink()
