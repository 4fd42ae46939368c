"""scripts/play.py on computers as they come. pip is played by a stand-in, so nothing is fetched."""

import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_fish.view.spelling import spelled

ROOT = Path(__file__).parents[1]
NO_WHEEL = "ERROR: No matching distribution found for btclib-secp256k1<0.9,>=0.8.0.13"
OFFLINE = f"WARNING: Retrying after connection broken by 'NewConnectionError'\n{NO_WHEEL}"


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """scripts/environment.py in a checkout of its own. `installs` counts pip's, which print `pip_says`."""
    (tmp_path / "scripts").mkdir()
    for name in ("scripts/environment.py", "pyproject.toml"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    spec = importlib.util.spec_from_file_location("environment", tmp_path / "scripts/environment.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    script.installs, script.pip_says, script.lacks, script.ran, run = 0, "", (), [], script._run

    def stand_in(*command, **options):
        words = list(map(str, command))
        script.ran.append(words)
        if "--editable" in words:
            script.installs += 1
            return subprocess.CompletedProcess(words, bool(script.pip_says), script.pip_says)
        if tool := {"pip", "ensurepip", "apt-get"}.intersection(words):
            return subprocess.CompletedProcess(words, not tool.isdisjoint(script.lacks), "")
        return run(*command, **options)

    monkeypatch.setattr(script, "_run", stand_in)
    return script


def test_it_is_set_up_once(checkout):
    assert checkout.prepare() == checkout.prepare() and checkout.installs == 1


@pytest.mark.parametrize("upgrade", ["removed", "in place"])
def test_it_is_set_up_again_when_python_is_upgraded(checkout, upgrade):
    python, settings = checkout.prepare(), checkout.FOLDER / "pyvenv.cfg"
    if upgrade == "removed":
        python.unlink()
    else:
        now = f"version = 3.{sys.version_info.minor}."
        settings.write_text(settings.read_text().replace(now, f"version = 3.{sys.version_info.minor + 1}."))
    assert subprocess.run([checkout.prepare(), "-c", ""]).returncode == 0 and checkout.installs == 2


def test_with_no_pip_debians_is_tried_and_then_the_package_is_named(checkout):
    checkout.lacks = ("pip", "ensurepip", "apt-get")
    with pytest.raises(SystemExit, match="apt install python3-venv"):
        checkout.prepare()
    assert ["apt-get", "download", "python3-pip-whl"] in checkout.ran


@pytest.mark.slow
@pytest.mark.parametrize(
    ("says", "cause"),
    [
        (NO_WHEEL, "btclib-secp256k1 has no build for Python 3"),
        (OFFLINE, "check the internet connection"),
        ("ERROR: [Errno 28] No space left on device", "No space left"),
    ],
)
def test_a_failed_install_names_its_cause_and_is_tried_again(checkout, says, cause):
    checkout.pip_says = says
    with pytest.raises(SystemExit, match=cause):
        checkout.prepare()
    checkout.pip_says = ""
    assert checkout.prepare().exists() and checkout.installs == 2


def test_sentences_name_the_command_that_started_the_game(monkeypatch):
    monkeypatch.setenv("P2P_FISH_COMMAND", r"py scripts\play.py")
    said = spelled("This p2p-fish is old: try `p2p-fish doctor`, or `p2p-fish`.")
    assert said == r"This p2p-fish is old: try `py scripts\play.py doctor`, or `py scripts\play.py`."


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it runs the advice in a Unix shell")
def test_the_advice_runs_as_written_when_the_program_is_not_on_the_path(tmp_path):
    bare = {**os.environ, "PATH": str(tmp_path), "P2P_FISH_COMMAND": ""}
    options = {"env": bare, "capture_output": True, "text": True, "cwd": ROOT}
    advice = subprocess.run([sys.executable, "-m", "p2p_fish", "history"], **options).stdout.split("`")[1]
    assert "Usage:" in subprocess.run(f"{advice} --help", shell=True, **options).stdout
