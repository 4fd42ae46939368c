"""Makes the checkout's own virtual environment, .venv, and keeps it in step with pyproject.toml."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def prepare(extra: str = "") -> Path:
    """Install the project, with that extra, unless it is there already. Returns the environment's Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is the first that an old Python runs)
        sys.exit("p2p-fish needs Python 3.11 or later; get it from python.org and run this again.")
    stamp = FOLDER / f"installed-{extra or 'game'}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return PYTHON
    print("Setting up in .venv. This happens once, and needs the internet.", file=sys.stderr)
    try:
        venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit("Python could not make .venv here; on Debian or Ubuntu, install python3-venv and try again.")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.call([*install, f".[{extra}]" if extra else "."], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The libraries could not be installed; check the internet connection and try again.")
    stamp.write_text(wanted)
    return PYTHON
