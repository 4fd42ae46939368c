"""The downloads, built by their script, and run where there is no Python."""

import shutil
import subprocess
import sys
import time

import pytest

from tests.node.players import eventually
from tests.page.phone import PATIENCE, TABLET, Phone, chromium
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


def test_it_speaks_another_language(download, tmp_path):
    assert "A pescar" in download(tmp_path)("games", "--language", "es")


def test_a_double_click_opens_the_hosts_page_and_serves_a_game_until_the_page_stops_it(download, tmp_path):
    fish, opened = download(tmp_path), tmp_path / "opened"
    browser = tmp_path / ("browser.bat" if fish.path is windows_path else "browser")
    browser.write_text("@echo %* > opened" if fish.path is windows_path else '#!/bin/sh\necho "$1" > opened')
    browser.chmod(0o700)
    fish.env["BROWSER"] = fish.path(browser)
    with chromium() as launched:
        host, began = Phone(launched, TABLET), time.monotonic()
        with fish.start() as program:
            try:
                host.page.goto(eventually(lambda: opened.exists() and opened.read_text().strip('"\n ')))
                host.page.get_by_role("img", name="QR code").wait_for()
                print(f"From its start to a QR code: {time.monotonic() - began:.1f} s")
                player = Phone(launched).arrive(
                    host.page.get_by_role("link", name="Play here too").get_attribute("href"), "Ann"
                )
                player.sit("solo", "go-fish").play_to_the_end()
                assert player.view["outcome"]["verified"]
                host.tap("Stop serving", "Stop serving")
                assert program.wait(PATIENCE) == 0
            finally:
                program.kill()
