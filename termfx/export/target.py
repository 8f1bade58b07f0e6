"""A file that appears whole or not at all."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from termfx.errors import UsageError


def check_place(path: Path, force: bool) -> None:
    if not os.path.isdir(path.parent):
        raise UsageError(f"{path}: the folder {path.parent} does not exist")
    if os.path.exists(path) and not os.path.isfile(path):
        raise UsageError(f"{path}: exists and is not a plain file")
    if os.path.lexists(path) and not force:
        raise UsageError(f"{path}: already exists; add --force to replace it")


@contextmanager
def whole_file(path: Path, last_check: Callable[[], None]) -> Iterator[BinaryIO]:
    """`last_check` may raise just before the file takes its place. A link stays a link."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".termfx-{secrets.token_hex(6)}.part")
    try:
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            partial.chmod((status := target.stat()).st_mode & 0o777)
            with suppress(PermissionError):
                os.chown(partial, status.st_uid, status.st_gid)
        last_check()
        partial.replace(target)
    finally:
        if os.path.lexists(partial):
            partial.unlink()
