"""Running an export from the command: progress on stderr, and a clean end on any signal."""

import os
import signal
import sys
import time
from collections.abc import Collection

from termfx.app.entry import Entry
from termfx.engine.settings import STANDARD_STREAM, ExportSettings
from termfx.errors import UsageError, printable
from termfx.export.job import Job
from termfx.frame.frame import Frame
from termfx.overlay.captions import with_captions


def export(entry: Entry, options: ExportSettings, typed: Collection[str]) -> int:
    settings, began = entry.settings, time.time()

    def captioned(frame: Frame, seconds: float) -> Frame:
        return with_captions(
            frame,
            clock=settings.clock,
            message=settings.message,
            countdown=settings.countdown and settings.countdown - seconds,
            aside=bool(settings.text or settings.logo),
            time=time.localtime(began + seconds),
        )

    job = Job(entry.scene, captioned, settings, options, typed)
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))  # so the partial file is removed
    if job.path == STANDARD_STREAM:
        job.run()
        return 0
    try:
        summary = _with_progress(job) if os.isatty(2) else job.run()
    except OSError as error:
        raise UsageError(f"{job.path}: {error.strerror or error}") from error
    print(f"{printable(str(job.path))}: {summary}", file=sys.stderr)
    return 0


def _with_progress(job: Job) -> str:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("rendering", total=1)
        job.clip.report = lambda stage, share: progress.update(task, description=stage, completed=share)
        return job.run()
