"""Playing on the real terminal, from start to finish."""

from __future__ import annotations

import io
import sys
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from time import monotonic
from typing import Any

from termfx.app.playlist import Act, Playlist
from termfx.engine.effect import Effect
from termfx.engine.effect_file import EffectFile
from termfx.engine.settings import SaverSettings, Settings
from termfx.errors import NO_WINDOWS, UsageError


def play(effect: str | Effect | type[Effect], **options: Any) -> None:
    """Take over the terminal, play until the user quits or `duration` is up, and give it back.

    `options` are the common ones and, for a name or a class, the effect's own.
    """
    if EffectFile.loading:
        raise UsageError('termfx plays this file itself; put the call under if __name__ == "__main__"')
    settings = Settings(**Settings.pick(options))
    perform([Act(effect, settings, Settings.others(options))], settings)


def perform(acts: list[Act], settings: Settings, saver: SaverSettings | None = None) -> None:
    if sys.platform == "win32":
        raise UsageError(NO_WINDOWS)
    if threading.current_thread() is not threading.main_thread():
        raise UsageError("play needs the main thread, to give the terminal back on a signal")

    from termfx.terminal.device import screen_size
    from termfx.terminal.session import Session

    session = Session(settings, saver is not None, bool(saver and saver.blanker))
    session.wants_background = any(act.settings.background == "terminal" for act in acts)
    columns, rows = screen_size()
    playlist = Playlist(acts, (columns, 2 * rows), saver.cycle if saver else None, settings.seed)
    player = None
    try:
        with _printing_afterwards(), session:
            # Loaded while the opening query is out, so a near terminal has answered by the first frame.
            from termfx.app.loop import Player
            from termfx.app.saver import Saver

            player = Player(session, playlist, settings, Saver(saver) if saver else None)
            player.run()
    finally:
        if player and settings.stats and sys.stdout.isatty():
            print(player.stats.summary(monotonic()), file=sys.stderr)


class _LastWrites(io.TextIOBase):
    def __init__(self) -> None:
        self.writes: deque[str] = deque(maxlen=200)

    def write(self, text: str) -> int:
        self.writes.append(text)
        return len(text)


@contextmanager
def _printing_afterwards() -> Iterator[None]:
    """A warning or a print would tear the picture. The latest are shown once the screen is back."""
    out, err = _LastWrites(), _LastWrites()
    sys.stdout.flush()
    try:
        with redirect_stdout(out), redirect_stderr(err):
            yield
    finally:
        for held, stream in ((out, sys.stdout), (err, sys.stderr)):
            if held.writes:
                stream.write("".join(held.writes))
