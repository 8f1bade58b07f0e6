"""Text as large letters that fit the window."""

import re
import unicodedata
from functools import lru_cache
from itertools import groupby
from math import ceil

import numpy as np
from PIL import Image, ImageDraw
from wcwidth import iter_graphemes, wrap

from termfx.errors import printable
from termfx.frame.characters import Characters, laid_out, stacked
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import spelt
from termfx.paint.fonts import LETTERING, font, has
from termfx.paint.shape import Shape

# Lengths are in ems, but for the shares of the window that the text may take.
_WIDEST, _TALLEST, _LARGEST_EM = 0.88, 0.62, 0.5
# In a window of a few rows it takes a larger share, up to an em of so many pixels.
_SHORT_WINDOWS_EM, _CLEAR_EM = 0.72, 16
_CAPITAL, _LEADING = 0.69, 1.12
# Effects rise from below, so the middle of the text is a little above that of the window.
_MIDDLE = 0.47
_SMALLEST_EM = 7.5
"""In pixels. Below this, ordinary characters are easier to read."""
_MEASURING_SIZE, _OVERSAMPLING = 100, 4
# Letters that touch run together at a few pixels' size.
_TRACKING = 0.045
_MOST_LINES = 12


def lettering(text: str, geometry: Geometry) -> Shape:
    """What the font lacks, or would be too small to read, is in ordinary characters."""
    text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\t", " ").strip()
    paragraphs = [printable(line.strip()) for line in text.split("\n")]
    lines, em = max((_fit(paragraphs, count, geometry) for count in range(1, _MOST_LINES)), key=_merit)
    if em < _SMALLEST_EM or not any(_is_drawn(each) and each.isalnum() for each in iter_graphemes(text)):
        return _plain(paragraphs, geometry)

    # Whole pixels for the baseline and the height of a capital keep the flat edges crisp.
    em = max(1, round(em * _CAPITAL - 0.3)) / _CAPITAL
    leading = ceil(em * _LEADING)
    first = round(_MIDDLE * geometry.height + (em * _CAPITAL - leading * (len(lines) - 1)) / 2)
    zoom = _OVERSAMPLING if em < 40 else 1
    image = Image.new("L", (geometry.width * zoom, geometry.height * zoom))
    pen, face, lacking = ImageDraw.Draw(image), font(LETTERING, em * zoom), []
    for number, line in enumerate(lines):
        parts = _parts(line)
        widths = [_width(part, em, geometry) for part in parts]
        x, baseline = (geometry.width - sum(widths)) / 2, first + number * leading
        for part, width in zip(parts, widths, strict=True):
            if _is_drawn(part):
                pen.text((round(x + _TRACKING * em / 2) * zoom, baseline * zoom), part, 255, face, "ls")
            else:
                row = (baseline - em * _CAPITAL / 2) / geometry.cell_height
                lacking.append(_ordinary(geometry, x / geometry.cell_width + 1, row, part))
            x += width
    return Shape(geometry, np.asarray(image.reduce(zoom), np.float32) / 255, None, stacked(lacking))


def _merit(fit: tuple[list[str], float]) -> float:
    """A further line must make the letters clearly larger."""
    return fit[1] * 0.85 ** len(fit[0])


def _fit(paragraphs: list[str], count: int, geometry: Geometry) -> tuple[list[str], float]:
    """The words in about `count` lines for each paragraph, and the size of an em at which they fit."""
    lines = [line for paragraph in paragraphs for line in _broken(paragraph, count)]
    largest = max(_LARGEST_EM, min(_SHORT_WINDOWS_EM, _CLEAR_EM / geometry.height))
    em = min(largest, _TALLEST / (_CAPITAL + _LEADING * (len(lines) - 1))) * geometry.height
    for line in lines:
        parts = _parts(line)
        fixed = sum(_width(part, 0, geometry) for part in parts)
        growing = sum(_width(part, 1, geometry) for part in parts) - fixed
        em = min(em, (_WIDEST * geometry.width - fixed) / max(growing, 1e-6))
    return lines, em


def _broken(paragraph: str, count: int) -> list[str]:
    lines = [""]
    for word in re.findall(r"\s*\S+", paragraph):
        if lines[-1] and len(lines[-1]) + len(word) / 2 > len(paragraph) / count:
            lines.append(word.lstrip())
        else:
            lines[-1] += word
    return lines


@lru_cache(maxsize=64)
def _parts(line: str) -> list[str]:
    """Each letter that the font has, and each run of those that it lacks."""
    runs = groupby(iter_graphemes(line), _is_drawn)
    return [part for drawn, run in runs for part in (list(run) if drawn else ["".join(run)])]


@lru_cache(maxsize=1024)
def _is_drawn(part: str) -> bool:
    return all(has(LETTERING, char) for char in part)


def _width(part: str, em: float, geometry: Geometry) -> float:
    if _is_drawn(part):
        return _advance(part) * em
    return (spelt(part).columns + 2) * geometry.cell_width


@lru_cache(maxsize=1024)
def _advance(letter: str) -> float:
    return font(LETTERING, _MEASURING_SIZE).getlength(letter) / _MEASURING_SIZE + _TRACKING


def _plain(paragraphs: list[str], geometry: Geometry) -> Shape:
    lines = [line for each in paragraphs for line in wrap(each, geometry.columns) or [""]][: geometry.rows]
    top = (geometry.rows - len(lines)) // 2
    rows = [
        _ordinary(geometry, (geometry.columns - spelt(line).columns) // 2, top + number, line)
        for number, line in enumerate(lines)
    ]
    return Shape(geometry, np.zeros((geometry.height, geometry.width), np.float32), None, stacked(rows))


def _ordinary(geometry: Geometry, column: float, row: float, text: str) -> Characters:
    return laid_out(geometry, column, row, text, ink=None)
