"""`termfx hook`: the lines that make a shell or a multiplexer start the screensaver when idle.

The lines are the files beside this one, with each @NAME@ filled in. A hook starts termfx unasked, so
wherever it cannot tell that this is harmless, it does nothing.
"""

import os
import re
import shlex
import sys
from pathlib import Path

from termfx.errors import UsageError, printable

PROGRAMS = {
    "tmux": "tmux.conf",
    "screen": "screenrc",
    "zsh": "hook.zsh",
    "fish": "hook.fish",
    "bash": "hook.bash",
}


def hook(program: str, after: int, flags: list[str]) -> str:
    """`flags` are for the screensaver. It opens with a newline, since the user's file may not end in one."""
    # tmux and GNU screen read quotes as sh does.
    quote = _fish_quote if program == "fish" else shlex.quote
    fields = {"AFTER": str(after), "TERMFX": " ".join(map(quote, invocation()))}
    fields["FLAGS"] = "".join(f" {flag}" for flag in flags)
    fields["LOCK"] = quote(" ".join(_filled("tmux-lock.sh", fields, comments=False).splitlines()))
    return "\n" + _filled(PROGRAMS[program], fields)


def invocation() -> list[str]:
    """How to run this same termfx from anywhere, whatever the PATH is then."""
    as_module = os.path.basename(sys.argv[0]) == "__main__.py"
    path = sys.executable if as_module else os.path.abspath(sys.argv[0])
    if printable(path) != path:
        raise UsageError(f"{path}: a path with control characters cannot go in a hook")
    # -P keeps the shell's current folder, whatever that then holds, off the import path.
    return [path, "-P", "-m", "termfx"] if as_module else [path]


def _filled(name: str, fields: dict[str, str], comments: bool = True) -> str:
    text = Path(__file__).with_name(name).read_text()
    text = re.sub(r"(?m)^ *# shellcheck .*\n" if comments else r"(?m)^ *(#.*\n)?", "", text)
    return re.sub(r"@([A-Z]+)@", lambda match: fields[match[1]], text)


def _fish_quote(word: str) -> str:
    return "'" + word.replace("\\", "\\\\").replace("'", "\\'") + "'"
