"""Other programs write to the same screen."""

import numpy as np
import pytest

from termfx import Effect
from tests.support.fake_console import FakeConsole
from tests.support.terminal import TERMFX, Terminal

STRANGERS = {
    "lines": b"a\n\nb\n",
    "a word": b"hello",
    "a broadcast": b"\r\n\x07\x1b[1;7mBroadcast message\r\n" + b"going down\r\n" * 30,
    "a clear": b"\x1b[H\x1b[2J",
    "changed modes": b"\x1b[3;6r\x1b[?7h\x1b[4h\x1b[?25h\x1b[?1003lx",
}


class Stripes(Effect):
    """A still picture with one busy row."""

    def draw(self, canvas):
        canvas.pixels = np.linspace(0, 1, canvas.height)[:, None, None]
        canvas.pixels[-2:] = self.stage.rng.random((2, canvas.width, 3))


def picture(screen):
    return screen.pixels()[:-2].tolist(), set(screen.text) <= set(" ▄\n")


@pytest.mark.parametrize("delay", [0.001, 0.3])
@pytest.mark.parametrize("stranger", STRANGERS)
def test_the_picture_is_whole_again_within_three_seconds(stranger, delay):
    console = FakeConsole(delay=delay)
    before, after = console.seen_at(6.9, picture), console.seen_at(10, picture)
    modes = console.seen_at(10, lambda screen: (screen.has_mode(1003), screen.cursor.hidden))
    console.at(7, lambda: console.screen.feed(STRANGERS[stranger])).play(Stripes, duration=10.1, fps=10)
    assert before == after and before[0][1] and modes == [(True, True)]


@pytest.mark.parametrize(("delay", "stranger"), [(None, b"a\n\nb\n"), (0.001, b"\x1b7\x1b[5;5Hclock\x1b8")])
def test_it_heals_where_the_cursor_tells_nothing(delay, stranger):
    console = FakeConsole(delay=delay)
    before, after = console.seen_at(4.9, picture), console.seen_at(8, picture)
    console.at(5, lambda: console.screen.feed(stranger)).play(Stripes, duration=8.1)
    assert before == after


@pytest.mark.parametrize("effect", ["fire", "aurora", "matrix"])
def test_healing_costs_at_most_five_percent(effect, monkeypatch):
    def sent():
        return len(FakeConsole((60, 16)).play(effect, seed=1, duration=6, fps=15).output(1))

    with_healing = sent()
    monkeypatch.setattr("termfx.app.healing.Healer.resent", lambda *_: b"")
    monkeypatch.setattr("termfx.app.healing.Healer.check_is_due", lambda *_: False)
    assert with_healing < 1.05 * sent()


@pytest.mark.parametrize("paused", ["", " "])
def test_ctrl_l_repaints_at_once(paused):
    console = FakeConsole().at(4, paused)
    before, after = (
        console.seen_at(time, lambda screen: screen.pixels()[:-2].tolist()) for time in (4.9, 5.15)
    )
    console.at(5, lambda: console.screen.feed(b"\x1b7\x1b[2J\x1b8")).at(5.01, "\x0c")
    console.play(Stripes, duration=5.2, fps=10, quality="exact")
    assert before == after


def test_a_real_background_job_is_painted_over():
    script = f"(sleep 2; printf 'aaa\\n\\nbbb\\n') & exec {TERMFX} campfire --fps 10"
    with Terminal(["sh", "-c", script]) as terminal:
        terminal.until(lambda: b"bbb" in terminal.output)
        terminal.until(lambda: set(terminal.screen.text) <= set(" ▄\n") and terminal.screen.painted())
