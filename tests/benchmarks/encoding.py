"""The library beside libchafa, on the same frames."""

import time
from itertools import islice
from statistics import fmean, median

import termfx
from termfx import Encoder
from tests.benchmarks.chafa import Chafa
from tests.benchmarks.report import SMALL, USUAL, cells, psnr, row, share, table
from tests.support.emulator import levels
from tests.support.viewer import Viewer

FRAMES, SETTLING, ROUNDS = 90, 30, 5


def timed(function, inputs):
    """Results, and the mean CPU time once still scenery has settled."""
    results, times = [], []
    for each in inputs:
        began = time.thread_time()
        results.append(function(each))
        times.append(time.thread_time() - began)
    return results, fmean(times[SETTLING:])


def painted(name, width, height):
    source = termfx.frames(name, width, height, seed=7)
    next(islice(source, 60, None))
    return timed(next, [source] * FRAMES)


def size_of(stream):
    return fmean(map(len, stream[SETTLING:]))


def fidelity(size, clip, stream, whole=False):
    """Of what an emulator shows, over a sample of the frames. A `whole` frame is lines, as libchafa gives."""
    viewer, pairs = Viewer(*size), []
    for number, (frame, data) in enumerate(zip(clip[: SETTLING + 10], stream, strict=False)):
        sampled = number >= SETTLING and number % 3 == 0
        if sampled or not whole:
            viewer.feed(b"\x1b[H" + data.rstrip(b"\n").replace(b"\n", b"\r\n") if whole else data)
        if sampled:
            pairs.append((viewer.picture(frame.shape[1] // size[0], len(frame) // size[1]), levels(frame)))
    return psnr(pairs)


def benchmark(names):
    """libchafa sends each frame whole and exact, so `whole` is termfx doing the same."""
    columns = "paint ms", "encode ms", "of libchafa", "KB", "of libchafa", "dB", "whole: time", "whole: bytes"
    table("A frame from the library, beside libchafa", "effect", "size", "colours", *columns)
    for size, colors in (USUAL, "truecolor"), (SMALL, "truecolor"), (USUAL, "256"), (USUAL, "16"):
        for name in names:
            clip, paint = painted(name, size[0], 2 * size[1])
            ours, our_time = timed(Encoder(*size, colors).encode, clip)
            whole, whole_time = timed(Encoder(*size, colors).still, clip)
            theirs, their_time = timed(Chafa(*size, colors).encode, clip)
            row(
                *(name, cells(size), colors, f"{1000 * paint:.2f}"),
                *(f"{1000 * our_time:.2f}", share(our_time, their_time)),
                *(f"{size_of(ours) / 1000:.1f}", share(size_of(ours), size_of(theirs))),
                f"{fidelity(size, clip, ours):.1f}" if colors != "16" else "",
                *(share(whole_time, their_time), share(size_of(whole), size_of(theirs))),
            )


def sextants(names):
    columns = "encode ms", "of libchafa", "KB", "of libchafa", "dB", "libchafa's dB"
    table("A frame in sextants at 80x24, beside libchafa", "effect", *columns)
    for name in names:
        clip, _ = painted(name, 2 * SMALL[0], 4 * SMALL[1])
        times = []
        for _ in range(ROUNDS):
            ours, our_time = timed(Encoder(*SMALL, glyphs="sextant").encode, clip)
            theirs, their_time = timed(Chafa(*SMALL, symbols="sextant+hhalf+space+solid").encode, clip)
            times.append((our_time, their_time))
        our_time, their_time = map(median, zip(*times, strict=True))
        row(
            *(name, f"{1000 * our_time:.2f}", share(our_time, their_time)),
            *(f"{size_of(ours) / 1000:.1f}", share(size_of(ours), size_of(theirs))),
            *(f"{fidelity(SMALL, clip, ours):.1f}", f"{fidelity(SMALL, clip, theirs, whole=True):.1f}"),
        )
