"""What GNU screen's hook runs. A screenrc has no conditions, so the deciding is done here."""

import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from termfx.cli.hooks import invocation
from termfx.cli.hooks.processes import is_at_prompt, processes, ps

_SYSTEM_FILES = ("/etc/screenrc", "/usr/local/etc/screenrc", "/opt/homebrew/etc/screenrc")
# Screen gives the keyboard to what it runs for `exec`, so that must end at once.
_DETACH = 'trap "" HUP; "$@" </dev/null >/dev/null 2>&1 &'


def arm(after: int) -> int:
    """Run by screen as it starts. It has one idle timer and one blanker, which may be the user's lock."""
    server = os.getppid()
    lines = list(_commands(_start_up_files(ps("-o", "args=", "-p", str(server)).strip()), set()))
    if any(map(_is_own_lock, lines)):
        _tell(server, "echo", "termfx: your own lock is set, so the screensaver is not")
        return 0
    if not any(" hook screen " in line for line in lines):  # so a file was missed, and a lock may be in it
        _tell(server, "echo", "termfx: the screensaver's line must be in your screenrc")
        return 0
    termfx = invocation()
    _tell(server, "blankerprg", *termfx, "screensaver", "--blanker")
    _tell(server, "idle", str(after), "exec", "sh", "-c", _DETACH, "sh", *termfx, "hook", "screen", "--fire")
    return 0


def fire() -> int:
    """Run in the window in view when the idle time is up."""
    server, window = os.environ.get("STY", "").partition(".")[0], f"WINDOW={os.environ.get('WINDOW')}"
    table = processes()
    ttys = [
        each.tty
        for each in table
        if str(each.parent) == server
        and each.tty
        and _DETACH not in each.command
        and window in ps("e", "-p", str(each.pid)).split()
    ]
    if ttys and all(is_at_prompt(tty, table) for tty in ttys):
        _tell(int(server), "blanker")
    return 0


def _start_up_files(command_line: str) -> list[Path]:
    """Every file that screen may have read."""
    names = [*_SYSTEM_FILES, os.environ.get("SYSSCREENRC", ""), os.environ.get("SCREENRC") or "~/.screenrc"]
    if named := re.search(r" -[a-zA-Z]*c ?(.+)", command_line):
        words = named[1].split(" ")  # ps does not say where the name ends
        names += [" ".join(words[: end + 1]) for end in range(len(words))]
    return [Path(os.path.expanduser(name)) for name in names]


def _commands(files: Iterable[Path], seen: set[Path]) -> Iterator[str]:
    for file in files:
        if not os.path.isfile(file) or file.resolve() in seen:
            continue
        seen.add(file.resolve())
        with suppress(OSError):
            for line in file.read_text(errors="replace").splitlines():
                yield line
                with suppress(ValueError):
                    if (words := shlex.split(line, comments=True))[1:] and words[0] == "source":
                        name = os.path.expanduser(os.path.expandvars(words[1]))
                        yield from _commands([file.parent / name, Path(name)], seen)


def _is_own_lock(line: str) -> bool:
    ours = re.search(r"screensaver.* --blanker|-X blanker", line)
    return not ours and bool(re.match(r"""\s*(eval\s.*["'])?(idle|blankerprg)\s+(?!off\b|0\b)""", line))


def _tell(server: int, *command: str) -> None:
    # Screen reads each word again, as if in double quotes.
    words = [re.sub(r"[\\$^]", r"\\\g<0>", word) for word in command]
    subprocess.run(["screen", "-S", str(server), "-X", *words], capture_output=True)
