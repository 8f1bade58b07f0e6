"""The pacer on a simulated clock and link."""

import random
from collections import deque
from itertools import pairwise
from math import inf, sin
from typing import NamedTuple

import pytest

from termfx.encode.detail import LADDER
from termfx.pacing.pacer import MODEST_RATE, Pacer

TICK = 0.001
# Measured bytes a frame at each rung, at 200x50. Snow's fall far less steeply than the pacer assumes.
FIRE = [15200, 13800, 10900, 7400, 6300, 5500, 4600, 3700, 3200, 2800, 1900, 1500, 800]
SNOW = [22100, 21200, 20400, 20000, 15300, 13800, 12500, 11300, 9900, 8600, 7800, 6600, 3900]
INFERNO = [43800, 36300, 31300, 29600, 22600, 18400, 14600, 11600, 9300, 7300, 5500, 4000, 2000]


class Frame(NamedTuple):
    sent: float
    shown: float
    size: int
    rung: int


def simulate(
    bits,
    round_trip,
    seconds=30,
    costs=FIRE,
    jitter=0.0,
    answers=lambda now: True,
    burst=0,
    calm=0.0,
    wanted_fps=30,
    **keywords,
):
    """`bits` and `round_trip` may be functions of time. `burst` is a token bucket's size.

    For the `calm` share of every five seconds, next to nothing in the picture changes.
    """
    rate_at = bits if callable(bits) else lambda now: bits
    trip_at = round_trip if callable(round_trip) else lambda now: round_trip
    rng = random.Random(1)
    pacer = Pacer(0.0, **{"quality": "high", "remote": True} | keywords)
    queue, replies, frames = deque([[20, 1, None]]), deque(), []
    pacer.probed(0.0, 1)
    ack, due, tokens = 1, 0.0, burst
    for tick in range(int(seconds / TICK)):
        now = tick * TICK
        tokens += rate_at(now) / 8 * TICK
        while queue and tokens > 0:
            spent = min(tokens, queue[0][0])
            tokens, queue[0][0] = tokens - spent, queue[0][0] - spent
            if not queue[0][0]:
                _, its_ack, frame = queue.popleft()
                if frame:
                    frames.append(frame._replace(shown=now + trip_at(now) / 2))
                if its_ack and answers(now):
                    back = now + trip_at(now) + rng.random() * jitter
                    replies.append((max(back, replies[-1][0] if replies else 0), its_ack))
        tokens = min(tokens, burst)
        while replies and replies[0][0] <= now:
            pacer.arrived(now, replies.popleft()[1])
        if now < due:
            continue
        if pacer.wants_probe(now):
            ack += 1
            queue.append([20, ack, None])
            pacer.probed(now, ack)
        if not pacer.wait(now):
            wanted = costs[pacer.ladder.rung] * (1 + 0.1 * sin(1.4 * now) + rng.uniform(-0.06, 0.06))
            if (now + 3) % 5 < 5 * calm:
                wanted = rng.uniform(60, 300)
            size = int(min(wanted + 10000 * (tick == 0), pacer.budget(now)))
            acked = pacer.wants_ack(now)
            ack += acked
            queue.append([size + 80, acked and ack, Frame(now, inf, size, pacer.ladder.rung)])
            pacer.sent(now, size, ack if acked else None, wanted_fps)
            due = max(due + 1 / wanted_fps, now + 0.5 / wanted_fps)
    return frames


def between(frames, start, end):
    return [frame for frame in frames if start <= frame.sent < end]


def fps(frames, start, end):
    return len(between(frames, start, end)) / (end - start)


def worst_lag(frames, round_trip, start=0, end=inf):
    """For input that just misses a frame: to the program, into the next frame, and back."""
    return (
        max(after.shown - before.sent for before, after in pairwise(between(frames, start, end)))
        + round_trip / 2
    )


def changes(frames):
    return sum(before.rung != after.rung for before, after in pairwise(frames))


@pytest.mark.parametrize(("bits", "trip", "least_fps", "lag"), [(1e6, 0.1, 24, 0.4), (256e3, 0.3, 8, 0.9)])
def test_fire_is_smooth_and_prompt_on_a_slow_link(bits, trip, least_fps, lag):
    frames = simulate(bits, trip)
    assert fps(frames, 2, 28) >= least_fps
    assert worst_lag(frames, trip, start=0.01) <= lag


@pytest.mark.parametrize("costs", [SNOW, INFERNO])
@pytest.mark.parametrize(("bits", "trip", "lag"), [(1e6, 0.1, 0.4), (256e3, 0.3, 0.9), (100e6, 0.3, 0.6)])
def test_heavy_effects_keep_the_same_lag(costs, bits, trip, lag):
    assert worst_lag(simulate(bits, trip, costs=costs), trip, start=0.01) <= lag


@pytest.mark.parametrize("costs", [FIRE, INFERNO])
@pytest.mark.parametrize("jitter", [0, 0.04])
def test_distance_and_jitter_are_not_congestion(costs, jitter):
    frames = simulate(100e6, 0.3, costs=costs, jitter=jitter)
    assert {frame.rung for frame in between(frames, 3, 30)} == {0}
    assert fps(frames, 3, 28) > 29


@pytest.mark.parametrize("costs", [FIRE, SNOW, INFERNO])
@pytest.mark.parametrize("bits", [256e3, 600e3, 1e6, 1.7e6, 2.5e6, 3.3e6, 8e6])
def test_quality_settles_on_a_steady_link(bits, costs):
    assert changes(between(simulate(bits, 0.1, 60, costs), 20, 60)) <= 1


@pytest.mark.parametrize(
    ("bits", "trip", "burst", "lag", "start"),
    [(1e6, 0.1, 4000, 0.4, 0.01), (1e6, 0.1, 32000, 0.4, 5), (256e3, 0.3, 4000, 0.9, 0.01)],
)
def test_a_shapers_bursts_are_not_taken_for_speed(bits, trip, burst, lag, start):
    frames = simulate(bits, trip, 60, burst=burst)
    assert changes(between(frames, 15, 60)) <= 2
    assert worst_lag(frames, trip, start=start) <= lag


@pytest.mark.parametrize("costs", [FIRE, SNOW])
@pytest.mark.parametrize(("bits", "trip", "lag"), [(1e6, 0.1, 0.4), (256e3, 0.3, 0.9)])
def test_tiny_frames_are_not_taken_for_speed(bits, trip, lag, costs):
    assert worst_lag(simulate(bits, trip, costs=costs, burst=250, calm=0.4), trip, start=0.01) <= lag


@pytest.mark.parametrize(("bits", "trip", "lag"), [(1e6, 0.1, 0.4), (256e3, 0.3, 0.9), (100e6, 0.3, 0.6)])
def test_it_recovers_from_a_stall(bits, trip, lag):
    frames = simulate(lambda now: 0 if 10 <= now < 20 else bits, trip)
    assert worst_lag(frames, trip, start=23, end=29) <= lag
    assert between(frames, 25, 26)[0].rung <= between(frames, 9, 10)[0].rung + (bits < 100e6)


@pytest.mark.parametrize("costs", [FIRE, SNOW])
def test_it_follows_a_tenfold_drop_and_the_return(costs):
    frames = simulate(lambda now: 1e6 if 10 <= now < 20 else 10e6, 0.1, costs=costs)
    assert worst_lag(frames, 0.1, start=13, end=20) <= 0.4
    assert {frame.rung for frame in between(frames, 25, 30)} == {0}


def test_a_longer_route_is_not_taken_for_a_queue():
    frames = simulate(100e6, lambda now: 0.02 if now < 10 else 0.3)
    assert {frame.rung for frame in between(frames, 18, 30)} == {0}
    assert fps(frames, 18, 28) > 29


def test_a_silent_local_terminal_plays_in_full():
    frames = simulate(1e9, 0, 5, answers=lambda now: False, remote=False)
    assert {frame.rung for frame in between(frames, 0.6, 5)} == {0}
    assert fps(frames, 1, 4) > 29


def test_a_silent_remote_terminal_gets_a_modest_rate():
    frames = simulate(1e9, 0.1, 20, answers=lambda now: False)
    assert 0.5 * MODEST_RATE < sum(frame.size for frame in between(frames, 5, 15)) / 10 <= 1.02 * MODEST_RATE


@pytest.mark.parametrize("remote", [False, True])
def test_it_plays_on_through_silence_and_picks_up_again(remote):
    frames = simulate(100e6, 0.01, 40, answers=lambda now: not 5 < now < 30, remote=remote)
    assert fps(frames, 6, 9) >= 2 and fps(frames, 9, 15) >= 2
    assert fps(frames, 23, 30) >= 12
    assert {frame.rung for frame in between(frames, 37, 40)} == {0}


@pytest.mark.parametrize("costs", [FIRE, INFERNO])
def test_bandwidth_is_a_ceiling(costs):
    frames = simulate(1e9, 0.001, 20, costs, remote=False, ceiling=500e3 / 8)
    assert 300e3 < 8 * sum(frame.size for frame in between(frames, 0, 20)) / 20 <= 505e3


def test_exact_quality_drops_frames_but_never_detail():
    frames = simulate(1e6, 0.1, 10, quality="exact")
    assert min(frame.size for frame in frames) >= 0.8 * FIRE[0]
    assert 5 < fps(frames, 2, 9) < 10


def test_an_effect_that_rests_at_a_low_frame_rate_gives_up_detail_and_not_frames():
    assert fps(simulate(1e6, 0.1, costs=INFERNO, wanted_fps=15), 3, 28) > 14.8


def test_the_measured_costs_cover_the_ladder():
    assert len(FIRE) == len(SNOW) == len(INFERNO) == len(LADDER)
