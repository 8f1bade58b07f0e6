"""`termfx doctor`: what was detected and why, a test pattern, and how to fix what is missing."""

from __future__ import annotations

import sys
from time import monotonic

from rich.console import Console
from rich.text import Text

from termfx.arrays import Floats
from termfx.cli.reports import HEADING, table
from termfx.encode.encoder import Encoder
from termfx.encode.still import still
from termfx.engine.settings import Settings
from termfx.errors import printable
from termfx.paint.canvas import Canvas
from termfx.paint.palette import NAMED
from termfx.terminal.abilities import Abilities
from termfx.terminal.events import Shown
from termfx.terminal.send_queue import Reading
from termfx.terminal.session import Session

_PATIENCE_SECONDS = 2.0


def doctor(settings: Settings) -> None:
    with Session(settings) as session:
        round_trip = _listen(session)
        reading = session.send_queue.read()
        over_ssh = session.send_queue.connection is not None
    abilities = session.abilities
    findings = _findings(abilities, round_trip, over_ssh, reading)

    console = Console(highlight=False)
    console.print(
        table("Detected", [(name, value, Text(printable(why), "dim")) for name, value, why, _ in findings])
    )
    console.print("", Text("Test pattern: three smooth ramps and a round disc", HEADING), sep="\n")
    columns = max(8, min(64, session.size[0]))
    encoder = Encoder(
        columns,
        6,
        abilities.colors.value,
        glyphs=abilities.glyphs.value,
        background="#000",
        console=abilities.console,
    )
    sys.stdout.flush()
    sys.stdout.buffer.write(still(encoder, _pattern(columns)))
    sys.stdout.flush()
    fixes: list[tuple[str | Text, ...]] = [(name, fix) for name, _, _, fix in findings if fix]
    console.print("", table("To get more", fixes) if fixes else Text("\nNothing is missing.", HEADING))


def _listen(session: Session) -> float | None:
    """Wait until every query has had its chance. Gives the round trip, if there was an answer."""
    round_trip = None
    session.send_queue.follow_reattach()
    while session.marks.open and (left := session.opened_at + _PATIENCE_SECONDS - monotonic()) > 0:
        if Shown(session.opening_mark or 0) in session.wait(left):
            round_trip = monotonic() - session.opened_at
    session.send_queue.follow_reattach(wait=True)
    return round_trip


def _findings(
    abilities: Abilities, round_trip: float | None, over_ssh: bool, reading: Reading | None
) -> list[tuple[str, str, str, str]]:
    """Rows of name, value, reason and fix."""
    colors, glyphs, multiplexer = abilities.colors, abilities.glyphs, abilities.multiplexer
    if colors.value == "truecolor":
        color_fix = "If the ramps show bands: set -as terminal-features ',*:RGB'" * (multiplexer == "tmux")
    elif "NO_COLOR" in colors.why:
        color_fix = "Unset NO_COLOR, or pass --colors."
    elif multiplexer == "screen":
        color_fix = "Use tmux, or GNU screen 5 with 'truecolor on' and --colors truecolor."
    else:
        color_fix = "If 'termfx doctor --colors truecolor' shows smooth ramps, export COLORTERM=truecolor."
    glyph_fix = "Use a UTF-8 locale (export LC_ALL=C.UTF-8) with narrow ambiguous-width characters."

    if abilities.console:
        mouse = "no", "the Linux console reports none", "Use the arrow keys."
    elif 1006 not in abilities.modes:
        mouse = "assumed", "the terminal does not say; most report it all the same", ""
    elif abilities.modes[1006]:
        mouse = "yes", "the terminal knows SGR mouse reports", ""
    else:
        mouse = "limited", "the terminal does not know SGR mouse reports", "Use the arrow keys."

    if abilities.modes.get(2026):
        sync = "yes", "the terminal knows mode 2026", ""
    else:
        sync = (
            "no",
            "mode 2026 was not confirmed",
            "If frames tear, use a terminal (and tmux 3.7) that has it.",
        )

    if round_trip is None:
        link = "unknown", "the terminal did not answer", "On a slow link, set a rate with --bandwidth."
    elif not (multiplexer and over_ssh):
        link = f"{round_trip * 1000:.0f} ms", f"{multiplexer or 'the terminal'} answered", ""
    elif reading:
        link = f"{reading.round_trip * 1000:.0f} ms", "from the ssh connection itself", ""
    else:
        link = "unknown", f"{multiplexer} hides the ssh link", "Set the link's rate with --bandwidth."

    return [
        ("terminal", printable(abilities.name or "unnamed"), "its own word" if abilities.name else "", ""),
        ("colours", colors.value, colors.why, color_fix),
        (
            "glyphs",
            glyphs.value,
            glyphs.why,
            glyph_fix * (glyphs.value == "ascii" and colors.value != "none"),
        ),
        ("mouse", *mouse),
        ("sync", *sync),
        ("multiplexer", multiplexer or "none", "from TERM, TMUX and STY", ""),
        ("round trip", *link),
    ]


def _pattern(columns: int) -> Floats:
    canvas = Canvas(columns, 12)
    width = max(1, columns - 14)
    for band, name in enumerate(("fire", "festival", "ghost")):
        canvas.pixels[4 * band : 4 * band + 4, :width] = NAMED[name].ramp(width)
    canvas.discs(columns - 6, 6, [6, 3], NAMED["fire"].ramp(9)[[4, 1]])
    return canvas.pixels
