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

PINNED = 2.0**20
"""The weight of a pixel that must come out exact. Sums of such weights stay exact in float64."""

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
    running = np.zeros((4, count + 1))
    np.multiply(colors, weight, out=running[:3, 1:])
    running[3, 1:] = weight
    running.cumsum(axis=1, out=running)

    is_edge = np.empty(count + 1, bool)
    np.greater(distance(colors[:, 1:], colors[:, :-1]), 1e-6, out=is_edge[1:-1])
    is_edge[0] = is_edge[seam] = is_edge[count] = True
    edges = is_edge.nonzero()[0]

    worthwhile, unmerged = True, len(edges)
    while True:
        at_edges = running.take(edges, axis=1)
        sums = (at_edges[:, 1:] - at_edges[:, :-1]).astype(np.float32)
        lightness = 1 / sums[3]
        means = sums[:3] * lightness
        if not (worthwhile and budget.left):
            return Runs(means, edges[1:] - edges[:-1], unmerged - len(edges))

        # cost[i] is that of removing edges[i]. Only a local minimum goes, so merges never overlap.
        cost = np.empty(len(edges), np.float32)
        inner = cost[1:-1]
        np.divide(distance(means[:, 1:], means[:, :-1]), lightness[1:] + lightness[:-1], out=inner)
        cost[0] = cost[-1] = cost[edges.searchsorted(seam)] = 1e30
        wanted = (inner <= np.minimum(cost[:-2], budget.weight)) & (inner < cost[2:])
        stays = is_edge[: len(edges)]
        stays[-1] = True
        np.logical_not(budget.grant(inner, wanted), out=stays[1:-1])
        edges = edges.compress(stays)
        worthwhile = len(stays) - len(edges) > _WORTHWHILE + _WORTHWHILE_SHARE * len(stays)
