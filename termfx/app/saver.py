"""What makes a screensaver: waking on a person's input, and resting."""

from math import inf

from termfx.app.playlist import Playlist
from termfx.frame.characters import Characters
from termfx.frame.geometry import Geometry
from termfx.overlay.notices import report
from termfx.terminal.events import Focus, Key, Mouse

RESTING_FPS = 10.0
UNFOCUSED_FPS = 5.0
# The Enter that started it may repeat, or arrive as both CR and LF, for this long.
_LAUNCH_SECONDS = 0.7
# A move is deliberate if it covers this many cells within this long; a creeping mouse never does.
_DELIBERATE_CELLS, _DELIBERATE_SECONDS = 3, 1.0


class Saver:
    drifts = True
    paused = False

    def __init__(self, playlist: Playlist, rest_after: float) -> None:
        self.finished = False
        self._playlist = playlist
        self._rest_after = rest_after
        self._focused = True
        self._anchor: tuple[Mouse, float] | None = None

    def handle(self, event: Key | Mouse | Focus, now: float) -> None:
        if isinstance(event, Focus):
            self._focused, self._anchor = event.gained, None
        elif isinstance(event, Key):
            self.finished |= not (event.sequence in ("\r", "\n") and now < _LAUNCH_SECONDS)
        elif event.action == "move":
            self.finished |= self._is_deliberate(event, now)
        else:
            self.finished |= event.action != "release"

    def update(self, now: float) -> float:
        return inf

    def fps(self, usual: float, resting: float, now: float) -> float:
        if not self._focused:
            return min(resting, UNFOCUSED_FPS)
        return min(resting, RESTING_FPS) if now >= self._rest_after else resting

    def overlays(self, geometry: Geometry, now: float, stats: str) -> list[Characters]:
        return report(geometry, self._playlist.current.error, stats)

    def farewell(self) -> list[str]:
        return []

    def _is_deliberate(self, move: Mouse, now: float) -> bool:
        if self._anchor is None:
            self._anchor = move, now
        start, since = self._anchor
        if now - since > _DELIBERATE_SECONDS:
            self._anchor = move, now
        return max(abs(move.column - start.column), abs(move.row - start.row)) >= _DELIBERATE_CELLS
