"""The page's own code."""

import re

import pytest

from tests.page.conftest import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("check", ["types", "lint", "versions"])
def test_the_page_passes(npm, check):
    done = npm("run", check)
    assert done.returncode == 0, done.stdout + done.stderr


TOO_NEW = {
    "new.js": [
        "export const a = window.player ?? null;",
        "export const b = window.player?.name;",
        "structuredClone({});",
    ],
    "style/new.css": [
        "a:has(b) { color: red; }",
        "a { display: flex; gap: 1rem; }",
        "a { width: min(1rem, 1vw); }",
    ],
}


@pytest.mark.parametrize("file", TOO_NEW)
def test_what_an_old_tv_lacks_is_refused(npm, file):
    linter = "eslint" if file.endswith(".js") else "stylelint"
    path = ROOT / "p2p_fish" / "faces" / "web" / "page" / file
    done = npm("exec", "--", linter, "--stdin", "--stdin-filename", str(path), given="\n".join(TOO_NEW[file]))
    assert done.returncode
    assert re.findall(r"(\d+):\d+\b", done.stdout + done.stderr) == ["1", "2", "3"]
