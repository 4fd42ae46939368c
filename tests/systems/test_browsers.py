"""The page in Firefox and in Safari's engine, on a phone across the network.

Needs Debian's firefox-esr, webkit2gtk-driver, xvfb and xauth. On loopback a page would be a secure context,
which a real phone's is not.
"""

import json
import subprocess
import sys

import pytest

from tests.lan.conftest import lan
from tests.systems.wine import ROOT

__all__ = ["lan"]


@pytest.mark.parametrize("browser", ["firefox", "webkit"])
def test_a_whole_game_is_played_by_taps(lan, browser, tmp_path):
    computer, phone = lan.computer("Server"), lan.computer("Phone")
    url = computer.json("web", "--detach")["url"]
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1200x2000x24"] * (browser == "webkit")
    visit = [*display, sys.executable, "-m", "tests.systems.visitor", browser, url, tmp_path / "table.png"]
    env = {name: value for name, value in phone.env.items() if not name.lower().endswith("_proxy")}
    env |= {"HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    done = subprocess.run(
        phone.inside(*visit), cwd=ROOT, env=env, capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stderr[-3000:]
    seen = json.loads(done.stdout.splitlines()[-1])
    print(seen["browser"], seen["width"])
    assert "Checked and true" in seen["text"]
    assert (seen["secure"], seen["faults"]) == (False, [])
    assert seen["overflow"] <= 0
    assert seen["width"] <= 450  # WebKit's window can't be narrower
