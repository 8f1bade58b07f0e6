"""Declared options: their types, their steps, their scope, and how an effect hears of a change."""

from pathlib import Path
from typing import Literal, Optional

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import termfx
from termfx import Effect, Palette, UsageError, effects, option
from termfx.engine import units
from termfx.engine.effect import hook, set_option, tell_changes
from termfx.engine.options import options_of
from termfx.engine.settings import Settings
from termfx.errors import suggestion


@pytest.mark.parametrize(
    ("annotation", "typed", "value"),
    [
        (Optional[float], "2", 2.0),  # noqa: UP045
        (float | None, "2", 2.0),
        ("None | int", "2", 2),
        ("Optional[float]", "2", 2.0),
        (int | float, "2.5", 2.5),
        ("bool | None", "No", False),
        (Literal["up", "down"], "UP", "up"),
        ("termfx.Palette", "gas", Palette.parse("gas")),
        (Optional[Path], "a.txt", Path("a.txt")),  # noqa: UP045
        ("OnlyForTypeCheckers", "2", "2"),
    ],
)
def test_a_value_has_the_declared_type(annotation, typed, value):
    namespace = {"__annotations__": {"it": annotation, "other": "Unknown"}, "it": option()}
    effect = type("Mine", (Effect,), namespace | {"__module__": __name__})(it=typed)
    assert effect.it == value and type(effect.it) is type(value)


@pytest.mark.parametrize("name", effects.names())
def test_every_step_of_every_option_is_valid_and_can_be_written_down(name):
    for declared in options_of(effects.find(name), Settings).values():
        for direction in (1, -1):
            value = declared.check(declared.default)
            for _ in range(25):
                value = declared.stepped(value, direction)
                if value is not None:
                    assert declared.check(declared.written(value)) == value
                    assert declared.check(declared.plain(value)) == value


def test_a_step_back_undoes_a_step():
    class Mine(Effect):
        scale: float = option(1, within=(0.25, 3))
        count: int = option(3, within=(1, 9))
        drift: float = option(0)

    for declared in options_of(Mine).values():
        for direction in (1, -1):
            moved = declared.stepped(declared.default, direction)
            assert type(moved) is declared.type and (moved - declared.default) * direction > 0
            assert declared.name == "drift" or declared.stepped(moved, -direction) == declared.default


class Listening(Effect):
    depth: float = option(1, within=(0, 5))

    def option_changed(self, name):
        if self.depth == 4:
            raise UsageError("no")
        self.heard = [*getattr(self, "heard", []), (name, self.depth)]


def test_an_effect_hears_once_of_each_change_and_may_refuse_it():
    effect = Listening()
    tell_changes(effect)
    set_option(effect, "depth", "2")
    tell_changes(effect)
    effect.depth = 3
    tell_changes(effect)
    assert effect.heard == [("depth", 2), ("depth", 3)]
    for refused in (4, 6):
        with pytest.raises(UsageError):
            set_option(effect, "depth", refused)
        assert effect.depth == 3


@pytest.mark.parametrize("name", ["draw_shape", "option_changed", "resting_fps"])
@pytest.mark.parametrize("member", [True, "word", option(5), lambda self: 1 / 0])
def test_a_hooks_name_may_mean_something_else(name, member):
    effect = type("Mine", (Effect,), {name: member})()
    found = hook(effect, name)
    assert getattr(found, "__func__", found) is getattr(Effect, name)


def test_a_helper_named_draw_shape_is_left_to_its_class():
    class Helped(Effect):
        def draw(self, canvas):
            [self.draw_shape(canvas, shape) for shape in ("square", "circle")]

        def draw_shape(self, canvas, shape):
            assert isinstance(shape, str)

    class Hooked(Effect):
        def draw_shape(self, canvas, shape):
            super().draw_shape(canvas, shape)

    assert hook(Helped(), "draw_shape").__func__ is Effect.draw_shape
    assert hook(Hooked(), "draw_shape").__func__ is Hooked.draw_shape


@pytest.mark.parametrize("name", ["text", "logo", "theme", "speed", "background"])
def test_in_the_library_an_effects_own_option_wins_a_shared_name(name):
    def draw(self, canvas):
        canvas.pixels[0] = getattr(self, name)

    effect = type("Mine", (Effect,), {name: option(0.0), "draw": draw})
    frame = next(termfx.frames(effect, 8, 8, **{name: 0.5}, termfx_background="#0000ff"))
    assert (frame[0] == 0.5).all() and np.allclose(frame[1:], (0, 0, 1))


@pytest.mark.parametrize(
    ("written", "seconds"),
    [(90, 90), ("90", 90), ("90s", 90), ("25m", 1500), ("1h30m", 5400), ("1H 30 min", 5400), ("1.5h", 5400)],
)
def test_a_duration_is_read_as_people_write_it(written, seconds):
    assert Settings(duration=written, countdown=written).countdown == seconds


@pytest.mark.parametrize("written", ["", "m", "1h30", "30m1h", "-5", "nan", "inf", "1:30", True, "5ms"])
def test_what_is_no_clear_duration_is_refused(written):
    with pytest.raises(UsageError, match="duration: expected"):
        Settings(duration=written)


@given(st.integers(1, 10**7))
def test_a_written_duration_reads_back(seconds):
    assert units.duration(1, 1e9)(units.written_duration(seconds)) == seconds


@pytest.mark.parametrize(
    ("written", "size"), [("2MB", 2e6), ("500k", 5e5), ("1.5 mb", 1.5e6), ("1MiB", 2**20)]
)
def test_a_file_size_is_read_as_people_write_it(written, size):
    assert units.file_size(written) == size


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("fier", "fire"),
        ("star", "starfield"),
        ("SNWO", "snow"),
        ("rain", None),
        ("water", None),
        ("love", None),
    ],
)
def test_only_a_slip_gets_a_guess(word, meant):
    advice = suggestion(word, ["fire", "starfield", "snow", "run", "matrix", "lava", "life"], "no idea")
    assert advice == (f"did you mean {meant!r}?" if meant else "no idea")


@pytest.mark.parametrize("name", effects.names())
def test_the_summary_read_from_the_source_is_the_docstrings(name):
    assert effects.summary(name) == effects.summary(effects.find(name)) != ""


def test_an_options_type_may_be_an_alias_and_may_stand_beside_a_name_that_is_not_there():
    type Size = float | None

    class Mine(Effect):
        helper: ImportedOnlyForTheChecker  # noqa: F821
        speed_up: float = option(1)
        size: Size = option(1)

    effect = Mine(speed_up="0.5", size="1.5")
    assert (effect.speed_up, effect.size, Mine(size="none").size) == (0.5, 1.5, None)
