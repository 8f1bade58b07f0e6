"""Rendering to files."""

import json
import resource
import signal
from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageSequence

import termfx
from tests.support.emulator import Emulator, decibels, levels
from tests.support.terminal import Terminal, need, play, run

KINDS = [".cast", ".gif", ".png", ".ans"]
SMALL = "--size", "40x12", "--seed", 3
BACKGROUND = 0x14, 0x12, 0x1C


def export(path, *words):
    result = run("fire", "--output", path, *SMALL, *words)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    return path


def truth(count, fps=30):
    return list(islice(termfx.frames("fire", 40, 24, fps=fps, seed=3), count))


def test_a_cast_plays_in_asciinema(home):
    path = export(home / "fire.cast", "--duration", 0.5, "--quality", "exact")
    header, *events = map(json.loads, path.read_text().splitlines())
    assert (header["version"], header["width"], header["height"], events[-1][0]) == (2, 40, 12, 0.5)
    with Terminal([need("asciinema"), "play", path], size=(40, 13)) as terminal:
        assert terminal.ends() == 0
        assert (terminal.screen.pixels()[:24] == levels(truth(15)[-1])).all()
        assert not terminal.screen.cursor.hidden


@pytest.mark.parametrize(("fps", "count"), [(30, 30), (24, 24), (120, 50)])
def test_a_gif_loops_at_the_right_speed_with_crisp_pixels(home, fps, count):
    gif = Image.open(export(home / "fire.gif", "--duration", 1, "--fps", fps))
    assert gif.info["loop"] == 0 and gif.n_frames == count
    milliseconds, colors = [], set()
    for frame, true in zip(ImageSequence.Iterator(gif), truth(count, count), strict=True):
        milliseconds.append(frame.info["duration"])
        pixels = np.array(frame.convert("RGB"))
        small = pixels[::10, ::10]
        assert (small.repeat(10, 0).repeat(10, 1) == pixels).all()
        assert tuple(small[0, 0]) == BACKGROUND and decibels(small, true, BACKGROUND) > 32
        colors |= set(map(tuple, small.reshape(-1, 3)))
    assert sum(milliseconds) == 1000 and min(milliseconds) >= 20 and len(colors) <= 256


def test_a_png_is_the_frame_already_burning(home):
    pixels = np.array(Image.open(export(home / "fire.PNG")))[::10, ::10]
    assert (pixels == levels(truth(1)[0])).all() and (pixels[..., 0] > 200).sum() > 10


def test_an_ans_prints_in_the_middle_of_a_scrolling_shell(home):
    screen = Emulator(50, 14)
    text = b"earlier\n" * 20 + export(home / "fire.ans").read_bytes() + b"prompt"
    screen.feed(text.replace(b"\n", b"\r\n"))
    lines = screen.text.splitlines()
    assert (lines[0], lines[-1]) == ("earlier", "prompt")
    assert (screen.pixels()[2:26, :40] == levels(truth(1)[0])).all() and (screen.pixels()[:, 40:] < 0).all()
    assert screen.cursor.attrs == screen.default_char and b"\x1b[?" not in text


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_the_same_bytes(home, kind):
    first, second, other = (
        export(home / f"{number}{kind}", "--duration", 0.3, "--seed", seed).read_bytes()
        for number, seed in enumerate((1, 1, 2))
    )
    assert first == second != other


def test_a_terminal_gets_a_progress_bar(home):
    with play("fire", "--output", home / "[red].cast", "--duration", 1) as terminal:
        assert terminal.ends() == 0
        assert "[red].cast" in terminal.screen.text and "100%" in terminal.screen.text


@pytest.fixture
def existing(home):
    (home / "out").mkdir()
    path = home / "out" / "fire.cast"
    path.write_text("precious")
    return path


def untouched(path):
    return path.read_text() == "precious" and list(path.parent.iterdir()) == [path]


def test_replacing_needs_force(existing):
    result = run("fire", "--output", existing)
    assert result.returncode == 2 and "--force" in result.stderr and untouched(existing)
    existing.chmod(0o600)
    assert export(existing, "--force", "--duration", 0.1).read_text().startswith("{")
    assert existing.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_leaves_the_old_file(existing, number):
    with play("fire", "--output", existing, "--force", "--duration", 86400) as terminal:
        terminal.until(lambda: any(part.stat().st_size for part in existing.parent.glob(".*")))
        terminal.process.send_signal(number)
        assert terminal.ends() == 128 + number and untouched(existing)
        assert not terminal.screen.cursor.hidden


def test_a_failed_write_leaves_the_old_file(existing):
    result = run(
        *("fire", "--output", existing, "--force"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert (result.returncode, result.stderr) == (2, f"termfx: {existing}: File too large\n")
    assert untouched(existing)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fire.mp4", ".cast, .gif, .png, .ans"),
        ("nowhere/fire.gif", "nowhere does not exist"),
        ("fire.gif --size 5000x5000", "1000x500"),
        ("fire.gif --size 80", "COLSxROWS"),
        ("fire.gif --duration 601", "at most 600 seconds"),
        ("fire.cast --duration 1e6", "at most 86400 seconds"),
    ],
)
def test_what_cannot_be_done_is_refused(home, words, cause):
    result = run("fire", "--output", *words.split(), cwd=home)
    assert result.returncode == 2 and result.stderr.count("\n") == 1 and cause in result.stderr
    assert not list(home.iterdir())
