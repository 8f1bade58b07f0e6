"""Writing tweaks to the config file. Nothing else in termfx writes there."""

from __future__ import annotations

import codecs
import fcntl
import os
from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from termfx.cli import config
from termfx.errors import UsageError
from termfx.export.target import whole_file

_TRIES = 5


class _EditedMeanwhile(Exception):
    pass


def save(file: Path, table: tuple[str, ...], values: dict[str, Any], shared: dict[str, Any]) -> None:
    """`values` go in the table. Each of `shared` goes at the top, unless the table overrides it."""
    try:
        real = Path(os.path.realpath(file))
        real.parent.mkdir(parents=True, exist_ok=True)
        if real.exists() and not (
            real.is_file() and os.access(real, os.W_OK) and real.stat().st_mode & 0o222
        ):
            raise UsageError("it is read-only")
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX)  # against another termfx
            if not any(_try_saving(real, table, values, shared) for _ in range(_TRIES)):
                raise UsageError("it keeps changing")
        finally:
            os.close(folder)
    except (OSError, UsageError) as error:
        raise UsageError(f"not saved: {file}: {getattr(error, 'strerror', None) or error}") from None


def _try_saving(file: Path, table: tuple[str, ...], values: dict[str, Any], shared: dict[str, Any]) -> bool:
    def content() -> bytes:
        return config.read(file) if file.exists() else b""

    def is_unchanged() -> None:
        if content() != before:
            raise _EditedMeanwhile

    before = content()
    after = edited(before, table, values, shared)
    try:
        with whole_file(file, is_unchanged) as stream:
            stream.write(after)
    except _EditedMeanwhile:
        return False
    return True


def edited(data: bytes, table: tuple[str, ...], values: dict[str, Any], shared: dict[str, Any]) -> bytes:
    config.parsed(data)
    text = data.decode("utf-8-sig")
    crlf = text.count("\r\n") == text.count("\n") > 0
    text = text.replace("\r\n", "\n") if crlf else text
    document = tomlkit.parse(text + "\n" * (text[-1:] not in ("", "\n")))
    for name, value in shared.items():
        overrides = _spelling(_table(document, table, create=False), name) is not None
        _set(_table(document, table if overrides else (), create=False), name, value)
    for name, value in values.items():
        _set(_table(document, table, create=True), name, value)
    text = tomlkit.dumps(document)
    result = (
        codecs.BOM_UTF8 * data.startswith(codecs.BOM_UTF8)
        + (text.replace("\n", "\r\n") if crlf else text).encode()
    )
    config.parsed(result)
    return result


def _table(
    document: MutableMapping[str, Any], names: tuple[str, ...], create: bool
) -> MutableMapping[str, Any]:
    for name in names:
        if (key := _spelling(document, name)) is None:
            if not create:
                return {}
            document[key := name] = tomlkit.table(is_super_table=name != names[-1])
        document = document[key]
        if not isinstance(document, MutableMapping):
            raise UsageError(f"{name} is not a table")
    return document


def _set(table: MutableMapping[str, Any], name: str, value: Any) -> None:
    table[_spelling(table, name) or name] = value


def _spelling(table: MutableMapping[str, Any], name: str) -> str | None:
    return next((key for key in table if config.normalised_key(key) == config.normalised_key(name)), None)
