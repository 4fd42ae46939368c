"""Set everything up, then run ruff on all code, strict mypy on the source, and the tests.

Arguments go to pytest.
"""

import os
import subprocess
import sys

from environment import ROOT, prepare

CHECKS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("mypy", "--strict", "p2p_fish"),
    # Many tests wait on the network, so there is work for more of them than there are cores.
    ("pytest", "-q", "-n", str(min(12, 2 + (os.cpu_count() or 1))), "--dist", "worksteal", *sys.argv[1:]),
)

if __name__ == "__main__":
    python = prepare("dev")
    for check in CHECKS:
        if status := subprocess.call([python, "-m", *check], cwd=ROOT):
            sys.exit(status)
