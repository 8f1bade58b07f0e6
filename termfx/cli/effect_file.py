"""`termfx run`."""

from pathlib import Path
from typing import Any

from termfx.cli import playing
from termfx.cli.arguments import Parser
from termfx.errors import UsageError


def fill(parser: Parser) -> None:
    parser.usage, parser.reads_later = "%(prog)s FILE [options]", True
    parser.add_argument("file", metavar="FILE", help="A Python file that defines a termfx.Effect.")
    playing.add_effect(parser, None)


def run(parser: Parser, typed: dict[str, Any]) -> int:
    # The file declares the flags, so it has to be found before they can be read.
    words = list(parser.words)
    path = next((word for word in words if word.endswith(".py")), None) or "".join(words[:1])
    if not path or path[0] == "-":
        parser.parse_known_args(words)
        raise UsageError("name the file first, as in: termfx run my_effect.py")
    words.remove(path)
    return playing.play_one(path, words, Path(path), is_listed=False)
