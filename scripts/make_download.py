"""Build the download that needs no Python, for the system that this runs on, as an archive in dist/.

python3 scripts/make_download.py [FOLDER]
"""

import platform
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from environment import ROOT, prepare

SYSTEMS = {"win32": "windows", "darwin": "macos"}


def build(into: Path) -> Path:
    import PyInstaller.__main__

    from p2p_fish import __version__

    system = SYSTEMS.get(sys.platform, sys.platform)
    name = into / f"p2p-fish-{__version__}-{system}-{platform.machine().lower()}"
    with tempfile.TemporaryDirectory() as work:
        spec = ROOT / "scripts" / "download" / "p2p-fish.spec"
        PyInstaller.__main__.run(
            [str(spec), "--log-level=WARN", "--workpath", work, "--distpath", f"{work}/built"]
        )
        folder = "p2p-fish.app" if system == "macos" else "p2p-fish"
        if system != "macos":
            shutil.copy(ROOT / "LICENSE", Path(work, "built", folder, "LICENSE.txt"))
        # A tar keeps links and the right to run, which Python's zip would lose.
        kind = "zip" if system == "windows" else "gztar"
        return Path(shutil.make_archive(str(name), kind, f"{work}/built", folder))


if __name__ == "__main__":
    if not (find_spec("PyInstaller") and find_spec("p2p_fish")):
        sys.exit(subprocess.call([prepare("download"), __file__, *sys.argv[1:]]))
    print(build(Path(sys.argv[1]).absolute() if sys.argv[1:] else ROOT / "dist"))
