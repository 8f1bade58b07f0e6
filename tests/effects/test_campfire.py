from tests.support.scenes import assert_near, mean_levels


def test_the_campfire_matches_its_original():
    original = {80: (30, 29, 23), 95: (74, 65, 47), 110: (147, 125, 82), 125: (221, 197, 123)}
    original |= {140: (251, 243, 152), 155: (255, 254, 127), 170: (238, 214, 26)}
    assert_near(mean_levels("campfire", 120, 200, 30, backdrop="none"), original, 11)
