"""The digital rain."""

import numpy as np
import pytest

from termfx.frame.color import LUMA
from termfx.frame.graphemes import text_of
from tests.support.scenes import scene


def shown(frame):
    return "".join(map(text_of, frame.characters.code.tolist()))


def light(frame):
    cells = np.zeros((frame.geometry.rows, frame.geometry.columns))
    cells.flat[frame.characters.at] = frame.text_colors()[0] @ LUMA
    return cells


def test_by_default_every_font_has_its_characters():
    running = scene("matrix")
    assert len(shown(running.draw())) > 300
    assert shown(running.draw()).isascii()
    running.effect.alphabet = "katakana"
    assert "ｱ" in shown(running.draw())
    assert not running.draw().characters.wide.any()


def test_heads_are_brightest_and_fall():
    running = scene("matrix", (200, 100), density=0.3)
    before = light(running.draw())
    running.advance(0.3)
    after = light(running.draw())
    heads = np.argwhere(before[5:40] > 0.95) + np.array([5, 0])
    assert len(heads)
    for row, column in heads:
        assert 0.5 < before[row - 2, column] < 0.9
        assert after[row + 2 : row + 7, column].max() > 0.95


def test_few_cells_change_from_frame_to_frame():
    running = scene("matrix", (200, 100))
    before = light(running.draw())
    running.advance(1 / 30)
    assert 0 < np.mean(light(running.draw()) != before) < 0.04


@pytest.mark.parametrize("size", [(80, 48), (200, 100)])
def test_the_rain_resolves_into_the_text(size):
    running = scene("matrix", size, text="HELLO")
    inside = running.stage.shape.body > 0.9
    lit = []
    for _ in range(4):
        lit.append(np.mean(running.draw().pixels[inside, 1] > 0.45))
        running.advance(0.6)
    assert lit[0] < 0.05 < lit[1] < 0.95 and lit[3] == 1
    assert running.draw().pixels[running.stage.shape.mask == 0, 1].mean() < 0.05


def test_text_that_has_no_lettering_arrives_whole():
    running = scene("matrix", text="你好")
    for _ in range(20):
        running.advance(0.1)
        frame = running.draw()
        assert frame.characters.wide.sum() == np.count_nonzero(frame.characters.code == 0)
    assert "你好" in shown(frame)
