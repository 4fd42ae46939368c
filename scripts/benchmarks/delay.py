"""A LAN whose switch holds every frame back. It is a program, since not every kernel has netem."""

import contextlib
import os
import select
import struct
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

from tests.lan.network import Computer, Lan

PORTS = 6
_TUNSETIFF, _TAP_WITHOUT_HEADER = 0x400454CA, 0x1002


class SlowLan(Lan):
    def __init__(self, folder: Path, delay: float) -> None:
        super().__init__(folder)
        code = f"import sys; sys.path[:0] = {sys.path!r}; import {__name__} as it; it.run_switch({delay})"
        command = self.switch.inside(sys.executable, "-c", code)
        self._program = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self._program.stdout and self._program.stdout.readline()

    def close(self) -> None:
        self._program.kill()  # first, or it would fail to read from the ports as they vanish
        self._program.communicate()
        super().close()

    def plug(self, number: int, computer: Computer) -> None:
        self.switch.ip(f"link set tap{number} netns {computer.id} name eth0")


def run_switch(delay: float) -> None:
    import fcntl  # which Windows lacks

    ports = [os.open("/dev/net/tun", os.O_RDWR) for _ in range(PORTS)]
    for number, port in enumerate(ports, start=1):
        fcntl.ioctl(port, _TUNSETIFF, struct.pack("16sH", f"tap{number}".encode(), _TAP_WITHOUT_HEADER))
    print("ready", flush=True)
    port_of: dict[bytes, int] = {}
    held: deque[tuple[float, int, bytes]] = deque()
    while True:
        wait = max(0, held[0][0] - time.monotonic()) if held else None
        for port in select.select(ports, [], [], wait)[0]:
            frame = os.read(port, 65536)
            port_of[frame[6:12]] = port
            held.append((time.monotonic() + delay, port, frame))
        while held and held[0][0] <= time.monotonic():
            _, source, frame = held.popleft()
            for port in {port_of[frame[:6]]} if frame[:6] in port_of else set(ports) - {source}:
                with contextlib.suppress(OSError):  # nothing is plugged in there
                    os.write(port, frame)
