"""Starting other programs, and reading what they cost from /proc."""

import contextlib
import subprocess
from pathlib import Path


@contextlib.contextmanager
def running(command, **keywords):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **keywords) as process:
        try:
            yield process
        finally:
            process.terminate()


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in _read(path).split()]
    return children + [each for child in children for each in descendants(child)]


def thread_seconds(pid, thread):
    return int((_read(Path(f"/proc/{pid}/task/{thread}/schedstat")) or "0").split()[0]) / 1e9


def cpu_seconds(pid):
    return sum(thread_seconds(pid, task.name) for task in Path(f"/proc/{pid}/task").iterdir())


def megabytes(pid, field="VmHWM"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def _read(path):
    """A thread may end at any moment."""
    try:
        return path.read_text()
    except FileNotFoundError, ProcessLookupError:
        return ""
