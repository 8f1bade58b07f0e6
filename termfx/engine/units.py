"""Amounts as people write them: 25m, 500k, 2MB, 80x24. Each reader raises ValueError."""

import re
from collections.abc import Callable
from math import nan

_NUMBER = r"(\d+\.?\d*|\.\d+)"
_DURATION = (
    rf"(?:{_NUMBER} *(?:h|hrs?|hours?) *)?"
    rf"(?:{_NUMBER} *(?:m|mins?|minutes?) *)?"
    rf"(?:{_NUMBER} *(?:s|secs?|seconds?))?"
)
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}


def duration(shortest: float, longest: float) -> Callable[[object], float]:
    """A reader of 90, 90s, 25m or 1h30m, which gives seconds."""

    def read(value: object) -> float:
        seconds = _seconds(str(value).strip().lower())
        if shortest <= seconds <= longest:
            return seconds
        if seconds < shortest:
            raise ValueError(f"expected at least {written_duration(shortest)}, not {value!r}")
        if seconds > longest:
            raise ValueError(f"expected at most {written_duration(longest)}, not {value!r}")
        raise ValueError(f"expected a time such as 90, 90s, 25m or 1h30m, not {value!r}")

    return read


def _seconds(text: str) -> float:
    if text and (match := re.fullmatch(_DURATION, text)):
        parts = zip(match.groups(), _SECONDS_IN.values(), strict=True)
        return sum(float(amount or 0) * unit for amount, unit in parts)
    try:
        return float(text)
    except ValueError:
        return nan


def written_duration(seconds: float) -> str:
    minutes, seconds = divmod(seconds, 60)
    parts = zip((*divmod(minutes, 60), seconds), _SECONDS_IN, strict=True)
    return "".join(f"{amount:.10g}{unit}" for amount, unit in parts if amount) or "0s"


def bits_a_second(value: object) -> float:
    match = re.fullmatch(rf"{_NUMBER} *([kmg]?)(bit|bit/s|bps)?", str(value).strip().lower())
    rate = float(match[1]) * 1000 ** " kmg".index(match[2] or " ") if match else 0
    if not 9600 <= rate <= 1e11:
        raise ValueError(f"expected bits a second from 9.6k to 100G, such as 500k or 2M, not {value!r}")
    return rate


def file_size(value: object) -> int:
    """Bytes. 1 MB is 1,000,000, which is under a site's limit whichever way the site counts."""
    match = re.fullmatch(rf"{_NUMBER} *(?:([kmg])(i?))?b?", str(value).strip().lower())
    size = float(match[1]) * (1024 if match[3] else 1000) ** " kmg".index(match[2] or " ") if match else 0
    if not 1000 <= size <= 1e11:
        raise ValueError(f"expected a size from 1KB to 100GB, such as 500KB or 2MB, not {value!r}")
    return int(size)


def size_in_cells(value: object) -> tuple[int, int]:
    text = "x".join(map(str, value)) if isinstance(value, tuple) else str(value)
    match = re.fullmatch(r"(\d{1,6}) *x *(\d{1,6})", text.strip().lower())
    if not match or not (1 <= int(match[1]) <= 1000 and 1 <= int(match[2]) <= 500):
        raise ValueError(f"expected COLSxROWS from 1x1 to 1000x500, not {value!r}")
    return int(match[1]), int(match[2])
