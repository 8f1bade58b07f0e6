"""From the words typed to the command that they mean."""

from __future__ import annotations

from termfx import __version__, effects
from termfx.cli import config
from termfx.cli.arguments import COMMANDS, Parser, fill
from termfx.cli.playing import play_effect, play_file, play_screensaver
from termfx.engine.settings import HookSettings, Settings
from termfx.errors import UsageError, suggestion


def run(words: list[str]) -> int:
    """Each command's modules load only when it runs: the first frame should not wait for rich."""
    known = [*effects.names(), *COMMANDS]
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words or words[0] in ("-h", "--help", "-V", "--version"):
        from termfx.cli import reports

        reports.version(__version__) if words and words[0] in ("-V", "--version") else reports.overview()
        return 0

    at = next((index for index, word in enumerate(words) if word in known), 0) if words[0][:1] == "-" else 0
    command, rest = words[at].lower(), words[:at] + words[at + 1 :]
    if command.endswith(".py"):
        raise UsageError(f"to play a file, use: termfx run {words[at]}")
    if command[:1] == "-":
        raise UsageError(f"name an effect, as in: termfx fire {' '.join(words)}")
    if command not in known:
        raise UsageError(f"unknown effect {words[at]!r}; {suggestion(command, known)}")
    if command == "run":
        return play_file(rest)

    parser = fill(Parser(prog=f"termfx {command}"), command)
    typed = parser.read(rest)
    if command == "screensaver":
        return play_screensaver(parser, typed)
    if command not in COMMANDS:
        return play_effect(command, parser, typed)

    if command == "list":
        from termfx.cli import reports

        config.load(typed.get("config"))
        reports.catalogue()
    elif command == "config":
        from termfx.cli.template import template

        print(template(config.path(typed.get("config"))), end="")
    elif command == "hook":
        from termfx.cli.hooks import hook

        print(hook(typed["program"], HookSettings(**parser.check(typed)).after), end="")
    elif command == "completion":
        from termfx.cli.completion import completion

        print(completion(typed["shell"]))
    else:
        from termfx.cli.doctor import doctor

        doctor(Settings(**config.load(typed.get("config")).common | parser.check(typed)))
    return 0
