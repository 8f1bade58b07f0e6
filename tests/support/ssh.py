"""A real sshd and ssh on loopback, with their own keys, joined by a link that can be made slow."""

import contextlib
import os
import select
import socket
import subprocess
import threading
import time
from collections import deque
from pathlib import Path

from tests.support.terminal import environment, need

BUFFER = 1 << 20
_PACKET = 1400


class _Direction:
    """Takes up to `buffer` bytes at once, as routers and ssh do, and passes them on at a rate."""

    def __init__(self, source, sink, bits, delay, buffer):
        self.bits, self.delay = bits, delay
        self.stalled = False
        self._source, self._sink, self._buffer = source, sink, buffer
        self._waiting, self._flying = bytearray(), deque()
        threading.Thread(target=self._carry, daemon=True).start()

    def _carry(self):
        free_at, is_open = 0.0, True
        with contextlib.suppress(OSError, ValueError):
            while is_open or self._waiting or self._flying:
                room = self._buffer - len(self._waiting) if is_open else 0
                nap = 0.002 if self._waiting or self._flying else 0.5
                if select.select([self._source] * (room > 0), [], [], nap)[0]:
                    data = self._source.recv(room)
                    is_open = bool(data)
                    self._waiting += data
                now = time.monotonic()
                free_at = max(free_at, now - 0.004)
                while self._waiting and free_at <= now and not self.stalled:
                    packet = bytes(self._waiting[: max(_PACKET, int(self.bits / 8000))])
                    del self._waiting[: len(packet)]
                    free_at += 8 * len(packet) / self.bits
                    self._flying.append((free_at + self.delay, packet))
                while self._flying and self._flying[0][0] <= now:
                    self._sink.sendall(self._flying.popleft()[1])
            self._sink.shutdown(socket.SHUT_WR)


class SshLink:
    """One connection. With `near_server`, the slow part is sshd's own socket, so the backlog is there."""

    def __init__(self, folder, bits=1e9, round_trip=0.0, near_server=False):
        self.folder = Path(folder)
        self.down = None
        self._link = bits, round_trip, near_server
        self._sockets, self._sshd = [], None
        self._sshd_path = need("sshd")
        for name in ("host", "user"):
            if not (self.folder / name).exists():
                subprocess.run(
                    [need("ssh-keygen"), "-qN", "", "-t", "ed25519", "-f", self.folder / name], check=True
                )
        if os.geteuid() == 0:
            os.makedirs("/run/sshd", exist_ok=True)
        (self.folder / "sshd_config").write_text(
            f"HostKey {self.folder}/host\nAuthorizedKeysFile {self.folder}/user.pub\n"
            "StrictModes no\nUsePAM yes\nPrintMotd no\nPrintLastLog no\nPermitUserRC no\nLogLevel QUIET\n"
            f"SetEnv HOME={self.folder}\n"
        )
        self._listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self._serve, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for each in (self._listener, *self._sockets):
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()
        if self._sshd:
            self._sshd.terminate()
            self._sshd.wait()

    def command(self, remote, tty=True):
        """As with any ssh, TERM goes across and COLORTERM does not."""
        env = environment(TERM=None, COLORTERM=None)
        options = (
            "StrictHostKeyChecking=no",
            "UserKnownHostsFile=/dev/null",
            "LogLevel=QUIET",
            "BatchMode=yes",
        )
        exports = " ".join(f"{name}='{value}'" for name, value in env.items())
        return [
            need("ssh"), "-F", "/dev/null", "-t" if tty else "-T", "-i", str(self.folder / "user"),
            *(f"-o{option}" for option in options), "-p", str(self._listener.getsockname()[1]), "127.0.0.1",
            f"export {exports}; {remote}",
        ]  # fmt: skip

    def _serve(self):
        bits, round_trip, near_server = self._link
        client = self._listener.accept()[0]
        with socket.create_server(("127.0.0.1", 0)) as inner:
            server = socket.socket()
            if near_server:
                server.setsockopt(
                    socket.SOL_SOCKET, socket.SO_RCVBUF, int(min(BUFFER, max(4096, bits / 200)))
                )
                server.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, _PACKET)
            server.connect(inner.getsockname())
            with inner.accept()[0] as far_end:
                command = [self._sshd_path, "-i", "-f", self.folder / "sshd_config"]
                self._sshd = subprocess.Popen(command, stdin=far_end, stdout=far_end)
        self._sockets = [client, server]
        for each in self._sockets:
            each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        buffer = int(min(BUFFER, max(4096, bits / 200))) if near_server else BUFFER
        self.down = _Direction(server, client, bits, round_trip / 2, buffer)
        _Direction(client, server, bits, round_trip / 2, BUFFER)
