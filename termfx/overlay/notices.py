"""The player's own text: the opening hint, the keys, a pause, statistics and a reload's error."""

from __future__ import annotations

from termfx.encode.labels import Label
from termfx.engine.effect import Effect
from termfx.overlay.text import placed

HINT_SECONDS = 3.5
KEYS = (
    ("arrows, mouse", "steer"),
    ("click, Enter", "stir it up"),
    ("wheel, + and -", "size"),
    ("p", "next palette"),
    ("Tab", "next effect"),
    ("space", "pause"),
    ("?", "these keys"),
    ("q, Esc, Ctrl-C", "quit"),
)
_KEYS_TEXT = "\n".join(["", *(f" {keys:<16}{meaning} " for keys, meaning in KEYS), ""])
_ERROR_PAPER = (0.45, 0.05, 0.08)


class Notices:
    def __init__(self) -> None:
        self.show_keys = False
        self._hint = ""
        self._hint_until = 0.0

    def introduce(self, effect: Effect, now: float) -> None:
        self._hint = f"{type(effect).__name__.lower()}: {effect.hint}  |  ? keys  |  q quits"
        self._hint_until = now + HINT_SECONDS

    def labels(
        self, now: float, size: tuple[int, int], unicode: bool, paused: bool, stats: str, error: list[str]
    ) -> list[Label]:
        """Only one notice takes the top rows at a time, and the keys hide the rest: none overlap."""
        if self.show_keys:
            return placed(_KEYS_TEXT, size, unicode, 0.5, 0.5)
        if error:
            labels = placed("\n".join(error), size, unicode, 0, 0)
            return [label._replace(paper=_ERROR_PAPER) for label in labels]
        if paused:
            return placed("paused  |  space resumes", size, unicode, 0.5, 0)[:1]
        if stats:
            return placed(stats, size, unicode, 0, 0)[:2]
        if now >= self._hint_until:
            return []
        fitting = (hint for hint in (self._hint, "? keys  |  q quits") if len(hint) + 2 <= size[0])
        hint = next(fitting, None)
        return placed(hint, size, unicode, 0.5, 0) if hint and size[1] > 3 else []
