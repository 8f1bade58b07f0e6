"""The keys, the gallery and the options panel, on a simulated clock."""

import pytest

from termfx import Effect, effects, option
from termfx.app.entry import Entry
from termfx.app.show import Show
from termfx.engine.settings import Settings
from tests.support.fake_console import FakeConsole

UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


class Dials(Effect):
    hint = "arrows or mouse steer, click rings"
    scale: int = option(3, within=(1, 9), help="How large.")
    shiny: bool = option(False)
    mood: str = option("calm", choices=("calm", "wild"))

    def start(self, stage):
        Dials.latest, self.changes = self, []

    def option_changed(self, name):
        self.changes.append(name)

    def draw(self, canvas):
        pass


class Typed(Dials):
    def key(self, name):
        self.changes.append(name)


def watched(steps, *names, size=(80, 24), **options):
    """What the screen shows half a second after each step's keys."""
    console = FakeConsole(size)
    seen = [console.at(1 + number, keys).seen_at(1.5 + number) for number, keys in enumerate(steps)]
    console.play(*names, duration=len(steps) + 1, fps=5, **options)
    return [each[0] if each else None for each in seen]


def test_the_hint_goes_and_the_keys_come_on_request():
    hint, _, _, gone, keys, closed = watched(["", "", "", "", "?", "\x1b"], Dials)
    assert "mouse steer" in hint and "next glyphs" in keys and not gone.strip() and not closed.strip()


def test_with_no_mouse_nothing_speaks_of_it():
    hint, keys = watched(["", "?"], Dials, mouse=False)
    assert "arrows steer, Enter rings" in hint and not any(
        word in keys for word in ("mouse", "click", "wheel")
    )


def test_a_key_shows_the_new_value_for_a_moment_and_keeps_its_type():
    shown, _, later = watched(["+", "", ""], Dials)
    assert "scale 4" in shown and not later.strip()
    assert type(Dials.latest.scale) is int and Dials.latest.changes == ["scale"]
    assert "palette gas" in watched(["p"], "fire")[0]


def test_tab_and_shift_tab_go_round_and_tweaks_survive():
    seen = watched(["+", "\t", "\t", "\t", "\x1b[Z", "\t"], Dials, "pipes", "bonsai")
    assert [text.partition(":")[0].split()[-1] for text in seen[1:]] == [
        "pipes",
        "bonsai",
        "dials",
        "bonsai",
        "dials",
    ]
    assert Dials.latest.scale == 4


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_options_panel_steps_and_types_values(size):
    steps = ["o", RIGHT, DOWN + "\r", DOWN + RIGHT, UP + UP + "\r77\r", "\x157\r", "\x1b"]
    opened, stepped, *_, refused, _, closed = watched(steps, Dials, size=size)
    assert all(word in opened for word in ("scale", "shiny", "mood", "How large.")) and " 4 " in stepped
    assert "from 1 to 9" in " ".join(refused.split()) and "shiny" not in closed
    assert (Dials.latest.scale, Dials.latest.shiny, Dials.latest.mood) == (7, True, "wild")


def test_an_effect_with_its_own_keys_keeps_its_letters():
    untouched, opened, stepped = watched(["osg", "\x0f", "g"], Typed)
    assert Dials.latest.changes == ["o", "s", "g"] and "shiny" not in untouched
    assert "shiny" in opened and "glyphs quadrant" in stepped


def test_the_effect_knows_the_pointers_velocity_and_button():
    console = FakeConsole().at(1, "\x1b[<0;5;5M").at(2, "\x1b[<32;35;5M").at(3, "\x1b[<0;35;5m")
    seen = [console.seen_at(time, lambda _: vars(Dials.latest.stage.pointer).copy()) for time in (2.06, 3.9)]
    console.play(Dials, duration=4)
    assert (
        seen[0][0]["down"]
        and seen[0][0]["vx"] > 1
        and not seen[1][0]["down"]
        and abs(seen[1][0]["vx"]) < 0.01
    )


@pytest.mark.parametrize("size", [(80, 24), (40, 12)])
def test_the_gallery_is_moved_through_by_arrows_typing_and_the_mouse(size):
    console = FakeConsole(size)
    steps = ["", DOWN, "pi", "\x1b[<65;3;5M", "\x1b[<35;3;6M", "\r", "\x1b"]
    seen = [console.at(1 + number, keys).seen_at(1.8 + number) for number, keys in enumerate(steps)]
    entries = [Entry(name, Settings(fps=3)) for name in effects.names()]
    console.at(8, "q").run(Show(entries, Settings(), gallery=True))
    first, down, typed, wheeled, pointed, alone, back = (each[0] for each in seen)
    assert "> fire " in first and "> fireflies" in down and "> pipes" in typed and "> plasma" in wheeled
    assert pointed.split("\n")[5].startswith(">") and "Enter" not in alone and "Enter plays" in back
