"""Which glyphs `auto` picks, the cell's shape, and kitty's images."""

import base64
import re
import signal
import subprocess
import time
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from termfx import Effect, UsageError
from tests.support.fake_console import FakeConsole
from tests.support.terminal import KITTY, MODERN, TERMFX, environment, named, need, play

DELETE = re.compile(rb"\x1b_Ga=d,d=I,i=\d+")
REMOTE = {"SSH_TTY": "/dev/pts/0"}


class Grain(Effect):
    starts = 0

    def start(self, stage):
        self.starts += 1

    def draw(self, canvas):
        canvas.pixels[-12:, :24] = self.stage.rng.random(canvas.pixels[-12:, :24].shape)


class Disc(Effect):
    def draw(self, canvas):
        canvas.discs(canvas.width / 2, canvas.height / 2, canvas.width / 4, "#ff0000")


def glyphs_in(data):
    points = set(map(ord, data.decode()))
    kinds = {
        "octant": range(0x1CD00, 0x1CDE6),
        "sextant": range(0x1FB00, 0x1FB3C),
        "quadrant": range(0x2596, 0x25A0),
    }
    kinds["half"] = [0x2584]
    return (
        "pixels"
        if b"a=T" in data
        else next((name for name, block in kinds.items() if points & set(block)), "ascii")
    )


def attributes(text):
    return {rb"\x1b\[>c": b"\x1b[>%sc" % text}


@pytest.mark.parametrize(
    ("answers", "env", "size", "expected"),
    [
        (KITTY, {}, (200, 50), "pixels"),
        (KITTY | named("ghostty 1.1.3"), {}, (80, 24), "pixels"),
        (KITTY | named("WezTerm 20240203-110809-5046fc22"), {}, (80, 24), "sextant"),
        (KITTY | {rb"\x1b_Gi=32,": b"\x1b_Gi=32;EBADF\x1b\\"}, {}, (80, 24), "octant"),
        (KITTY, REMOTE, (80, 24), "octant"),
        (KITTY, {"TERM": "tmux-256color"}, (80, 24), "half"),
        (named("kitty(0.26.5)"), {}, (80, 24), "sextant"),
        (named("kitty(0.26.5)"), {}, (200, 50), "half"),
        (named("VTE(7600)"), {}, (80, 24), "sextant"),
        (named("VTE(7802)"), {}, (80, 24), "octant"),
        (attributes(b"65;7006;1"), {}, (80, 24), "sextant"),
        (attributes(b"0;2402;1"), {"TERM": "alacritty"}, (80, 24), "sextant"),
        (MODERN, {"VTE_VERSION": "7802"}, (80, 24), "half"),
        ({}, {"TERM": "xterm-kitty"}, (80, 24), "half"),
        (named("kitty(0.40.1)"), {"LANG": "C"}, (80, 24), "ascii"),
    ],
)
def test_auto_takes_the_finest_that_is_known_to_be_right(answers, env, size, expected):
    effect = Grain()
    console = FakeConsole(size, answers=answers, env=env).play(effect, duration=6, fps=6)
    assert glyphs_in(console.output(5, 5.9)) == expected and effect.starts == 1
    assert glyphs_in(console.output(0, 0.0005)) in ("half", "ascii"), "the first frame waits for nothing"


@pytest.mark.parametrize("env", [REMOTE, {}])
def test_a_slow_link_gets_half_blocks(env):
    console = FakeConsole((80, 24), answers=named("VTE(7802)"), env=env)
    assert glyphs_in(console.play("inferno", duration=4, bandwidth="200k").output(3)) in (
        "half",
        "ascii",
    )  # or only spaces
    assert b"48;2;" in console.output(3)


def test_g_steps_through_what_is_available():
    effect, console = Grain(), FakeConsole(answers=KITTY | named("kitty(0.26.5)"))
    for second in range(1, 6):
        console.at(second, "g")
    console.play(effect, duration=6, fps=5)
    shown = [glyphs_in(console.output(second + 0.5, second + 0.95)) for second in range(6)]
    assert shown == ["pixels", "ascii", "half", "quadrant", "sextant", "pixels"] and effect.starts == 1
    assert DELETE.search(console.output(1, 1.5))


@pytest.mark.parametrize("told", ["size", "reply"])
@pytest.mark.parametrize("aspect", [2, 3])
def test_round_things_are_round(aspect, told):
    reply = MODERN | {rb"\x1b\[16t": b"\x1b[6;%d;8t" % (8 * aspect)}
    console = FakeConsole((48, 20), **{"size": {"cell_aspect": aspect}, "reply": {"answers": reply}}[told])
    seen = console.seen_at(0.9, lambda screen: screen.pixels()[2:, :, 0] > 127)
    console.play(Disc, duration=1, fps=5)
    assert seen[0].any(axis=1).sum() * aspect / 2 == pytest.approx(seen[0].any(axis=0).sum(), abs=1.5)


def last_image(data):
    *_, (keys, chunks) = re.findall(rb"\x1b_G(a=T[^;]*)((?:;[^\x1b]*\x1b\\(?:\x1b_Gq=2,m=\d)?)+)", data)
    keys = dict(pair.split("=") for pair in keys.decode().split(","))
    parts = re.findall(rb";([^\x1b]*)", chunks)
    assert max(map(len, parts)) <= 4096
    raw = zlib.decompress(base64.b64decode(b"".join(parts)))
    return keys, np.frombuffer(raw, np.uint8).reshape(int(keys["v"]), int(keys["s"]), -1)


@pytest.mark.parametrize("background", [None, "terminal"])
def test_without_shared_memory_an_image_is_compressed_and_text_lies_on_top(background):
    console = FakeConsole((80, 24), answers=KITTY, env=REMOTE)
    seen = console.seen_at(0.9)
    console.play(
        Disc, glyphs="pixels", duration=1, fps=5, message="hello", background=background, quality="exact"
    )
    keys, image = last_image(console.output())
    assert (keys["c"], keys["r"], keys["z"]) == ("80", "24", "-1") and image.shape[:2] >= (225, 400)
    assert image[150, 200].tolist() == [255, 0, 0, 255][: 3 + bool(background)] and not image[-1, 0].any()
    assert "hello" in seen[0]


@pytest.mark.parametrize(
    "keywords", [{"answers": MODERN}, {"delay": None}, {"env": {"TERM": "tmux-256color"}}]
)
def test_pixels_are_refused_where_they_are_not_supported(keywords):
    console = FakeConsole(**keywords)
    with pytest.raises(UsageError, match="kitty's graphics protocol"):
        console.play(Disc, glyphs="pixels")
    assert console.screen.main_screen is None and b"a=T" not in console.output()


def test_pixels_in_the_config_file_give_way_to_what_works(config_file):
    config_file.write_text('glyphs = "pixels"')
    with play("fire", answers=MODERN) as terminal:
        terminal.plays(20)
        assert "▄" in terminal.screen.text


def test_finer_glyphs_in_the_config_file_give_way_on_the_console(config_file):
    config_file.write_text('glyphs = "sextant"')
    with play("fire", env={"TERM": "linux"}) as terminal:
        terminal.plays()
        assert glyphs_in(terminal.output.rpartition(b"2026l")[0]) == "half"


def shared(output):
    names = (base64.b64decode(name).decode() for name in re.findall(rb"t=s[^;]*;([^\x1b]+)\x1b", output))
    return [name for name in names if Path("/dev/shm" + name).exists()]


@pytest.mark.parametrize("ending", ["q", "\x03", "\x1a", signal.SIGTERM, signal.SIGHUP, "stall", "hang up"])
def test_no_image_or_shared_memory_is_left(ending):
    with play("fire", answers=KITTY) as terminal:
        terminal.until(lambda: terminal.output.count(b"a=T") > 20)
        terminal.resize(50, 12)
        terminal.until(lambda: b"c=50,r=12" in terminal.output)
        assert 0 < len(shared(terminal.output)) <= 16
        if ending == "hang up":
            terminal.hang_up()
            terminal.process.wait(20)
        elif ending == "stall":
            terminal.process.terminate()
            terminal.process.wait(20)
            terminal.delay = None
        else:
            terminal.type(ending) if isinstance(ending, str) else terminal.process.send_signal(ending)
        if ending != "hang up":
            terminal.until(lambda: b"1049l" in terminal.output)
            last = terminal.output.partition(b"1049l")[0]
            assert DELETE.search(last.rpartition(b"a=T")[2])
            terminal.until(lambda: not shared(last))
        else:
            assert not shared(terminal.output)


def test_in_a_real_kitty_it_draws_by_shared_memory_and_leaves_nothing(home):
    (home / "disc.py").write_text(
        "import termfx, os\nclass Disc(termfx.Effect):\n def draw(self, c):\n"
        "  c.discs(c.width / 2, c.height / 2, c.height / 3, '#ff0000')\n"
        "  if c.width >= 400: open('sharp', 'w')\n"
        "  if os.path.exists('stop'): raise KeyboardInterrupt\n"
    )

    def red():
        pixels = np.asarray(ImageGrab.grab(xdisplay=display))
        return (pixels[..., 0] > 200) & (pixels[..., 1] < 50)

    def until(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.2)

    xvfb = [need("Xvfb"), "-displayfd", "1", "-screen", "0", "900x600x24"]
    with subprocess.Popen(xvfb, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        display = f":{int(server.stdout.readline())}"
        env = environment(DISPLAY=display, LIBGL_ALWAYS_SOFTWARE=1)
        command = [need("kitty"), "sh", "-c", f"{TERMFX} run disc.py --fps 5; touch over; sleep 60"]
        with subprocess.Popen(command, env=env, cwd=home, stderr=subprocess.DEVNULL) as kitty:
            try:
                until(lambda: (home / "sharp").exists() and red().sum() > 5000)
                until(lambda: len(set(red().sum(axis=1))) > 40)  # a smooth outline, not a few steps
                assert red().any(axis=0).sum() == pytest.approx(red().any(axis=1).sum(), rel=0.03)
                (home / "stop").touch()
                until(lambda: (home / "over").exists() and not red().any())
            finally:
                kitty.terminate()
                kitty.wait()
                server.terminate()
