"""Text as numbers. A code is a code point, or stands for a cluster such as a letter with its accent."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termfx.arrays import Ints
from termfx.errors import printable

SPACE = 32
CONTINUATION = 0
"""The code of the cell that a wide character's right half takes."""
FIRST_CLUSTER = 0x110000
LONGEST_CLUSTER = 16
"""Code points. The longest emoji has ten."""

_MOST_CLUSTERS = 1 << 16
_REPLACEMENT = 0xFFFD
_TAB_STOP = 8
_clusters: list[str] = []
_cluster_codes: dict[str, int] = {}
# Filled in as codes are met. Its untouched pages take no memory.
_UNMEASURED, _UNPRINTABLE = 0, -1
_widths = np.zeros(FIRST_CLUSTER + _MOST_CLUSTERS, np.int8)
_widths[SPACE:127] = 1


class Spelling(NamedTuple):
    """The characters of a text, and the cell where each starts, counted from the text's top left."""

    code: Ints
    column: Ints
    row: Ints
    source: Ints
    """Where each starts in the text, with CRLF counted as one."""
    columns: int
    rows: int


def text_of(code: int) -> str:
    if code == CONTINUATION:
        return ""
    return chr(code) if code < FIRST_CLUSTER else _clusters[code - FIRST_CLUSTER]


def measured(codes: Ints) -> tuple[Ints, Ints]:
    """The codes, with a mark in place of each that cannot be shown alone, and the cells that each takes."""
    codes = np.where((codes < 0) | (codes >= FIRST_CLUSTER + len(_clusters)), _REPLACEMENT, codes)
    widths = _widths.take(codes)
    if widths.min(initial=1) > 0:
        return codes, widths
    for code in set(codes[widths == _UNMEASURED].tolist()):
        _widths[code] = (code and _width(chr(code))) or _UNPRINTABLE
    widths = _widths.take(codes)
    return np.where(widths < 0, _REPLACEMENT, codes), np.abs(widths)


@lru_cache(maxsize=256)
def spelt(text: str) -> Spelling:
    """A newline starts a row and a tab moves to the next stop. Other controls are spelt out."""
    texts = text.replace("\r\n", "\n").split("\n")
    lines = [_line(line) for line in texts]
    codes, offsets = np.concatenate(lines, axis=1)
    code, widths = measured(codes)
    counts = np.array([line.shape[1] for line in lines])
    starts = np.concatenate(([0], widths.cumsum(dtype=np.intp)))
    column = starts[:-1] - starts.take(counts.cumsum() - counts).repeat(counts)
    row = np.arange(len(lines)).repeat(counts)
    source = offsets + np.cumsum([0, *(len(line) + 1 for line in texts)]).take(row)
    return Spelling(code, column, row, source, int((column + widths).max(initial=0)), len(lines))


def _line(line: str) -> Ints:
    """(2, count): the codes, and where in the line each comes from."""
    if line.isascii() and line.isprintable():
        return np.array([np.frombuffer(line.encode(), np.uint8), np.arange(len(line))], np.intp)

    codes: list[int] = []
    offsets: list[int] = []
    column = offset = 0
    for cluster in _clusters_in(line):
        for part in " " * (_TAB_STOP - column % _TAB_STOP) if cluster == "\t" else _shown(cluster):
            if width := _width(part):
                codes.append(_code(part, width))
                offsets.append(offset)
                column += width
        offset += len(cluster)
    return np.array([codes, offsets], np.intp)


def _clusters_in(line: str) -> Iterable[str]:
    if line.isascii():
        return line
    from wcwidth import iter_graphemes

    return iter_graphemes(line)


@lru_cache(maxsize=4096)
def _shown(cluster: str) -> Sequence[str]:
    spelt_out = printable(cluster)
    return [cluster] if spelt_out == cluster else spelt_out


@lru_cache(maxsize=4096)
def _width(cluster: str) -> int:
    if cluster.isascii():
        return int(cluster.isprintable())
    from wcwidth import wcswidth

    return 0 if printable(cluster) != cluster else min(2, max(0, wcswidth(cluster)))


def _code(cluster: str, width: int) -> int:
    cluster = cluster[:LONGEST_CLUSTER]
    if cluster not in _cluster_codes:
        if len(cluster) == 1 or len(_clusters) == _MOST_CLUSTERS:
            return ord(cluster[0])
        _cluster_codes[cluster] = code = FIRST_CLUSTER + len(_clusters)
        _widths[code] = width
        _clusters.append(cluster)
    return _cluster_codes[cluster]
