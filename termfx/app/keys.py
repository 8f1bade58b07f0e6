"""What each key does while an effect plays. The key help and `termfx --help` are made from this table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from termfx.engine.effect import Effect
from termfx.engine.options import options_of
from termfx.paint.palette import Palette

if TYPE_CHECKING:
    from termfx.app.controls import Controls

# The effects of a user's that have a `key` method have always been given these.
_YIELDED = ("o", "s", "g")


class Binding(NamedTuple):
    label: str
    meaning: str
    actions: dict[str, Callable[[Controls], object]]
    """By key name. A row with none is only for the help: its keys are dealt with elsewhere."""
    mouse: str = ""
    applies: Callable[[Controls], object] = lambda _: True


def _has(controls: Controls, name: str, *types: type) -> bool:
    option = options_of(type(controls.playlist.scene.effect)).get(name)
    return option is not None and option.type in types


KEYS = (
    Binding("arrows", "steer", {}, mouse="mouse"),
    Binding("Enter", "stir it up", {}, mouse="click"),
    Binding(
        "+ and -",
        "size",
        dict.fromkeys("+=", lambda controls: controls.turn("scale", 1))
        | dict.fromkeys("-_", lambda controls: controls.turn("scale", -1)),
        mouse="wheel",
        applies=lambda controls: _has(controls, "scale", int, float),
    ),
    Binding(
        "p",
        "next palette",
        {"p": lambda controls: controls.turn("palette", 1)},
        applies=lambda controls: _has(controls, "palette", Palette),
    ),
    Binding("o, Ctrl-O", "options", dict.fromkeys(("o", "ctrl_o"), lambda controls: controls.open_options())),
    Binding(
        "s",
        "save the tweaks",
        {"s": lambda controls: controls.save()},
        applies=lambda controls: controls.playlist.entry.save,
    ),
    Binding("g", "next glyphs", {"g": lambda controls: controls.next_glyphs()}),
    Binding(
        "Tab, Shift-Tab",
        "next, previous effect",
        {"tab": lambda controls: controls.skip(1), "shift_tab": lambda controls: controls.skip(-1)},
    ),
    Binding("space", "pause", {"space": lambda controls: controls.toggle_pause()}),
    Binding("Ctrl-L", "repaint", {}),
    Binding("?", "these keys", {"?": lambda controls: controls.toggle_help()}),
    Binding(
        "q, Esc, Ctrl-C",
        "quit",
        dict.fromkeys("qQ", lambda controls: controls.quit()) | {"escape": lambda controls: controls.back()},
    ),
)


def action_for(key: str, controls: Controls, in_menu: bool) -> Callable[[Controls], object] | None:
    """None if the key is the effect's."""
    if key in _YIELDED and not in_menu and takes_letters(controls.playlist.scene.effect):
        return None
    rows = (row for row in KEYS if key in row.actions and row.applies(controls))
    return next((row.actions[key] for row in rows), None)


def takes_letters(effect: Effect) -> bool:
    return not str(getattr(effect.key, "__module__", "")).startswith("termfx.")


def described(mouse: bool = True, controls: Controls | None = None) -> list[tuple[str, str]]:
    """Each row's keys and their meaning. With `controls`, only those that work in the effect that is on."""
    yielded = _YIELDED if controls and takes_letters(controls.playlist.scene.effect) else ()
    pairs = []
    for row in KEYS:
        keys = [key for key in (*row.label.split(", "), mouse and row.mouse) if key and key not in yielded]
        if keys and (controls is None or row.applies(controls)):
            pairs.append((", ".join(keys), row.meaning))
    return pairs
