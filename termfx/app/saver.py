"""What makes a screensaver: waking, resting, and a clock and message that drift."""

from __future__ import annotations

from math import sin
from time import localtime

from termfx.arrays import Floats
from termfx.encode.labels import Label
from termfx.engine.settings import SaverSettings
from termfx.overlay import clock
from termfx.overlay.text import block, moved
from termfx.terminal.events import Event, Focus, Key, Mouse

RESTING_FPS = 10.0
UNFOCUSED_FPS = 5.0
_LAUNCH_SECONDS = 0.7
# A move is deliberate if it covers this many cells within this long; a creeping mouse never does.
_DELIBERATE_CELLS, _DELIBERATE_SECONDS = 3, 1.0


class Saver:
    """Times are in seconds since it started."""

    def __init__(self, settings: SaverSettings) -> None:
        self.settings = settings
        self._focused = True
        self._anchor: tuple[Mouse, float] | None = None

    def wakes(self, event: Event, now: float) -> bool:
        if isinstance(event, Focus):
            self._focused, self._anchor = event.gained, None
        elif isinstance(event, Key):
            return not (event.sequence in ("\r", "\n") and now < _LAUNCH_SECONDS)
        elif isinstance(event, Mouse):
            return self._is_deliberate(event, now) if event.action == "move" else event.action != "release"
        return False

    def fps(self, wanted: float, now: float) -> float:
        if not self._focused:
            return min(wanted, UNFOCUSED_FPS)
        return min(wanted, RESTING_FPS) if now >= self.settings.rest_after else wanted

    def decorate(self, frame: Floats, now: float, unicode: bool) -> list[Label]:
        """Paint the clock on the frame, and give the message as labels under it."""
        height, columns, _ = frame.shape
        rows = height // 2
        text, face = self.settings.message.strip("\r\n"), None
        if self.settings.clock:
            time = clock.reading(localtime(), self.settings.clock)
            face = clock.face(time, columns, height)
            text = text if face else f"{time}\n{text}".strip("\n")
        face_rows, face_columns = ((face[0].shape[0] + 1) // 2, face[0].shape[1]) if face else (0, 0)
        lines = block(text, columns, rows - face_rows, unicode, True) if text else ()
        text_columns = lines[0].width if lines else 0

        # Two periods that share no factor, so that in time it visits every place.
        span = max(face_columns, text_columns)
        left = round((columns - span) * (0.5 + 0.48 * sin(now / 53)))
        top = round((rows - face_rows - len(lines)) * (0.5 + 0.48 * sin(now / 37 - 0.6)))
        if face:
            keep, ink = face
            x = left + (span - face_columns) // 2
            patch = frame[2 * top : 2 * top + len(keep), x : x + face_columns]
            patch[:] = patch.clip(0, 1) * keep + ink
        return moved(lines, left + (span - text_columns) // 2, top + face_rows)

    def _is_deliberate(self, move: Mouse, now: float) -> bool:
        if self._anchor is None:
            self._anchor = move, now
        start, since = self._anchor
        if now - since > _DELIBERATE_SECONDS:
            self._anchor = move, now
        return max(abs(move.column - start.column), abs(move.row - start.row)) >= _DELIBERATE_CELLS
