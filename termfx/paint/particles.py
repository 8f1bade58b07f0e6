"""Particles as columns of numbers."""

import numpy as np

from termfx.arrays import Bools, Floats


class Particles:
    """Named float32 columns of equal length, oldest particle first: `sparks.y += sparks.vy * dt`.

    Past `limit` the oldest are dropped, so no input can make time or memory grow without bound.
    """

    _table: Floats
    _fields: dict[str, int]
    _limit: int

    def __init__(self, *fields: str, limit: int = 10_000) -> None:
        for name in fields:
            if hasattr(Particles, name) or name.startswith("_"):
                raise ValueError(f"{name!r} cannot name a field")
        vars(self).update(_fields={name: row for row, name in enumerate(fields)}, _limit=limit)
        self._hold(np.empty((len(fields), 0), np.float32))

    def __len__(self) -> int:
        return self._table.shape[1]

    def __getattr__(self, name: str) -> Floats:
        raise AttributeError(f"these particles have no field {name!r}")

    def __setattr__(self, name: str, values: Floats | float) -> None:
        if values is not (column := getattr(self, name)):  # after += it is
            column[:] = values

    def add(self, count: int, **values: Floats | Bools | float) -> None:
        """Append `count` particles. A field left out is 0."""
        if count > 0:
            born = np.zeros((len(self._fields), count), np.float32)
            for name, value in values.items():
                born[self._fields[name]] = value
            self._hold(np.concatenate((self._table, born), axis=1)[:, -self._limit :])

    def keep(self, alive: Bools) -> None:
        """Drop every particle for which `alive` is false."""
        if np.count_nonzero(alive) < len(self):
            self._hold(self._table.compress(alive, axis=1))

    def where(self, chosen: Bools) -> Particles:
        """A copy that has only the chosen particles."""
        some = Particles()
        vars(some).update(vars(self))
        some._hold(self._table.compress(chosen, axis=1))
        return some

    def _hold(self, table: Floats) -> None:
        vars(self).update(zip(self._fields, table, strict=True), _table=table)
