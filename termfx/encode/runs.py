"""Merging neighbouring runs of near colours into their mean.

Merging runs of weights a and b whose means are d apart adds exactly `d² ab / (a + b)` to the summed
squared error, provided that no run merges twice in one pass. So the error is known as it is spent,
and `ErrorBudget` can hold every frame to a promised fidelity.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from termfx.arrays import Floats, Ints
from termfx.encode.budget import ErrorBudget
from termfx.encode.packing import distance

PINNED = np.float32(2**30)
"""The weight of a pixel that must come out exact."""

# Each pass merges about a third as many runs as the last. Another costs us more than it saves the terminal
# unless the last merged this many, plus this share of them all.
_WORTHWHILE, _WORTHWHILE_SHARE = 150, 0.08


class Runs(NamedTuple):
    means: Floats
    """(3, runs)"""
    lengths: Ints
    merges: int


def merge_runs(colors: Floats, weight: Floats, seam: int, budget: ErrorBudget) -> Runs:
    """No run crosses `seam`, where two streams meet."""
    count = len(weight)
    is_edge = np.empty(count + 1, bool)
    np.greater(distance(colors[:, 1:], colors[:, :-1]), 1e-6, out=is_edge[1:-1])
    is_edge[0] = is_edge[seam] = is_edge[count] = True
    edges = is_edge.nonzero()[0]
    unmerged = len(edges)

    runs = np.empty((4, unmerged - 1), np.float32)
    colors.take(edges[:-1], axis=1, out=runs[:3], mode="wrap")
    np.add.reduceat(weight, edges[:-1], out=runs[3])

    while budget.left:
        means, left, right = runs[:3], runs[3, :-1], runs[3, 1:]
        gap, share = means[:, 1:] - means[:, :-1], right / (left + right)
        # cost[i] is that of removing edges[i]. Only a local minimum goes, so merges never overlap.
        cost = np.empty(len(edges), np.float32)
        inner = cost[1:-1]
        np.multiply(np.add.reduce(gap * gap), share * left, out=inner)
        cost[0] = cost[-1] = cost[edges.searchsorted(seam)] = 1e30
        merged = budget.grant(inner, (inner <= np.minimum(cost[:-2], budget.weight)) & (inner < cost[2:]))

        gap *= share * merged
        means[:, :-1] += gap
        left += right * merged
        stays = is_edge[: len(edges)]
        stays[-1] = True
        np.logical_not(merged, out=stays[1:-1])
        kept = stays.nonzero()[0]
        edges, runs = edges.take(kept), runs.take(kept[:-1], axis=1, mode="wrap")
        if len(stays) - len(kept) <= _WORTHWHILE + _WORTHWHILE_SHARE * len(stays):
            break
    return Runs(runs[:3], edges[1:] - edges[:-1], unmerged - len(edges))
