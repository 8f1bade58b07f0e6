import numpy as np
import pytest

from termfx.paint.fluid import Fluid
from tests.support.scenes import scene


def stirred(tank):
    fluid = Fluid(dyes=1, tank=tank)
    fluid.resize(160, 80)
    fluid.dyes[0] = fluid.fine.spots(-0.4, 0.5, 0.1)
    fluid.stir(fluid.coarse.spots(-0.4, 0.5, 0.15), 1, 0)
    return fluid


@pytest.mark.parametrize("tank", [True, False])
def test_a_push_loses_its_divergence_and_carries_the_dye_whole(tank):
    def divergence():
        return np.abs(np.gradient(fluid.velocity[0], axis=1) + np.gradient(fluid.velocity[1], axis=0)).max()

    fluid = stirred(tank)
    pushed, dye = divergence(), fluid.dyes.sum()
    for _ in range(30):
        fluid.step(1 / 30, swirl=0, drag=0)
    assert divergence() < 0.03 * pushed
    assert fluid.dyes.min() >= 0 and fluid.dyes.sum() == pytest.approx(dye, rel=0.1)
    assert (fluid.dyes * fluid.fine.x).sum() / fluid.dyes.sum() > -0.25


def test_a_wind_passes_through_open_air_but_not_through_a_tank():
    for tank, speed in ((False, 1), (True, 0)):
        fluid = stirred(tank)
        fluid.velocity[0] = 1
        fluid.step(1 / 30, swirl=0, drag=0)
        assert fluid.velocity[0].mean() == pytest.approx(speed, abs=0.05)


def test_a_quick_hand_leaves_an_unbroken_wake_behind_the_torch():
    running = scene("torch", (120, 60), background="black")
    for x in [0.2] * 45 + list(np.linspace(0.2, 0.9, 8)):
        running.stage.pointer.move_to(x, 0.7)
        running.advance(1 / 30)
    assert (running.draw().pixels[:, 36:84, 0].max(axis=0) > 0.7).all()


def test_at_rate_0_the_only_ink_is_the_users_and_it_fades():
    running = scene("ink", rate=0, background="black")
    assert not running.draw().pixels.any()
    running.click(0.25, 0.5)
    running.advance(0.5)
    y, x = (running.draw().pixels.max(axis=2) > 0.5).nonzero()
    assert (x.mean(), y.mean()) == pytest.approx((20, 24), abs=7)
    for _ in range(8):
        running.advance(3)
    assert running.draw().pixels.max() < 0.02
