"""Asking tmux, from a pane or from its lock command, which runs outside it on the client's own terminal."""

import os
from collections.abc import Mapping
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

_SOCKET_VARIABLE = "TERMFX_TMUX_SOCKET"
"""Set by the hook, since a lock command has no TMUX."""
_PATIENCE_SECONDS = 5
_LOOK_SECONDS, _LOOKS_A_CLIENT = 0.5, 60
# A client in control mode, such as iTerm2, shows every window.
_PANE = "#{pane_tty}|#{window_active_clients}|#{window_zoomed_flag}#{pane_active}|#{client_control_mode}"


def locked_client() -> str | None:
    """The name of the client whose lock command this is. With a colon added, it names the window in view."""
    return os.ttyname(1) if os.environ.get(_SOCKET_VARIABLE) and os.isatty(1) else None


def ask(*command: str) -> str:
    """What a tmux command prints, or nothing if it fails."""
    import subprocess

    socket = ["-S", path] if (path := os.environ.get(_SOCKET_VARIABLE)) else []
    with suppress(OSError, subprocess.TimeoutExpired):
        words = ["tmux", "-u", *socket, *command]
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE_SECONDS)
        return done.stdout.decode(errors="replace")
    return ""


class PaneWatch:
    """Whether our pane is in view, and over which ssh connection. In doubt, it is in view.

    Starting a tmux client costs far more than a look, so each is given many looks with pauses between.
    """

    def __init__(self, env: Mapping[str, str], terminal: str, in_tmux: bool) -> None:
        self.hidden = False
        self.connection = env.get("SSH_CONNECTION")
        """A pane keeps the variable that it was born with; tmux knows the present one."""
        self._pane, self._terminal = env.get("TMUX_PANE", ""), terminal
        self._client: Popen[bytes] | None = None
        self._looks = _LOOKS_A_CLIENT
        self._next_read = 0.0 if in_tmux and "TMUX" in env else inf

    def update(self, now: float) -> None:
        if now < self._next_read:
            return
        self._next_read = now + _LOOK_SECONDS / 2
        if self._client:
            assert self._client.stdout
            status = self._client.poll()
            with suppress(BlockingIOError, ValueError):
                self._learn(os.read(self._client.stdout.fileno(), 1 << 16).decode(errors="replace"))
            if status is None:
                return
            self.close()
            if status:  # before 3.2, tmux cannot pause
                self._next_read, self._looks, self.hidden = now + 1 if self._looks > 1 else inf, 1, False
                return
        self._start()

    def close(self) -> None:
        if self._client:
            with self._client:
                self._client.kill()
            self._client = None

    def _start(self) -> None:
        from subprocess import DEVNULL, PIPE, Popen

        look = ["display-message", "-p", "-t", self._pane, _PANE + "|#{SSH_CONNECTION}"]
        command = [
            "tmux",
            *look,
            *[";", "run-shell", "-d", str(_LOOK_SECONDS), ";", *look] * (self._looks - 1),
        ]
        try:
            self._client = Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL, start_new_session=True)
        except OSError:
            self._next_read = inf
        else:
            assert self._client.stdout
            os.set_blocking(self._client.stdout.fileno(), False)
            self._next_read += _LOOK_SECONDS * (self._looks == 1)

    def _learn(self, lines: str) -> None:
        *_, latest, _ = lines.split("\n")
        terminal, clients, zoomed_and_active, control_mode, connection = latest.split("|")
        # A popup inherits the variables of a pane that it is not in.
        is_ours = terminal == self._terminal and control_mode != "1"
        self.hidden = is_ours and (clients == "0" or zoomed_and_active == "10")
        self.connection = connection or None
