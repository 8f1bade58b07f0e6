"""The library beside libchafa, on the same frames."""

import time
from itertools import islice
from statistics import fmean, median

import numpy as np

import termfx
from termfx.frame.color import parse_color
from tests.benchmarks.chafa import MODES, Chafa
from tests.benchmarks.report import SIZES, USUAL, cells, row, share, table
from tests.support.emulator import Emulator, decibels, levels

FRAMES, SETTLING = 90, 30


def timed(function, inputs):
    """Results and the median time, after still scenery has settled."""
    results, times = [], []
    for each in inputs:
        began = time.perf_counter()
        results.append(function(each))
        times.append(time.perf_counter() - began)
    return results, median(times[SETTLING:])


def fidelity(name, size, clip, stream):
    """The mean PSNR over lit pixels of what an emulator shows, on a sample of the frames."""
    screen, figures = Emulator(*size), []
    background = levels(np.array(parse_color(termfx.effects.find(name).background_color)))
    for number, (frame, data) in enumerate(zip(clip[: SETTLING + 15], stream, strict=False)):
        screen.feed(data)
        if number % 5 == 4:
            figures.append(decibels(screen.pixels(), frame, background))
    return fmean(figures)


def compare(name, size, colors="truecolor"):
    source = termfx.frames(name, size[0], 2 * size[1], seed=7)
    next(islice(source, 60, None))
    clip, paint = timed(next, [source] * FRAMES)
    ours, our_time = timed(termfx.Encoder(*size, colors).encode, clip)
    theirs, their_time = timed(Chafa(*size, colors).encode, clip)
    our_size, their_size = (fmean(map(len, stream[SETTLING:])) for stream in (ours, theirs))
    row(
        name,
        cells(size),
        colors,
        f"{1000 * paint:.2f}",
        f"{1000 * our_time:.2f}",
        share(our_time, their_time),
        f"{our_size / 1000:.1f}",
        share(our_size, their_size),
        f"{fidelity(name, size, clip, ours):.1f}" if (size, colors) == (USUAL, "truecolor") else "",
    )


def benchmark(names):
    columns = (
        "effect",
        "size",
        "colours",
        "paint ms",
        "encode ms",
        "of libchafa",
        "KB a frame",
        "of libchafa",
        "dB",
    )
    table("The library beside libchafa", *columns)
    for size in SIZES:
        for name in names:
            compare(name, size)
    for colors in list(MODES)[1:]:
        for name in names:
            compare(name, USUAL, colors)
