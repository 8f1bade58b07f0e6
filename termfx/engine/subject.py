"""The user's text or logo: loading it, fitting it to the window, and letting it drift."""

from __future__ import annotations

from math import sin

from termfx.engine.settings import SceneSettings
from termfx.frame.geometry import Geometry
from termfx.paint.shape import Shape


class Subject:
    def __init__(self, settings: SceneSettings) -> None:
        self.drift: float | None = None
        """Seconds of drifting so far, against burn-in. None keeps it in the middle."""
        self._settings = settings
        self._made_for: object = None
        self._centred: Shape | None = None
        self._placed: Shape | None = None
        self._offset = 0, 0

    def shape(self, geometry: Geometry) -> Shape | None:
        """The same object until something about it changes."""
        if self._made_for != (wanted := (geometry, self._settings.text, self._settings.logo)):
            self._made_for, self._offset = wanted, (0, 0)
            self._centred = self._placed = self._make(geometry)
        if self._centred and self._offset != (offset := self._drifted(self._centred)):
            self._offset, self._placed = offset, self._centred.moved(*offset)
        return self._placed

    def _make(self, geometry: Geometry) -> Shape | None:
        if not self._settings.text.strip():
            return None
        from termfx.paint.lettering import lettering  # Pillow and the font load only when needed

        shape = lettering(self._settings.text, geometry)
        return shape if shape.mask.any() else None

    def _drifted(self, shape: Shape) -> tuple[int, int]:
        if self.drift is None:
            return 0, 0
        geometry, (left, top, right, bottom) = shape.geometry, shape.box
        across = min(left, geometry.width - right) // geometry.cell_width
        down = min(top, geometry.height - bottom) // geometry.cell_height
        # Two periods that share no factor, so that in time it visits every place.
        return round(across * sin(self.drift / 47)), round(0.7 * down * sin(self.drift / 31))
