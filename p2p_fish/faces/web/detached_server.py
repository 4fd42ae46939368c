"""A detached web server. Its options come on standard input, and a line goes back: null, or its failure."""

import contextlib
import json
import os
import sys

from p2p_fish.client.web import ServerOptions
from p2p_fish.errors import Failure, FishError
from p2p_fish.faces.web.server import serve
from p2p_fish.locale.messages import speak, worded


def main() -> int:
    caller = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a game's file may print

    def report(failure: Failure | None = None) -> None:
        with contextlib.suppress(OSError):  # the caller reads only the first line
            os.write(caller, json.dumps(worded(failure)).encode() + b"\n")

    options, language = json.load(sys.stdin)
    speak(language)
    try:
        serve(ServerOptions(*options), report)
    except FishError as failure:
        report(failure.as_json())
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
