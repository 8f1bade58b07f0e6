"""Showing frames on a session: at the link's pace, only while they can be seen, and whole."""

from contextlib import AbstractContextManager
from math import inf
from typing import NamedTuple

from termfx.app.healing import Healer
from termfx.app.outputs import Outputs
from termfx.app.sender import FrameSender
from termfx.encode.detail import EXACT
from termfx.engine.settings import Settings
from termfx.frame.frame import Frame
from termfx.frame.geometry import Geometry
from termfx.pacing.pacer import LinkState
from termfx.paint.theme import TERMINALS_OWN
from termfx.terminal.events import Acked, Event, Overwritten, Repaint, Reply
from termfx.terminal.session import Session

# A hidden pane is looked at this often, which is well within the second in which it should be back.
_HIDDEN_SECONDS = 0.25
# Bytes a second. A short play that may not ask the terminal must end on time even at 256 kbit/s.
_UNASKED_RATE = 24_000.0


class Sent(NamedTuple):
    size: int
    encoded_at: float


class Display:
    def __init__(self, session: Session, settings: Settings) -> None:
        self.capabilities = session.capabilities
        self._session, self._console = session, session.console
        self._showing = settings
        self._ceiling = settings.bandwidth and settings.bandwidth / 8
        if session.place.top is None and self.capabilities.remote:
            self._ceiling = self._ceiling or _UNASKED_RATE
        self._outputs = Outputs(session, settings.glyphs, insists="glyphs" not in settings.stored)
        self._sender = FrameSender(session, settings.quality, self._ceiling)
        self._healer = Healer()
        self._must_refit = False

    @property
    def geometry(self) -> Geometry:
        return self._outputs.geometry

    @property
    def interactive(self) -> bool:
        return self._session.listening

    def interruptible(self) -> AbstractContextManager[object]:
        return self._console.interruptible()

    def restart(self, settings: Settings) -> None:
        """Another effect is on, with these settings."""
        self._showing = settings
        self._sender.pacer.ladder.restart(settings.quality)
        self._ask()

    def next_glyphs(self) -> str:
        self._must_refit = True
        return self._outputs.step()

    def wait(self, seconds: float) -> list[Event]:
        events: list[Event] = []
        seconds = min(seconds, self._sender.poll(self._console.now()), 0 if self._must_refit else inf)
        for event in self._session.wait(seconds):
            if isinstance(event, Acked):
                self._sender.acked(self._console.now(), event.number)
            elif isinstance(event, Reply):
                self._ask()
                events.append(Repaint())
            elif isinstance(event, Overwritten | Repaint):
                events.append(self._repaint(event))
            else:
                events.append(event)
        self._sender.poll(now := self._console.now())
        if events or self._must_refit or self._outputs.wanted == "pixels" != self._outputs.glyphs:
            self._must_refit = False
            if self._outputs.refit(silent=self._sender.pacer.state(now) is LinkState.SILENT):
                self._sender.pacer.ladder.restart(self._showing.quality)
                events.append(Repaint())
        return events

    def delay(self) -> float:
        """Seconds until a frame that is due may go."""
        now, pane = self._console.now(), self._session.pane
        if pane.hidden:
            pane.update(now)
        return _HIDDEN_SECONDS if pane.hidden else self._sender.wait(now)

    def show(self, frame: Frame, fps: float, still: bool, whole: bool = False) -> Sent:
        """A `still` frame is sent exactly, and then costs nothing. A `whole` one has no byte budget."""
        output, pacer, now = self._outputs.current, self._sender.pacer, self._console.now()
        output.detail = EXACT if still else pacer.ladder.detail
        data = output.encode(frame, inf if whole else pacer.budget(now))
        encoded_at, check = self._console.now(), False
        if not still and self._session.place.top is not None:
            state = pacer.state(now)
            check = state in (LinkState.ACKED, LinkState.HIDDEN) and self._may_check(now)
            checked = state is LinkState.OPENING or self._session.acks.checks_work
            thrifty = checked or pacer.ladder.is_reduced
            data += self._healer.resent(now, len(data), frame.geometry.rows, output.resend, thrifty)
            self._must_refit |= self._outputs.judge_speed(now, pacer.ladder.is_reduced)
        if data or check:
            self._sender.send(encoded_at, data, fps, check, 0 if self._ceiling else output.unseen_bytes)
        self._session.pane.update(now)
        return Sent(len(data), encoded_at)

    def _may_check(self, now: float) -> bool:
        # These two may keep only one saved cursor, and that is the shell's.
        doubtful = self.capabilities.console or self.capabilities.is_terminal_app
        return not doubtful and self._healer.check_is_due(now)

    def _ask(self) -> None:
        self._outputs.ask(self._showing.background == "terminal", self._showing.theme == TERMINALS_OWN)

    def _repaint(self, cause: Overwritten | Repaint) -> Repaint:
        self._outputs.current.invalidate()
        self._healer.check_soon()
        if isinstance(cause, Overwritten):
            self._session.reassert()
            return Repaint()
        if cause.away:
            self._sender = FrameSender(self._session, self._showing.quality, self._ceiling)
        return cause
