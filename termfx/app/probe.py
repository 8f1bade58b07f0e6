"""Asking the terminal what it can do, with nothing played."""

from contextlib import suppress
from dataclasses import dataclass

from termfx.app.outputs import Outputs
from termfx.terminal.capabilities import Capabilities
from termfx.terminal.console import Ended, Size
from termfx.terminal.events import Acked, Interrupted
from termfx.terminal.posix import PosixConsole
from termfx.terminal.screens import Place
from termfx.terminal.send_queue import Reading
from termfx.terminal.session import Request, Session

_PATIENCE_SECONDS = 2.0


@dataclass
class Probe:
    capabilities: Capabilities
    size: Size
    round_trip: float | None = None
    """To whatever answered, if anything did."""
    connection: str | None = None
    reading: Reading | None = None


def probe(colors: str, only_colors: bool = False) -> Probe:
    console = PosixConsole()
    session = Session(console, Request(place=Place() if only_colors else None, colors=colors, patience=0))
    found = Probe(session.capabilities, console.size())
    if not console.in_front() or (only_colors and found.capabilities.colors.final):
        return found
    with suppress(Ended), session.entered():
        outputs = Outputs(session, "auto", insists=False)
        session.pane.update(console.now())
        while session.acks.open and (left := session.opened_at + _PATIENCE_SECONDS - console.now()) > 0:
            events = session.wait(left)
            if any(isinstance(event, Acked) and event.number == session.opening_ack for event in events):
                found.round_trip = console.now() - session.opened_at
            if any(isinstance(event, Interrupted) for event in events):
                break
            outputs.ask(images=not only_colors)
        if found.capabilities.multiplexer == "tmux":
            console.wait(0.3)
            session.pane.update(console.now() + 1)
        found.size, found.connection = session.picture_size(), session.pane.connection
        found.reading = session.send_queue.read(found.connection)
    return found
