"""A fire in a bowl, which the user can pick up and carry."""

from termfx.effects._classic_fire import ClassicFire
from termfx.effects._layered_fire import LayeredFire
from termfx.engine.effect import Effect
from termfx.engine.options import option
from termfx.engine.stage import Stage
from termfx.paint.canvas import Canvas
from termfx.paint.flames import BurningShape, paint_hot_shape, paint_layers
from termfx.paint.palette import FLAMES, Palette
from termfx.paint.shape import Shape


class Fire(Effect):
    """A fire that follows your hand and lights the night."""

    background_color = "#14121c"
    warm_up = 1.8
    hint = "arrows or mouse steer, click flares"

    classic: bool = option(False, help="A plain column of hard-edged discs, with no scenery.")
    palette: Palette = option("fire", choices=FLAMES, help="Colours from hottest to coldest.")
    scale: float = option(1, within=(0.25, 3), help="Size of the flame.")
    wind: float = option(0, within=(-5, 5), help="Push to the right; at 1 the flame leans about 30 degrees.")
    sway: float = option(22, within=(0, 200), help="How far it sways when left alone; the window is 80 high.")

    def start(self, stage: Stage) -> None:
        self.flame = ClassicFire(self) if self.classic else LayeredFire(self)

    def resize(self, stage: Stage) -> None:
        self.flame.resize()

    def option_changed(self, name: str) -> None:
        if name == "classic":
            self.start(self.stage)
            self.resize(self.stage)

    def step(self, dt: float) -> None:
        self.flame.step(dt)

    def draw(self, canvas: Canvas) -> None:
        self.flame.draw(canvas)

    def draw_shape(self, canvas: Canvas, shape: Shape) -> None:
        burning = self.stage.cached(BurningShape, shape, self.stage.scenery_seed)
        paint_layers(canvas, burning.heat(self.stage.time), self.palette, burning.top, burning.left)
        paint_hot_shape(canvas, shape, self.palette)
