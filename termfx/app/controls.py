"""Playing by hand: giving keys and the mouse to a menu, the table of keys or the effect, and answering."""

from collections.abc import Callable
from math import inf
from typing import Protocol

from termfx.app import keys
from termfx.app.options_panel import OptionsPanel
from termfx.app.playlist import Playlist
from termfx.app.tweaks import dials
from termfx.engine.effect import Effect
from termfx.engine.pointer import IDLE_SECONDS, RETURN_SECONDS
from termfx.engine.scene import Scene
from termfx.errors import UsageError
from termfx.frame.characters import Characters
from termfx.frame.color import Color
from termfx.frame.geometry import Geometry
from termfx.overlay import notices
from termfx.overlay.card import BRIGHT, DIM, Line, Span
from termfx.overlay.menus import Reading, accent_of
from termfx.terminal.events import Focus, Key, Mouse
from termfx.terminal.terminfo import key_name

HINT_SECONDS = 3.5
VALUE_SECONDS = 1.5
MESSAGE_SECONDS = 5.0
# An s with other letters this soon before or after it is part of a line that was meant for the shell.
_WORD_BEFORE_SECONDS, _WORD_AFTER_SECONDS = 1.0, 0.4
_WHEEL_KEYS = {"wheel-up": "+", "wheel-down": "-"}
_PAUSED: list[Line] = [(Span("paused", BRIGHT), Span("  |  space resumes", DIM)), (Span("paused", BRIGHT),)]


class Menu(Protocol):
    """It has the first claim on input. `press` and `point` give whether they took it."""

    def press(self, key: str, now: float) -> bool: ...

    def point(self, mouse: Mouse, now: float) -> bool: ...

    def update(self, now: float) -> float: ...

    def overlays(self, geometry: Geometry, report: Callable[[int], list[Characters]]) -> list[Characters]:
        """`report` gives any error or statistics, starting at a column."""

    def described(self) -> list[tuple[str, str]]: ...


class Controls:
    """With `interactive` false no key reaches it, so it offers none."""

    drifts = False

    def __init__(
        self, playlist: Playlist, next_glyphs: Callable[[], str], mouse: bool, interactive: bool
    ) -> None:
        self.playlist: Playlist = playlist
        self.finished = self.paused = False
        self.menu: Menu | None = None
        self.home: Menu | None = None
        """The menu that Esc goes back to."""
        self._next_glyphs = next_glyphs
        self._mouse, self._interactive = mouse, interactive
        self._helping = False
        self._introduced: Scene | None = None
        self._now, self._touched = 0.0, -inf
        self._answer: list[Line] = []
        self._answer_until = self._hint_until = self._stray_letter_at = -inf
        self._save_at = inf

    @property
    def accent(self) -> Color:
        return accent_of(vars(self.playlist.scene.effect).get("palette"))

    def handle(self, event: Key | Mouse | Focus, now: float) -> None:
        if isinstance(event, Focus) or (isinstance(event, Mouse) and not self._mouse):
            return
        self._now = self._touched = now
        if isinstance(event, Key):
            self._press(key_name(event.sequence))
        else:
            self._point(event)

    def update(self, now: float) -> float:
        self._now = now
        if now >= self._save_at:
            self._finish_saving()
        wake = min(self._save_at, self.menu.update(now) if self.menu else inf)
        if self.playlist.scene is not self._introduced:
            self._introduced, self._answer_until = self.playlist.scene, -inf
            self.introduce()
        return min(wake, self._answer_until) if now < self._answer_until else wake

    def fps(self, usual: float, resting: float, now: float) -> float:
        return usual if now < self._touched + IDLE_SECONDS + RETURN_SECONDS else resting

    def overlays(self, geometry: Geometry, now: float, stats: str) -> list[Characters]:
        def report(left: int) -> list[Characters]:
            return notices.report(geometry, self.playlist.current.error, stats, left)

        if self._helping:
            described = self.menu.described() if self.menu else keys.described(self._mouse, self)
            return [notices.key_help(geometry, described, self.accent)]
        layers = self.menu.overlays(geometry, report) if self.menu else report(0)
        if now < self._answer_until:
            layers.append(notices.banner(geometry, self._answer, down=bool(layers)))
        elif self.paused and not self.playlist.current.error:
            layers += [] if self.menu else [notices.banner(geometry, _PAUSED)]
        elif now < self._hint_until and not layers:
            layers += notices.hint(geometry, self.playlist.entry.name, *self._hint(), self.accent)
        return layers

    def farewell(self) -> list[str]:
        """The command that repeats each tweaked effect, the one that was on last."""
        last = self.playlist.entry
        entries = [each for each in self.playlist.entries if each is not last] + [last]
        return [
            each.command(each.tweaks, each.setting_tweaks | self.playlist.shared_tweaks)
            for each in entries
            if each.command
            and (each.tweaks or each.setting_tweaks or (each is last and self.playlist.shared_tweaks))
        ]

    def introduce(self) -> None:
        self._hint_until = self._now + HINT_SECONDS if self._interactive else -inf

    def say(self, text: str) -> None:
        self._answer, self._answer_until = [(Span(text, BRIGHT),)], self._now + MESSAGE_SECONDS

    def quit(self) -> None:
        self.finished = True

    def back(self) -> None:
        self.finished = self.home is None or self.menu is self.home
        self.menu = self.home

    def toggle_help(self) -> None:
        self._helping = not self._helping

    def toggle_pause(self) -> None:
        self.paused, self._answer_until = not self.paused, -inf

    def skip(self, step: int) -> None:
        self.go_to(self.playlist.index + step)

    def go_to(self, index: int) -> None:
        self.paused = False
        self.playlist.go_to(index)

    def open_options(self) -> None:
        self.menu, self._helping, self._hint_until = OptionsPanel(self), False, -inf

    def turn(self, name: str, direction: int) -> None:
        dial = dials(self.playlist)[name]
        if self.explaining(lambda: dial.turn(direction)):
            self._show(dial.reading())

    def next_glyphs(self) -> None:
        name = self._next_glyphs()
        self.playlist.share("glyphs", name)
        self._show(Reading("glyphs", name))

    def save(self) -> None:
        if self._now > self._stray_letter_at + _WORD_BEFORE_SECONDS:
            self._save_at = self._now + _WORD_AFTER_SECONDS

    def explaining(self, action: Callable[[], object]) -> bool:
        """Whether it worked. If it is refused, the reason shows."""
        try:
            action()
        except UsageError as error:
            self.say(str(error))
            return False
        return True

    def _finish_saving(self) -> None:
        entry, self._save_at = self.playlist.entry, inf
        if save := entry.save:
            self.explaining(
                lambda: self.say(save(entry.tweaks, entry.setting_tweaks | self.playlist.shared_tweaks))
            )

    def _show(self, reading: Reading) -> None:
        self._hint_until = -inf
        if not (isinstance(self.menu, OptionsPanel) and reading.name != "glyphs"):  # it shows there already
            self._answer, self._answer_until = reading.forms(self.accent), self._now + VALUE_SECONDS

    def _hint(self) -> tuple[str, list[str]]:
        effect = self.playlist.scene.effect
        text = str(effect.hint)
        if not self._mouse:
            text = notices.without_mouse(text, enter_clicks=type(effect).key is Effect.key)
        return text, ["? keys", *["Esc list"] * (self.home is not None), "q quits"]

    def _press(self, key: str) -> None:
        if self._save_at < inf:
            if key in ("space", "enter") or (len(key) == 1 and key not in "qQs"):
                self._save_at, self._stray_letter_at = inf, self._now
            else:
                self._finish_saving()
        if self._helping and (key == "escape" or self.menu):
            self._helping = False
            if key in ("escape", "?"):
                return
        if not (self.menu and self.menu.press(key, self._now)):
            self._act_on(key)

    def _act_on(self, key: str) -> None:
        if action := keys.action_for(key, self, in_menu=self.menu is not None):
            action(self)
        else:
            if len(key) == 1 and (self.menu or not keys.takes_letters(self.playlist.scene.effect)):
                self._stray_letter_at = self._now
            self.playlist.current.run(lambda scene: scene.press(key))

    def _point(self, mouse: Mouse) -> None:
        if mouse.action == "release":
            self.playlist.scene.stage.pointer.down = False
        elif (self.menu and not self._helping and self.menu.point(mouse, self._now)) or self.paused:
            return
        stage = self.playlist.scene.stage
        x, y = stage.geometry.fractions(mouse.column, mouse.row)
        stage.pointer.move_to(x, y)
        if mouse.action in _WHEEL_KEYS:
            self._act_on(_WHEEL_KEYS[mouse.action])
        elif mouse.action == "press":
            stage.pointer.down = True
            self.playlist.current.run(lambda scene: scene.click(x, y))
        elif not mouse.held:  # it was let go outside the window
            stage.pointer.down = False
