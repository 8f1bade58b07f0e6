"""Merging neighbouring runs of near colours into their mean.

Merging runs of weights a and b whose means are d apart adds exactly `d² ab / (a + b)` to the summed
squared error, provided that no run merges twice in one pass. So the error is known as it is spent,
and `ErrorBudget` can hold every frame to a promised fidelity.
"""

from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.encode.budget import ErrorBudget

PINNED = np.float32(2**30)
"""The weight of a pixel that must come out exact."""

# Each pass merges about a third as many runs as the last. Another costs us more than it saves the terminal
# unless the last merged this many, plus this share of them all.
_WORTHWHILE, _WORTHWHILE_SHARE = 150, 0.08
# Equal neighbours are joined first, unless they are so few that the first pass may as well do it.
_MOSTLY_DISTINCT = 0.95


class Runs(NamedTuple):
    means: Floats
    """(3, runs)"""
    lengths: Ints
    merges: int


def merge_runs(runs: Floats, seam: int, budget: ErrorBudget) -> Runs:
    """Overwrites `runs`: red, green, blue and weight. No run crosses `seam`, where two streams meet."""
    edges = np.arange(runs.shape[1] + 1)
    gap, apart = _steps(runs)
    is_edge = np.ones(len(edges), bool)
    np.greater(apart, 1e-6, out=is_edge[1:-1])
    if np.count_nonzero(is_edge) < _MOSTLY_DISTINCT * len(edges):
        is_edge[seam] = True
        edges, weight = is_edge.nonzero()[0], runs[3]
        runs = runs.take(edges[:-1], axis=1, mode="wrap")
        np.add.reduceat(weight, edges[:-1], out=runs[3])
        gap, apart = _steps(runs)
    unmerged = len(edges)

    while budget.left:
        left, right = runs[3, :-1], runs[3, 1:]
        share = right / (left + right)
        # cost[i] is that of removing edges[i]. Only a local minimum goes, so merges never overlap.
        cost = np.empty(len(edges), np.float32)
        inner = np.multiply(apart, share * left, out=cost[1:-1])
        cost[0] = cost[-1] = cost[edges.searchsorted(seam)] = 1e30
        merged = budget.grant(inner, (inner <= np.minimum(cost[:-2], budget.weight)) & (inner < cost[2:]))

        gap *= share * merged
        runs[:3, :-1] += gap
        left += right * merged
        stays = is_edge[: len(edges)]
        stays[-1] = True
        np.logical_not(merged, out=stays[1:-1])
        kept = stays.nonzero()[0]
        edges, runs = edges.take(kept), runs.take(kept[:-1], axis=1, mode="wrap")
        if not budget.left or len(stays) - len(kept) <= _WORTHWHILE + _WORTHWHILE_SHARE * len(stays):
            break
        gap, apart = _steps(runs)
    return Runs(runs[:3], edges[1:] - edges[:-1], unmerged - len(edges))


def _steps(runs: Floats) -> tuple[Floats, Floats]:
    """From each run's colour to the next, and the square of that distance."""
    gap = runs[:3, 1:] - runs[:3, :-1]
    return gap, np.add.reduce(gap * gap)
