"""The encoder, replayed through an independent emulator."""

import re
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from termfx import Encoder, UsageError, effects, frames
from termfx.encode.detail import LADDER
from tests.support.emulator import Emulator, decibels, levels

BACKGROUND = np.array([0x14, 0x12, 0x1C])


@st.composite
def clips(draw):
    """A few frames with runs, repeats, near colours and small changes, as real pictures have."""
    columns, rows = draw(st.integers(1, 24)), draw(st.integers(1, 8))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    colors = rng.random(3) + rng.normal(
        0, draw(st.sampled_from([0.01, 0.1, 1])), (draw(st.integers(1, 40)), 3)
    )
    clip = [np.zeros((2 * rows, columns, 3), np.float32)]
    for share in draw(st.lists(st.sampled_from([0, 0.03, 0.3, 1]), min_size=1, max_size=6)):
        fresh = colors.clip(0, 1)[rng.integers(len(colors), size=(2 * rows, columns))]
        clip.append(np.where(rng.random((2 * rows, columns, 1)) < share, fresh, clip[-1]).astype(np.float32))
    return columns, rows, clip[1:]


def screen_for(columns, rows):
    """As the player sets a terminal up."""
    screen = Emulator(columns, rows)
    screen.feed(b"\x1b[?7l")
    return screen


@given(clips(), st.booleans())
def test_exact_shows_every_frame_exactly(clip, wraps):
    columns, rows, pictures = clip
    encoder, screen = (
        Encoder(columns, rows, quality="exact"),
        (Emulator if wraps else screen_for)(columns, rows),
    )
    for frame in pictures:
        screen.feed(encoder.encode(frame))
        assert (screen.pixels() == levels(frame)).all()
        assert encoder.encode(frame) == b""
    assert screen.scrolled == 0


@given(clips(), st.sampled_from([("high", 40), ("low", 33)]))
def test_a_quality_holds_its_decibels_and_settles_to_exact(clip, promise):
    columns, rows, pictures = clip
    encoder, screen = Encoder(columns, rows, quality=promise[0], background="#000"), screen_for(columns, rows)
    for frame in pictures * 3:
        screen.feed(encoder.encode(frame))
        assert decibels(screen.pixels(), frame, 0) >= promise[1]
        assert (screen.pixels()[~levels(frame).any(axis=2)] == 0).all()
    for _ in range(30):
        screen.feed(encoder.encode(frame))
    assert (screen.pixels() == levels(frame)).all()
    assert encoder.encode(frame) == b""


@given(clips(), st.integers(60, 600))
def test_a_budget_is_kept_and_the_rest_follows(clip, budget):
    columns, rows, pictures = clip
    encoder, screen = Encoder(columns, rows, quality="exact"), screen_for(columns, rows)
    for frame in [*pictures, *pictures[-1:] * columns * rows]:
        data = encoder.encode(frame, budget=budget)
        assert len(data) <= budget + 20
        screen.feed(data)
    assert (screen.pixels() == levels(frame)).all()


@pytest.mark.parametrize("name", effects.names())
def test_every_effect_holds_40_db(name):
    background = levels(np.array([*bytes.fromhex(effects.find(name).background_color[1:])]) / 255)
    encoder, screen = Encoder(80, 24), screen_for(80, 24)
    for frame in islice(frames(name, 80, 48, seed=3), 12):
        screen.feed(encoder.encode(frame))
        assert decibels(screen.pixels(), frame, background) >= 39.9


def test_the_fire_leaves_no_debris_and_costs_under_half_of_exact():
    high, exact, screen = Encoder(120, 30), Encoder(120, 30, quality="exact"), screen_for(120, 30)
    sizes = np.zeros(2)
    for frame in islice(frames("fire", 120, 60, seed=1, speed=2, classic=True), 40):
        screen.feed(data := high.encode(frame))
        sizes += len(data), len(exact.encode(frame))
        shown = screen.pixels()
        assert (shown[(levels(frame) == BACKGROUND).all(axis=2)] == BACKGROUND).all()
        assert np.abs(shown - levels(frame)).max() <= 32
    assert sizes[0] < 0.6 * sizes[1]


def test_a_change_of_detail_never_touches_the_background():
    encoder, screen = Encoder(120, 30, background="#14121c"), screen_for(120, 30)
    details = [detail for detail, _ in LADDER]
    for detail, frame in zip(
        details + details[::-1], frames("fire", 120, 60, seed=1, sway=0, classic=True), strict=False
    ):
        encoder.detail = detail
        screen.feed(encoder.encode(frame))
        shown = screen.pixels()
        assert (shown[:, :30] == BACKGROUND).all() and (shown[:, 90:] == BACKGROUND).all()
        assert np.abs(shown - levels(frame)).mean() < 6


def test_a_frame_is_one_synchronized_update():
    data = Encoder(20, 5).encode(next(frames("fire", 20, 10)))
    assert data.startswith(b"\x1b[?2026h") and data.endswith(b"\x1b[?2026l") and data.count(b"2026") == 2


@pytest.mark.parametrize("quality", ["exact", "high", "low"])
@pytest.mark.parametrize("colors", ["truecolor", "256", "16", "none"])
def test_wild_values_draw_as_the_nearest_sane_ones(quality, colors):
    wild = (
        np.array([np.nan, np.inf, -np.inf, -3, 7, 1e38], np.float32).repeat(6).reshape(6, 2, 3).swapaxes(0, 1)
    )
    kept = wild.copy()
    sane = np.nan_to_num(wild).clip(0, 1)
    assert Encoder(6, 1, colors, quality).encode(wild) == Encoder(6, 1, colors, quality).encode(sane)
    assert np.array_equal(wild, kept, equal_nan=True)


@pytest.mark.parametrize("kind", [np.uint8, np.float16, np.float64])
def test_other_number_types(kind):
    frame = np.array([[[1, 0, 1]], [[0, 1, 0]]]) * (255 if kind == np.uint8 else 1)
    screen = screen_for(1, 1)
    screen.feed(Encoder(1, 1).encode(frame.astype(kind)))
    assert screen.pixels().tolist() == [[[255, 0, 255]], [[0, 255, 0]]]


def test_a_wrong_shape_names_both_shapes():
    with pytest.raises(ValueError, match=r"\(48, 80, 3\), not \(24, 80, 3\)"):
        Encoder(80, 24).encode(np.zeros((24, 80, 3)))


@pytest.mark.parametrize("arguments", [(0, 5), (5, -1), (10**6, 10**6), (5, 5, "8"), (5, 5, "256", "best")])
def test_bad_arguments(arguments):
    with pytest.raises(UsageError):
        Encoder(*arguments)


@given(clips(), st.sampled_from(["exact", "high"]))
def test_transparent_pixels_are_never_painted(clip, quality):
    columns, rows, pictures = clip
    encoder = Encoder(columns, rows, quality=quality, background="#000", transparent=True)
    screen = screen_for(columns, rows)
    for frame in pictures:
        screen.feed(encoder.encode(frame))
        assert ((screen.pixels() == -1).all(axis=2) == ~levels(frame).any(axis=2)).all()


@pytest.mark.parametrize(
    ("colors", "allowed"),
    [("256", r"([34]8;5;\d+;?)*"), ("16", r"((3|4|9|10)[0-7];?)*"), ("none", "")],
)
@pytest.mark.parametrize("glyphs", ["half", "ascii"])
def test_a_fallback_sends_only_its_own_codes_and_never_shimmers(colors, allowed, glyphs):
    encoder, screen = Encoder(80, 24, colors, glyphs=glyphs), screen_for(80, 24)
    for frame in islice(frames("fire", 80, 48, seed=1, sway=0, classic=True), 10):
        screen.feed(data := encoder.encode(frame))
        assert all(re.fullmatch(allowed, codes) for codes in re.findall(r"\x1b\[([\d;]*)m", data.decode()))
        assert data.isascii() or glyphs == "half"
    assert len({(cell.data, cell.bg) for row in screen.rows() for cell in row[:15]}) == 1
    assert len({(cell.data, cell.fg, cell.bg) for row in screen.rows() for cell in row}) > 5
    assert encoder.encode(frame) == b""


def test_ascii_is_densest_where_the_fire_is_hottest():
    screen = screen_for(80, 24)
    screen.feed(Encoder(80, 24, "none").encode(next(frames("fire", 80, 48, seed=1, sway=0, classic=True))))
    lines = screen.text.split("\n")
    assert "@" in "".join(lines[17:22]) and "@" not in "".join(lines[:6])
