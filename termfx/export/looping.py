"""Making a clip loop without a seam.

An effect never repeats, so the end of the clip is joined to the moments just before its beginning. Fading the
whole picture across would show both at once. Instead a narrow, uneven front sweeps over it in the direction
in which things move, so that the beginning seems to flow in. A rehearsal finds the start at which the two are
most alike, and the slowest sweep that is needed to keep its steps as small as the effect's own.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats
from termfx.export.clip import Clip
from termfx.export.formats import Rung
from termfx.export.picture import Levels, enlarged, picture_of
from termfx.frame.resample import resample

_SEARCHED_SECONDS = 10
_SWEEP_SECONDS = 1.0, 4.0
_LOOKS_A_SECOND = 10
_THUMBNAIL = 64, 40
_FRONT_WIDTH = 0.14
"""As a share of the way that it travels."""
_MOST_HELD_BYTES = 250_000_000
_SAMPLED_FRAMES, _SAMPLED_PIXELS = 30, 4000


class Loop(NamedTuple):
    start: int
    """The frame at which the sweep's new side begins. The file begins `sweep` frames later."""
    sweep: int
    heading: tuple[float, float]
    colors: Levels
    """(count, 3): a sample of the clip's pixels."""


@lru_cache(maxsize=1)
def rehearsed(clip: Clip) -> Loop:
    gap = max(1, round(clip.fps / _LOOKS_A_SECOND))
    most = min(clip.count // 2, _MOST_HELD_BYTES // (4 * int(np.prod(clip.size()))))
    shortest, longest = (min(most, round(seconds * clip.fps)) for seconds in _SWEEP_SECONDS)
    looks = range(0, min(clip.count, round(_SEARCHED_SECONDS * clip.fps)) + longest + 1, gap)
    sampled = range(0, clip.count + looks.stop, (clip.count + looks.stop) // _SAMPLED_FRAMES + 1)

    wanted = {*looks, *(number + clip.count for number in looks), *(number + 1 for number in looks)}
    thumbnails, colors, rng = {}, [], np.random.default_rng(0)
    for number, frame in clip.frames(sorted({*wanted, *sampled}), "rehearsing"):
        if number in wanted:
            small = picture_of(frame, frame.geometry[2:], keep_clear=False)
            thumbnails[number] = resample(small.astype(np.float32), *_THUMBNAIL)
        if number in sampled:
            colors.append(_sample(picture_of(frame, clip.size(), keep_clear=False), rng))

    early, following, late = (
        np.array([thumbnails[number + later] for number in looks]) for later in (0, 1, clip.count)
    )
    apart = np.abs(late - early).mean(axis=(1, 2, 3))
    step = np.abs(following - early).mean()
    sweep = int(np.clip(2 * np.median(apart) / max(float(step), 1e-6), shortest, longest))
    mismatch = np.convolve(apart**2, np.ones(sweep // gap + 1), "valid")
    return Loop(looks[mismatch.argmin()], sweep, _heading(early, following), np.vstack(colors))


def _sample(picture: Levels, rng: np.random.Generator) -> Levels:
    """Half are taken anywhere, and half at edges, or small lights would get no colours of their own."""
    pixels = picture.reshape(-1, 3)
    edges = np.flatnonzero(np.diff(pixels[:, 1], prepend=~pixels[:1, 1]))
    anywhere = rng.integers(len(pixels), size=_SAMPLED_PIXELS // 2)
    return pixels[np.concatenate((anywhere, rng.choice(edges, _SAMPLED_PIXELS // 2)))]


def _heading(before: Floats, after: Floats) -> tuple[float, float]:
    """The way that things mostly move, from how change in time follows slope in space. Up, if in doubt."""
    light, change = (before + after).sum(axis=3), (after - before).sum(axis=3)
    down, across = (-float((change * slope).sum()) for slope in np.gradient(light, axis=(1, 2)))
    length = np.hypot(across, down)
    return (across / length, down / length) if length else (0, -1)


def looped(clip: Clip, loop: Loop, rung: Rung, keep_clear: bool) -> Iterator[tuple[Levels, float, float]]:
    """Each picture, with the seconds at which it appears and at which it goes."""
    size, first = clip.size(rung.scale), loop.start + loop.sweep
    shown = range(0, clip.count, rung.stride)
    swept = [place for place in shown if place >= clip.count - loop.sweep]
    numbers = [*(first + place - clip.count for place in swept), *(first + place for place in shown)]
    beginning: dict[int, Levels] = {}
    for number, frame in clip.frames(numbers, "rendering", lambda number: (number - first) % clip.count):
        place, picture = number - first, picture_of(frame, size, keep_clear)
        if place < 0:
            beginning[place + clip.count] = picture
            continue
        if place in beginning:
            progress = (swept.index(place) + 1) / len(swept)
            picture = _joined(picture, beginning.pop(place), loop.heading, progress)
        yield picture, place / clip.fps, min(place + rung.stride, clip.count) / clip.fps


def _joined(old: Levels, new: Levels, heading: tuple[float, float], progress: float) -> Levels:
    height, width = max(old.shape[:2], new.shape[:2])
    old, new = enlarged(old, (width, height)), enlarged(new, (width, height))
    x, y = np.linspace(0, 1, width, dtype=np.float32), np.linspace(0, 1, height, dtype=np.float32)[:, None]
    across, down = np.array(heading, np.float32)
    along = across * (x + 0.04 * np.sin(11 * y + 5 * progress)) + down * (
        y + 0.04 * np.sin(17 * x - 4 * progress)
    )
    along = (along - along.min()) / max(float(np.ptp(along)), 1e-6)
    share = ((progress * (1 + _FRONT_WIDTH) - along) / _FRONT_WIDTH).clip(0, 1)[..., None]
    share *= share * (3 - 2 * share)
    return (old + (new.astype(np.float32) - old) * share + 0.5).astype(np.uint8)
