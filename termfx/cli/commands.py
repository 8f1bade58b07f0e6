"""From the words typed to the command that they mean."""

import os

from termfx import effects
from termfx.cli import config, own_effects, playing
from termfx.cli.arguments import SHARED_OPTIONS, Parser
from termfx.cli.command_table import COMMANDS
from termfx.engine.options import options_of
from termfx.errors import UsageError
from termfx.terminal.environment import can_move_cursor


def run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    on_terminal = os.isatty(1) and can_move_cursor(os.environ)
    if words[:1] in (["-h"], ["--help"], ["-V"], ["--version"]) or not (words or on_terminal):
        from termfx.cli import overview

        overview.version() if words[:1] in (["-V"], ["--version"]) else overview.overview()
        return 0

    own = own_effects.find(config.path(None)) | own_effects.find(config.path(_config_named_in(words)))
    known = [*own_effects.with_built_ins(own), *COMMANDS]
    if (at := _place_of_command(words, known)) is None:
        if not on_terminal:
            raise UsageError(f"name an effect, as in: termfx fire {' '.join(words)}")
        words, at = ["gallery", *words], 0
    name, rest = words[at].lower(), words[:at] + words[at + 1 :]
    if name.endswith(".py"):
        raise UsageError(f"to play a file, use: termfx run {words[at]}")
    effects.require(words[at], known)
    if name not in COMMANDS:
        return playing.play_one(name, rest, own.get(name))
    parser, module = Parser(prog=f"termfx {name}", description=COMMANDS[name].summary), COMMANDS[name].load()
    module.fill(parser)
    return module.run(parser, parser.read(rest))


def _config_named_in(words: list[str]) -> str | None:
    """It is needed before the flags can be read, since an effect beside it may declare them."""
    words = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    return next((words[at + 1] for at, word in enumerate(words[:-1]) if word == "--config"), None)


def _place_of_command(words: list[str], known: list[str]) -> int | None:
    """The first word that is neither a flag nor the value of one."""
    for at, word in enumerate(words):
        flag = words[at - 1] if at and words[at - 1][:2] == "--" and "=" not in words[at - 1] else None
        if word[:1] != "-" and (
            flag is None or (word.lower() in known and _stands_alone(flag, word.lower()))
        ):
            return at
    return None


def _stands_alone(flag: str, command: str) -> bool:
    own = options_of(effects.find(command)) if command in effects.names() else {}
    option = (SHARED_OPTIONS | own).get(flag[2:].replace("-", "_"))
    return flag.startswith("--no-") or bool(option and (option.type is bool or option.bare))
