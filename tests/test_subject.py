"""`--text` and `--logo`."""

import numpy as np
import pytest
from PIL import Image

from termfx import Effect, UsageError, frames
from termfx.frame.graphemes import text_of
from tests.support.scenes import scene
from tests.support.terminal import Terminal


class Dark(Effect):
    def draw(self, canvas):
        pass


def shape(size=(160, 96), **options):
    return scene(Dark, size, **options).stage.shape


def spelt(shape):
    return "".join(map(text_of, shape.characters.code)) if shape.characters else ""


@pytest.mark.parametrize("size", [(80, 48), (200, 100), (640, 384), (60, 100)])
def test_lettering_is_large_smooth_centred_and_inside_the_window(size):
    lettered = shape(size, text="HAPPY BIRTHDAY")
    left, top, right, bottom = lettered.box
    assert not spelt(lettered) and right - left > 0.6 * size[0] and top > 0 and bottom < size[1]
    assert left == pytest.approx(size[0] - right, abs=0.03 * size[0]) and len(np.unique(lettered.body)) > 20


@pytest.mark.parametrize("accented", ["É", "E\u0301", "Ę", "Ё"])
def test_accents_are_drawn(accented):
    assert not spelt(shape(text=accented)) and shape(text=accented).mask.sum() > shape(text="E").mask.sum()


@pytest.mark.parametrize(("text", "ordinary"), [("火の用心", "火の用心"), ("HI 火", "火"), ("🔥", "🔥")])
def test_what_the_font_lacks_is_ordinary_characters(text, ordinary):
    assert spelt(shape(text=text)) == ordinary


def test_text_too_long_for_lettering_is_ordinary_characters():
    assert spelt(shape((40, 12), text="one two three " * 4)) == "onetwothree" * 4


def test_a_picture_keeps_its_colours_and_transparency(home):
    picture = Image.new("RGBA", (300, 300), (255, 0, 0, 255))
    picture.paste((0, 255, 0, 0), (100, 100, 200, 200))
    picture.save(home / "ring.png")
    frame = next(frames(Dark, 100, 60, logo=home / "ring.png"))
    assert frame[30, 35].round(1).tolist() == pytest.approx([1, 0, 0], abs=0.11) and not frame[30, 50].any()


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_text_art_is_centred_whole_in_its_colours(home, bom, newline):
    (home / "art.txt").write_bytes(
        (bom + newline.join(["", "\x1b[38;2;255;0;0m/\\", "\x1b[2J\x1b[m|    |", ""])).encode()
    )
    with Terminal(
        ["sh", "-c", "termfx starfield --background black --screensaver --logo - <art.txt"], cwd=home
    ) as t:
        t.shows("/\\")
        ((row, column),) = [
            (y, line.index("/\\")) for y, line in enumerate(t.screen.text.split("\n")) if "/\\" in line
        ]
        assert abs(column - 27) <= 1 and t.screen.rows()[row + 1][column].data == "|"
        assert (
            int(t.screen.rows()[row][column].fg[:2], 16)
            > 240
            > 20
            > int(t.screen.rows()[row][column].fg[2:4], 16)
        )


def test_art_too_large_for_the_window_is_scaled_down(home):
    (home / "wide.txt").write_text("\n".join(["#" * 100 + " " * 100 + "#" * 100] * 40))
    small = shape((60, 40), logo=home / "wide.txt")
    assert not spelt(small) and small.mask[20, [10, 30, 50]].round().tolist() == [1, 0, 1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\n\n", "nothing to show"), (b"\0\1\2", "not a picture"), (b"x" * 3_000_000, "2 MB")],
    ids="abc",
)
def test_a_bad_logo_is_refused(home, data, cause):
    (home / "logo").write_bytes(data)
    with pytest.raises(UsageError, match=cause):
        frames(Dark, 10, 10, logo=home / "logo")
