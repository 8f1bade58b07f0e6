"""The options panel: choosing one of the effect's options, and stepping or typing its value."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING

from termfx.app.tweaks import Dial, dials
from termfx.engine.settings import LONGEST_MESSAGE
from termfx.frame.characters import Characters
from termfx.frame.geometry import Geometry
from termfx.overlay import menus
from termfx.overlay.card import Box
from termfx.terminal.events import Mouse

if TYPE_CHECKING:
    from termfx.app.controls import Controls

_MOVES = {"up": -1, "down": 1}
_TURNS = {"left": -1, "right": 1, "wheel-down": -1, "wheel-up": 1}


class OptionsPanel:
    def __init__(self, controls: Controls) -> None:
        self._controls = controls
        self._opened_from = controls.menu
        self._scene = controls.playlist.scene
        self._dials = list(dials(controls.playlist).values())
        self._chosen = 0
        self._draft: str | None = None
        self._whole = Box(0, 0, 0, 0)
        self._rows = menus.Rows(self._whole)

    def press(self, key: str, now: float) -> bool:
        dial = self._dial()
        if self._draft is not None:
            self._type(self._draft, key)
        elif key in _MOVES:
            self._chosen = (self._chosen + _MOVES[key]) % len(self._dials)
        elif key in _TURNS or (key == "enter" and isinstance(dial.value, bool)):
            self._controls.explaining(lambda: dial.turn(_TURNS.get(key, 1)))
        elif key == "enter":
            self._draft = ""
        elif key in ("escape", "o", "ctrl_o"):
            self._controls.menu = self._opened_from
        else:
            return False
        return True

    def point(self, mouse: Mouse, now: float) -> bool:
        if not self._whole.holds(mouse.column, mouse.row):
            return False
        index = self._rows.at(mouse.column, mouse.row, len(self._dials))
        if index is not None and self._draft is None and mouse.action != "move":
            if mouse.action in _TURNS or index == self._chosen:
                self._chosen = index
                self._controls.explaining(lambda: self._dial().turn(_TURNS.get(mouse.action, 1)))
            self._chosen = index
        return True

    def update(self, now: float) -> float:
        return inf

    def overlays(self, geometry: Geometry, report: Callable[[int], list[Characters]]) -> list[Characters]:
        option, entry = self._dial().option, self._controls.playlist.entry
        readings = [dial.reading() for dial in self._dials]
        self._whole, box = menus.options_boxes(geometry, [reading.name for reading in readings])
        self._rows = self._rows.showing(box, self._chosen, len(readings), margin=1)
        keys = [("Enter", "types"), *[("s", "saves")] * bool(entry.save), ("Esc", "")]
        help = option.help
        if self._draft is not None:
            keys, help = (
                [("Enter", "sets"), ("Esc", "cancels")],
                option.values or ", ".join(option.offered) or option.metavar or help,
            )
        panel = menus.options_panel(
            geometry,
            self._whole,
            self._rows,
            entry.name,
            readings,
            self._chosen,
            self._controls.accent,
            help=help,
            keys=keys,
            draft=self._draft,
        )
        return [panel, *report(0)]

    def described(self) -> list[tuple[str, str]]:
        return [
            ("up, down", "choose an option"),
            ("left, right", "change it"),
            ("Enter", "type a value"),
            *[("s", "save the tweaks")] * bool(self._controls.playlist.entry.save),
            ("g", "next glyphs"),
            ("Esc", "close"),
        ]

    def _dial(self) -> Dial:
        """The chosen one. After Tab or a reload, it is the new effect's option of the same name."""
        playlist = self._controls.playlist
        if playlist.scene is not self._scene:
            name, found = self._dials[self._chosen].option.name, dials(playlist)
            self._scene, self._dials, self._draft = playlist.scene, list(found.values()), None
            self._chosen = list(found).index(name) if name in found else 0
        return self._dials[self._chosen]

    def _type(self, draft: str, key: str) -> None:
        if key == "enter":
            if not draft or self._controls.explaining(lambda: self._dial().set(draft)):
                self._draft = None
        elif key == "escape":
            self._draft = None
        elif key in ("backspace", "ctrl_h"):
            self._draft = draft[:-1]
        elif key == "ctrl_u":
            self._draft = ""
        elif len(char := " " if key == "space" else key) == 1:
            self._draft = (draft + char)[:LONGEST_MESSAGE]
