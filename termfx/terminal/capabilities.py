"""What this terminal can do and how we know: first from the environment, then from its replies.

Some terminals print a query that they do not know. So there are three rounds, and each is asked only once an
answer has shown it to be safe: who the terminal is, which modes it has, and then the string queries.
"""

import os
import re
from collections.abc import Mapping

from termfx.frame.color import Color
from termfx.paint.theme import Theme
from termfx.terminal import environment, mosh
from termfx.terminal.environment import TRUECOLOR_NAMES, Finding
from termfx.terminal.known_terminals import Identity

_WHO = b"\x1b[>0q\x1b[>c"
_MODES = b"\x1b[?2026$p\x1b[?1006$p\x1b[16t"
_TRUECOLOR = b"\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[m\x1bP+q524742\x1b\\"
_BACKGROUND = b"\x1b]11;?\x1b\\"
_THEME = _BACKGROUND + b"\x1b]10;?\x1b\\" + b"".join(b"\x1b]4;%d;?\x1b\\" % entry for entry in range(1, 7))
_THEME_ORDER = ("11", "10", *(f"4;{entry}" for entry in range(1, 7)))
# Secondary device attributes.
_TERMINAL_APP, _GNU_SCREEN, _VTES = (1, 95), 83, (1, 61, 65)
DIRECT_IMAGES, SHARED_IMAGES = 31, 32
"""The ids in the two graphics queries."""


class Capabilities:
    def __init__(self, env: Mapping[str, str], colors: str = "auto", blanker: bool = False) -> None:
        self._env = env
        # GNU screen's blanker has screen's environment but draws on the outer terminal.
        self.multiplexer = None if blanker else environment.multiplexer(env)
        server = None if self.multiplexer else mosh.server_of(os.getpid())
        self.mosh = server is not None
        self.remote = not self.mosh and ("SSH_CONNECTION" in env or "SSH_TTY" in env)
        """Whether a link may queue what we send. mosh drops frames instead."""
        self.console = env.get("TERM", "").startswith("linux")
        self.colors = environment.colors(env, self.multiplexer, server)
        if colors != "auto":
            self.colors = Finding(colors, "you chose it")
        self.blocks = environment.blocks(env, self.multiplexer)
        self.name: str | None = None
        self.identity = Identity("xterm.js" if env.get("TERM_PROGRAM") == "vscode" else "")
        self.modes: dict[int, bool] = {}
        self.images: dict[int, bool] = {}
        """The answer to each graphics query."""
        self.cell_aspect: float | None = None
        self.modern = False
        """Whether it has shown that it parses string queries."""
        self.is_terminal_app = env.get("TERM_PROGRAM") == "Apple_Terminal"
        self._told_colors: dict[str, Color] = {}
        self._asked: set[bytes] = set()
        self._parses_modes = False

    @property
    def background(self) -> Color | None:
        return self._told_colors.get("11")

    @property
    def theme(self) -> Theme | None:
        told = {
            name: self._told_colors.get(key) for name, key in zip(Theme._fields, _THEME_ORDER, strict=True)
        }
        return (
            Theme(**{n: c for n, c in told.items() if c})
            if told["background"] and told["foreground"]
            else None
        )

    @property
    def own_glyphs(self) -> list[str]:
        """The finer glyph sets that it draws by itself. Behind a multiplexer, any terminal may attach."""
        return [] if self.multiplexer or self.mosh else self.identity.own_glyphs

    def queries(self, background: bool, theme: bool) -> bytes:
        """Those that are safe by now, and have not been asked."""
        due = {
            _WHO: not (self.console or self.multiplexer == "screen" or self.is_terminal_app),
            _MODES: self._parses_modes,
            _TRUECOLOR: self.modern and not self.colors.final,
            _BACKGROUND: self.modern and background,
            _THEME: self.modern and theme,
        }
        fresh = [query for query, is_due in due.items() if is_due and query not in self._asked]
        self._asked.update(fresh)
        return b"".join(fresh)

    def learn(self, reply: str) -> None:
        if match := re.fullmatch(r"\x1bP>\|(.*)\x1b\\", reply):
            self._learn_name(match[1])
        elif match := re.fullmatch(r"\x1b\[>(\d+);(\d+);?\d*c", reply):
            self._learn_attributes(int(match[1]), int(match[2]))
        elif match := re.fullmatch(r"\x1b\[\?(\d+);(\d)\$y", reply):
            self.modes[int(match[1])], self.modern = match[2] in "123", True
            if self.modes.get(2026):
                self._upgrade("terminals with synchronized output all have it")
        elif re.match(r"\x1bP1\$r.*48[:;]2[:;]+(\d*[:;])?1[:;]2[:;]3m|\x1bP1\+r524742", reply):
            self._upgrade("the terminal confirmed it when asked")
        elif match := re.match(r"(?i)\x1b\](1[01]|4;\d);rgba?:([\da-f]+)/([\da-f]+)/([\da-f]+)", reply):
            red, green, blue = (int((part * 2)[:2], 16) / 255 for part in match.groups()[1:])
            self._told_colors[match[1]] = red, green, blue
        elif match := re.fullmatch(r"\x1b\[6;(\d+);([1-9]\d*)t", reply):
            self.cell_aspect = int(match[1]) / int(match[2])
        elif match := re.fullmatch(r"\x1b_Gi=(\d+);(.*)\x1b\\", reply):
            self.images[int(match[1])] = match[2] == "OK"

    def learn_block_width(self, cells: int) -> None:
        moved = "one cell" if cells == 1 else f"{cells} cells"
        self.blocks = Finding("half" if cells == 1 else "ascii", f"a half block moved the cursor by {moved}")

    def _learn_name(self, name: str) -> None:
        self.name, self.identity, self.modern, self._parses_modes = name, Identity.read(name), True, True
        if self.identity.name in ("tmux", "zellij"):
            self.multiplexer = self.identity.name
        if TRUECOLOR_NAMES.search(name):
            self._upgrade(f"the terminal says that it is {name}")

    def _learn_attributes(self, kind: int, version: int) -> None:
        """They come after the name, if there is one."""
        if self.name:
            return
        self.is_terminal_app = (kind, version) == _TERMINAL_APP
        self._parses_modes = not self.is_terminal_app and kind != _GNU_SCREEN
        if kind in _VTES and 3600 <= version < 20000:
            self.identity = Identity("vte", (version,))
            self._upgrade("this is a VTE terminal")
        elif kind == 0 and self._env.get("TERM") == "alacritty":
            self.identity = Identity("alacritty", (version,))
        elif (kind, version) == (0, 276):
            self.identity = Identity("xterm.js")

    def _upgrade(self, why: str) -> None:
        if not self.colors.final:
            self.colors = Finding("truecolor", why)
