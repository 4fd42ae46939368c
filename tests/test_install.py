"""Installed outside the checkout, p2p-fish plays with no network, teaches, and serves its page.

The dependencies are the ones that the tests run with, so nothing is fetched.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.web.serving import fetch, free_port

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[1]
PIP = ["-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--quiet"]


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=180, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def without_network():
    """Return what to put before a command so that it has no network, where the system allows that."""
    for prefix in (["unshare", "-n"], ["unshare", "-rn"]):
        if shutil.which("unshare") and subprocess.run([*prefix, "true"], capture_output=True).returncode == 0:
            return prefix
    return []


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    """A git hook that runs the tests sets GIT_DIR, which would point our commands at its repository."""
    for name in list(os.environ):
        if name.startswith("GIT_") or name in ("PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX"):
            monkeypatch.delenv(name)


@pytest.fixture
def source(tmp_path):
    """A copy of what a build needs, so that the test works in a source archive as in a checkout."""
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "p2p_fish", copy / "p2p_fish", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


def files_in(package):
    """A catalog counts as the file that it is compiled to."""
    paths = (
        path for path in package.rglob("*.*") if "__pycache__" not in path.parts and path.suffix != ".pot"
    )
    return {path.relative_to(package).as_posix().replace(".po", ".mo") for path in paths}


def page_served_by(script, outside):
    served = json.loads(run(script, "web", "--detach", "--port", free_port(), "--json", **outside))
    try:
        return fetch(served["url"], "/").body.decode()
    finally:
        run(script, "web", "--stop", **outside)


def install_and_play(what, tmp_path):
    site = tmp_path / "site"
    run(sys.executable, *PIP, "--target", site, what, cwd=tmp_path)
    shutil.rmtree(tmp_path / "source")
    outside = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}

    (script,) = site.glob("bin/p2p-fish*")
    game = ["solo", "--auto", "normal", "--game", "go-ticking", "--rule", "deck=24", "--json"]
    final = json.loads(run(*without_network(), script, *game, **outside))
    assert final["phase"] == "over"
    assert final["result"]["verified"]

    run(script, "new-game", "mine.py", **outside)
    assert json.loads(
        run(
            script,
            "simulate",
            "--game",
            "mine.py",
            "--games",
            "2",
            "--levels",
            "easy,easy",
            "--json",
            **outside,
        )
    )
    assert "Tic" in run(script, "learn", "go-ticking", "--plain", input="", **outside)
    for catalog in ROOT.glob("p2p_fish/locale/po/*.po"):
        assert run(script, "history", "--language", catalog.stem, **outside) != run(
            script, "history", **outside
        )
    assert "<script" in page_served_by(script, outside)
    assert files_in(site / "p2p_fish") == files_in(ROOT / "p2p_fish")

    # Python caches each module that it runs beside its source: this copy is the one that played.
    assert list(site.glob("p2p_fish/table/__pycache__/seat.*.pyc"))


def test_a_built_wheel_plays(source, tmp_path):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path / "dist", source)
    (wheel,) = (tmp_path / "dist").glob("*.whl")
    install_and_play(wheel, tmp_path)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_an_install_from_a_git_url_plays(source, tmp_path):
    git = [
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "The source"]):
        run(*git, *command, cwd=source)
    install_and_play(f"git+{source.as_uri()}", tmp_path)
