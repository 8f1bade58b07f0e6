"""The vectorised painter against the plain loop that it stands for."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termfx import Canvas, Palette, Particles, resample

SEEDS = st.integers(0, 2**32)


@given(SEEDS, st.sampled_from([0, 1, 5, 60, 1500]), st.integers(1, 40), st.integers(1, 30))
def test_discs_match_painting_one_at_a_time(seed, count, width, height):
    rng = np.random.default_rng(seed)
    # On a grid of eighths, and radii off it, no pixel's centre lies on a rim.
    x, y = rng.integers(-40, 8 * 45, (2, count)) / 8
    radius = np.sqrt(rng.integers(0, 4000, count) + 0.5) / 8
    color, add = rng.random((count, 3)), rng.random(count) < 0.4
    alpha = np.where(rng.random(count) < 0.3, 1, rng.random(count))
    canvas = Canvas(width, height, (0.1, 0.2, 0.3))
    expected = canvas.pixels.astype(float)
    rows, columns = np.mgrid[:height, :width] + 0.5
    for disc in range(count):
        inside = np.hypot(columns - x[disc], rows - y[disc]) <= radius[disc]
        expected[inside] = (
            expected[inside] * (1 if add[disc] else 1 - alpha[disc]) + color[disc] * alpha[disc]
        )
    canvas.discs(x, y, radius, color, alpha, add)
    assert np.abs(canvas.pixels - expected).max() < 1 / 255


@given(SEEDS, st.integers(0, 40), st.integers(1, 40))
def test_haze_matches_discs_painted_in_order_of_shade(seed, count, width):
    rng = np.random.default_rng(seed)
    (x, y, radius), alpha = rng.uniform(-5, 25, (3, count)), rng.random(count)
    shade, ramp = np.sort(rng.integers(3, size=count)), rng.random((3, 3))
    hazy, expected = Canvas(width, 20, "#123"), Canvas(width, 20, "#123")
    hazy.haze(x[::-1], y[::-1], radius[::-1], shade[::-1], ramp, alpha[::-1])
    expected.discs(x, y, radius, ramp[shade], alpha)
    assert np.abs(hazy.pixels - expected.pixels).max() < 1 / 255


@given(st.floats(1, 19), st.floats(1, 9))
def test_a_dot_keeps_its_light_and_its_place(x, y):
    canvas = Canvas(20, 10)
    canvas.dots(x, y, "#ff0000")
    red = canvas.pixels[..., 0]
    assert red.sum() == pytest.approx(1, abs=1e-4)
    assert (red.sum(axis=0) * (np.arange(20) + 0.5)).sum() == pytest.approx(x, abs=1e-3)


@given(SEEDS)
def test_a_streak_has_no_gaps(seed):
    top, bottom = np.random.default_rng(seed).uniform(1, 29, 2)
    canvas = Canvas(40, 30)
    canvas.streaks(1, top, 39, bottom, "#ffffff", fade=1)
    assert canvas.pixels[:, 2:38, 0].sum(axis=0).min() > 0.8


@given(SEEDS)
def test_a_streak_keeps_its_light_and_its_place_at_any_slope_and_grain(seed):
    rng = np.random.default_rng(seed)
    head = rng.uniform(25, 35, 2)
    tail = head + rng.uniform(-18, 18, 2) * rng.choice([0.03, 1])
    canvas = Canvas(60, 60)
    canvas.grain = rng.choice([1, 2.5, 8])
    canvas.streaks(*head, *tail, "#ff0000", fade=1)
    red = canvas.pixels[..., 0]
    assert red.sum() == pytest.approx(np.hypot(*(tail - head)) * canvas.grain, rel=1e-3, abs=1e-3)
    centre = [red.sum(axis) @ (np.arange(60) + 0.5) / red.sum() for axis in (0, 1)]
    assert centre == pytest.approx((head + tail) / 2, abs=0.15)
    assert red.min() >= 0 and red.max() < 1.5


@given(SEEDS)
def test_the_edges_cut_streaks_and_change_nothing_else(seed):
    rng = np.random.default_rng(seed)
    (width, height), ends, colors = rng.integers(1, 12, 2), rng.uniform(-9, 20, (4, 9)), rng.random((9, 3))
    small, large = Canvas(width, height), Canvas(60, 60)
    small.grain = large.grain = rng.choice([1, 5])
    small.streaks(*ends, colors)
    large.streaks(*ends + 20, colors)
    assert small.pixels == pytest.approx(large.pixels[20 : 20 + height, 20 : 20 + width], abs=2e-3)


@pytest.mark.parametrize("cover", [lambda c: c.paste(Canvas(4, 4, "red")), lambda c: c.shade(1, "ember")])
def test_a_canvas_that_was_covered_whole_is_blank_again_when_cleared(cover):
    canvas = Canvas(4, 4, "#0000ff")
    cover(canvas)
    canvas.clear()
    twin = canvas.copy()
    twin.dots(0.5, 0.5, "#00ff00")
    assert twin.pixels[0, :2].tolist() == [[0, 1, 1], [0, 0, 1]]
    assert (canvas.frame().pixels == (0, 0, 1)).all()


@given(SEEDS)
def test_a_slope_stays_a_slope_when_it_is_resampled(seed):
    rows, columns, height, width = np.random.default_rng(seed).integers(40, 400, 4)

    def slope(rows, columns):
        return np.add.outer((np.arange(rows) + 0.5) / rows, (np.arange(columns) + 0.5) / columns)

    assert np.abs(resample(slope(rows, columns), width, height) - slope(height, width)).max() < 0.03


@pytest.mark.parametrize("wild", [np.nan, np.inf, -np.inf, 1e30, -1e30])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_wild_positions_paint_nothing_wild(wild):
    canvas = Canvas(8, 8)
    canvas.discs([wild, 4, 4], [4, wild, 4], [2, 2, wild], "#fff")
    canvas.dots(wild, 4, "#fff")
    canvas.streaks([4, 4, wild, wild], [4, 4, 4, wild], [wild, 4, -wild, 4], [4, wild, 2, 4], "#fff")
    canvas.glows([wild, 4], [4, wild], 2, "#fff")
    assert np.isfinite(canvas.pixels).all()


def test_discs_land_in_their_place_on_a_very_large_canvas():
    canvas = Canvas(2400, 2000)
    canvas.discs([10, 2390], [10, 1990], 5, "#ff0000", alpha=0.5)
    assert canvas.pixels[[10, 1990], [10, 2390], 0] == pytest.approx(0.5, abs=0.01)
    assert np.count_nonzero(canvas.pixels[20:1980]) == 0


def test_shade_takes_a_palettes_name_and_0_is_its_first_colour():
    canvas = Canvas(2, 1)
    canvas.shade(np.array([[0, 1]]), "fire")
    assert np.allclose(canvas.pixels[0], Palette.parse("fire").ramp(2))


def test_particles_drop_the_oldest_past_their_limit():
    sparks = Particles("x", "y", limit=3)
    sparks.add(5, x=np.arange(5))
    sparks.y += 2
    sparks.keep(sparks.x != 3)
    assert (sparks.x.tolist(), sparks.y.tolist()) == ([2, 4], [2, 2])


@pytest.mark.parametrize("written", ["#F00,#00f", "red blue", ["ff0000", "Blue"], " #ff0000 , #0000ff "])
def test_palettes_as_people_write_them(written):
    assert Palette.parse(written).ramp(3).tolist() == [[1, 0, 0], [0.5, 0, 0.5], [0, 0, 1]]


def test_one_column_is_laid_across_the_canvas_unless_it_is_given_a_place():
    canvas = Canvas(4, 2)
    canvas.lay(np.ones((1, 1)), "#ff0000")
    canvas.lay(np.ones((1, 1)), "#ff0000", top=1, left=2)
    assert canvas.pixels[..., 0].tolist() == [[1, 1, 1, 1], [0, 0, 1, 0]]
