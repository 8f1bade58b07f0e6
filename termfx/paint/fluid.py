"""An incompressible fluid in a window, after Stam's "Stable Fluids", and the dyes that it carries.

Velocity is on a coarse grid and the dyes on a finer one. Lengths are in window heights, with x from the
middle and y from the top, as in `Canvas.grid`.
"""

from math import ceil, exp

import numpy as np

from termfx.arrays import Floats
from termfx.frame.resample import resample
from termfx.paint.flames import blobs

# Enough cells for eddies a twentieth of the window across. The same at every size, and so is the motion.
_CELLS = 2600
# How much finer the dyes may be. Beyond the most, a frame would cost more than its detail is worth.
_LEAST_DETAIL, _MOST_DETAIL = 1.5, 2.8
_FEWEST_CELLS, _MOST_CELLS = 12, 200
# Carrying is stable at any step, but past this the eddies come out wrong.
_LONGEST_STEP = 0.06


def substeps(dt: float) -> list[float]:
    count = ceil(dt / _LONGEST_STEP)
    return [dt / count] * count


class Grid:
    """Cells that cover the window."""

    def __init__(self, rows: int, columns: int, aspect: float) -> None:
        self.rows, self.columns = rows, columns
        self._column, self._row = np.arange(columns, dtype=np.float32), np.arange(rows, dtype=np.float32)
        self.x = (self._column + 0.5 - columns / 2) * (aspect / columns)
        self.y = (self._row[:, None] + 0.5) / rows
        self.cells_to_a_unit = np.array([columns / aspect, rows], np.float32)[:, None, None]
        self._places = np.array(np.meshgrid(self._column, self._row))
        self._last = np.array([columns - 1.001, rows - 1.001], np.float32)[:, None, None]

    def spots(self, x: Floats, y: Floats, radius: Floats | float, weight: Floats | float = 1) -> Floats:
        """The sum of soft round spots."""
        x, y, radius, weight = np.array(np.broadcast_arrays(x, y, radius, weight), np.float32).reshape(4, -1)
        return blobs(self.x, self.y[:, 0], x, y, radius, radius, weight)

    def fitted(self, fields: Floats) -> Floats:
        """Fields from another grid."""
        return np.array([resample(field, self.columns, self.rows) for field in fields])

    def shifted(self, fields: Floats, shift: Floats) -> Floats:
        """Each field's values at so many cells from each cell. `shift` is (2, rows, columns)."""
        place = self._places + shift
        np.minimum(np.maximum(place, 0, out=place), self._last, out=place)
        whole = np.floor(place)
        right, lower = np.subtract(place, whole, out=place)
        at = (whole[1] * self.columns + whole[0]).astype(np.intp)
        result = np.empty_like(fields)
        for field, blended in zip(fields.reshape(len(fields), -1), result, strict=True):
            # Two neighbours read as one complex number take half the look-ups.
            pairs = np.ndarray(len(field) - 1, np.complex64, field, strides=(4,)).copy()
            upper, under = pairs.take(at, mode="wrap"), pairs[self.columns :].take(at, mode="wrap")
            top = upper.real + (upper.imag - upper.real) * right
            bottom = under.real + (under.imag - under.real) * right
            np.add(top, (bottom - top) * lower, out=blended)
        return result


class Fluid:
    """In a `tank` the window's edges are walls. Otherwise the fluid comes and goes through them."""

    def __init__(self, dyes: int, tank: bool) -> None:
        self.velocity: Floats = np.zeros((2, 2, 2), np.float32)
        """(2, rows, columns) on the `coarse` grid, in window heights a second."""
        self.dyes: Floats = np.zeros((dyes, 2, 2), np.float32)
        """(dyes, rows, columns) on the `fine` grid. None is ever negative."""
        self._tank = tank

    def resize(self, width: int, height: int) -> None:
        """What is in it is stretched to the new shape."""
        aspect = width / height
        sides = np.sqrt([_CELLS / aspect, _CELLS * aspect]).clip(_FEWEST_CELLS, _MOST_CELLS)
        rows, columns = sides.round().astype(int).tolist()
        detail = (width * height / _CELLS) ** 0.5
        shrink = min(max(detail, _LEAST_DETAIL), _MOST_DETAIL) / detail
        # Where it can, it has a cell for each pixel.
        fine_rows, fine_columns = (
            min(max(round(side * shrink), _FEWEST_CELLS), 3 * _MOST_CELLS) for side in (height, width)
        )
        self.coarse = Grid(rows, columns, aspect)
        self.fine = Grid(fine_rows, fine_columns, aspect)
        self.velocity, self.dyes = self.coarse.fitted(self.velocity), self.fine.fitted(self.dyes)

        # Each part of the velocity is a sum of waves: sines where it must be 0 at the edge, and else cosines.
        (sines_down, cosines_down), (sines_across, cosines_across) = _waves(rows), _waves(columns)
        order = slice(None, None, 1 if self._tank else -1)
        self._down = np.array([cosines_down, sines_down][order])
        self._across = np.array([sines_across, cosines_across][order])
        numbers = np.array(np.meshgrid(np.arange(columns) / aspect, np.arange(rows)), np.float32)
        self._directions = numbers / np.maximum(np.hypot(*numbers), 1e-6)

    def coarsened(self, field: Floats) -> Floats:
        return resample(field, self.coarse.columns, self.coarse.rows)

    def stir(self, share: Floats, vx: float, vy: float) -> None:
        """Bring the velocity towards this one, by a share for each coarse cell."""
        self.velocity += (np.array([vx, vy], np.float32)[:, None, None] - self.velocity) * np.minimum(
            share, 1
        )

    def step(self, dt: float, swirl: float, drag: float) -> None:
        """`swirl` is the rate at which small eddies are fed, and `drag` that at which all motion dies."""
        velocity = self.coarse.shifted(self.velocity, self.velocity * (self.coarse.cells_to_a_unit * -dt))
        velocity += _confinement(velocity) * (swirl * dt)
        self.velocity = self._without_divergence(velocity * exp(-drag * dt))

        # MacCormack's correction: carry the dyes there and back, and take off half of the error that shows.
        shift = self.fine.fitted(self.velocity) * (self.fine.cells_to_a_unit * dt)
        carried = self.fine.shifted(self.dyes, -shift)
        error = self.dyes - self.fine.shifted(carried, shift)
        error *= 0.5
        # Bounded, since at a sharp edge it would overshoot.
        limit = 0.25 * carried
        carried += np.minimum(np.maximum(error, -limit, out=error), limit, out=error)
        self.dyes = carried

    def _without_divergence(self, velocity: Floats) -> Floats:
        """Pressure removes the part of each wave that lies along the wave's own direction."""
        waves = self._down @ velocity @ self._across.transpose(0, 2, 1)
        waves -= self._directions * (waves * self._directions).sum(axis=0)
        return self._down.transpose(0, 2, 1) @ waves @ self._across


def _waves(count: int) -> Floats:
    """Orthonormal sines and cosines, as (2, wave, cell)."""
    angle = np.outer(np.arange(count), np.arange(count) + 0.5) * (np.pi / count)
    waves = np.array([np.sin(angle), np.cos(angle)]) * (2 / count) ** 0.5
    waves[1, 0] *= 0.5**0.5
    return waves.astype(np.float32)


def _slopes(field: Floats) -> Floats:
    slopes = np.zeros((2, *field.shape), np.float32)
    np.subtract(field[:, 2:], field[:, :-2], out=slopes[0, :, 1:-1])
    np.subtract(field[2:], field[:-2], out=slopes[1, 1:-1])
    return slopes


def _confinement(velocity: Floats) -> Floats:
    """A push around the middle of each eddy, which gives back the spin that a coarse grid loses."""
    spin = _slopes(velocity[1])[0] - _slopes(velocity[0])[1]
    across, down = _slopes(np.abs(spin))
    spin /= np.sqrt(across * across + down * down) + 1e-5
    return np.array([down * spin, -across * spin])
