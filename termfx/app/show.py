"""One run, put together: the playlist, who answers the user, the loop, and what is said at the end."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import TYPE_CHECKING

from termfx.app.countdown import Countdown, real_time
from termfx.app.entry import Entry
from termfx.app.playlist import Playlist
from termfx.engine.settings import SaverSettings, Settings
from termfx.errors import printable
from termfx.frame.geometry import Geometry
from termfx.terminal.console import Access, Console, Ended
from termfx.terminal.screens import Band, Blanker
from termfx.terminal.session import Request, Session

if TYPE_CHECKING:
    from termfx.app.controller import Controller
    from termfx.app.display import Display
    from termfx.app.loop import Opening

INLINE_SECONDS = 2.0
_FIRST_IN_GALLERY = "fire"


@dataclass
class Show:
    entries: list[Entry]
    settings: Settings
    saver: SaverSettings | None = None
    gallery: bool = False
    band: Band | None = None
    """Play there and read no keys, instead of taking the window."""
    touches_keyboard: bool = True
    opening: Opening | None = None
    real_time: Callable[[], float] = real_time

    def __post_init__(self) -> None:
        self._ran_out = False
        self._controller: Controller | None = None
        self._stats = ""

    def play(self, console: Console) -> int:
        """Gives the exit status."""
        request = self._request()
        try:
            with suppress(Ended):
                self._play(console, request)
        except KeyboardInterrupt:
            if not (self.saver and request.signal_keys):  # then Ctrl-C is just a key that wakes it
                raise
        finally:
            self._say_farewell()
        return int(self.settings.countdown is not None and not self._ran_out)

    @property
    def _duration(self) -> float:
        usual = INLINE_SECONDS if self.band and not self.settings.countdown else inf
        return self.settings.duration or usual

    def _request(self) -> Request:
        access = Access.NONE if not self.touches_keyboard else Access.WATCH if self.band else Access.READ
        return Request(
            access,
            Blanker() if self.saver and self.saver.blanker else self.band,
            self.settings.colors,
            self.settings.mouse,
            saver=self.saver is not None,
            # Only a signal can break into a user's effect that never returns.
            signal_keys=self.saver is None or any(entry.file for entry in self.entries),
            patience=self._duration,
        )

    def _play(self, console: Console, request: Request) -> None:
        settings, names, size = self.settings, [entry.name for entry in self.entries], console.size()
        countdown = Countdown(settings.countdown, self.real_time) if settings.countdown else None
        # The first effect starts before the screen is taken, so that its refusal is a plain line.
        playlist = Playlist(
            self.entries,
            Geometry.of_cells(size.columns, self.band.rows(size) if self.band else size.rows),
            first=names.index(_FIRST_IN_GALLERY) if self.gallery and _FIRST_IN_GALLERY in names else 0,
            cycle=self.saver.cycle if self.saver else None,
            seed=settings.seed,
            strict=not self.gallery,
        )
        with Session(console, request).entered() as session:
            # Loaded while the opening query is out, so a near terminal has answered by the first frame.
            from termfx.app.display import Display
            from termfx.app.loop import Loop

            display = Display(session, settings)
            self._controller = self._choose_controller(playlist, display)
            duration = self._duration - session.waited
            loop = Loop(
                console.now, display, playlist, self._controller, settings, countdown, self.opening, duration
            )
            try:
                loop.run()
            finally:
                self._stats = loop.stats.summary(loop.now()) if settings.stats else ""
            self._ran_out = countdown is not None and countdown.left == 0
            if self.band and self.band.stays and console.size() == session.size:
                loop.finish()

    def _say_farewell(self) -> None:
        if not os.isatty(1):  # it has hung up
            return
        if self._stats:
            print(self._stats, file=sys.stderr)
        commands = self._controller.farewell() if self._controller else []
        lines = "".join(printable(command) + "\n" for command in commands)
        if lines or self._ran_out:
            os.write(1, (lines + "\a" * self._ran_out).encode())

    def _choose_controller(self, playlist: Playlist, display: Display) -> Controller:
        if self.saver:
            from termfx.app.saver import Saver

            return Saver(playlist, self.saver.rest_after)
        from termfx.app.controls import Controls

        controls = Controls(playlist, display.next_glyphs, self.settings.mouse, display.interactive)
        if self.gallery and display.interactive:
            from termfx.app.gallery import Gallery

            controls.menu = controls.home = Gallery(controls)
        return controls
