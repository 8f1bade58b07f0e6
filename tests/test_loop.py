"""When the loop draws, sleeps and ends, on a simulated clock."""

import time
from itertools import pairwise

import pytest

from termfx import Effect
from tests.support.fake_console import FakeConsole


class Pulse(Effect):
    """Every frame differs, and costs little to emulate."""

    def draw(self, canvas):
        self.count = getattr(self, "count", 0) + 1
        canvas.pixels[-1, :2] = self.count % 4 / 4


class Calm(Pulse):
    resting_fps = 10


@pytest.mark.parametrize("fps", [1, 7, 30, 120])
def test_it_keeps_the_rate_that_was_asked_for(fps):
    console = FakeConsole().play(Calm, fps=fps, duration=6)
    assert len(console.frame_times(0.99, 4.99)) == pytest.approx(4 * fps, abs=1)
    assert console.left_at == pytest.approx(6, abs=0.01)


def test_a_calm_effect_rests_and_rises_when_touched():
    console = FakeConsole().at(3, "\x1b[C").play(Calm, duration=20)
    rates = [len(console.frame_times(start, start + 2)) / 2 for start in (0.95, 3.05, 17.05)]
    assert rates == pytest.approx([10, 30, 10], abs=0.6)


@pytest.mark.parametrize(
    ("effect", "rows", "options", "fps"),
    [
        ("snow", 10, {}, 20),
        ("snow", 30, {}, 27),
        ("snow", 40, {}, 30),
        ("snow", 10, {"fps": 30}, 30),
        (Pulse, 10, {}, 30),
    ],
)
def test_a_built_in_effect_rests_in_a_short_window(effect, rows, options, fps):
    console = FakeConsole((8, rows)).play(effect, duration=3, **options)
    assert len(console.frame_times(0.95, 2.95)) == pytest.approx(2 * fps, abs=2)


@pytest.mark.parametrize("delay", [None, 5.0])
def test_the_first_frame_waits_for_no_reply(delay):
    assert FakeConsole(delay=delay).play(Pulse, duration=1).frame_times()[0] < 0.001


@pytest.mark.parametrize("jump", [-1e6, 1e6])
def test_a_jump_of_the_wall_clock_moves_only_the_clock_on_the_screen(monkeypatch, jump):
    console = FakeConsole((20, 3))

    def wall(_=None):
        return time.gmtime(2e9 + console.time + jump * (console.time > 2))

    monkeypatch.setattr("termfx.overlay.captions.localtime", wall)
    before, after = console.seen_at(1.5), console.seen_at(3)
    console.play(Pulse, clock=24, duration=4)
    assert "03:33" in before[0] and time.strftime("%H:%M", wall()) in after[0]
    assert len(console.frame_times(0.99, 3.99)) == pytest.approx(90, abs=1)


def test_a_pause_sends_nothing_and_sleeps():
    console = FakeConsole().at(1, " ").at(50, " ").play("fire", duration=50.2, fps=10)
    assert not console.output(2, 50) and not [time for time in console.wakeups if 2 < time < 50]
    assert console.frame_times(50)


def test_a_slow_effect_slows_down_and_keys_still_work():
    console = FakeConsole().at(20, "q")

    class Slow(Pulse):
        def step(self, dt):
            console.time += 0.02

    console.play(Slow, speed=10)
    assert max(later - earlier for earlier, later in pairwise(console.frame_times())) < 0.3
    assert console.left_at < 20.3


def test_dropped_frames_do_not_slow_the_motion():
    effect = Pulse()
    console = FakeConsole()
    console.at(1, lambda: setattr(console, "stalled", True)).at(
        2.5, lambda: setattr(console, "stalled", False)
    )
    console.at(2.5, "x").play(effect, duration=4)
    assert not console.frame_times(1.1, 2.4) and effect.stage.time == pytest.approx(4, abs=0.1)


def test_it_ends_without_spinning_when_the_terminal_stops_reading_and_is_resized():
    console = FakeConsole()
    console.at(0.3, lambda: setattr(console, "stalled", True)).at(0.5, lambda: console.resize(30, 9))
    console.play(Pulse, duration=1)
    assert console.left_at < 3 and len(console.wakeups) < 50


def test_time_spent_suspended_does_not_count():
    effect = Pulse()
    console = FakeConsole().at(1, "\x1a").play(effect, duration=3)
    assert console.left_at == pytest.approx(103, abs=0.1) and effect.stage.time == pytest.approx(3, abs=0.1)


def test_a_countdown_counts_a_laptops_sleep_and_succeeds_only_if_it_ran_out():
    console = FakeConsole((20, 6))
    console.at(5, lambda: setattr(console, "slept", 1400)).at(1, " ")
    readings = console.seen_at(4.5), console.seen_at(10.5)
    console.play(Pulse, countdown="25m")
    assert "24:56" in readings[0][0] and "1:30" in readings[1][0]
    assert console.status == 0 and console.left_at == pytest.approx(100, abs=0.1)
    assert FakeConsole().at(1, "q").play(Pulse, countdown=60).status == 1
    assert FakeConsole().play(Pulse, countdown=60, duration=1).status == 1


def test_a_screensaver_rests_in_time_and_when_unfocused():
    console = FakeConsole().at(8, "\x1b[O").play(Pulse, saver={"rest_after": 4}, duration=12)
    rates = [len(console.frame_times(start, start + 2)) / 2 for start in (0.95, 5.05, 9.05)]
    assert rates == pytest.approx([30, 10, 5], abs=0.6)


def test_a_lone_q_quits_at_once(capsys):
    console = FakeConsole().at(0.5, "??++++++").at(1, "\x1b[C").at(1.1, "q").play(Pulse)
    assert console.left_at < 1.2 and not capsys.readouterr().err


@pytest.mark.parametrize("gap", [0.06, 0.2, 0.45])
@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("rm -rf build", {"duration": 1.5}),
        ("rm -rf build", {"saver": {}}),
        ("echo q x", {}),
        ("sqlite3 x", {}),
        ("pwd -P", {"duration": 1.02}),
    ],
)
def test_the_screen_comes_back_only_once_typing_has_paused(line, options, gap, capsys):
    console = FakeConsole((70, 5))
    for number, key in enumerate(line + "\r"):
        console.at(last := 1 + number * gap, key)
    console.play(Pulse, **options)
    assert last < console.left_at < last + 1.1
    assert capsys.readouterr().err.count("discarded") == 1
