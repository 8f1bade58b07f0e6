"""`termfx random`."""

from random import Random
from typing import Any

from termfx.cli import config, playing
from termfx.cli.arguments import Parser
from termfx.cli.entries import Sources


def fill(parser: Parser) -> None:
    parser.usage = "%(prog)s [options]"
    playing.add_effect(parser, None)


def run(parser: Parser, typed: dict[str, Any]) -> int:
    stored = config.load(typed.get("config"))
    sources = Sources(stored, typed, parser.check(typed))
    name = Random(sources.values().get("seed")).choice(sources.names())
    return playing.play_one(name, parser.words, sources.file_of(name))
