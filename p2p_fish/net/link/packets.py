"""Keeps TCP packets small. Some switches and tunnels drop full-sized ones in silence, which hangs a deal."""

import contextlib
import socket
import sys

_PACKET = 1280  # every link that can carry IPv6 carries this much
_HEADERS = 40
_IP_USER_MTU = 76  # Windows' option, which Python doesn't name


def keep_packets_small(connection: socket.socket) -> None:
    """Call this before a socket connects or listens, and again once it is connected.

    Linux heeds only the first call, and tells the other end too. macOS heeds only the second.
    """
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            connection.setsockopt(socket.IPPROTO_IP, _IP_USER_MTU, _PACKET)
        else:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, _PACKET - _HEADERS)
