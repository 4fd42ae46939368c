"""The page's own code."""

import pytest

from tests.page.conftest import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("check", ["types", "lint", "versions"])
def test_the_page_passes(npm, check):
    done = npm("run", check)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("file", "source"),
    [
        ("new.js", "export const name = window.player ?? null;"),
        ("new.js", "export const copy = structuredClone({});"),
        ("style/new.css", "a:has(b) { color: red; }"),
        ("style/new.css", "a { display: flex; gap: 1rem; }"),
        ("style/new.css", "a { width: min(1rem, 1vw); }"),
    ],
)
def test_what_an_old_tv_lacks_is_refused(npm, file, source):
    linter = "eslint" if file.endswith(".js") else "stylelint"
    path = ROOT / "p2p_fish" / "faces" / "web" / "page" / file
    done = npm("exec", "--", linter, "--stdin", "--stdin-filename", str(path), given=source)
    assert done.returncode
    assert "1 error" in done.stdout + done.stderr
