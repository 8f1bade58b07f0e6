"""The gallery: a list of the effects, with the chosen one playing behind it."""

from collections.abc import Callable
from math import inf

from termfx.app.controls import Controls
from termfx.frame.characters import Characters
from termfx.frame.geometry import Geometry
from termfx.overlay import menus
from termfx.overlay.card import Box
from termfx.terminal.events import Mouse

# Longer than the gap between repeats of a held key, so that the effects passed over are never started.
SETTLE_SECONDS = 0.07
TYPING_SECONDS = 2.0
_MOVES = {"up": -1, "shift_tab": -1, "down": 1, "tab": 1}
_WHEEL = {"wheel-up": -1, "wheel-down": 1}


class Gallery:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._playlist = playlist = controls.playlist
        self._names = [entry.name for entry in playlist.entries]
        self._chosen = playlist.index
        self._settles_at = self._typed_until = inf
        self._typed = ""
        self._whole = Box(0, 0, 0, 0)
        self._rows = menus.Rows(self._whole)
        self._pointed = False

    def press(self, key: str, now: float) -> bool:
        self._follow_playlist()
        typed, self._typed, self._pointed = self._typed, "", False
        page, last = max(1, self._rows.box.rows - 1), len(self._names) - 1
        jumps = {"home": 0, "end": last, "pgup": self._chosen - page, "pgdown": self._chosen + page}
        if key in _MOVES:
            self._choose((self._chosen + _MOVES[key]) % len(self._names), now)
        elif key in jumps:
            self._choose(jumps[key], now)
        elif key == "enter":
            self._play()
        elif key in ("backspace", "ctrl_h"):
            self._find(typed[:-1], now)
        elif key == "escape":
            return bool(typed)
        elif len(key) == 1 and (self._find(typed + key, now) or self._find_afresh(key, typed, now)):
            return True
        else:
            self._settle()
            return len(key) == 1 and key.isalnum() and (bool(typed) or key not in "qQ")
        return True

    def point(self, mouse: Mouse, now: float) -> bool:
        self._follow_playlist()
        index = self._rows.at(mouse.column, mouse.row, len(self._names))
        if mouse.action in _WHEEL:
            self._pointed = False
            self._choose(self._chosen + _WHEEL[mouse.action], now)
            return True
        if index is not None:
            self._pointed = True
            was_chosen = index == self._chosen
            self._choose(index, now)
            if mouse.action == "press" and was_chosen:
                self._play()
        return self._whole.holds(mouse.column, mouse.row)

    def update(self, now: float) -> float:
        self._follow_playlist()
        if now >= self._settles_at:
            self._settle()
        if now >= self._typed_until:
            self._typed, self._typed_until = "", inf
        return min(self._settles_at, self._typed_until)

    def overlays(self, geometry: Geometry, report: Callable[[int], list[Characters]]) -> list[Characters]:
        self._whole, box = menus.sidebar_boxes(geometry, self._names)
        # Under the mouse the list holds still, or it would run away from the pointer.
        self._rows = self._rows.showing(box, self._chosen, len(self._names), 0 if self._pointed else 2)
        accent, left = self._controls.accent, self._whole.columns
        layers = [
            menus.sidebar(geometry, self._whole, self._rows, self._names, self._chosen, self._typed, accent)
        ]
        if reported := report(left):
            return layers + reported
        summary = type(self._playlist.scene.effect).__doc__ or ""
        return [*layers, menus.summary(geometry, left, " ".join(summary.strip().split("\n\n")[0].split()))]

    def described(self) -> list[tuple[str, str]]:
        return [
            ("up, down", "choose an effect"),
            ("letters", "find it by name"),
            ("Enter", "play it alone"),
            ("Ctrl-O", "its options"),
            ("q, Esc, Ctrl-C", "quit"),
        ]

    def _follow_playlist(self) -> None:
        """Tab may have moved on while the list was away."""
        if self._settles_at == inf:
            self._chosen = self._playlist.index

    def _choose(self, index: int, now: float) -> None:
        index = max(0, min(index, len(self._names) - 1))
        if index != self._chosen:
            self._chosen, self._settles_at = index, now + SETTLE_SECONDS

    def _settle(self) -> None:
        if self._settles_at != inf:
            self._settles_at = inf
            self._controls.go_to(self._chosen)

    def _play(self) -> None:
        self._settle()
        self._controls.menu = None
        self._controls.introduce()

    def _find(self, text: str, now: float) -> bool:
        """Choose the name that is this, or else one that starts with it or, failing that, holds it."""
        names, word = [name.lower() for name in self._names], text.lower()
        order = [self._chosen, *range(len(names))]
        found = [index for index in order if names[index] == word]
        found += [index for index in order if names[index].startswith(word)]
        found += [index for index in order if len(word) > 1 and word in names[index]]
        if found:
            self._choose(found[0], now)
            self._typed, self._typed_until = text, now + TYPING_SECONDS
        return bool(found)

    def _find_afresh(self, letter: str, typed: str, now: float) -> bool:
        """The same letter again goes to the next name that starts with it."""
        if letter == typed:
            count = len(self._names)
            ring = ((self._chosen + step) % count for step in range(1, count + 1))
            self._choose(next(at for at in ring if self._names[at].lower().startswith(letter.lower())), now)
        return self._find(letter, now)
