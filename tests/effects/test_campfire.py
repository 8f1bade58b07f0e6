import pytest

from termfx.engine.effect import set_option
from termfx.errors import OptionError
from tests.support.scenes import assert_near, mean_levels, scene


def test_the_campfire_matches_its_original():
    original = {80: (30, 29, 23), 95: (74, 65, 47), 110: (147, 125, 82), 125: (221, 197, 123)}
    original |= {140: (251, 243, 152), 155: (255, 254, 127), 170: (238, 214, 26)}
    assert_near(mean_levels("campfire", 120, 200, 30, backdrop="none"), original, 11)


def test_a_bad_backdrop_while_playing_is_refused_and_the_old_one_stays(tmp_path):
    running = scene("campfire")
    before = running.draw().pixels.copy()
    with pytest.raises(OptionError, match=r"^backdrop: .*no such file"):
        set_option(running.effect, "backdrop", tmp_path / "gone.png")
    assert (running.draw().pixels == before).all()
