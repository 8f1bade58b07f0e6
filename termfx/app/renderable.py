"""An effect as something that rich can lay out."""

from collections.abc import Callable
from functools import lru_cache
from time import monotonic
from typing import Any

import numpy as np
from rich.color import Color, ColorType
from rich.color_triplet import ColorTriplet
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.style import Style

from termfx.arrays import Packed
from termfx.effects import create, split_options
from termfx.encode.encoder import Encoder
from termfx.encode.packing import FIRST_INDEXED_TAG, TAG_SHIFT, TERMINALS_OWN
from termfx.engine.effect import Effect
from termfx.engine.scene import Scene
from termfx.engine.settings import SceneSettings
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import SPACE, text_of

_DEPTHS = {"truecolor": "truecolor", "256": "256", "standard": "16", "windows": "16", None: "none"}
_USUAL_ROWS = 12


class Animation:
    """Fills the room that it is given, and moves on by real time whenever rich draws it.

    `rows` fixes its height. `options` are the effect's own, and those that `frames` takes.
    """

    def __init__(
        self,
        effect: str | Effect | type[Effect],
        rows: int | None = None,
        clock: Callable[[], float] = monotonic,
        **options: Any,
    ) -> None:
        own, common = split_options(effect, options, SceneSettings)
        self._settings = SceneSettings(**common)
        self.effect = create(effect, own)
        self._rows = rows
        self._clock = clock
        self._drawn_at = 0.0
        self._scene: Scene | None = None

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement(1, options.max_width)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns, rows, now = options.max_width, self._rows or options.height or _USUAL_ROWS, self._clock()
        if self._scene is None:
            self._scene = Scene(self.effect, Geometry.of_cells(columns, rows), self._settings)
        else:
            if self._scene.canvas.pixels.shape[:2] != (2 * rows, columns):
                self._scene.resize(Geometry.of_cells(columns, rows))
            self._scene.advance(now - self._drawn_at)
        self._drawn_at = now
        encoder = Encoder(
            columns,
            rows,
            "none" if console.no_color else _DEPTHS[console.color_system],
            glyphs="ascii" if options.ascii_only else "auto",
        )
        return _segments(
            encoder.cells(self._scene.themed(self._scene.draw())), columns, encoder.colors == "16"
        )


def _segments(cells: Packed, columns: int, sixteen: bool) -> list[Segment]:
    """rich takes one object for each run of a style, so this is the one loop that follows the picture."""
    papers, inks, codes = cells
    inks = inks * (codes != SPACE)
    starts_run = np.arange(len(codes)) % columns == 0
    starts_run[1:] |= (inks[1:] != inks[:-1]) | (papers[1:] != papers[:-1])
    starts = starts_run.nonzero()[0]
    kinds, kind = np.unique(codes, return_inverse=True)
    text = np.array([text_of(code) for code in kinds.tolist()], object).take(kind).tolist()
    ends = [*starts[1:].tolist(), len(text)]
    segments = []
    for start, end, run_ink, paper in zip(
        starts.tolist(), ends, inks.take(starts).tolist(), papers.take(starts).tolist(), strict=True
    ):
        segments.append(Segment("".join(text[start:end]), _style(run_ink, paper, sixteen)))
        if end % columns == 0:
            segments.append(Segment.line())
    return segments


@lru_cache(maxsize=8192)
def _style(ink: int, paper: int, sixteen: bool) -> Style:
    return Style.from_color(_color(ink, sixteen), _color(paper, sixteen))


@lru_cache(maxsize=8192)
def _color(packed: int, sixteen: bool) -> Color:
    tag = packed >> TAG_SHIFT
    if tag == TERMINALS_OWN:
        return Color.default()
    if tag:
        return Color.from_ansi(tag - FIRST_INDEXED_TAG * sixteen)
    triplet = ColorTriplet(packed & 255, packed >> 8 & 255, packed >> 16)
    return Color(triplet.hex, ColorType.TRUECOLOR, triplet=triplet)
