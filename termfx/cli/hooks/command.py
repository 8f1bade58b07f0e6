"""`termfx hook`. The hidden flags are for the lines that it prints."""

import os
from argparse import SUPPRESS
from typing import Any

from termfx.cli import commands
from termfx.cli.arguments import Parser
from termfx.cli.hooks import PROGRAMS, hook, screen, tmux
from termfx.engine.options import options_of
from termfx.engine.settings import HookSettings, SaverSettings
from termfx.errors import UsageError
from termfx.terminal import mosh


def fill(parser: Parser) -> None:
    parser.add_argument("program", choices=PROGRAMS, help="The program whose start-up file is to have them.")
    parser.add_options(
        "the hook", [*options_of(HookSettings).values(), options_of(SaverSettings)["burn_screen"]]
    )
    parser.add_argument("--fire", action="store_true", help=SUPPRESS)
    parser.add_argument("--arm", action="store_true", help=SUPPRESS)


def run(parser: Parser, typed: dict[str, Any]) -> int:
    program, values = typed["program"], parser.check(typed)
    after = HookSettings(**HookSettings.pick(values)).after
    flags = {None: [], True: ["--burn-screen"], False: ["--no-burn-screen"]}[values.get("burn_screen")]
    if program == "screen" and values.get("burn_screen"):
        raise UsageError("--burn-screen needs tmux")
    if "arm" in typed and program == "screen":
        return screen.arm(after)
    if "fire" in typed:
        return _fire(program, flags)
    print(hook(program, after, flags), end="")
    return 0


def _fire(program: str, flags: list[str]) -> int:
    def play() -> int:
        return commands.run(["screensaver", *flags])

    if program == "screen":
        return screen.fire()
    if program == "tmux":
        return tmux.fire(play)
    # mosh has no alternate screen and no scrollback, so making room would lose the user's text.
    return 0 if mosh.server_of(os.getpid()) else play()
