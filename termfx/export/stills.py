"""One frame, as a PNG or as text to `cat`."""

from io import BytesIO

from PIL import Image

from termfx.export.clip import Clip
from termfx.export.formats import Rung
from termfx.export.picture import enlarged, picture_of
from termfx.export.sink import Sink
from termfx.frame.frame import Frame


def write_png(clip: Clip, rung: Rung, file: Sink) -> None:
    size = clip.size(rung.scale)
    image = Image.fromarray(enlarged(picture_of(_last_frame(clip), size, keep_clear=True), size))
    if rung.colors:
        image = image.quantize(rung.colors)
    image.save(held := BytesIO(), "PNG")
    file.write(held.getvalue())


def write_ans(clip: Clip, rung: Rung, file: Sink) -> None:
    file.write(clip.encoder().still(_last_frame(clip)))


def _last_frame(clip: Clip) -> Frame:
    return next(clip.frames([clip.count - 1], "rendering"))[1]
