"""`termfx gallery`, which is also termfx alone."""

from typing import Any

from termfx.app import run as app
from termfx.app.show import Show
from termfx.cli import config
from termfx.cli.arguments import Parser
from termfx.cli.entries import Sources
from termfx.cli.playing import add_settings
from termfx.engine.subject import Subject


def fill(parser: Parser) -> None:
    parser.usage = "%(prog)s [options]"
    add_settings(parser)


def run(parser: Parser, typed: dict[str, Any]) -> int:
    stored = config.load(typed.get("config"))
    sources = Sources(stored, typed, parser.check(typed))
    with sources.locating_errors(""):
        Subject(settings := sources.settings()).load()
    return app.run(Show(list(map(sources.entry, sources.names())), settings, gallery=True))
