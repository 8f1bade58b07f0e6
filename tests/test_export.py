"""Rendering to files."""

import json
import re
import resource
import signal
from itertools import islice

import numpy as np
import pytest
from PIL import Image, ImageSequence

import termfx
from termfx import effects
from termfx.cli import commands
from tests.support.emulator import Emulator, decibels, levels
from tests.support.terminal import Terminal, need, play, run

KINDS = [".cast", ".gif", ".webp", ".png", ".ans"]
SMALL = "--size", "40x12", "--seed", 3
BACKGROUND = 0x14, 0x12, 0x1C


def export(path, *words):
    result = run("fire", "--output", path, *SMALL, *words)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (0, "", 1)
    size = re.search(r": ([\d.]+) (bytes|KB|MB)", result.stderr)
    assert float(size[1]) * {"b": 1, "K": 1e3, "M": 1e6}[size[2][0]] == pytest.approx(
        path.stat().st_size, rel=0.05
    )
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
    film = np.array(truth(3 * count, count))
    for frame in ImageSequence.Iterator(gif):
        milliseconds.append(frame.info["duration"])
        pixels = np.array(frame.convert("RGB"))
        small = pixels[::10, ::10]
        assert (small.repeat(10, 0).repeat(10, 1) == pixels).all()
        if len(milliseconds) <= count // 2:  # after that, the beginning sweeps in
            assert max(decibels(small, true, BACKGROUND) for true in film) > 32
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
        assert b"[red].cast" in terminal.output and b"100%" in terminal.output


def film(path):
    return np.array(
        [np.array(frame.convert("RGB"))[::5, ::5] for frame in ImageSequence.Iterator(Image.open(path))],
        float,
    )


@pytest.mark.parametrize(
    ("name", "kind"), [*((name, ".gif") for name in effects.names()), ("fire", ".webp"), ("matrix", ".webp")]
)
def test_a_loop_has_no_seam(home, name, kind):
    commands.run(
        [name, "--output", str(home / f"loop{kind}"), *map(str, SMALL), "--duration", "3", "--fps", "10"]
    )
    frames = film(home / f"loop{kind}")
    steps = np.abs(frames - np.roll(frames, 1, axis=0)).mean(axis=(1, 2, 3))
    assert steps[0] <= 1.5 * steps[1:].max() and steps[-10:].max() <= 3 * steps[1:15].max() + 0.5


@pytest.mark.parametrize("kind", [".gif", ".webp", ".cast"])
def test_a_file_is_made_to_fit(home, kind):
    size = export(home / f"free{kind}", "--duration", 2).stat().st_size
    assert (
        size / 12
        < export(home / f"fit{kind}", "--duration", 2, "--max-size", size // 2).stat().st_size
        <= size / 2
    )
    assert export(home / f"low{kind}", "--duration", 2, "--quality", "low").stat().st_size < 0.9 * size


@pytest.mark.parametrize("kind", KINDS)
def test_every_extra_shows_in_every_format(home, kind):
    (home / "logo.txt").write_text("LOGO")
    extras = [
        [],
        ["--text", "HI"],
        ["--logo", str(home / "logo.txt")],
        ["--clock"],
        ["--message", "tea"],
        ["--theme", "nord"],
    ]
    for number, extra in enumerate(extras):
        commands.run(
            ["fire", "--output", str(home / f"{number}{kind}"), *map(str, SMALL), "--duration", "0.1", *extra]
        )
    assert len({path.read_bytes() for path in home.glob(f"?{kind}")}) == len(extras)


def test_pixels_give_a_picture_at_full_resolution(home):
    pixels = np.array(Image.open(export(home / "wall.png", "--glyphs", "pixels")))
    assert pixels.shape == (240, 400, 3) and (pixels[:, 0::2] != pixels[:, 1::2]).any(axis=2).mean() > 0.2


def test_a_dash_is_standard_output(home):
    result = run("matrix", "--output", "-", *SMALL, cwd=home)
    assert result.stdout.count("\n") == 12 and not result.stderr and not list(home.iterdir())
    assert re.search("[0-9A-Z]", re.sub(r"\x1b\[[\d;]*m", "", result.stdout))


def test_a_clear_png_has_no_dark_fringe(home):
    rgba = np.array(Image.open(export(home / "clear.png", "--background", "transparent", "--classic")))
    faint = (rgba[..., 3] > 0) & (rgba[..., 3] < 40)
    assert not rgba[0, 0, 3] and faint.any() and np.median(rgba[faint][:, :3].max(axis=1)) > 150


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
        ("fire.mp4", ".cast, .gif, .webp, .png, .ans"),
        ("nowhere/fire.gif", "nowhere does not exist"),
        ("fire.gif --size 5000x5000", "1000x500"),
        ("fire.gif --glyphs ascii", "does not apply to a .gif"),
        ("fire.gif --max-size 1KB --duration 1", "cannot fit in 1 KB"),
        ("fire.gif --size 80", "COLSxROWS"),
        ("fire.gif --duration 601", "at most 600 seconds"),
        ("fire.cast --duration 1e6", "at most 86400 seconds"),
    ],
)
def test_what_cannot_be_done_is_refused(home, words, cause):
    result = run("fire", "--output", *words.split(), cwd=home)
    assert result.returncode == 2 and result.stderr.count("\n") == 1 and cause in result.stderr
    assert not list(home.iterdir())
