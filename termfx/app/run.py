"""Playing on the real terminal."""

import sys
import threading
from typing import Any

from termfx.app.entry import Entry
from termfx.app.show import Show
from termfx.effects import split_options
from termfx.engine.effect import Effect
from termfx.engine.effect_file import EffectFile
from termfx.engine.settings import Settings
from termfx.errors import NO_WINDOWS, UsageError


def play(effect: str | Effect | type[Effect], **options: Any) -> None:
    """Take over the terminal, play until the user quits or `duration` is up, and give it back.

    `options` are the common ones and, for a name or a class, the effect's own.
    """
    if EffectFile.loading:
        raise UsageError('termfx plays this file itself; put the call under if __name__ == "__main__"')
    own, common = split_options(effect, options)
    settings = Settings(**common)
    run(Show([Entry(effect, settings, own)], settings), guards_host=True)


def run(show: Show, guards_host: bool = False) -> int:
    if sys.platform == "win32":
        raise UsageError(NO_WINDOWS)
    if threading.current_thread() is not threading.main_thread():
        raise UsageError("play needs the main thread, to give the terminal back on a signal")

    from termfx.terminal.posix import PosixConsole

    return show.play(PosixConsole(guards_host))
