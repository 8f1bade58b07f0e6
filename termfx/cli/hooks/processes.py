"""Whether anything is running on a terminal, judged from outside it."""

import os
import re
import subprocess
import termios
from typing import NamedTuple

# A shell with options but no script or command. Those in the second group have a value.
_INTERACTIVE = re.compile(
    r"-?(?:\S*/)?(?P<name>(?:ba|da|a|z|k|mk|ok|c|tc|ya|fi|elvi|pw)?sh|nu)"
    r"(?: (?:--rcfile|--init-file|-o) \S+| --[\w-]+| -[abd-zA-Z]+)*"
)
_LINE_EDITORS = ("bash", "zsh", "fish")


class Process(NamedTuple):
    pid: int
    parent: int
    in_front: bool
    tty: str | None
    command: str


def processes() -> list[Process]:
    fields = [word for name in ("pid", "ppid", "stat", "tty", "args") for word in ("-o", f"{name}=")]
    rows = (line.split(None, 4) for line in ps("-A", *fields).splitlines())
    return [
        Process(int(pid), int(parent), "+" in state, None if "?" in tty else f"/dev/{tty}", "".join(command))
        for pid, parent, state, tty, *command in rows
    ]


def ps(*words: str) -> str:
    return subprocess.run(["ps", "ww", *words], capture_output=True, text=True, errors="replace").stdout


def is_at_prompt(tty: str | None, table: list[Process]) -> bool:
    in_front = [_INTERACTIVE.fullmatch(each.command) for each in table if each.tty == tty and each.in_front]
    if not (tty and in_front and all(in_front)):
        return False
    if not any(shell and shell["name"] in _LINE_EDITORS for shell in in_front):
        return True
    # A builtin such as `read` has no process, but it shows in the modes that a prompt turns off.
    try:
        descriptor = os.open(tty, os.O_RDONLY | os.O_NOCTTY | os.O_NONBLOCK)
    except OSError:
        return False
    try:
        return not termios.tcgetattr(descriptor)[3] & (termios.ICANON | termios.ECHO)
    finally:
        os.close(descriptor)
