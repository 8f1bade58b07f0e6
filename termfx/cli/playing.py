"""The commands that play: combining flags with the config file, then playing or exporting."""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from termfx import effects
from termfx.app.playlist import Act
from termfx.app.run import perform
from termfx.cli import config
from termfx.cli.arguments import Parser, fill
from termfx.cli.config import Config
from termfx.engine.effect import Effect
from termfx.engine.effect_file import EffectFile
from termfx.engine.settings import ExportSettings, SaverSettings, Settings
from termfx.errors import UsageError, printable


def play_effect(
    name: str,
    parser: Parser,
    typed: dict[str, Any],
    effect: type[Effect] | None = None,
    file: EffectFile | None = None,
) -> int:
    stored = config.load(typed.get("config"))  # first, since a flag may name one of its palettes
    flags = parser.check(typed)
    is_saver = flags.get("screensaver", stored.table(name).get("screensaver", False))
    overrides = (stored.table("screensaver") if is_saver else {}) | flags
    effect = effect or effects.find(name)
    values = stored.common | stored.table(name) | overrides
    first = Act(effect, Settings(**Settings.pick(values)), effect.pick(values), file)
    if not file:
        _try_out(first, name, stored, flags)

    if "output" in flags:
        from termfx.cli.exporting import export_with_progress

        _refuse(
            flags, ["screensaver", *Settings.others(SaverSettings.declared())], "does not go with --output"
        )
        export_with_progress(first, ExportSettings(**ExportSettings.pick(flags)))
        return 0
    _refuse(flags, list(ExportSettings.declared()), "needs --output")
    if is_saver:
        perform([first], first.settings, SaverSettings(**SaverSettings.pick(values)))
        return 0
    _refuse(flags, list(Settings.others(SaverSettings.declared())), "needs --screensaver")
    # The others follow on Tab, in a ring.
    others = sorted((other for other in effects.names() if other != name), key=lambda other: other < name)
    perform([first, *(_act(other, stored, Settings.pick(flags)) for other in others)], first.settings)
    return 0


def play_file(words: list[str]) -> int:
    # The file declares the flags, so it has to be found before they can be read.
    path = next((word for word in words if word.endswith(".py")), None) or "".join(words[:1])
    if not path or path[0] == "-":
        fill(Parser(prog="termfx run"), "run").read(words)
        raise UsageError("name the file first, as in: termfx run my_effect.py")
    file = EffectFile(Path(path))

    def play() -> int:
        effect = file.load()
        parser = fill(Parser(prog="termfx run"), "run", effect)
        return play_effect("run", parser, parser.read(words), effect, file)

    return _blaming([file], play)


def play_screensaver(parser: Parser, typed: dict[str, Any]) -> int:
    stored = config.load(typed.get("config"))
    overrides = stored.table("screensaver") | parser.check(typed)
    named = [
        part
        for word in typed["effects"]
        for part in ([word] if word.endswith(".py") else word.split(","))
        if part
    ]
    names = list(dict.fromkeys(named or overrides.get("effects") or effects.names()))
    files = {name: EffectFile(Path(name)) for name in names if name.endswith(".py")}

    def play() -> int:
        acts = [_act(name, stored, overrides, files.get(name)) for name in names]
        settings = (
            acts[0].settings if len(acts) == 1 else Settings(**Settings.pick(stored.common | overrides))
        )
        for name, act in zip(names, acts, strict=True):
            _try_out(act, name.lower(), stored, {})  # refuse a bad one now, not an hour in
        perform(acts, settings, SaverSettings(**SaverSettings.pick(overrides)))
        return 0

    return _blaming(list(files.values()), play)


def _act(name: str, stored: Config, overrides: dict[str, Any], file: EffectFile | None = None) -> Act:
    table = stored.table("run" if file else name.lower())
    settings = Settings(**Settings.pick(stored.common | table | overrides))
    own = {key: value for key, value in Settings.others(table).items() if key != "screensaver"}
    return Act(file.load() if file else name, settings, own, file)


def _try_out(act: Act, name: str, stored: Config, flags: dict[str, Any]) -> None:
    """Some values, such as a picture's path, prove bad only once the effect is made."""
    try:
        effects.create(act.effect, act.options)
    except UsageError as error:
        if str(error).partition(":")[0] in stored.table(name).keys() - flags.keys():
            raise UsageError(f"{stored.file}: [{name}] {error}") from None
        raise


def _refuse(flags: dict[str, Any], names: list[str], why: str) -> None:
    for name in names:
        if flags.get(name):
            raise UsageError(f"--{name.replace('_', '-')} {why}")


def _blaming(files: list[EffectFile], play: Callable[[], int]) -> int:
    """An error in a user's effect is reported as their own line, not as our traceback."""
    try:
        return play()
    except Exception as error:
        lines = next(filter(None, (file.blame(error) for file in files)), None)
        if lines is None:
            raise
        print("termfx: " + "\n".join(map(printable, lines)), file=sys.stderr)
        return 1
