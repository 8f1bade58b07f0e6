"""What this terminal can do and how we know: first from the environment, then from its replies."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping
from typing import NamedTuple

from termfx.frame.color import Color
from termfx.terminal import terminfo

_TRUECOLOR_NAMES = re.compile(
    r"-direct|truecolor|kitty|ghostty|alacritty|wezterm|foot|contour|iterm|mintty|konsole|ms-terminal"
    r"|\bvte|\brio\b|xterm\.js|vscode|^st-",
    re.IGNORECASE,
)

# Every terminal either answers these or swallows them. Some print the string queries, so those
# wait for proof of a modern parser.
_SAFE_QUERIES = b"\x1b[>0q\x1b[?2026$p\x1b[?1006$p"
_COLOR_QUERIES = b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m\x1bP+q524742\x1b\\"
_BACKGROUND_QUERY = b"\x1b]11;?\x1b\\"


class Finding(NamedTuple):
    value: str
    why: str
    final: bool = True
    """If not, a reply may improve on it."""


class Abilities:
    def __init__(self, env: Mapping[str, str], colors: str, glyphs: str, blanker: bool = False) -> None:
        term = env.get("TERM", "")
        self.remote = "SSH_CONNECTION" in env or "SSH_TTY" in env
        # GNU screen's blanker has screen's environment but draws on the outer terminal.
        self.multiplexer = None if blanker else _multiplexer(env)
        self.console = term.startswith("linux")
        self.colors = _colors(env, colors, self.multiplexer)
        self.glyphs = _glyphs(env, glyphs, self.multiplexer)
        if glyphs == "auto" and self.colors.value == "none":
            self.glyphs = Finding("ascii", "half blocks need colour")
        self.unicode = _glyphs(env, "auto", None).value == "half" or glyphs == "half"
        self.name: str | None = None
        self.modes: dict[int, bool] = {}
        self.background: Color | None = None
        self._may_query = not (
            self.console or self.multiplexer == "screen" or env.get("TERM_PROGRAM") == "Apple_Terminal"
        )
        self._asked_more = False

    @property
    def look(self) -> tuple[str, str, Color | None]:
        """All that the picture depends on."""
        return self.colors.value, self.glyphs.value, self.background

    def first_queries(self) -> bytes:
        return _SAFE_QUERIES if self._may_query else b""

    def learn(self, reply: str, wants_background: bool) -> bytes:
        """Take in a reply, and give any further queries that it has made safe."""
        modern = False
        if match := re.fullmatch(r"\x1bP>\|(.*)\x1b\\", reply):
            self.name, modern = match[1], True
            if _TRUECOLOR_NAMES.search(match[1]):
                self._upgrade(f"the terminal says that it is {match[1]}")
        elif match := re.fullmatch(r"\x1b\[\?(\d+);(\d)\$y", reply):
            self.modes[int(match[1])], modern = match[2] in "123", True
            if self.modes.get(2026):
                self._upgrade("terminals with synchronized output all have it")
        elif re.match(r"\x1bP1\$r.*48[:;]2[:;]+(\d*[:;])?1[:;]2[:;]3m|\x1bP1\+r524742", reply):
            self._upgrade("the terminal confirmed it when asked")
        elif match := re.match(r"\x1b\]11;rgba?:([0-9a-f]+)/([0-9a-f]+)/([0-9a-f]+)", reply, re.IGNORECASE):
            red, green, blue = (int((part * 2)[:2], 16) / 255 for part in match.groups())
            self.background = red, green, blue

        if not modern or self._asked_more:
            return b""
        self._asked_more = True
        return _COLOR_QUERIES * (not self.colors.final) + _BACKGROUND_QUERY * wants_background

    def learn_block_width(self, cells: int) -> None:
        if cells == 1:
            self.glyphs, self.unicode = Finding("half", "a half block moved the cursor by one cell"), True
        else:
            self.glyphs = Finding("ascii", f"a half block moved the cursor by {cells} cells")

    def _upgrade(self, why: str) -> None:
        if not self.colors.final:
            self.colors = Finding("truecolor", why)


def _multiplexer(env: Mapping[str, str]) -> str | None:
    """The one that we talk to directly. Either may inherit the other's variable from outside."""
    term = env.get("TERM", "")
    if term.startswith("tmux"):
        return "tmux"
    if "STY" in env and (term.startswith("screen") or "TMUX" not in env):
        return "screen"
    if "TMUX" in env:
        return "tmux"
    return "screen" if term.startswith("screen") else None


def _colors(env: Mapping[str, str], choice: str, multiplexer: str | None) -> Finding:
    term = env.get("TERM", "")
    if choice != "auto":
        return Finding(choice, "you chose it")
    if env.get("NO_COLOR"):
        return Finding("none", "NO_COLOR is set")
    if multiplexer == "screen":
        return Finding("256", "GNU screen 4 garbles truecolor")
    if multiplexer == "tmux":
        return Finding("truecolor", "tmux converts it for the outer terminal")
    if term.startswith("linux"):
        return Finding("16", "this is the Linux console")
    if env.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return Finding("truecolor", "COLORTERM says so")
    if env.get("TERM_PROGRAM") == "Apple_Terminal":
        return Finding("256", "Terminal.app before macOS 26 has no truecolor")
    for variable in ("TERM", "TERM_PROGRAM", "LC_TERMINAL"):
        if _TRUECOLOR_NAMES.search(env.get(variable, "")):
            return Finding("truecolor", f"{variable} is {env[variable]}")
    if "WT_SESSION" in env:
        return Finding("truecolor", "this is Windows Terminal")
    count = 256 if "256" in term else terminfo.color_count(term)
    depth = "256" if count >= 256 else "16" if count >= 8 else "none"
    return Finding(depth, f"TERM is {term}, and the terminal has not confirmed more", final=False)


def _glyphs(env: Mapping[str, str], choice: str, multiplexer: str | None) -> Finding:
    if choice != "auto":
        return Finding(choice, "you chose it")
    # In the C locale Python sets LC_CTYPE to UTF-8 behind our back, and turns on its UTF-8 mode.
    coerced = sys.flags.utf8_mode and env.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
    locale = env.get("LC_ALL") or (not coerced and env.get("LC_CTYPE")) or env.get("LANG")
    if not locale:
        return Finding("ascii", "no locale is set", final=multiplexer is not None)
    if not re.search(r"utf-?8", locale, re.IGNORECASE):
        return Finding("ascii", f"the locale {locale} is not UTF-8")
    # Half blocks are of ambiguous width, and some terminals set up for these languages draw them wide.
    return Finding("half", f"the locale is {locale}", final=not locale.startswith(("ja", "ko", "zh")))
