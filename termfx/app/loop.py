"""The loop: wait, take input, and draw a frame when one is due and the display has room for it.

The simulation gets the real time since the last frame, so a dropped frame never slows it. The loop reads
no clock and touches no terminal but through its arguments.
"""

from collections.abc import Callable
from math import inf

from termfx.app.controller import Controller
from termfx.app.countdown import Countdown
from termfx.app.display import Display
from termfx.app.guard import Window
from termfx.app.playlist import Playlist
from termfx.app.stats import Stats
from termfx.engine.settings import Settings
from termfx.frame.frame import Frame
from termfx.overlay.captions import with_captions
from termfx.terminal.events import Event, Interrupted, Mouse, Repaint

# An editor's save shows within two looks, which still feels immediate.
WATCH_SECONDS = 0.15
# The most time to spend simulating for one frame, so that keys work however slow the effect.
STEP_SECONDS = 0.1
# A wait does not count a laptop's sleep, so whatever follows real time is looked at this often.
_REAL_TIME_SECONDS = 1.0

type Opening = Callable[[Frame, float], Frame | None]
"""Lays something over the first frames, given the seconds so far. It gives None once it is over."""


class Loop:
    """Its times are in seconds of play, which leave out time spent suspended."""

    def __init__(
        self,
        clock: Callable[[], float],
        display: Display,
        playlist: Playlist,
        controller: Controller,
        settings: Settings,
        countdown: Countdown | None = None,
        opening: Opening | None = None,
        duration: float = inf,
    ) -> None:
        self.stats = Stats(0)
        self._clock, self._began = clock, clock()
        self._display = display
        self._playlist = playlist
        self._controller = controller
        self._settings = settings
        self._countdown = countdown
        self._opening = opening
        self._duration = duration
        self._due = self._simulated_to = self._watched = 0.0
        self._drawn_at = -inf
        self._fitted = False
        self._announced: object = None
        self._picture: Frame | None = None
        """The effect's last frame, for as long as a pause leaves it true."""

    def now(self) -> float:
        return self._clock() - self._began

    def run(self) -> None:
        sleep = 0.0
        while True:
            if events := self._display.wait(max(0.0, sleep)):
                with self._display.interruptible():
                    for event in events:
                        self._handle(event)
            if self._controller.finished or self._time_left() <= 0:
                return
            sleep = self._due - self.now()
            if sleep <= 0 and (sleep := self._display.delay()) <= 0:
                self._frame(self.now())
                sleep = self._due - self.now()
            sleep = min(sleep, self._time_left(), _REAL_TIME_SECONDS if self._countdown else inf)

    def finish(self) -> None:
        """Leave a picture that is complete, and has no notice on it."""
        self._fit()
        frame = self._playlist.scene.themed(self._captioned(self._playlist.draw(), self.now()))
        self._display.show(frame, self._settings.fps, still=False, whole=True)

    def _time_left(self) -> float:
        """However short the duration, one frame is tried."""
        tried = self._drawn_at > -inf or self._display.delay() > 0
        left = self._duration - self.now() if tried else inf
        return min(left, self._countdown.left if self._countdown else inf)

    def _handle(self, event: Event) -> None:
        controller = self._controller
        if isinstance(event, Interrupted):
            controller.finished = True
        elif isinstance(event, Repaint):
            self._began += event.away
            self._fitted = False
        elif not controller.finished:
            was_paused = controller.paused
            controller.handle(event, self.now())
            if was_paused:
                self._simulated_to = self.now()
        if not (isinstance(event, Mouse) and event.action == "move"):
            self._picture = None
        # The answer to input waits for no resting rate, but keeps to the usual one.
        self._due = min(self._due, self._drawn_at + 1 / self._playlist.entry.settings.fps)

    def _frame(self, now: float) -> None:
        controller = self._controller
        with self._display.interruptible():
            wake = self._step(now)
            stepped = self.now()
            if self._picture is None or not controller.paused:
                self._picture = self._playlist.draw()
            frame = self._overlaid(self._picture, now)
        drawn, fps = self.now(), self._fps(now)
        sent = self._display.show(frame, fps, still=controller.paused)
        if self._settings.stats:
            self.stats.record(sent.size, [now, stepped, drawn, sent.encoded_at - self._began, self.now()])

        # Keep to the beat, but never hurry to make up for frames that were dropped.
        self._drawn_at, self._due = now, max(self._due + 1 / fps, now + 0.5 / fps)
        if controller.paused and not sent.size:
            self._due = max(self._due, min(wake, now + self._stays_true()))

    def _step(self, now: float) -> float:
        """Bring everything up to now. Gives when the controller next needs a frame."""
        playlist, controller = self._playlist, self._controller
        if now - self._watched >= WATCH_SECONDS - 1e-6:
            self._watched = now
            if playlist.current.reload_if_saved():
                self._picture = None
        wake = controller.update(now)
        self._fit()
        if controller.drifts:
            playlist.drift(now)
        limit = self.now() + max(STEP_SECONDS, 0.5 / playlist.entry.settings.fps)
        playlist.advance(0 if controller.paused else now - self._simulated_to, lambda: self.now() > limit)
        self._simulated_to = now
        self._fit()
        return wake

    def _fit(self) -> None:
        playlist, display = self._playlist, self._display
        if self._announced != (showing := (playlist.scene, playlist.entry.settings.theme)):
            self._announced, self._fitted = showing, False
            display.restart(playlist.entry.settings)
        if not self._fitted:
            self._fitted, self._picture = True, None
            playlist.fit(
                Window(display.geometry, display.capabilities.background, display.capabilities.theme)
            )

    def _overlaid(self, frame: Frame, now: float) -> Frame:
        if self._opening and (opened := self._opening(frame, now)):
            frame = opened
        else:
            self._opening = None
        stats = self.stats.live if self._settings.stats else ""
        notices = self._controller.overlays(frame.geometry, now, stats)
        return self._playlist.scene.themed(self._captioned(frame, now).with_text(*notices))

    def _captioned(self, frame: Frame, now: float) -> Frame:
        scene, settings = self._playlist.scene, self._playlist.entry.settings
        return with_captions(
            frame,
            clock=settings.clock,
            message=settings.message,
            countdown=self._countdown.left if self._countdown else None,
            drift=now if self._controller.drifts else None,
            aside=scene.stage.shape is not None,
        )

    def _fps(self, now: float) -> float:
        settings = self._playlist.entry.settings
        resting = self._playlist.scene.resting_fps()
        if "fps" in settings.given or self._playlist.fading or self._opening:
            resting = settings.fps
        else:
            resting = min(settings.fps, resting * max(1, settings.speed))
        return self._controller.fps(settings.fps, resting, now)

    def _stays_true(self) -> float:
        """For how long a paused picture needs no second look."""
        entry = self._playlist.entry
        return min(
            WATCH_SECONDS if entry.file else inf,
            _REAL_TIME_SECONDS if entry.settings.clock else inf,
            self._countdown.next_tick if self._countdown else inf,
        )
