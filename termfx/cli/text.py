"""`termfx text`."""

import os
import random
import shutil
import sys
from contextlib import ExitStack
from typing import Any

from termfx.cli import config
from termfx.cli.arguments import Parser
from termfx.engine.options import options_of
from termfx.engine.settings import Settings
from termfx.errors import UsageError, suggestion
from termfx.text import styles

_RANDOM = "random"
# The config file's other settings are meant for an effect that has the whole window.
_OF_THE_TERMINAL = ("fps", "quality", "colors", "glyphs", "bandwidth")


def fill(parser: Parser) -> None:
    parser.usage, parser.rest = "COMMAND | %(prog)s [STYLE] [FILE] [options]", "words"
    choices = ", ".join(styles.names())
    parser.add_argument("style", nargs="?", metavar="STYLE", help=f"{choices}, or {_RANDOM} (the default).")
    parser.add_argument("file", nargs="?", metavar="FILE", help="Read this instead of standard input.")
    parser.add_argument("--text", metavar="TEXT", help="Show this instead of standard input.")
    parser.add_argument("--away", action="store_true", help="Destroy the text instead.")
    settings = options_of(Settings)
    parser.add_options("the animation", [settings[name] for name in ("duration", "seed")])
    parser.add_options("the terminal", [settings[name] for name in (*_OF_THE_TERMINAL, "stats")])
    parser.add_config()


def run(parser: Parser, typed: dict[str, Any]) -> int:
    flags = parser.check(typed)
    style, file = _style_and_file(
        [*(typed[key] for key in ("style", "file") if key in typed), *typed.get("words", [])]
    )
    given = os.fsencode(typed["text"]).removesuffix(b"\n") + b"\n" if "text" in typed else b""
    if given and file:
        raise UsageError(f"give {file} or --text, not both")
    if not (given or file) and (sys.stdin is None or os.isatty(0)):
        raise UsageError("no text; pipe it in (ls | termfx text), name a file, or use --text")

    with ExitStack() as stack:
        try:
            source = stack.enter_context(
                open(os.devnull if given else 0 if file in (None, "-") else file, "rb", 0)
            )
        except OSError as error:
            raise UsageError(f"{file or 'standard input'}: {error.strerror}") from None
        if not os.isatty(1):
            with open(1, "wb", 0, closefd=False) as output:
                output.write(given)
                shutil.copyfileobj(source, output)
            return 0

        from termfx.text.printing import Printer

        stored = config.load(typed.get("config")).common
        stored = {name: stored[name] for name in _OF_THE_TERMINAL if name in stored}
        settings = Settings(**stored | flags, background="terminal", mouse=False)
        settings.stored = stored.keys() - flags.keys()
        if style == _RANDOM:
            style = random.Random(settings.seed).choice(styles.names())
        Printer(source.fileno(), given).print(styles.find(style), "away" in typed, settings)
    return 0


def _style_and_file(words: list[str]) -> tuple[str, str | None]:
    """They may come in either order. A file that is named like a style needs ./ before it."""
    known = [*styles.names(), _RANDOM]
    style = next((word for word in words if word.lower() in known), None)
    if style:
        words.remove(style)
    elif words and words[0].isalpha() and not os.path.lexists(words[0]):
        raise UsageError(f"{words[0]!r} is no style and no file; {suggestion(words[0], known)}")
    if len(words) > 1:
        raise UsageError(f"unexpected argument {words[1]!r}; for several files, use: cat FILES | termfx text")
    return (style or _RANDOM).lower(), words[0] if words else None
