from tests.support.scenes import scene


def test_snow_settles_but_never_buries_the_view():
    running = scene("snow", speed=10)
    before = running.effect.drifts.mean()
    for _ in range(20):
        running.advance(3)
    assert before < running.effect.drifts.mean() < 0.2
