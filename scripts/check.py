"""Set everything up, then run ruff on all code, strict mypy on the source, and the tests.

    python3 scripts/check.py            everything that this computer can run by itself
    python3 scripts/check.py quick      the same without the slow tests, in about a minute
    python3 scripts/check.py systems    only the download, Windows under Wine, Firefox and WebKit

Other arguments go to pytest.
"""

import os
import subprocess
import sys

from environment import ROOT, prepare

LINTERS = (("ruff", "check", "."), ("ruff", "format", "--check", "."), ("mypy", "--strict", "p2p_fish"))
# Many tests wait on the network, so there is work for more of them than there are cores.
PYTEST = ("pytest", "-q", "-n", str(min(12, 2 + (os.cpu_count() or 1))), "--dist", "worksteal")


def main(arguments):
    tier = arguments.pop(0) if arguments[:1] in (["quick"], ["systems"]) else ""
    checks = {
        "": [*LINTERS, (*PYTEST, *arguments)],
        "quick": [*LINTERS, (*PYTEST, "-m", "not slow", *arguments)],
        "systems": [("pytest", "-v", "tests/systems", *arguments)],
    }[tier]
    python = prepare("systems" if tier == "systems" else "dev")
    for check in checks:
        if status := subprocess.call([python, "-m", *check], cwd=ROOT):
            sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
