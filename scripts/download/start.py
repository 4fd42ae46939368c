"""Where the download begins. A double click gives it no arguments, and then it serves the page."""

import os
import runpy
import sys

from p2p_fish.cli import main

# What we start is a program of its own: a seat in the background outlives us, and the browser must load the
# system's libraries, not ours.
os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
if sys.platform == "linux":
    os.environ["LD_LIBRARY_PATH"] = os.environ.get("LD_LIBRARY_PATH_ORIG", "")

match sys.argv[1:]:
    case ["-m", module, *arguments] if module.startswith("p2p_fish."):  # as we start Python for a seat
        sys.argv[1:] = arguments
        runpy.run_module(module, run_name="__main__")
    case []:
        sys.argv[1:] = ["web", "--open"]
        main()
    case _:
        main()
