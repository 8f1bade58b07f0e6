"""Random pixels and text together, in every glyph set and colour depth, on a strict terminal."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termfx import Encoder
from termfx.encode.detail import EXACT, LADDER
from termfx.encode.screen import SETTLE_FRAMES
from termfx.frame.characters import laid_out, stacked
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry
from termfx.frame.graphemes import text_of
from tests.support.emulator import levels
from tests.support.viewer import BROKEN, Viewer, inked

PIECES = [
    "a",
    "Zq",
    " ",
    "漢",
    "字字",
    "e\u0301",
    "🔥",
    "❤️",
    "🇳🇿",
    "👩‍👩‍👧",
    "👍🏽",
    "ｱ",
    "─",
    "\x1b[2J",
    "\n",
    "\t",
]
DETAILS = [EXACT, *(detail for detail, _ in LADDER)]


@st.composite
def clips(draw):
    columns, rows = draw(st.integers(1, 14)), draw(st.integers(1, 4))
    geometry = Geometry.of_cells(columns, rows, 2)
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    colors = (rng.random(3) + rng.normal(0, rng.choice([0.01, 0.1, 1]), (rng.integers(1, 9), 3))).clip(0, 1)
    colors[0] = 0
    clear, pixels, layers, clip = (
        draw(st.booleans()),
        np.zeros((4 * rows, 2 * columns, 3), np.float32),
        [],
        [],
    )
    for _ in range(draw(st.integers(1, 6))):
        grain = rng.choice([1, 4])
        fresh = colors[rng.integers(len(colors), size=pixels.shape[:2])].repeat(grain, 0).repeat(grain, 1)
        changed = rng.random((*pixels.shape[:2], 1)) < rng.choice([0, 0.05, 1])
        pixels = np.where(changed, fresh[: 4 * rows, : 2 * columns], pixels).astype(np.float32)
        layers = [layer for layer in layers if rng.random() < 0.6]
        for _ in range(rng.integers(4)):
            text = "".join(rng.choice(PIECES, rng.integers(1, 5)))
            ink, paper = (tuple(rng.random(3)) if rng.random() < share else None for share in (0.8, 0.4))
            layers.append(laid_out(geometry, rng.integers(-2, columns), rng.integers(rows), text, ink, paper))
        coverage = pixels.any(axis=2).astype(np.float32) if clear else None
        clip.append(Frame(geometry, pixels, (0, 0, 0), coverage, stacked(layers)))
    return columns, rows, clip


options = st.fixed_dictionaries(
    {
        "colors": st.sampled_from(["truecolor", "truecolor", "256", "16", "none"]),
        "glyphs": st.sampled_from(["half", "half", "quadrant", "sextant", "octant", "ascii", "text"]),
        "unicode": st.sampled_from([True, True, None]),
        "own_blocks": st.booleans(),
        "glyph_cache": st.booleans(),
        "console": st.booleans(),
    }
)
thorough = settings(max_examples=150)


def letters(viewer):
    """By cell: all that is not a block or a space."""
    cells = (cell.data for row in viewer.rows() for cell in row)
    return {at: data for at, data in enumerate(cells) if inked(data) is None}


def written(frame):
    at, codes = frame.characters[:2] if frame.characters else ((), ())
    return {int(at): text_of(code) for at, code in zip(at, codes, strict=True) if code != ord(" ")}


def look(viewer):
    inks = {at: viewer.buffer[at // viewer.columns][at % viewer.columns].fg for at in letters(viewer)}
    return letters(viewer), inks, viewer.picture(2, 12).tolist()


def shades(keywords):
    return keywords["glyphs"] == "ascii" or keywords["colors"] == "none"


@thorough
@given(clips(), options, st.lists(st.sampled_from(DETAILS), min_size=6, max_size=6))
def test_text_takes_its_cells_and_leaves_nothing_behind(clip, keywords, details):
    columns, rows, frames = clip
    encoder, viewer = Encoder(columns, rows, **keywords | {"unicode": True}), Viewer(columns, rows)
    for frame, encoder.detail in zip(frames, details, strict=False):
        viewer.feed(encoder.encode(frame))
        shown, wanted = letters(viewer), written(frame)
        assert shown.keys() >= wanted.keys() if shades(keywords) else shown.keys() == wanted.keys()
        assert BROKEN not in shown.values()
        # At the right edge, a joined emoji that could wrap is cut to its first part.
        assert all(shown[at] in (text, text[:1]) for at, text in wanted.items())
    assert viewer.scrolled == 0


@thorough
@given(clips(), options, st.sampled_from(DETAILS), st.sampled_from([1, 70, 200, np.inf]), st.booleans())
def test_whatever_went_before_a_still_frame_comes_out_as_if_sent_alone(
    clip, keywords, detail, budget, splits
):
    columns, rows, frames = clip
    encoder, viewer = Encoder(columns, rows, **keywords), Viewer(columns, rows, splits)
    encoder.detail = detail
    for frame in frames:
        viewer.feed(data := encoder.encode(frame, budget))
        assert len(data) <= max(budget, 130) + 20  # one cell always goes
        assert splits or budget < np.inf or BROKEN not in letters(viewer).values()
    for number in range(2 * SETTLE_FRAMES + 12 * columns * rows):
        viewer.feed(data := encoder.encode(frame, budget))
        if not data and number > SETTLE_FRAMES + 4 + 4 * columns * rows * (budget < np.inf):
            break
    assert data == b"" and viewer.scrolled == 0
    alone = Viewer(columns, rows, splits)
    alone.feed(exactly(encoder, frame))
    assert look(viewer) == look(alone)


def exactly(encoder, frame):
    encoder.detail = EXACT
    encoder.invalidate()
    return encoder.encode(frame)


@given(clips(), st.sampled_from(["half", "quadrant", "sextant", "octant"]))
def test_a_letter_has_its_ink_and_the_picture_as_paper(clip, glyphs):
    columns, rows, frames = clip
    encoder, viewer = Encoder(columns, rows, quality="exact", glyphs=glyphs), Viewer(columns, rows)
    for frame in frames:
        frame = frame._replace(coverage=None)
        viewer.feed(encoder.encode(frame))
        behind = frame.pixels.reshape(rows, 4, columns, 2, 3).mean(axis=(1, 3)).reshape(-1, 3)
        for at, code, ink, paper, own_ink, _ in zip(*frame.characters or (), strict=True):
            cell = viewer.buffer[at // columns][at % columns]
            if text_of(code).strip():
                assert cell.fg == ("default" if own_ink else bytes(levels(ink[:3]).tolist()).hex())
                wanted = levels(paper[:3] if paper[3] else behind[at])
                assert np.abs(list(bytes.fromhex(cell.bg)) - wanted).max() <= 1


@given(clips(), options, st.sampled_from(DETAILS), st.integers(0, 3))
def test_rows_that_were_drawn_over_can_be_resent_or_invalidated(clip, keywords, detail, first):
    columns, rows, frames = clip
    encoder, viewer = Encoder(columns, rows, **keywords), Viewer(columns, rows)
    encoder.detail, spoilt = detail, range(min(first, rows - 1), rows)
    scribble = (
        b"".join(
            b"\x1b[%dH\x1b[%sm" % (row + 1, b"" if keywords["colors"] == "none" else b"35;46")
            + b"!" * columns
            for row in spoilt
        )
        + b"\x1b[m"
    )
    assert encoder.resend(range(rows)) == b""
    for frame in frames:
        viewer.feed(encoder.encode(frame))
    before = look(viewer)
    viewer.feed(scribble + encoder.resend(spoilt))
    assert look(viewer) == before

    viewer.feed(scribble)
    encoder.invalidate(spoilt)
    viewer.feed(encoder.encode(frame))
    assert letters(viewer) == before[0]
    assert not any(cell.bg == "cyan" and cell.data == "!" for row in viewer.rows() for cell in row)


@given(clips(), clips(), options)
def test_after_a_resize_the_frame_is_sent_whole(before, after, keywords):
    encoder = Encoder(*before[:2], quality="exact", **keywords)
    encoder.encode(before[2][-1], 100)
    encoder.resize(*after[:2])
    frame = after[2][-1]
    assert encoder.encode(frame) == Encoder(*after[:2], quality="exact", **keywords).encode(frame)


@given(clips(), options, st.sampled_from(DETAILS), st.sampled_from([70, np.inf]))
def test_a_band_plays_at_the_cursor_and_leaves_it_there(clip, keywords, detail, budget):
    columns, rows, frames = clip
    placed, band = (Encoder(columns, rows, top=top, **keywords) for top in (2, None))
    viewers = Viewer(columns, rows + 3), Viewer(columns, rows + 3)
    viewers[1].feed(b"\x1b[3H")
    placed.detail = band.detail = detail
    for frame in frames:
        for encoder, viewer in zip((placed, band), viewers, strict=True):
            viewer.feed(encoder.encode(frame, budget))
        assert (viewer.cursor.y, viewer.cursor.x) == (2, 0)
        assert budget < np.inf or look(viewers[0]) == look(viewer)
    assert (viewer.picture()[[0, 1, 2, 3, -2, -1]] == -1).all()


@pytest.mark.parametrize("text", ["漢字", "é", "👩‍👩‍👧", "┌─┐", "ｱｲ"])
def test_without_unicode_only_ascii_is_sent(text):
    geometry = Geometry.of_cells(6, 1)
    frame = Frame(geometry, np.zeros((2, 6, 3), np.float32), (0, 0, 0)).with_text(
        laid_out(geometry, 0, 0, text)
    )
    viewer = Viewer(6, 1)
    viewer.feed(data := Encoder(6, 1, glyphs="ascii").encode(frame))
    assert data.isascii() and viewer.text.strip()
