"""The ssh connection as Linux sees it: how many of its bytes the far end has acknowledged.

Multiplexers answer acks themselves, so under them this is the only news of the link. It is
the figure behind /proc/net/tcp, asked for by address through sock_diag(7), which is far cheaper than
reading that table and also tells the round trip.
"""

import struct
import sys
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import socket

_NETLINK_SOCK_DIAG, _SOCK_DIAG_BY_FAMILY, _INET_DIAG_INFO, _ESTABLISHED = 4, 20, 2, 1
# Offsets in the reply: struct inet_diag_msg follows a 16-byte header, and attributes follow that.
_STATE, _WRITE_QUEUE, _ATTRIBUTES = 17, 76, 88
# Offsets in struct tcp_info.
_BYTES_ACKED, _MIN_RTT = 120, 148


class Reading(NamedTuple):
    written: int
    acknowledged: int
    round_trip: float


class SendQueue:
    """A connection is named as SSH_CONNECTION names it."""

    def __init__(self) -> None:
        self._netlink: socket.socket | None = None

    def read(self, connection: str | None) -> Reading | None:
        """None where there is no such connection, or no way to ask."""
        if not connection or sys.platform != "linux":
            return None
        try:
            return _parse(self._ask(connection))
        except OSError, ValueError, struct.error:
            return None

    def is_backed_up(self, connection: str | None) -> bool:
        reading = self.read(connection)
        return reading is not None and reading.written > reading.acknowledged

    def close(self) -> None:
        if self._netlink:
            self._netlink.close()

    def _ask(self, connection: str) -> bytes:
        import socket

        if self._netlink is None:
            self._netlink = socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG)
        client, client_port, server, server_port = connection.split()
        family = socket.AF_INET6 if ":" in client else socket.AF_INET
        here, there = (socket.inet_pton(family, address.partition("%")[0]) for address in (server, client))
        request = struct.pack(
            "=BBBxI", family, socket.IPPROTO_TCP, 1 << _INET_DIAG_INFO - 1, 1 << _ESTABLISHED
        )
        request += struct.pack("!HH16s16sIq", int(server_port), int(client_port), here, there, 0, -1)
        self._netlink.send(struct.pack("=IHHII", 16 + len(request), _SOCK_DIAG_BY_FAMILY, 1, 0, 0) + request)
        return self._netlink.recv(8192, socket.MSG_DONTWAIT)


def _parse(reply: bytes) -> Reading | None:
    if struct.unpack_from("=H", reply, 4)[0] != _SOCK_DIAG_BY_FAMILY or reply[_STATE] != _ESTABLISHED:
        return None
    offset = _ATTRIBUTES
    while True:
        length, kind = struct.unpack_from("=HH", reply, offset)
        if kind == _INET_DIAG_INFO:
            (queued,) = struct.unpack_from("=I", reply, _WRITE_QUEUE)
            (acknowledged,) = struct.unpack_from("=Q", reply, offset + 4 + _BYTES_ACKED)
            (microseconds,) = struct.unpack_from("=I", reply, offset + 4 + _MIN_RTT)
            return Reading(acknowledged + queued, acknowledged, microseconds / 1e6)
        offset += max(4, (length + 3) & ~3)
