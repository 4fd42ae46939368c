"""A detached web server. A wish comes on standard input; a line goes back: empty, or why not."""

import contextlib
import json
import os
import sys

from p2p_fish.errors import FishError
from p2p_fish.faces.web.remote import ServerOptions
from p2p_fish.faces.web.server import serve


def main() -> int:
    caller = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a game's file may print

    def report(line: str = "") -> None:
        with contextlib.suppress(OSError):  # the caller reads only the first line
            os.write(caller, line.encode(errors="replace") + b"\n")

    try:
        serve(ServerOptions(**json.load(sys.stdin)), report)
    except FishError as failure:
        report(str(failure))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
