"""What the environment says of the terminal, before the terminal has said anything."""

import os
import re
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from termfx.terminal import mosh, terminfo

TRUECOLOR_NAMES = re.compile(
    r"-direct|truecolor|kitty|ghostty|alacritty|wezterm|foot|contour|iterm|mintty|konsole|ms-terminal"
    r"|\bvte|\brio\b|xterm\.js|vscode|^st-",
    re.IGNORECASE,
)


class Finding(NamedTuple):
    value: str
    why: str
    final: bool = True
    """If not, a reply may improve on it."""


def can_move_cursor(env: Mapping[str, str]) -> bool:
    return env.get("TERM", "") not in ("", "dumb", "unknown")


def multiplexer(env: Mapping[str, str]) -> str | None:
    """The one that we talk to directly. Each may inherit another's variable from outside."""
    term = env.get("TERM", "")
    if term.startswith("tmux"):
        return "tmux"
    if "STY" in env and (term.startswith("screen") or "TMUX" not in env):
        return "screen"
    if "TMUX" in env:
        return "tmux"
    if "ZELLIJ" in env:
        return "zellij"
    return "screen" if term.startswith("screen") else None


def colors(env: Mapping[str, str], multiplexer: str | None, mosh_server: int | None) -> Finding:
    term = env.get("TERM", "")
    if env.get("NO_COLOR"):
        return Finding("none", "NO_COLOR is set")
    if multiplexer == "screen":
        return Finding("256", "GNU screen 4 garbles truecolor")
    if multiplexer:
        return Finding("truecolor", f"{multiplexer} takes it, whatever the outer terminal")
    if term.startswith("linux"):
        return Finding("16", "this is the Linux console")
    if env.get("COLORTERM", "").lower() in ("truecolor", "24bit"):
        return Finding("truecolor", "COLORTERM says so")
    if mosh_server and "256" in term and mosh.has_truecolor(mosh_server):
        return Finding("truecolor", "mosh has it from 1.4")
    if env.get("TERM_PROGRAM") == "Apple_Terminal":
        return Finding("256", "Terminal.app before macOS 26 has no truecolor")
    for variable in ("TERM", "TERM_PROGRAM", "LC_TERMINAL"):
        if TRUECOLOR_NAMES.search(env.get(variable, "")):
            return Finding("truecolor", f"{variable} is {env[variable]}")
    if "WT_SESSION" in env:
        return Finding("truecolor", "this is Windows Terminal")
    if term.startswith("xterm") and re.search(r"\((3[4-9]\d|[4-9]\d\d)\)", env.get("XTERM_VERSION", "")):
        return Finding("truecolor", f"this is {env['XTERM_VERSION']}")
    count = 256 if "256" in term else terminfo.color_count(term)
    depth = "256" if count >= 256 else "16" if count >= 8 else "none"
    return Finding(depth, f"TERM is {term}, and the terminal has not confirmed more", final=False)


def blocks(env: Mapping[str, str], multiplexer: str | None) -> Finding:
    """Whether half blocks will do, or only ascii."""
    locale = env.get("LC_ALL") or _users_ctype(env) or env.get("LANG")
    if not locale:
        return Finding("ascii", "no locale is set", final=multiplexer is not None)
    if not re.search(r"utf-?8", locale, re.IGNORECASE):
        return Finding("ascii", f"the locale {locale} is not UTF-8")
    # Half blocks are of ambiguous width, and some terminals set up for these languages draw them wide.
    return Finding("half", f"the locale is {locale}", final=not locale.startswith(("ja", "ko", "zh")))


def _users_ctype(env: Mapping[str, str]) -> str | None:
    """In the C locale Python sets LC_CTYPE to UTF-8 itself. Linux keeps what the process was really given."""
    value = env.get("LC_CTYPE")
    if env is not os.environ or value not in ("C.UTF-8", "C.utf8", "UTF-8"):
        return value
    with suppress(OSError), open("/proc/self/environ", "rb") as file:
        given = re.search(rb"(?:\A|\0)LC_CTYPE=([^\0]*)", file.read())
        return os.fsdecode(given[1]) if given else None
    return None if sys.platform == "darwin" and env.get("LANG") in ("C", "POSIX") else value
