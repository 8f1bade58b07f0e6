"""`termfx EFFECT`: playing one effect in the window, in a few rows, as a screensaver, or to a file."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from termfx import effects
from termfx.app.entry import Entry
from termfx.app.run import run
from termfx.app.show import Show
from termfx.cli import config
from termfx.cli.arguments import Parser
from termfx.cli.entries import Sources
from termfx.engine.effect import Effect
from termfx.engine.effect_file import EffectFile
from termfx.engine.options import options_of
from termfx.engine.settings import ExportSettings, Mode, SaverSettings, Settings
from termfx.errors import UsageError, printable
from termfx.terminal.screens import Band

_GROUPS = {
    "the picture": ("text", "logo", "theme", "background", "speed", "seed"),
    "time": ("duration", "countdown", "clock", "message"),
}


def add_settings(parser: Parser) -> None:
    settings = options_of(Settings)
    for title, names in _GROUPS.items():
        parser.add_options(title, [settings.pop(name) for name in names])
    parser.add_options("the terminal", settings.values())
    parser.add_config()


def add_effect(parser: Parser, effect: type[Effect] | None) -> None:
    parser.add_own_options(options_of(effect).values() if effect else ())
    add_settings(parser)
    parser.add_options("to a file", options_of(ExportSettings).values())
    modes = [option for name, option in options_of(Mode, SaverSettings).items() if name != "cycle"]
    parser.add_options("other ways to play", modes)


def play_one(name: str, words: list[str], path: Path | None, is_listed: bool = True) -> int:
    """`path` is the file of an effect of the user's. For one that is not listed, it is also the name."""
    file = EffectFile(path) if path else None

    def play() -> int:
        effect = file.load() if file else effects.find(name)
        command = name if is_listed else "run"
        usage = f"%(prog)s {'FILE ' * (not is_listed)}[options]"
        parser = Parser(prog=f"termfx {command}", usage=usage, description=effects.summary(effect))
        add_effect(parser, effect)
        typed = parser.read(words)
        stored = config.load(typed.get("config"))  # first, since a flag may name one of its palettes
        stored.own |= {name: path} if path and is_listed else {}
        sources = Sources(stored, typed, parser.check(typed), own_flags={name: parser.check_own(typed)})
        sources.unlisted = set() if is_listed else {name}
        with sources.locating_errors(name, effect):
            return _play(sources, name, file, effect)

    return blaming([file] if file else [], play)


def saver_show(entries: list[Entry], settings: Settings, values: dict[str, Any]) -> Show:
    show = Show(entries, settings, saver := SaverSettings(**SaverSettings.pick(values)))
    if saver.burn_screen:
        from termfx.text.burn_screen import opening

        show.opening = opening()
    return show


def blaming(files: Iterable[EffectFile], play: Callable[[], int]) -> int:
    """An error in a user's effect is reported as their own line, not as our traceback."""
    try:
        return play()
    except Exception as error:
        lines = next(filter(None, (file.blame(error) for file in files)), None)
        if lines is None:
            raise
        print("termfx: " + "\n".join(map(printable, lines)), file=sys.stderr)
        return 1


def _play(sources: Sources, name: str, file: EffectFile | None, effect: type[Effect]) -> int:
    flags = sources.flags
    sources.saver = sources.values(name, effect).get("screensaver", False) and not flags.get("inline")
    first = sources.entry(name, file, effect)
    if "output" in flags:
        from termfx.cli.exporting import export

        _refuse(flags, options_of(Mode, SaverSettings), "does not go with --output")
        return export(first, ExportSettings(**ExportSettings.pick(flags)), flags)
    _refuse(flags, options_of(ExportSettings), "needs --output")
    if sources.saver:
        return run(saver_show([first], first.settings, sources.values(name, effect)))
    _refuse(flags, options_of(SaverSettings), "needs --screensaver")
    if flags.get("inline"):
        _refuse(flags, ["screensaver"], "does not go with --inline")
        first.settings.duration = flags.get("duration")  # the config file's is for the whole window
        return run(Show([first], first.settings, band=Band(flags["inline"], stays=True)))
    # The others follow on Tab, in a ring.
    others = sorted((other for other in sources.names() if other != name), key=lambda other: other < name)
    return run(Show([first, *map(sources.entry, others)], first.settings))


def _refuse(flags: dict[str, Any], names: Iterable[str], why: str) -> None:
    for name in names:
        if flags.get(name):
            raise UsageError(f"--{name.replace('_', '-')} {why}")
