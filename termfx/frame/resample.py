"""Changing the size of a field or a picture, and blurring it, as a matrix product for each axis."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from termfx.arrays import Floats

type Blocks = list[tuple[slice, slice, Floats]]
"""The parts of a matrix that are not zero: the places that each writes and reads, and its weights."""

# Weights lie near the diagonal. Smaller blocks would skip more zeros, but lose more time in calls.
_BLOCK_SIDE = 24
_LEAST_SPLIT_SIDE = 128


def resample(values: Floats, width: int, height: int) -> Floats:
    """(rows, columns) or (rows, columns, channels) at another size: averaged down, blended up."""
    rows, columns = values.shape[:2]
    if rows == 2 * height:  # the commonest case, and far quicker than a product
        values, rows = (values[0::2] + values[1::2]) * np.float32(0.5), height
    down = None if rows == height else _scaling(height, rows)
    across = None if columns == width else _scaling(width, columns)
    if height < rows:  # shrinking first leaves less for the dearer product
        return _product(None, _product(down, values, None), across)
    return _product(down, values, across)


def resample_rows(values: Floats, out: Floats) -> None:
    """As `resample`, into a contiguous array that differs only in its height."""
    _down(values, _scaling(len(out), len(values)), out)


def blur(values: Floats, radius: float) -> Floats:
    """A Gaussian blur whose standard deviation is `radius` pixels."""
    return _product(_gaussian(values.shape[0], radius), values, _gaussian(values.shape[1], radius))


def _product(down: Blocks | None, values: Floats, across: Blocks | None) -> Floats:
    if across is not None:
        values = _across(values, across) if values.ndim == 2 else _across_channels(values, across)
    if down is not None:
        shape = down[-1][0].stop, *values.shape[1:]
        values = _down(values, down, np.empty(shape, np.promote_types(values.dtype, np.float32)))
    return values


def _down(values: Floats, blocks: Blocks, result: Floats) -> Floats:
    values, rows = values.reshape(len(values), -1), result.reshape(len(result), -1)
    for written, read, weights in blocks:
        np.matmul(weights, values[read], out=rows[written])
    return result


def _across(values: Floats, blocks: Blocks) -> Floats:
    result = np.empty((len(values), blocks[-1][0].stop), np.promote_types(values.dtype, np.float32))
    for written, read, weights in blocks:
        np.matmul(values[:, read], weights.T, out=result[:, written])
    return result


def _across_channels(values: Floats, across: Blocks) -> Floats:
    rows, columns, channels = values.shape
    planes = _across(values.transpose(0, 2, 1).reshape(-1, columns), across)
    return np.ascontiguousarray(planes.reshape(rows, channels, -1).transpose(0, 2, 1))


@lru_cache(maxsize=32)
def _scaling(new: int, old: int) -> Blocks:
    footprint = max(1.0, old / new)
    return _weights(new, old, lambda apart: ((footprint + 1) / 2 - apart).clip(0, 1))


@lru_cache(maxsize=16)
def _gaussian(size: int, radius: float) -> Blocks:
    # Cut off where it no longer shows: the tail's tiny numbers would slow the product down.
    spread = max(radius, 1e-3)
    return _weights(size, size, lambda apart: np.exp(-0.5 * np.minimum(apart / spread, 4) ** 2) - 3.35e-4)


def _weights(new: int, old: int, kernel: Callable[[Floats], Floats]) -> Blocks:
    apart = np.abs((np.arange(new)[:, None] + 0.5) * (old / new) - 0.5 - np.arange(old))
    weights = kernel(apart).round(5)
    weights = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    side = new if max(new, old) < _LEAST_SPLIT_SIDE else max(4, _BLOCK_SIDE * new // max(new, old))
    blocks: Blocks = []
    for start in range(0, new, side):
        written = slice(start, min(new, start + side))
        used = weights[written].any(axis=0).nonzero()[0]
        read = slice(used[0], used[-1] + 1)
        blocks.append((written, read, weights[written, read].copy()))
    return blocks
