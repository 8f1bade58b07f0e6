"""`termfx screensaver`."""

from typing import Any

from termfx import effects
from termfx.app import run as app
from termfx.cli import config, playing
from termfx.cli.arguments import Parser
from termfx.cli.entries import Sources
from termfx.engine.effect_file import EffectFile
from termfx.engine.options import options_of
from termfx.engine.settings import SaverSettings
from termfx.engine.subject import Subject


def fill(parser: Parser) -> None:
    parser.usage, parser.rest = "%(prog)s [EFFECT ...] [options]", "effects"
    parser.add_argument("effects", nargs="*", metavar="EFFECT", help="Names or .py files; all if none.")
    parser.add_options("screensaver", options_of(SaverSettings).values())
    playing.add_settings(parser)


def run(parser: Parser, typed: dict[str, Any]) -> int:
    stored = config.load(typed.get("config"))
    sources = Sources(stored, typed, parser.check(typed), saver=True)
    words = typed.get("effects") or sources.values().get("effects") or sources.names()
    parts = (part for word in words for part in ([word] if word.endswith(".py") else word.lower().split(",")))
    names = list(dict.fromkeys(filter(None, parts))) or sources.names()
    sources.unlisted = {name for name in names if name.endswith(".py")}
    for name in sorted(set(names) - sources.unlisted):
        effects.require(name, sources.names())
    files = {name: EffectFile(path) for name in names if (path := sources.file_of(name))}

    def play() -> int:
        entries = []
        for name in names:
            # A bad value is refused now, not an hour in. An effect from the user's folder breaks only itself.
            effect = (
                files[name].load()
                if name in files and (name in sources.unlisted or len(names) == 1)
                else None
            )
            with sources.locating_errors(name, effect):
                entries.append(entry := sources.entry(name, files.get(name), effect))
                Subject(entry.settings).load()
                if entry.effect and (effect or entry.options):
                    effects.create(entry.effect, entry.options)
        settings = entries[0].settings if len(entries) == 1 else sources.settings()
        return app.run(playing.saver_show(entries, settings, sources.values()))

    return playing.blaming(files.values(), play)
