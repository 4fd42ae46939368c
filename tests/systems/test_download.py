"""The downloads, built by their script, and run where there is no Python."""

import shutil
import subprocess
import sys

import pytest

from tests.systems.program import Program
from tests.systems.wine import ROOT, windows_path

SCRIPT = ROOT / "scripts" / "make_download.py"


@pytest.fixture(scope="module", params=["linux", "windows"])
def download(request, tmp_path_factory):
    """Return a way to run it in a new home."""
    folder = tmp_path_factory.mktemp(request.param) / "My downloads"
    if request.param == "linux":
        subprocess.run([sys.executable, SCRIPT, folder], check=True)
        command, env, path = (
            [folder / "p2p-fish" / "p2p-fish"],
            {"PATH": str(folder), "HOME": str(folder)},
            str,
        )
    else:
        wine = request.getfixturevalue("wine")
        built = wine.run(wine.python, windows_path(SCRIPT), windows_path(folder), timeout=1800)
        assert built.returncode == 0, built.stderr
        command, path = ["wine", folder / "p2p-fish" / "p2p-fish.exe"], windows_path
        env = {name: value for name, value in wine.env.items() if not name.startswith(("PYTHON", "WINEPATH"))}
    (archive,) = folder.iterdir()
    shutil.unpack_archive(archive, folder)
    return lambda home: Program(command, home, env, path)


def test_a_seat_in_the_background_plays_a_game_from_a_file(download, tmp_path):
    fish = download(tmp_path)
    fish("new-game", "mine.py")
    fish("solo", "--game", "mine.py", "--auto", "easy", "--detach")
    try:
        assert fish.until(lambda now: now["phase"] == "over")["result"]["verified"]
    finally:
        fish("leave")
    fish("check-game", "mine.py", "--games", 2)
