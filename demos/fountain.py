"""Particles and input: the pointer carries the jet, a click splashes, and g turns gravity over.

Run `python demos/fountain.py`, or `termfx run demos/fountain.py`.
"""

import numpy as np

import termfx


class Fountain(termfx.Effect):
    """A jet of light that follows the pointer."""

    background_color = "#060a18"
    warm_up = 2.0
    hint = "click splashes, g turns gravity over"

    palette: termfx.Palette = termfx.option("glacier", help="A drop's colours as it ages.")
    gravity: float = termfx.option(1.0, within=(-5, 5), help="Window heights a second, each second.")

    def start(self, stage: termfx.Stage) -> None:
        # Positions are in fractions of the window, so a resize needs no code.
        self.drops = termfx.Particles("x", "y", "vx", "vy", "age", limit=3000)
        stage.pointer.home = 0.5, 0.95

    def click(self, x: float, y: float) -> None:
        vx, vy = self.stage.rng.normal(0, 0.3, (2, 300))
        self.drops.add(300, x=x, y=y, vx=vx, vy=vy)

    def key(self, name: str) -> None:
        if name == "g":
            self.gravity = -self.gravity

    def step(self, dt: float) -> None:
        drops, rng, pointer = self.drops, self.stage.rng, self.stage.pointer
        count = rng.poisson(200 * dt)
        vx, vy = rng.normal(0, 0.12, count), rng.uniform(-1.3, -0.9, count) * np.sign(self.gravity)
        drops.add(count, x=pointer.x, y=pointer.y, vx=vx, vy=vy)
        drops.vy += self.gravity * dt
        drops.x += drops.vx * dt / self.stage.aspect
        drops.y += drops.vy * dt
        drops.age += dt
        drops.keep(drops.age < 2.5)

    def draw(self, canvas: termfx.Canvas) -> None:
        drops = self.drops
        x, y, tail = drops.x * canvas.width, drops.y * canvas.height, 0.05 * canvas.height
        colors = self.palette.ramp(64)[(drops.age * 25).astype(int)] * 0.6
        canvas.streaks(x, y, x - drops.vx * tail, y - drops.vy * tail, colors)


if __name__ == "__main__":
    termfx.play(Fountain)
