"""Which effect is on: moving to another, and cross-fading to it."""

import gc
from collections.abc import Callable
from random import Random
from typing import Any

from termfx.app.entry import Entry
from termfx.app.guard import Guard, Window
from termfx.engine.options import options_of
from termfx.engine.scene import Scene
from termfx.engine.settings import Settings
from termfx.frame.frame import Frame, cross_fade
from termfx.frame.geometry import Geometry

FADE_SECONDS = 1.5
_QUICK_FADE_SECONDS = 0.35
# Long enough to read why, before a screensaver moves on.
_BROKEN_SECONDS = 5.0


class Playlist:
    """With `cycle`, the entries are shuffled and change by themselves that often.

    If it is `strict`, the first entry is what the user asked for, and a fault in it is raised.
    """

    def __init__(
        self,
        entries: list[Entry],
        geometry: Geometry,
        *,
        first: int = 0,
        cycle: float | None = None,
        seed: int | None = None,
        strict: bool = True,
    ) -> None:
        self.entries = list(entries)
        self.index = first
        self.shared_tweaks: dict[str, Any] = {}
        """The settings that were changed for every entry at once."""
        self._window = Window(geometry)
        self._cycle = cycle if len(entries) > 1 else None
        self._random = Random(seed)
        if self._cycle:
            self._random.shuffle(self.entries)
        self._leaving: Guard | None = None
        self._played = self._fade = 0.0
        self.current = Guard(self.entries[first], self._window, strict and not self._cycle)

    @property
    def entry(self) -> Entry:
        return self.current.entry

    @property
    def scene(self) -> Scene:
        return self.current.scene

    @property
    def fading(self) -> bool:
        return self._leaving is not None

    def fit(self, window: Window) -> None:
        self._window = window
        for guard in self._on_screen():
            guard.fit(window)

    def go_to(self, index: int, fade: float = _QUICK_FADE_SECONDS) -> None:
        self.index = index % len(self.entries)
        if self.entries[self.index] is self.entry:
            return
        arriving = Guard(self.entries[self.index], self._window, strict=False)
        # In the midst of a fade, the one that shows more is the one to fade from.
        if self._leaving is None or self._played > self._fade / 2:
            self._leaving = self.current
        self.current, self._played, self._fade = arriving, 0.0, fade

    def share(self, name: str, value: Any) -> None:
        """Change a setting of every entry."""
        for entry in self.entries:
            setattr(entry.settings, name, value)
            entry.shared.add(name)
        self.shared_tweaks[name] = options_of(Settings)[name].plain(getattr(self.entry.settings, name))

    def drift(self, seconds: float) -> None:
        for guard in self._on_screen():
            guard.scene.subject.drift = seconds

    def advance(self, seconds: float, enough: Callable[[], bool] = lambda: False) -> None:
        self._played += seconds
        turn = self._cycle and (min(self._cycle, _BROKEN_SECONDS) if self.current.broken else self._cycle)
        if turn and self._played >= turn:
            self._reshuffle_if_done()
            self.go_to(self.index + 1, min(FADE_SECONDS, turn / 2))
        if self._leaving and self._played >= self._fade:
            self._leaving = None
            # An effect's parts may refer to each other. The collector counts objects and not their
            # megabytes, so it would let many such effects pile up.
            gc.collect()
        for guard in self._on_screen():
            guard.run(lambda scene: scene.advance(seconds, enough))

    def draw(self) -> Frame:
        frame = self.current.run(Scene.draw)
        if not self._leaving:
            return frame
        share = self._played / self._fade
        return cross_fade(self._leaving.run(Scene.draw), frame, share * share * (3 - 2 * share))

    def _on_screen(self) -> list[Guard]:
        return [self.current, self._leaving] if self._leaving else [self.current]

    def _reshuffle_if_done(self) -> None:
        if self.index == len(self.entries) - 1:
            *others, latest = self.entries
            self._random.shuffle(others)
            others.insert(self._random.randint(1, len(others)), latest)  # never twice running
            self.entries = others
