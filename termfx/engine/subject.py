"""The user's text or logo: loading it, fitting it to the window, and letting it drift."""

from math import sin
from pathlib import Path
from typing import TYPE_CHECKING

from termfx.engine.settings import SceneSettings
from termfx.frame.geometry import Geometry
from termfx.paint.shape import Shape

if TYPE_CHECKING:
    from termfx.paint.logo import Logo

# With both, the logo stands above the text.
_LOGOS_SHARE, _ROWS_FOR_BOTH = 0.64, 4


class Subject:
    def __init__(self, settings: SceneSettings) -> None:
        self.drift: float | None = None
        """Seconds of drifting so far, against burn-in. None keeps it in the middle."""
        self._settings = settings
        self._made_for: object = None
        self._centred: Shape | None = None
        self._placed: Shape | None = None
        self._offset = 0, 0
        self._logo: tuple[Path, Logo] | None = None

    def shape(self, geometry: Geometry) -> Shape | None:
        """The same object until something about it changes."""
        if self._made_for != (wanted := (geometry, self._settings.text, self._settings.logo)):
            self._made_for, self._offset = wanted, (0, 0)
            self._centred = self._placed = self._make(geometry)
        if self._centred and self._offset != (offset := self._drifted(self._centred)):
            self._offset, self._placed = offset, self._centred.moved(*offset)
        return self._placed

    def load(self) -> None:
        """Read the logo, and keep it, so that a resize does not need the file."""
        if (path := self._settings.logo) and (self._logo is None or self._logo[0] != path):
            from termfx.paint import logo

            self._logo = path, logo.load(path)

    def _make(self, geometry: Geometry) -> Shape | None:
        text, path = self._settings.text.strip(), self._settings.logo
        if not text and not path:
            return None
        from termfx.paint import logo  # Pillow and the fonts load only when needed
        from termfx.paint.lettering import lettering

        self.load()
        if not path or self._logo is None or (text and geometry.rows < _ROWS_FOR_BOTH):
            shape = lettering(text, geometry)
        elif text:
            upper, lower = geometry.split(round(_LOGOS_SHARE * geometry.rows))
            shape = logo.fitted(self._logo[1], upper).above(lettering(text, lower), geometry)
        else:
            shape = logo.fitted(self._logo[1], geometry)
        return shape if shape.mask.any() else None

    def _drifted(self, shape: Shape) -> tuple[int, int]:
        if self.drift is None:
            return 0, 0
        geometry, (left, top, right, bottom) = shape.geometry, shape.box
        across = min(left, geometry.width - right) // geometry.cell_width
        down = min(top, geometry.height - bottom) // geometry.cell_height
        # Two periods that share no factor, so that in time it visits every place.
        return round(across * sin(self.drift / 47)), round(0.7 * down * sin(self.drift / 31))
