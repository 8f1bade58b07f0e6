"""The frames of one export, which can be played from the start as often as a writer needs."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from termfx.encode.encoder import Encoder
from termfx.engine.scene import Scene
from termfx.engine.settings import Settings
from termfx.export.picture import Size
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry

FULL_RESOLUTION = 10
"""Pixels to a cell's width with `--glyphs pixels`, at which 192x54 cells are 1920x1080."""
_USUAL_SIDE = 800
# Characters need about 8 pixels to be read, which makes a large window's picture larger.
_LEGIBLE_ZOOM, _LEGIBLE_SIDE = 8, 2000
# What is skipped is still drawn for this many frames before one that is wanted, for effects that keep trails.
_RUN_UP = 10


@dataclass(eq=False)
class Clip:
    open_scene: Callable[[Geometry], Scene]
    overlay: Callable[[Frame, float], Frame]
    """Adds the clock and the like, so many seconds in."""
    settings: Settings
    geometry: Geometry
    glyphs: str
    fps: float
    count: int
    report: Callable[[str, float], None] = lambda stage, share: None
    progress: float = field(default=0, init=False)
    """The share of the present run that is done."""

    def __post_init__(self) -> None:
        self._unused: Scene | None = self.open_scene(self.geometry)  # now, so that a bad option is met first
        self.has_characters = self.overlay(self._unused.draw(), 0).characters is not None

    @property
    def is_blocky(self) -> bool:
        """Whether a picture of it is made of large flat pixels."""
        return self.glyphs != "pixels"

    def size(self, scale: float = 1) -> Size:
        """Of a picture file."""
        columns, rows = self.geometry.columns, self.geometry.rows
        side = max(columns, 2 * rows)
        zoom = max(_USUAL_SIDE // side, self.has_characters * min(_LEGIBLE_ZOOM, _LEGIBLE_SIDE // side))
        zoom = min(FULL_RESOLUTION, zoom) if self.is_blocky else FULL_RESOLUTION
        across = self.geometry.width // columns if self.is_blocky else 1
        zoom = across * max(1, round(zoom * scale / across))
        return columns * zoom, 2 * rows * zoom

    def frames(
        self, numbers: Sequence[int], stage: str, shown_as: Callable[[int], int] = lambda number: number
    ) -> Iterator[tuple[int, Frame]]:
        """Those with these rising numbers. `shown_as` gives a frame's place in the file."""
        scene, self._unused, reached = self._unused or self.open_scene(self.geometry), None, 0
        for number in numbers:
            for passed in range(reached, number):
                if reached < passed and number - reached > _RUN_UP >= number - passed:
                    scene.draw()
                scene.advance(1 / self.fps)
                self.progress = (passed + 1) / numbers[-1]
                self.report(stage, self.progress)
            reached = number
            yield number, scene.themed(self.overlay(scene.draw(), shown_as(number) / self.fps))

    def encoder(self, lossy: bool = False) -> Encoder:
        columns, rows, settings = self.geometry.columns, self.geometry.rows, self.settings
        return Encoder(
            columns, rows, settings.colors, "low" if lossy else settings.quality, glyphs=self.glyphs
        )
