"""The process of a detached seat. A plan comes on standard input; a line goes back: seated, or why not."""

import asyncio
import contextlib
import gc
import json
import os
import signal
import sys

from p2p_fish.net.tasks import run_quietly
from p2p_fish.node.control.channel import SeatFile
from p2p_fish.node.node import Node
from p2p_fish.node.run import live
from p2p_fish.view.plan import Plan


def main() -> int:
    gc.freeze()  # all that is loaded by now stays, and searching it for garbage would slow the deal
    if not (wish := sys.stdin.read()):
        return 0  # started ahead, for a command that was then refused
    plan = Plan(**json.loads(wish))
    failure = run_quietly(live(plan, True, _end_on_signal, _report))
    _report(SeatFile.ended("", failure, plan.language))
    return 1 if failure else 0


def _end_on_signal(node: Node) -> None:
    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, node.end, False)


def _report(seat: SeatFile) -> None:
    with contextlib.suppress(OSError):  # the caller reads only the first line
        os.write(sys.stdout.fileno(), json.dumps(seat._asdict()).encode() + b"\n")


if __name__ == "__main__":
    sys.exit(main())
