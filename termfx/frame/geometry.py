"""The shape of a window: its cells, and the square pixels that are painted for it."""

from typing import NamedTuple

USUAL_CELL_ASPECT = 2.0
# A circle this much out of round passes for one, and not resampling keeps the picture sharp.
_UNNOTICED_STRETCH = 0.1


class Geometry(NamedTuple):
    columns: int
    rows: int
    width: int
    height: int
    """The canvas, in square pixels. It covers the cells exactly."""

    @classmethod
    def of_cells(
        cls, columns: int, rows: int, across: float = 1, cell_aspect: float = USUAL_CELL_ASPECT
    ) -> Geometry:
        """`across` pixels to a cell's width. `cell_aspect` is a cell's real height over its width."""
        if abs(cell_aspect / USUAL_CELL_ASPECT - 1) <= _UNNOTICED_STRETCH:
            cell_aspect = USUAL_CELL_ASPECT
        return cls(columns, rows, max(1, round(columns * across)), max(1, round(rows * across * cell_aspect)))

    @classmethod
    def of_pixels(cls, width: int, height: int) -> Geometry:
        """For a picture with no terminal, which is taken to be in half blocks."""
        return cls(width, (height + 1) // 2, width, height)

    @property
    def cell_width(self) -> float:
        return self.width / self.columns

    @property
    def cell_height(self) -> float:
        return self.height / self.rows

    def split(self, rows: int) -> tuple[Geometry, Geometry]:
        """The first so many rows, and the rest."""
        height = round(rows * self.cell_height)
        upper = self._replace(rows=rows, height=height)
        return upper, self._replace(rows=self.rows - rows, height=self.height - height)

    def fractions(self, column: int, row: int) -> tuple[float, float]:
        """The middle of a cell, in fractions of the window."""
        return min(1.0, (column + 0.5) / self.columns), min(1.0, (row + 0.5) / self.rows)
