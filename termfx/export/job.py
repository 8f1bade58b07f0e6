"""One export: checked before any work, then written at the best quality that fits."""

import secrets
import sys
from collections.abc import Callable, Collection
from importlib import import_module
from io import BytesIO
from math import inf
from typing import BinaryIO

from termfx.engine.scene import Scene
from termfx.engine.settings import STANDARD_STREAM, ExportSettings, Settings
from termfx.errors import OptionError, UsageError
from termfx.export.clip import FULL_RESOLUTION, Clip
from termfx.export.formats import FORMATS, Rung
from termfx.export.sink import Sink, TooLarge
from termfx.export.target import check_place, whole_file
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry

USUAL_SECONDS = 10.0
MOST_PIXELS = 9_000_000  # a little over 3840x2160
_ACROSS = {"quadrant": 2, "sextant": 2, "octant": 2, "pixels": FULL_RESOLUTION}
_SLOWEST_FPS = 7.5
_DOUBT = 1.4  # how far out a rung's cost may be
_LOW_QUALITY = Rung(0.6, 1, 64, lossy=True)


class Job:
    """`typed` names the flags that were given. What does not apply is refused only if typed."""

    def __init__(
        self,
        open_scene: Callable[[Geometry], Scene],
        overlay: Callable[[Frame, float], Frame],
        settings: Settings,
        export: ExportSettings,
        typed: Collection[str],
    ) -> None:
        assert export.output is not None
        self.path, self._force = export.output, export.force
        self.kind = ".ans" if self.path == STANDARD_STREAM else self.path.suffix.lower()
        if self.kind not in FORMATS:
            raise UsageError(f"{self.path}: unknown format; end the name in {', '.join(FORMATS)}")
        self.format = FORMATS[self.kind]
        seconds = settings.duration or (settings.countdown or USUAL_SECONDS) * self.format.moves
        if seconds > self.format.longest_seconds:
            name = "duration" if settings.duration else "countdown"
            raise OptionError(name, f"at most {self.format.longest_seconds} seconds for a {self.kind}")
        unusable = self._unusable(settings)
        for name in sorted(unusable.intersection(typed)):
            raise UsageError(
                f"--{name}{f' {settings.glyphs}' * (name == 'glyphs')} does not apply to a {self.kind}"
            )
        # The config file's finer glyphs suit its owner's terminal, and a file may go anywhere.
        is_terminals_own = settings.glyphs in _ACROSS and "glyphs" not in typed
        glyphs = "auto" if "glyphs" in unusable or is_terminals_own else settings.glyphs
        geometry = Geometry.of_cells(*export.size, _ACROSS.get(glyphs, 1))
        if geometry.width * geometry.height > MOST_PIXELS:
            raise UsageError(
                f"--size: at most {MOST_PIXELS:,} pixels, not {geometry.width}x{geometry.height}"
            )
        if self.path != STANDARD_STREAM:
            check_place(self.path, self._force)

        chosen = {"duration", "countdown", "size", "fps", "glyphs", "quality"}.intersection(typed)
        self._limit = export.max_size or (None if chosen else self.format.usual_limit) or inf
        self._low = settings.quality == "low" and self.format.in_pixels
        if settings.seed is None:  # the effect may be run more than once, and must give the same frames
            settings.seed = secrets.randbits(63)
        fps = min(settings.fps, self.format.fastest_fps)
        count = max(1, round(seconds * fps) + (not self.format.moves))
        self.clip = Clip(open_scene, overlay, settings, geometry, glyphs, fps, count)

    def run(self) -> str:
        """Gives what was written, in words."""
        if self.path != STANDARD_STREAM:
            # Checked again at the end, since something may have taken the name meanwhile.
            with whole_file(self.path, lambda: check_place(self.path, self._force)) as file:
                return self._fit(file)
        summary = self._fit(held := BytesIO())
        sys.stdout.buffer.write(held.getvalue())
        sys.stdout.flush()
        return summary

    def _unusable(self, settings: Settings) -> set[str]:
        pictured = self.format.in_pixels
        clashes = {
            "glyphs": settings.glyphs == ("ascii" if pictured else "pixels"),
            "colors": pictured and settings.colors not in ("auto", "truecolor"),
            "quality": settings.quality == "low" and not (pictured or self.format.moves),
            "bandwidth": True,
        }
        return {name for name, clash in clashes.items() if clash}

    def _fit(self, file: BinaryIO) -> str:
        module, function = self.format.writer.split(".")
        write = getattr(import_module(f"termfx.export.{module}"), function)
        rungs = [
            rung
            for rung in self.format.rungs
            if self.clip.fps / rung.stride >= min(_SLOWEST_FPS, self.clip.fps)
        ]
        if self._low:
            rungs = [_LOW_QUALITY, *(rung for rung in rungs if rung.cost < _LOW_QUALITY.cost)]
        at_full_cost = 0.0
        for rung in rungs:
            last = rung is rungs[-1]
            if at_full_cost * rung.cost > _DOUBT * self._limit and not last:
                continue
            file.seek(0)
            file.truncate()
            sink = Sink(file, self._limit, lambda: max(self.clip.progress, 1 / self.clip.count))
            try:
                write(self.clip, rung, sink)
            except TooLarge as error:
                at_full_cost = error.expected / rung.cost
            else:
                return self._summary(sink.written, rung)
        least = _in_words(at_full_cost * rungs[-1].cost)
        shorten = "a shorter --duration or " * self.format.moves
        raise UsageError(
            f"{self.path}: cannot fit in {_in_words(self._limit)}, since the least is about {least}; "
            f"try {shorten}a smaller --size"
        )

    def _summary(self, written: int, rung: Rung) -> str:
        clip, facts = self.clip, [_in_words(written)]
        if self.format.in_pixels:
            facts.append("{}x{} pixels".format(*clip.size(rung.scale)))
        else:
            facts.append(f"{clip.geometry.columns}x{clip.geometry.rows} cells")
        if self.format.moves:
            facts.append(f"{clip.count / clip.fps:.4g} s at {clip.fps / rung.stride:.3g} FPS")
        return ", ".join(facts)


def _in_words(size: float) -> str:
    if size < 1000:
        return f"{size:.0f} bytes"
    return f"{size / 1e3:.3g} KB" if size < 999_500 else f"{size / 1e6:,.1f} MB"
