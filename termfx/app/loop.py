"""The loop: wait, take input, and draw a frame when one is due and the link has room for it.

The simulation gets the real time since the last frame, so a dropped frame never slows it.
"""

from __future__ import annotations

from math import inf
from time import monotonic

from termfx.app.playlist import Playlist
from termfx.app.saver import Saver
from termfx.app.stats import Stats
from termfx.encode.detail import EXACT
from termfx.encode.encoder import Encoder
from termfx.engine.scene import Scene
from termfx.engine.settings import Settings
from termfx.overlay.notices import Notices
from termfx.pacing.sender import Flow
from termfx.terminal.events import Event, Key, Mouse, Repaint, Shown
from termfx.terminal.session import Session
from termfx.terminal.terminfo import key_name


class Player:
    def __init__(self, session: Session, playlist: Playlist, settings: Settings, saver: Saver | None) -> None:
        self._session = session
        self._playlist = playlist
        self._settings = settings
        self._saver = saver
        self._flow = Flow(session, settings)
        self._notices = Notices()
        self._began = self._simulated_to = self._due = monotonic()
        self.stats = Stats(self._began)
        self._encoder: Encoder | None = None
        self._scene: Scene | None = None
        self._running = True
        self._paused = False

    def run(self) -> None:
        sleep = 0.0
        while True:
            events = self._session.wait(sleep)
            if events:
                with self._session.signals.interruptible():
                    for event in events:
                        self._handle(event, monotonic())
            now = monotonic()
            time_left = self._began + (self._settings.duration or inf) - now
            if not self._running or (time_left <= 0 and self._encoder):
                return
            next_poll = self._flow.poll(now)
            sleep = self._due - now if now < self._due else self._flow.wait(now)
            if sleep <= 0:
                self._frame(now)
                sleep = self._due - monotonic()
            sleep = min(sleep, next_poll, time_left)

    def _handle(self, event: Event, now: float) -> None:
        if isinstance(event, Shown):
            self._flow.shown(now, event.mark)
            return
        if isinstance(event, Repaint):
            self._encoder = None
            if event.away:
                self._began += event.away
                self._simulated_to = now
                self._flow.restart()
        elif self._saver:
            self._running &= not self._saver.wakes(event, now - self._began)
        elif isinstance(event, Key):
            self._press(key_name(event.sequence), now)
        elif isinstance(event, Mouse) and self._settings.mouse and not self._paused:
            self._playlist.guarded(lambda scene: _point(scene, event))
            return
        else:
            return
        if self._due == inf:
            self._due = now

    def _press(self, key: str, now: float) -> None:
        if key == "escape" and self._notices.show_keys:
            self._notices.show_keys = False
        elif key in ("q", "Q", "escape"):
            self._running = False
        elif key == "space":
            self._paused, self._simulated_to = not self._paused, now
        elif key == "?":
            self._notices.show_keys = not self._notices.show_keys
        elif key == "tab":
            self._paused, self._simulated_to = False, now
            self._playlist.skip()
        else:
            self._playlist.guarded(lambda scene: scene.press(key))

    def _frame(self, now: float) -> None:
        playlist, pacer, abilities = self._playlist, self._flow.pacer, self._session.abilities
        with self._session.signals.interruptible():
            encoder = self._encoder or self._refit()
            playlist.advance(0 if self._paused else now - self._simulated_to)
            self._simulated_to, stepped = now, monotonic()
            frame, encoder.background = playlist.draw()
        if playlist.scene is not self._scene:
            self._scene = playlist.scene
            pacer.ladder.restart(playlist.act.settings.quality)
            if not self._saver:
                self._notices.introduce(self._scene.effect, now)

        fps = playlist.act.settings.fps
        stats = self.stats.live if self._settings.stats else ""
        labels = self._notices.labels(
            now, self._session.size, abilities.unicode, self._paused, stats, playlist.error
        )
        if self._saver:
            fps = self._saver.fps(fps, now - self._began)
            floating = self._saver.decorate(frame, now - self._began, abilities.unicode)
            labels += [label for label in floating if label.row >= len(labels)]
        drawn = monotonic()

        encoder.transparent = playlist.scene.transparent
        encoder.detail = EXACT if self._paused else pacer.ladder.detail
        data = encoder.encode(frame, labels, pacer.budget(now))
        encoded = monotonic()
        if data:
            self._flow.send(encoded, data, fps)
        if self._settings.stats:
            self.stats.record(len(data), [now, stepped, drawn, encoded, monotonic()])
        # Keep to the beat, but never hurry to make up for frames that were dropped.
        self._due = inf if self._paused and not data else max(self._due + 1 / fps, now + 0.5 / fps)

    def _refit(self) -> Encoder:
        (columns, rows), abilities = self._session.size, self._session.abilities
        self._playlist.fit((columns, 2 * rows), abilities.background)
        self._encoder = Encoder(
            columns, rows, abilities.colors.value, glyphs=abilities.glyphs.value, console=abilities.console
        )
        return self._encoder


def _point(scene: Scene, mouse: Mouse) -> None:
    x = min(1.0, (mouse.column + 0.5) / scene.stage.width)
    y = min(1.0, (2 * mouse.row + 1) / scene.stage.height)
    scene.stage.pointer.move_to(x, y)
    if mouse.action == "press":
        scene.click(x, y)
    elif mouse.action in ("wheel-up", "wheel-down"):
        scene.press("+" if mouse.action == "wheel-up" else "-")
