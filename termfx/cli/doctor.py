"""`termfx doctor`: what was detected and why, test patterns, and how to fix what is missing."""

import sys
from typing import Any

import numpy as np
from rich.console import Console
from rich.text import Text

from termfx.app import glyph_choice
from termfx.app.probe import Probe, probe
from termfx.cli import config
from termfx.cli.arguments import Parser
from termfx.cli.entries import Sources
from termfx.cli.styles import HEADING, table
from termfx.encode.encoder import Encoder
from termfx.engine.options import options_of
from termfx.engine.settings import Settings
from termfx.errors import printable
from termfx.frame.geometry import USUAL_CELL_ASPECT
from termfx.paint.canvas import Canvas
from termfx.paint.palette import NAMED
from termfx.terminal import mosh
from termfx.terminal.capabilities import DIRECT_IMAGES, SHARED_IMAGES
from termfx.terminal.environment import Finding

_SAMPLE_COLUMNS, _SAMPLE_ROWS = 15, 5


def fill(parser: Parser) -> None:
    parser.add_config()
    parser.add_options("to try", [options_of(Settings)[name] for name in ("colors", "glyphs")])


def run(parser: Parser, typed: dict[str, Any]) -> int:
    settings = Sources(config.load(typed.get("config")), typed, parser.check(typed)).settings()
    found = probe(settings.colors)
    glyphs = glyph_choice.automatic(found.capabilities, found.size, slow=False)
    findings = _findings(
        found, glyphs if settings.glyphs == "auto" else Finding(settings.glyphs, "you chose it")
    )

    console = Console(highlight=False)
    console.print(
        table("Detected", [(name, value, Text(printable(why), "dim")) for name, value, why, _ in findings])
    )
    console.print(
        "", Text("A smooth ramp and a round disc; with boxes, the font lacks that set", HEADING), sep="\n"
    )
    has_blocks = glyphs.value != "ascii" or settings.glyphs not in ("auto", "ascii")
    names, abreast = (
        [*glyph_choice.MOSAIC_NAMES * has_blocks, "ascii"],
        max(1, found.size.columns // (_SAMPLE_COLUMNS + 1)),
    )
    for row in (names[first : first + abreast] for first in range(0, len(names), abreast)):
        print(" ".join(name.ljust(_SAMPLE_COLUMNS) for name in row).rstrip(), flush=True)
        samples = [_sample(name, found) for name in row]
        sys.stdout.buffer.write(b"".join(b" ".join(parts) + b"\n" for parts in zip(*samples, strict=True)))
    sys.stdout.flush()
    fixes: list[tuple[str | Text, ...]] = [(name, fix) for name, _, _, fix in findings if fix]
    console.print("", table("To get more", fixes) if fixes else Text("\nNothing is missing.", HEADING))
    return 0


def _findings(found: Probe, glyphs: Finding) -> list[tuple[str, str, str, str]]:
    """Rows of name, value, reason and fix."""
    capabilities, round_trip, reading = found.capabilities, found.round_trip, found.reading
    colors, multiplexer = capabilities.colors, capabilities.multiplexer
    over_ssh = found.connection and not mosh.was_started_by(found.connection)
    if colors.value == "truecolor":
        color_fix = "If the ramps show bands: set -as terminal-features ',*:RGB'" * (multiplexer == "tmux")
    elif "NO_COLOR" in colors.why:
        color_fix = "Unset NO_COLOR, or pass --colors."
    elif multiplexer == "screen":
        color_fix = "Use tmux, or GNU screen 5 with 'truecolor on' and --colors truecolor."
    else:
        color_fix = "If 'termfx doctor --colors truecolor' shows smooth ramps, export COLORTERM=truecolor."
    glyph_fix = "Use a UTF-8 locale (export LC_ALL=C.UTF-8) with narrow ambiguous-width characters."

    if capabilities.console:
        mouse = "no", "the Linux console reports none", "Use the arrow keys."
    elif 1006 not in capabilities.modes:
        mouse = "assumed", "the terminal does not say; most report it all the same", ""
    elif capabilities.modes[1006]:
        mouse = "yes", "the terminal knows SGR mouse reports", ""
    else:
        mouse = "limited", "the terminal does not know SGR mouse reports", "Use the arrow keys."

    if multiplexer:
        sync = "no", f"{multiplexer} would send the whole pane again for each frame", ""
    elif capabilities.modes.get(2026):
        sync = "yes", "the terminal knows mode 2026", ""
    else:
        sync = (
            "no",
            "mode 2026 was not confirmed",
            "If frames tear, use a terminal that has it.",
        )

    if round_trip is None:
        link = "unknown", "the terminal did not answer", "On a slow link, set a rate with --bandwidth."
    elif not (multiplexer and over_ssh):
        link = (
            f"{round_trip * 1000:.0f} ms",
            f"{multiplexer or ('mosh' if capabilities.mosh else 'the terminal')} answered",
            "",
        )
    elif reading:
        link = f"{reading.round_trip * 1000:.0f} ms", "from the ssh connection itself", ""
    else:
        link = "unknown", f"{multiplexer} hides the ssh link", "Set the link's rate with --bandwidth."

    images = "no", "kitty's graphics protocol was not confirmed"
    if capabilities.images.get(DIRECT_IMAGES):
        images = "yes", "by shared memory" if capabilities.images.get(SHARED_IMAGES) else "compressed"

    return [
        (
            "terminal",
            printable(capabilities.name or "unnamed"),
            "its own word" if capabilities.name else "",
            "",
        ),
        ("colours", colors.value, colors.why, color_fix),
        (
            "glyphs",
            glyphs.value,
            glyphs.why,
            glyph_fix * (glyphs.value == "ascii" and colors.value != "none"),
        ),
        ("pixels", *images, ""),
        (
            "cell",
            f"1 by {found.size.cell_aspect or 2:.2f}",
            "as told" if found.size.cell_aspect else "assumed",
            "",
        ),
        ("mouse", *mouse),
        ("sync", *sync),
        ("multiplexer", multiplexer or "none", "from the environment", ""),
        ("round trip", *link),
    ]


def _sample(glyphs: str, found: Probe) -> list[bytes]:
    colors, is_console = found.capabilities.colors.value, found.capabilities.console
    encoder = Encoder(_SAMPLE_COLUMNS, _SAMPLE_ROWS, colors, glyphs=glyphs, console=is_console)
    canvas = Canvas.for_window(encoder.geometry(found.size.cell_aspect or USUAL_CELL_ASPECT), (0, 0, 0))
    canvas.pixels = NAMED["glacier"].ramp(canvas.width) * np.linspace(0, 0.6, canvas.width)[:, None]
    radii = canvas.height * np.array([0.46, 0.33, 0.2])
    canvas.discs(canvas.width / 2, canvas.height / 2, radii, NAMED["fire"].ramp(9)[[4, 7, 1]])
    return encoder.still(canvas.frame()).splitlines()
