"""Keys and the mouse, on a pty and in the pointer itself."""

import re
import subprocess
from itertools import pairwise

import numpy as np
import pytest

from termfx.effects import create
from termfx.engine.pointer import IDLE_SECONDS, Pointer
from termfx.engine.scene import Scene
from termfx.engine.settings import SceneSettings
from termfx.frame.geometry import Geometry
from tests.support.emulator import hottest
from tests.support.terminal import MODERN, Terminal, environment, need, play

BACKGROUND = (0x14, 0x12, 0x1C)


def flame_near(x, y):
    return lambda pixels: (at := hottest(pixels)) and abs(at[0] - x) < 0.08 and abs(at[1] - y) < 0.15


def lit_share(pixels):
    return (pixels[2:] != BACKGROUND).any(axis=2).mean()


@pytest.mark.parametrize("button", [35, 32], ids=["hover", "drag"])
def test_the_fire_follows_the_mouse(button):
    with play("fire") as terminal:
        terminal.plays()
        for column, row in [(10, 7), (50, 13)]:
            terminal.mouse(column, row, button)
            terminal.looks(flame_near(column / 60, row / 16))


def test_the_mouse_works_inside_tmux(home):
    env = {"TMUX_TMPDIR": home}
    command = [
        need("tmux"),
        "-f",
        "/dev/null",
        "-T",
        "RGB",
        "new",
        "termfx fire",
        ";",
        "set",
        "status",
        "off",
    ]
    with Terminal(command, env=env) as terminal:
        try:
            terminal.shows("q quits")
            terminal.until(lambda: terminal.screen.has_mode(1003))
            terminal.mouse(10, 7)
            terminal.looks(flame_near(10 / 60, 7 / 16))
            terminal.type("q")
            assert terminal.ends() == 0
        finally:
            subprocess.run(["tmux", "kill-server"], env=environment(**env), capture_output=True)


@pytest.mark.parametrize("prefix", ["\x1b[", "\x1bO"])
@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
def test_arrows_steer_on_both_axes(prefix, env):
    with play("fire", "--sway", 0, "--colors", "truecolor", env=env) as terminal:
        terminal.plays()
        for key, arrived in [("D", lambda at: at[0] < 0.2), ("A", lambda at: at[1] < 0.4)]:
            terminal.until(
                lambda key=key, arrived=arrived: (
                    terminal.type(prefix + key) or arrived(hottest(terminal.screen.pixels()[2:]) or (1, 1))
                )
            )


def test_no_mouse_leaves_the_mouse_alone():
    with play("fire", "--no-mouse") as terminal:
        terminal.plays()
        assert not re.search(rb"\[\?100[0236]h", terminal.output)


@pytest.mark.parametrize("grow", ["+", "\x1b[<64;30;15M"], ids=["key", "wheel"])
def test_it_can_be_made_larger(grow):
    with play("fire", "--classic", "--sway", 0, "--scale", 0.4) as terminal:
        terminal.looks(lambda pixels: 0 < lit_share(pixels) < 0.08)
        terminal.type(grow * 25)
        terminal.looks(lambda pixels: lit_share(pixels) > 0.25)


def test_p_changes_the_palette():
    with play("fire") as terminal:
        terminal.looks(lambda pixels: (pixels[..., 0] - pixels[..., 2] > 150).any())
        terminal.type("p")
        terminal.looks(lambda pixels: (pixels[..., 2] - pixels[..., 0] > 150).any())


def test_stats_show_live_and_on_exit():
    with play("fire", "--stats", size=(100, 16)) as terminal:
        terminal.shows("bytes/frame")
        terminal.type("q")
        terminal.ends()
        assert re.search(r"\d+ frames in .* FPS .*\nstep .* draw .* encode .* write", terminal.screen.text)


@pytest.mark.parametrize("answers", [{}, MODERN])
def test_the_terminals_own_background_shows_through(answers):
    with play("fire", "--background", "terminal", "--sway", 0, answers=answers) as terminal:
        terminal.plays(20)
        pixels = terminal.screen.pixels()[2:]
        assert (pixels[:, :10] == -1).all() and hottest(pixels)
        assert not any(
            cell.fg == "default" and cell.data in "▀▄" for row in terminal.screen.rows() for cell in row
        )


@pytest.mark.parametrize("repeat_delay", [0.25, 0.5, 0.65])
def test_a_held_arrow_never_stops_or_jumps(repeat_delay):
    pointer, places = Pointer(), []
    pointer.home = 0.0, 0.5
    for tick in range(100):
        if tick == 0 or (tick / 100 >= repeat_delay and tick % 3 == 0):
            pointer.press("right")
        pointer.step(0.01)
        places.append(pointer.x)
    moves = [after - before for before, after in pairwise(places)]
    assert min(moves) > 0.0005 and max(moves) < 0.01


def fire(**options):
    return Scene(create("fire", options), Geometry.of_pixels(160, 80), SceneSettings(seed=1))


def test_left_alone_it_returns_to_its_sway():
    scene = fire(sway=0)
    scene.stage.pointer.move_to(0.1, 0.5)
    for _ in range(int(IDLE_SECONDS) - 1):
        scene.advance(1)
    assert flame_near(0.1, 0.5)(scene.draw().pixels * 255)
    scene.advance(2.5)
    assert 0.15 < scene.stage.pointer.x < 0.45
    scene.advance(2.5)
    assert flame_near(0.5, 0.85)(scene.draw().pixels * 255)


@pytest.mark.parametrize("fps", [10, 30, 120])
def test_a_fast_drag_leaves_an_unbroken_trail(fps):
    scene = fire(classic=True)
    scene.stage.pointer.move_to(0.05, 0.8)
    scene.advance(2)
    scene.stage.pointer.move_to(0.95, 0.8)
    for _ in range(fps * 3 // 10):
        scene.advance(1 / fps)
    assert (scene.draw().pixels[:, 12:148, 0].max(axis=0) > 0.6).all()


@pytest.mark.parametrize("corner", [(0, 0), (1, 0), (0, 1), (1, 1)])
def test_it_never_leaves_view(corner):
    scene = fire()
    scene.stage.pointer.move_to(*corner)
    scene.advance(3)
    assert np.count_nonzero(scene.draw().pixels[..., 0] > 0.9) > 20


def test_a_click_flares_it():
    calm, flared = fire(), fire()
    flared.click(0.5, 0.9)
    for scene in (calm, flared):
        scene.advance(0.4)
    assert (flared.draw().pixels[..., 0] > 0.8).sum() > 1.1 * (calm.draw().pixels[..., 0] > 0.8).sum()
