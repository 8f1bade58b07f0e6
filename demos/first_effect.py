"""A first effect. Run `termfx run demos/first_effect.py`, then change a number and save."""

import numpy as np

import termfx


class Ripples(termfx.Effect):
    """Rings that spread from the pointer."""

    palette: termfx.Palette = termfx.option("lagoon", help="Colours from crest to trough.")
    rings: float = termfx.option(5, within=(1, 30), help="Rings in the window's height.")

    def draw(self, canvas: termfx.Canvas) -> None:
        y, x = np.ogrid[: canvas.height, : canvas.width]
        pointer = self.stage.pointer
        away = np.hypot(x - pointer.x * canvas.width, y - pointer.y * canvas.height) / canvas.height
        crest = 0.5 + 0.5 * np.sin(2 * np.pi * self.rings * away - 4 * self.stage.time)
        canvas.shade(1 - crest / (1 + 9 * away**2), self.palette)
