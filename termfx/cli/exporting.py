"""Running an export from the command: progress on stderr, and a clean end on any signal."""

from __future__ import annotations

import signal
import sys

from termfx.app.playlist import Act
from termfx.engine.settings import ExportSettings
from termfx.errors import UsageError, printable
from termfx.export.job import Job


def export_with_progress(act: Act, export: ExportSettings) -> None:
    job = Job(act.scene, act.settings, export)
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda number, _: sys.exit(128 + number))  # so the partial file is removed
    try:
        _run(job)
    except OSError as error:
        raise UsageError(f"{job.path}: {error.strerror or error}") from error


def _run(job: Job) -> None:
    if not sys.stderr.isatty():
        job.run(lambda: None)
        return

    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True)) as progress:
        task = progress.add_task(escape(printable(job.path.name)), total=job.count)
        job.run(lambda: progress.advance(task))
