"""The `web` command, and pages that outlive their server."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_fish.faces.web import invitation, remote, server, web_limits
from p2p_fish.store.home import Home
from tests.cli.shell import COMMAND, answer, fish, refusal
from tests.web.serving import SHORT, Page, eventually, free_port, next_to_move, play, seat_together, serve

EXAMPLE = Path(__file__).parents[2] / "p2p_fish" / "plugins" / "examples" / "crazy_eights.py"


@pytest.fixture(autouse=True)
def no_server_left(home):
    yield
    if web := remote.find(Home(home)):
        web.stop()


def hands(*pages):
    next_to_move(*pages)
    return [page.status["hand"] for page in pages]


def test_after_a_stop_every_page_is_back_in_its_game_or_its_waiting_room(home):
    with serve(home) as web:
        url = web.invitation().url
        ann, ben, cy, dee, eve, flo = (
            Page.entered(url, name) for name in ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")
        )
        seat_together(ann, ben, rules={"end": "all-books"})
        play(ann, ben, moves=2)
        tv = Page.entered(url)
        tv.sit("watch", table=ann.state["seat"]["table"])
        dee.sit("join", table=cy.sit("host", game="go-fish", bots=1)["seat"]["table"])
        eve.sit("solo", game="go-fish", rules=SHORT)
        play(eve)
        flo.sit("solo", game="go-fish")
        flo.do("quit")
        before, result = hands(ann, ben), eve.status["result"]
    with serve(home) as web:
        assert web.invitation().url == url
        # Ben's phone is still locked.
        ann.until(
            lambda status: status["phase"] == "playing" and all(each["online"] for each in status["players"])
        )
        assert hands(ann, ben) == before
        play(ann, ben, moves=1)
        assert tv.until(lambda status: status["head"] == ann.until(bool)["head"])["watching"]
        seated = dee.until(lambda status: len(status["players"]) == 3)["players"]
        assert [each["name"] for each in seated if not each["bot"]] == ["Cy", "Dee"]
        assert eve.get("history")["games"][0]["result"] == result
        for page in (eve, flo):
            assert (page.look()["seat"], page.state["returning"], page.state["ended"]) == (None, False, None)


@pytest.mark.skipif(sys.platform == "win32", reason="kills by a signal")
def test_a_detached_server_is_managed_from_a_shell_and_survives_being_killed(home):
    port = free_port()
    started = answer("web", "--detach", "--port", port)
    assert started["url"].startswith(f"http://127.0.0.1:{port}/?i=")
    assert answer("web", "--detach") == started
    assert "another port" in refusal("web", "--port", free_port())
    ann = Page.entered(started["url"], "Ann")
    ann.sit("solo", game="go-fish")
    before = hands(ann)
    assert [(each["name"], each["table"]) for each in answer("web", "--who")] == [("Ann", "Ann's table")]
    assert "not at a table" in refusal("status")

    os.kill(started["pid"], signal.SIGKILL)
    assert answer("web", "--detach")["url"] == started["url"]
    assert hands(ann) == before

    assert answer("web", "--kick", "Ann")["name"] == "Ann"
    assert answer("web", "--stop") == {"stopped": True}
    assert answer("web", "--stop") == {"stopped": False}
    assert "not running" in refusal("web", "--who")


@pytest.mark.skipif(sys.platform == "win32", reason="kills by a signal")
def test_a_seat_whose_process_dies_is_taken_again(web, home):
    ann = Page.entered(web.invitation().url, "Ann")
    ann.sit("solo", game="go-fish")
    before, story = hands(ann), ann.state["cursor"].partition(".")[0]
    [folder] = (home / "web" / "browsers").iterdir()
    os.kill(answer("status", "--home", folder)["pid"], signal.SIGKILL)
    ann.until(lambda _: not ann.state["cursor"].startswith(story))
    assert hands(ann) == before


def test_the_terminal_shows_the_code_and_who_comes_and_sends_them_away():
    command = [*COMMAND, "web", "--port", str(free_port())]
    options = {"encoding": "utf-8", "env": os.environ | {"PYTHONIOENCODING": "utf-8"}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, **options, **pipes) as terminal:
        shown = []
        while not shown or not shown[-1].startswith("With no camera"):
            shown.append(next(terminal.stdout).rstrip("\n"))
        url = next(line.split()[-1] for line in shown if "http://" in line)
        Page.entered(url, "Ann")
        next(line for line in terminal.stdout if "Connected: 1. Ann" in line)
        rest, _ = terminal.communicate("kick Ann\nwho\nquit\n")
    rows = [[char not in light for char in line] for line in shown if "█" in line for light in ("█▀", "█▄")]
    assert rows == invitation.qr_rows(url)[: len(rows)] != []
    assert invitation.PRIVACY in shown
    assert "Ann has been sent away" in rest
    assert "No browser is connected" in rest
    assert terminal.returncode == 0


def test_a_port_that_is_taken_is_refused_with_a_sentence(web, tmp_path):
    port = web.invitation().address.partition(":")[2]
    assert "in use" in refusal("web", "--detach", "--port", port, "--home", tmp_path / "other")
    fish("web", "--stop", "--who", status=2)


def test_a_server_that_a_lobby_started_stops_once_nobody_uses_it(home, monkeypatch):
    monkeypatch.setattr(web_limits, "UNWANTED", 0.05)
    monkeypatch.setattr(server, "_TIDY_SECONDS", 0.01)
    ready = []
    server.serve(
        remote.ServerOptions(str(home), port=free_port(), until_unwanted=True), lambda: ready.append(True)
    )
    assert (ready, remote.find(Home(home))) == ([True], None)


def test_an_unattended_seat_is_put_away_until_its_browser_is_back(home, monkeypatch):
    monkeypatch.setattr(server, "_TIDY_SECONDS", 0.05)
    with serve(home) as web:
        ann = Page.entered(web.invitation().url, "Ann")
        ann.sit("solo", game="go-fish")
        before = hands(ann)
        with monkeypatch.context() as patch:
            patch.setattr(web_limits, "UNATTENDED", 0)
            eventually(lambda: not any(each.table for each in web.visitors()))
        assert hands(ann) == before


def test_a_game_from_a_file_reaches_seats_that_are_running_and_outlives_a_restart(tmp_path):
    file = tmp_path / "eights.py"
    file.write_text(f"print('loading')\n{EXAMPLE.read_text(encoding='utf-8')}", encoding="utf-8")
    ann = Page.entered(answer("web", "--detach", "--port", free_port())["url"], "Ann")
    ann.sit("solo", game="go-fish", rules=SHORT)
    play(ann)
    assert "missing.py" in refusal("web", "--game", tmp_path / "missing.py")
    fish("web", "--game", file)
    game = ann.get("games")["games"][-1]["game"]
    ann.do("again", game=game)
    before = ann.until(lambda status: status["game"] == game and status["moves"])["hand"]
    fish("web", "--stop")
    fish("web", "--detach")
    assert hands(ann) == [before]
    assert tmp_path.name not in json.dumps(ann.answers)
