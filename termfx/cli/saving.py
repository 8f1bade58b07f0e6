"""Writing tweaks to the config file. Nothing else in termfx writes there."""

import codecs
import fcntl
import os
import re
from collections.abc import MutableMapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import Comment, Table, Whitespace

from termfx.cli import config
from termfx.errors import UsageError
from termfx.export.target import whole_file

_TRIES = 5
type Tables = Sequence[tuple[str, ...]]
"""The effect's own table, and then any weaker ones that also beat the top."""


class _EditedMeanwhile(Exception):
    pass


def save(file: Path, tables: Tables, values: dict[str, Any], shared: dict[str, Any]) -> None:
    """`values` go in the first table. Each of `shared` goes at the top, unless a table overrides it."""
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
            if not any(_try_saving(real, tables, values, shared) for _ in range(_TRIES)):
                raise UsageError("it keeps changing")
        finally:
            os.close(folder)
    except (OSError, UsageError) as error:
        raise UsageError(f"not saved: {file}: {getattr(error, 'strerror', None) or error}") from None


def _try_saving(file: Path, tables: Tables, values: dict[str, Any], shared: dict[str, Any]) -> bool:
    def content() -> bytes:
        return config.read(file) if file.exists() else b""

    def is_unchanged() -> None:
        if content() != before:
            raise _EditedMeanwhile

    before = content()
    after = edited(before, tables, values, shared)
    try:
        with whole_file(file, is_unchanged) as stream:
            stream.write(after)
    except _EditedMeanwhile:
        return False
    return True


def edited(data: bytes, tables: Tables, values: dict[str, Any], shared: dict[str, Any]) -> bytes:
    config.parsed(data)
    text = data.decode("utf-8-sig")
    crlf = text.count("\r\n") == text.count("\n") > 0
    text = text.replace("\r\n", "\n") if crlf else text
    text += "\n" * (text[-1:] not in ("", "\n"))
    document, at_top = tomlkit.parse(text), {}
    for name, value in shared.items():
        places = (_table(document, names, create=False) for names in (*tables, ()))
        if (place := next((each for each in places if _spelling(each, name)), None)) is None:
            at_top[name] = value
        else:
            _set(place, name, value)
    for name, value in values.items():
        _set(_table(document, tables[0], create=True), name, value)
    text = tomlkit.dumps(document)
    top = _end_of_top(text)
    text = text[:top] + tomlkit.dumps(at_top) + text[top:]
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
    """A new key goes before the closing blank lines, and before a comment that heads the next table."""
    if (key := _spelling(table, name)) or not isinstance(table, Table):
        table[key or name] = value
        return
    body, closing = table.value.body, []
    for kind in (Comment, Whitespace):
        while body and isinstance(body[-1][1], kind):
            closing.append(body.pop())
    table[name] = value
    body += closing[::-1]


def _end_of_top(text: str) -> int:
    """Where the first table begins, with the comment and the blank lines above it."""
    for header in re.finditer(r"(?m)^(?:[ \t]*\r?\n)*(?:[ \t]*#.*\n){0,50}[ \t]*\[", text):
        with suppress(UsageError):  # it may be inside a string or an array
            config.parsed(text[: header.start()].encode())
            return header.start()
    return len(text)


def _spelling(table: MutableMapping[str, Any], name: str) -> str | None:
    return next((key for key in table if config.normalised_key(key) == config.normalised_key(name)), None)
