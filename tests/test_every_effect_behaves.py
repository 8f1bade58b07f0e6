"""What a viewer relies on in every effect: its light, its pace, its safety and its options."""

import numpy as np
import pytest

from termfx import effects, resample
from termfx.engine.effect import set_option
from termfx.engine.scene import Scene
from termfx.engine.settings import SceneSettings
from termfx.frame.color import LUMA
from termfx.frame.geometry import Geometry
from termfx.paint.palette import NAMED
from termfx.paint.raster import rasterised
from tests.support.memory import held_bytes
from tests.support.scenes import scene

pytestmark = [pytest.mark.filterwarnings("error"), pytest.mark.parametrize("name", effects.names())]
DAY = 86400


def seen(running):
    return rasterised(running.draw()).pixels.clip(0, 1)


def film(running, seconds, looks, fps=None):
    """So many pictures, evenly spread over the time."""
    steps, pictures = round(seconds / looks * (fps or 10)) or 1, []
    for _ in range(looks):
        for _ in range(steps):
            running.advance(seconds / looks / steps)
        pictures.append(seen(running))
    return np.array(pictures)


def test_it_keeps_its_light_at_any_resolution(name):
    def light(across):
        geometry = Geometry.of_cells(80, 24, across)
        running = Scene(effects.create(name, {}), geometry, SceneSettings(seed=1))
        return (film(running, 5, 5) @ LUMA).mean()

    assert [light(2), light(8)] == pytest.approx([light(1)] * 2, rel=0.15)


def test_it_moves_alike_at_10_and_60_frames_a_second(name):
    def measures(fps):
        pictures = film(scene(name), 8, 80, fps) @ LUMA
        return pictures.mean(), np.abs(np.diff(pictures, axis=0)).mean()

    (light, motion), (quick_light, quick_motion) = measures(10), measures(60)
    assert light == pytest.approx(quick_light, rel=0.25) and motion == pytest.approx(quick_motion, rel=0.3)


def swings(light, size=0.1):
    """The frames at which the light has turned and moved by `size`: WCAG's half of a flash."""
    low = high = light[0]
    rising, turns = None, []
    for number, value in enumerate(light):
        low, high = min(low, value), max(high, value)
        if (rising is not True and value - low > size) or (rising is not False and high - value > size):
            rising, low, high = bool(value - low > size and rising is not True), value, value
            turns.append(number)
    return np.array(turns)


def test_no_large_area_flashes_more_than_three_times_a_second_however_it_is_clicked(name):
    running, quarters = scene(name), []
    for number in range(8 * 30):
        if number > 90 and number % (6 if number < 180 else 3) == 0:
            running.click(0.5, 0.4)
        running.advance(1 / 30)
        light = resample(seen(running) ** 2.2 @ np.float32([0.2126, 0.7152, 0.0722]), 4, 4)
        quarters.append([light[y : y + 2, x : x + 2].mean() for y in range(3) for x in range(3)])
    for light in np.transpose(quarters):
        turns = swings(light)
        assert (turns[6:] - turns[:-6] >= 30).all()


def test_it_is_alive_a_day_later_in_flat_memory(name):
    """The benchmark's `day` part lives through the whole day. Here the clock is put forward."""
    running = scene(name, (60, 32))
    young = film(running, 15, 15)
    held = held_bytes(running.effect)
    running.stage.time += DAY
    film(running, 10, 1)
    old = film(running, 15, 15)
    assert np.isfinite(old).all() and 0.4 < old.mean() / young.mean() < 2.5
    assert np.abs(np.diff(old, axis=0)).mean() > 0.25 * np.abs(np.diff(young, axis=0)).mean()
    assert held_bytes(running.effect) < 2 * held + 500_000


@pytest.mark.parametrize("behind", [(0.1, 0.12, 0.16), (1, 0.97, 0.9)])
def test_it_shows_on_a_clear_background_and_leaves_some_clear(name, behind):
    running = scene(name, background="terminal")
    running.advance(2)
    assert 0 < rasterised(running.draw()).keyed()[1].mean() < 1
    running.blend_with(behind)
    assert (np.abs(seen(running) - behind).max(axis=2) > 0.1).mean() > 0.01


def test_no_palette_burns_it_out_or_hides_it(name):
    running = scene(name)
    running.advance(2.5)
    white = (seen(running).min(axis=2) > 0.93).mean()
    for palette in NAMED:
        set_option(running.effect, "palette", palette)
        running.advance(0.02)
        picture = seen(running)
        assert (picture.min(axis=2) > 0.93).mean() < 2 * white + 0.04, palette
        assert np.ptp(picture @ LUMA) > 0.12, palette


def other_value(option, value):
    if option.within:
        return max(option.within, key=lambda end: abs(end - value))
    return {"palette": "toxic", "anchor": "0.2,0.6", "backdrop": "none"}.get(option.name) or option.stepped(
        value, 1
    )


def test_every_option_acts_while_it_plays(name):
    usual = scene(name, (60, 32))
    usual.advance(0.5)
    unchanged = film(usual, 8, 8)
    for option in effects.find(name).declared().values():
        running = scene(name, (60, 32))
        running.advance(0.5)
        running.draw()
        set_option(running.effect, option.name, other_value(option, getattr(running.effect, option.name)))
        assert any((film(running, 1, 1)[0] != picture).any() for picture in unchanged), option.name


@pytest.mark.parametrize("background", [None, "white"])
def test_text_is_legible_on_it(name, background):
    running = scene(name, (120, 60), text="HELLO", background=background)
    running.advance(3)
    shape = running.stage.shape
    inside, around = shape.mask > 0.9, (shape.halo > 0.3) & (shape.mask < 0.05)
    contrasts = [abs(light[inside].mean() - light[around].mean()) for light in film(running, 6, 6) @ LUMA]
    assert np.median(contrasts) > 0.2
