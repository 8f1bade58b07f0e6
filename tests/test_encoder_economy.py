"""What each way of saving bytes costs and keeps, on the effects' own frames."""

import re
from functools import cache
from itertools import islice

import numpy as np
import pytest

from termfx import Encoder, frames
from termfx.encode.detail import HIGH, LADDER, Detail
from tests.benchmarks.report import psnr
from tests.support.emulator import decibels, levels
from tests.support.viewer import Viewer

SETTLING = 30
CONTOURS = [detail for detail, _ in LADDER if detail.colors]


@cache
def clip(name, columns=120, rows=30, fps=30, length=45, **options):
    return list(islice(frames(name, columns, 2 * rows, fps, seed=7, **options), 2 * fps, 2 * fps + length))


def encoded(pictures, detail=None, **keywords):
    encoder = Encoder(pictures[0].shape[1], len(pictures[0]) // 2, **keywords)
    encoder.detail = detail or encoder.detail
    return [encoder.encode(picture) for picture in pictures]


def size(stream):
    return np.mean([len(data) for data in stream[SETTLING:]])


def shown(pictures, stream):
    viewer = Viewer(pictures[0].shape[1], len(pictures[0]) // 2)
    viewer.feed(b"".join(stream))
    return viewer.picture()


def test_the_pacer_assumes_what_the_rungs_usually_cost():
    names = "fire", "inferno", "lava", "campfire", "snow", "fireworks"
    sizes = np.array([[size(encoded(clip(name), detail)) for detail, _ in LADDER] for name in names])
    usual = np.exp(np.log(sizes / sizes[:, :1]).mean(axis=0))
    assert usual == pytest.approx([cost for _, cost in LADDER], rel=0.25)
    assert (np.diff(usual) < 0).all()


@pytest.mark.parametrize(
    ("name", "bits", "fps", "least"),
    [("inferno", 1e6, 15, 24), ("aurora", 256e3, 10, 27), ("lava", 1e6, 15, 28)],
)
def test_a_rung_that_fits_a_slow_link_is_near_the_truth(name, bits, fps, least):
    pictures = clip(name, 200, 50, fps, 36)
    streams = (encoded(pictures, detail) for detail in CONTOURS[4:])
    stream = next(stream for stream in streams if 8 * fps * size(stream) < 0.9 * bits)
    assert psnr([(shown(pictures, stream), levels(pictures[-1]))]) >= least


@pytest.mark.parametrize("detail", CONTOURS[:-1:3])
def test_contours_keep_sparks_sharp_and_scenery_true(detail):
    rng = np.random.default_rng(1)
    scenery = np.broadcast_to(np.linspace((0, 0, 0.1), (0.2, 0.3, 0.5), 40)[:, None], (40, 60, 3))
    pictures = [scenery + rng.uniform(0, 0.05, scenery.shape)] * SETTLING
    for _ in range(6):
        sparks = rng.random((40, 60, 1)) < 0.01
        pictures.append(np.where(sparks, (1, 0.9, 0.5), pictures[0]))
    errors = np.abs(shown(pictures, encoded(pictures, detail)) - levels(pictures[-1])).max(axis=2)
    shares_a_cell = sparks.reshape(20, 2, 60).any(axis=1).repeat(2, axis=0)
    assert errors[sparks[..., 0]].max() < 30 and not errors[~shares_a_cell].any()


@pytest.mark.parametrize("detail", CONTOURS[::4])
def test_stepping_down_does_not_repaint(detail):
    pictures, encoder, viewer = clip("aurora"), Encoder(120, 30), Viewer(120, 30)
    viewer.feed(b"".join(map(encoder.encode, pictures[:8])))
    before, encoder.detail = viewer.picture(), detail
    viewer.feed(encoder.encode(pictures[8]))
    assert np.abs(viewer.picture() - before).mean() < 0.5


@pytest.mark.parametrize(("quality", "promise", "share"), [("high", 40, 0.5), ("low", 33, 0.2)])
def test_a_full_window_of_flames_keeps_the_promise_in_few_bytes(quality, promise, share):
    pictures, viewer = clip("inferno", 160, 40, 30, 36), Viewer(160, 40)
    stream = encoded(pictures, quality=quality, background="#000")
    for picture, data in zip(pictures[:9], stream, strict=False):
        viewer.feed(data)
        assert decibels(viewer.picture(), picture, 0) >= promise
    assert size(stream) < share * size(encoded(pictures, quality="exact"))


def test_only_rapid_motion_masks_errors():
    masking = Detail(HIGH.decibels, masking=2)
    assert size(encoded(clip("aurora"), masking)) == pytest.approx(size(encoded(clip("aurora"))), rel=0.03)
    flames = clip("fire", classic=True)
    assert size(encoded(flames, masking)) < 0.95 * size(encoded(flames))


@pytest.mark.parametrize(("colors", "share"), [("256", 0.6), ("16", 0.9)])
def test_few_colours_cost_less_than_sending_every_change(colors, share):
    pictures = clip("inferno")
    exact, high, low = (
        size(encoded(pictures, colors=colors, quality=each)) for each in ("exact", "high", "low")
    )
    assert high < share * exact and low < 0.95 * high


@pytest.mark.parametrize("sky", [(14, 16, 48), (25, 30, 70), (40, 12, 50), (60, 30, 15)])
def test_a_night_sky_keeps_its_hue_in_256_colours(sky):
    picture = np.full((4, 4, 3), sky, np.uint8)
    color = shown([picture], encoded([picture], colors=256))[0, 0]
    assert color.argmax() == np.argmax(sky) or color[0] == color[2]
    assert np.ptp(color) > 15 and np.abs(color - sky).max() < 25


@pytest.mark.parametrize("name", ["fire", "aurora"])
def test_a_glyph_cache_meets_few_new_pairs_of_colours(name):
    def new_pairs(stream):
        viewer, met, counts = Viewer(120, 30), set(), []
        for data in stream:
            viewer.feed(data)
            met.update(cell for line in viewer.buffer.values() for cell in line.values() if cell.data != " ")
            counts.append(len(met))
        return counts[-1] - counts[SETTLING]

    pictures = clip(name)
    cached = encoded(pictures, glyph_cache=True)
    assert new_pairs(cached) < 0.6 * new_pairs(encoded(pictures))
    assert psnr([(shown(pictures, cached), levels(pictures[-1]))]) > 37


@pytest.mark.parametrize("colors", ["truecolor", "256", "16"])
@pytest.mark.parametrize("detail", [HIGH, CONTOURS[0]])
def test_a_font_is_never_asked_for_an_upper_half_block(colors, detail):
    data = b"".join(encoded(clip("fireworks"), detail, colors=colors)).decode()
    assert "▄" in data and "▀" not in data


@pytest.mark.parametrize(("own_blocks", "cells"), [(False, 3), (True, 1)])
def test_the_spaces_that_a_fonts_block_spilt_into_are_sent_when_it_goes(own_blocks, cells):
    dark = np.zeros((2, 9, 3), np.float32)
    spark = dark.copy()
    spark[1, 4] = 1
    data = encoded([spark, dark], own_blocks=own_blocks)[1]
    assert re.sub(rb"\x1b\[[\d;?]*.", b"", data) == b" " * cells


@pytest.mark.parametrize("seed", [2, 3, 6])
def test_a_large_fire_keeps_the_palette_that_halves_its_bytes(seed):
    encoder = Encoder(200, 50)
    sizes = [len(encoder.encode(frame)) for frame in islice(frames("inferno", 200, 100, seed=seed), 61, 151)]
    assert np.mean(sizes[30:]) < 58_000
