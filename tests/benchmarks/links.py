"""Real ssh over a slow link with a 1 MB buffer, at 200x50."""

import contextlib
import subprocess
import tempfile
import time

import numpy as np

from tests.benchmarks import recorded
from tests.benchmarks.command import cacafire_frames
from tests.benchmarks.report import USUAL, psnr, row, table
from tests.support.sink import Sink
from tests.support.ssh import SshLink
from tests.support.terminal import FRAME_END, need
from tests.support.viewer import Viewer

LINKS = {
    "1 Mbit/s, 100 ms": (1e6, 0.1),
    "256 kbit/s, 300 ms": (256e3, 0.3),
    "100 Mbit/s, 300 ms": (100e6, 0.3),
}
PROMPT = rb"back-at-the-prompt"
# The fire sways between columns 50 and 150, so only a steered one starts a row this far left.
FAR_LEFT = rb"\x1b\[(?:[34]\d);[1-3]\dH\x1b\[[34]8"


@contextlib.contextmanager
def session(command, bits, round_trip, tmux=False, keep=False):
    with tempfile.TemporaryDirectory() as folder, SshLink(folder, bits, round_trip, near_server=tmux) as link:
        server = [need("tmux"), "-S", f"{folder}/tmux"]
        if tmux:
            command = f"{' '.join(server)} -f /dev/null -T RGB new '{command}' \\; set status off"
        try:
            with Sink(link.command(f"{command}; echo {PROMPT.decode()}; sleep 1")) as sink:
                sink.kept = [] if keep else None
                sink.awaits(rb"\x1b\[\?1049h")
                yield sink, link
        finally:
            subprocess.run([*server, "kill-server"], capture_output=True)


def key_lag(sink, times=4):
    """The worst time from a key to the frame that answers it."""
    lags = []
    for _ in range(times):
        sink.type("?")
        lags.append(sink.awaits(rb"palette"))  # spaces may be sent apart from letters
        sink.type("?")
        sink.pump(0.77)
    return max(lags)


def mouse_lag(sink):
    lags = []
    for _ in range(3):
        sink.type("\x1b[<35;3;45M")
        lags.append(sink.awaits(FAR_LEFT))
        sink.type("\x1b[<35;100;45M")
        sink.pump(3.1)
    return max(lags)


def quit_lag(sink, key="q", until=PROMPT):
    sink.type(key)
    return sink.awaits(until, 120)


def watched(words, link, settle=5, seconds=4):
    """FPS, bytes a frame, seconds to quit, and pairs of what was shown and the true picture."""
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        with session(f"python {recorded.__file__} {file.name} {words}", *link, keep=True) as (sink, _):
            sink.pump(settle)
            first = len(sink.frames)
            fps, sent = sink.rates(seconds)
            last, quit_seconds = len(sink.frames), quit_lag(sink, until=rb"\x1b\[\?1049l")
            sink.awaits(PROMPT)
        truths = np.load(file.name)
    viewer, pairs = Viewer(*USUAL), []
    for number, data in enumerate(b"".join(sink.kept).split(FRAME_END)[:last]):
        viewer.feed(data)
        if number >= first and (last - 1 - number) % 6 == 0:
            pairs.append((viewer.picture(), truths[number]))
    return fps, sent / fps, quit_seconds, pairs


def pictures(names):
    """The PSNR of an effect drawn in characters leaves them out."""
    table("Over ssh", "effect", "link", "FPS", "dB", "KB a frame", "quit s")
    for name in names:
        for label in list(LINKS)[:2]:
            fps, size, quit_seconds, pairs = watched(f"{name} --seed 7", LINKS[label])
            row(name, label, f"{fps:.1f}", f"{psnr(pairs):.1f}", f"{size / 1000:.1f}", f"{quit_seconds:.2f}")


def lags(names):
    table(
        "`fire --classic` over ssh",
        "link",
        "program",
        "FPS",
        "KB a frame",
        "mouse to picture",
        "quit to prompt",
    )
    for label, link in LINKS.items():
        with session("termfx fire --classic", *link) as (sink, _):
            sink.pump(3)
            fps, size = sink.rates(8)
            waits = mouse_lag(sink), quit_lag(sink)
        row(label, "termfx", f"{fps:.1f}", f"{size / fps / 1000:.1f}", *(f"{wait:.2f} s" for wait in waits))
        with session("CACA_DRIVER=ncurses cacafire", *link) as (sink, _):
            sink.pump(3)
            sink.kept = []
            sink.pump(10)
            fps = cacafire_frames(b"".join(sink.kept)) / 10
            row(label, "cacafire", f"{fps:.1f}", "", "", f"{quit_lag(sink, chr(27)):.2f} s")

    table("fire in tmux, on the far side of ssh", "link", "kbit/s", "quit to prompt")
    for label, link in LINKS.items():
        with session("termfx fire", *link, tmux=True) as (sink, _):
            sink.pump(4)
            size = sink.rates(6)[1]
            row(label, f"{size / 125:,.0f}", f"{quit_lag(sink):.2f} s")

    table("Worst lag, key to picture: in the first second / later / quit to prompt", "effect", *LINKS)
    for name in names:
        figures = []
        for link in LINKS.values():
            with session(f"termfx {name}", *link) as (sink, _):
                figures.append(f"{key_lag(sink, 1):.2f} / {key_lag(sink, 6):.2f} / {quit_lag(sink):.2f} s")
        row(name, *figures)

    table(
        "Recovery on 10 Mbit/s, 100 ms",
        "for 10 s",
        "lag 3 s after it can carry",
        "KB a frame 5 s after",
        "before",
    )
    for trouble in ("a stall", "a tenth of the rate"):
        with session("termfx fire --sway 0", 10e6, 0.1) as (sink, link):
            sink.pump(4)
            before = sink.rates(2)
            link.down.stalled, link.down.bits = (True, 10e6) if trouble == "a stall" else (False, 1e6)
            ends = time.monotonic() + 10
            if trouble != "a stall":
                sink.pump(3)
                lag = key_lag(sink, 2)
            sink.pump(ends - time.monotonic())
            link.down.stalled, link.down.bits = False, 10e6
            if trouble == "a stall":
                sink.pump(3)
                lag = key_lag(sink, 1)
            sink.pump(ends + 5 - time.monotonic())
            after = sink.rates(2)
        row(trouble, f"{lag:.2f} s", *(f"{size / fps / 1000:.1f}" for fps, size in (after, before)))
