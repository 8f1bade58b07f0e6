"""Recognising mosh, which sets no variable of its own. It needs Linux's /proc."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

_SERVER = "mosh-server"


def server_of(pid: int) -> int | None:
    """The mosh server that is this process's terminal, if one is."""
    with suppress(OSError):
        own_terminal = _status(pid)[2]
        while pid > 1:
            name, parent, terminal = _status(pid)
            if terminal != own_terminal or name == _SERVER:
                return pid if name == _SERVER else None
            pid = parent
    return None


def has_truecolor(server: int) -> bool:
    import subprocess

    with suppress(OSError):
        said = subprocess.run(
            [f"/proc/{server}/exe", "--version"], stdin=subprocess.DEVNULL, capture_output=True
        )
        if version := re.search(rb"mosh (\d+)\.(\d+)", said.stdout):
            return (int(version[1]), int(version[2])) >= (1, 4)
    return False


@lru_cache(maxsize=4)
def was_started_by(connection: str) -> bool:
    """Whether this SSH_CONNECTION only started a mosh server, and so says nothing of the link."""
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if _status(int(folder.name))[0] == _SERVER:
                variables = (folder / "environ").read_bytes().split(b"\0")
                if os.fsencode(f"SSH_CONNECTION={connection}") in variables:
                    return True
    return False


def _status(pid: int) -> tuple[str, int, int]:
    """A process's name, parent and terminal."""
    with open(f"/proc/{pid}/stat", errors="replace") as file:
        name, _, rest = file.read().partition("(")[2].rpartition(")")
    fields = rest.split()
    return name, int(fields[1]), int(fields[4])
