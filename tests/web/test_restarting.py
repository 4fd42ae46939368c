"""The `web` command, and pages that outlive their server."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from p2p_fish.cli.web import web as web_command
from p2p_fish.client import invitation
from p2p_fish.client import web as remote
from p2p_fish.faces.web import limits, server
from p2p_fish.store.home import Home
from tests.cli.shell import COMMAND, answer, fish, refusal
from tests.web.serving import (
    LONG,
    SHORT,
    Page,
    eventually,
    free_port,
    next_to_move,
    play,
    seat_together,
    serve,
)

pytestmark = pytest.mark.slow
EXAMPLE = Path(__file__).parents[2] / "p2p_fish" / "plugins" / "examples" / "crazy_eights.py"
by_signal = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")


@pytest.fixture(autouse=True)
def no_server_left(home):
    yield
    if web := remote.find(Home(home)):
        web.stop()


def hands(*pages):
    next_to_move(*pages)
    return [page.hand for page in pages]


def test_after_a_stop_every_page_is_back_in_its_game_or_its_waiting_room(home):
    def said(page):
        return [each["speech"] for each in page.news if each["event"] == "say"]

    with serve(home) as web:
        url = web.invitation().url
        ann, ben, cy, dee, eve, flo = (
            Page.entered(url, name) for name in ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")
        )
        seat_together(ann, ben, rules=LONG)
        play(ann, ben, moves=2)
        watcher = Page.entered(url, "Gus")
        watcher.sit("watch", table=ann.me["table"])
        dee.sit("join", table=cy.sit("host", game="go-fish", bots=1))
        dee.call("say", text="Ready")
        eventually(lambda: "Ready" in said(cy))
        eve.sit("solo", game="go-fish", rules=SHORT)
        play(eve)
        flo.sit("solo", game="go-fish")
        flo.do("quit")
        before, record = hands(ann, ben), eve.view["outcome"]["record"]
    with serve(home):
        # Ben's phone is still locked.
        ann.connect().until(lambda view: view["stage"] == "playing")
        assert hands(ann, ben.connect()) == before
        play(ann, ben, moves=1)
        assert not watcher.connect().until(lambda view: view["moment"] == ann.view["moment"])["offers"]
        seated = dee.connect().until(lambda view: len(view["seats"]) == 3)["seats"]
        assert [each["name"] for each in seated if not each["bot"]] == ["Cy", "Dee"]
        reloaded = cy.another_tab()
        eventually(lambda: "Ready" in said(reloaded))
        assert eve.connect().call("history")["games"][0]["id"] == record
        for page in (eve, flo.connect()):
            assert (page.view, page.me["returning"], page.me["ended"]) == (None, False, None)


@by_signal
def test_a_detached_server_is_managed_from_a_shell_and_survives_being_killed(home):
    port = free_port()
    started = answer("web", "--detach", "--port", port)
    assert started["url"].startswith(f"http://127.0.0.1:{port}/#i=")
    assert answer("web", "--detach") == started
    assert "another port" in refusal("web", "--port", free_port())
    ann = Page.entered(started["url"], "Ann")
    ann.sit("solo", game="go-fish")
    before = hands(ann)
    assert [(each["name"], each["table"]) for each in answer("web", "--who")] == [("Ann", "Ann's table")]
    assert "not at a table" in refusal("status")

    os.kill(started["pid"], signal.SIGKILL)
    assert answer("web", "--detach")["url"] == started["url"]
    assert hands(ann.connect()) == before

    assert answer("web", "--kick", "Ann")["name"] == "Ann"
    assert answer("web", "--stop") == {"stopped": True}
    assert answer("web", "--stop") == {"stopped": False}
    assert "not running" in refusal("web", "--who")


@by_signal
def test_a_seat_whose_process_dies_is_taken_again(web, home):
    ann = Page.entered(web.invitation().url, "Ann")
    ann.sit("solo", game="go-fish")
    before, story = hands(ann), ann.cursors[ann.player].partition(".")[0]
    os.kill(answer("status", "--home", home / "web" / "players" / ann.player)["pid"], signal.SIGKILL)
    ann.until(lambda _: not ann.cursors[ann.player].startswith(story))
    assert hands(ann) == before


def test_the_terminal_shows_the_code_and_who_comes_and_sends_them_away():
    command = [*COMMAND, "web", "--port", str(free_port())]
    options = {"encoding": "utf-8", "env": os.environ | {"PYTHONIOENCODING": "utf-8"}}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, **options, **pipes) as terminal:
        shown = []
        while not shown or not shown[-1].startswith("With no camera"):
            shown.append(next(terminal.stdout).rstrip("\n"))
        url = next(line.split()[-1] for line in shown if "#i=" in line)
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
    monkeypatch.setattr(limits, "UNWANTED", 0.05)
    ready = []
    server.serve(
        remote.ServerOptions(str(home), port=free_port(), until_unwanted=True), lambda: ready.append(True)
    )
    assert (ready, remote.find(Home(home))) == ([True], None)


def test_an_unattended_seat_is_put_away_until_its_browser_is_back(web, monkeypatch):
    ann = Page.entered(web.invitation().url, "Ann")
    ann.sit("solo", game="go-fish")
    before = hands(ann)
    ann.close()
    with monkeypatch.context() as patch:
        patch.setattr(limits, "SILENCE", 0)
        patch.setattr(limits, "UNATTENDED", 0)
        eventually(lambda: not web.visitors())
    assert hands(ann.connect()) == before


def test_a_game_from_a_file_reaches_seats_that_are_running_and_outlives_an_edit_and_a_restart(tmp_path):
    file = tmp_path / "eights.py"
    file.write_text(f"print('loading')\n{EXAMPLE.read_text(encoding='utf-8')}", encoding="utf-8")
    ann = Page.entered(answer("web", "--detach", "--port", free_port())["url"], "Ann")
    ann.sit("solo", game="go-fish", rules=SHORT)
    play(ann)
    assert "missing.py" in refusal("web", "--game", tmp_path / "missing.py")
    fish("web", "--game", file)
    game = ann.call("games")["games"][-1]["game"]
    ann.do("terms", choice={"game": game})
    ann.until(lambda view: view["room"]["terms"]["game"] == game)
    ann.do("again")
    ann.until(lambda view: view["terms"]["game"] == game and view["offers"])
    before = ann.hand
    fish("web", "--stop")
    file.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    fish("web", "--detach")
    assert hands(ann.connect()) == [before]
    assert not (tmp_path / "ran").exists()
    assert tmp_path.name not in json.dumps(ann.pushes)


@by_signal
def test_a_server_in_the_background_of_a_shell_serves(home):
    import pty

    def in_a_terminal():
        os.setsid()
        os.close(os.open(name, os.O_RDWR))  # which makes it this session's terminal

    if sys.platform != "linux":
        pytest.skip("takes a terminal as Linux does")
    outer, inner = pty.openpty()
    name, script = os.ttyname(inner), 'set -m; "$@" & wait -f; echo $?'
    command = ["bash", "-c", script, "bash", *COMMAND, "web", "--port", str(free_port())]
    with subprocess.Popen(command, stdin=inner, stdout=inner, stderr=inner, preexec_fn=in_a_terminal):
        shown = b""
        while b"With no camera" not in shown:
            shown += os.read(outer, 65536)
        web = remote.running(Home(home))
        Page.entered(web.invitation().url, "Ann")
        while b"Connected" not in shown:
            shown += os.read(outer, 65536)
        web.stop()
    os.close(outer), os.close(inner)


def test_open_starts_a_browser_at_the_hosts_page_which_can_stop_the_server(home, monkeypatch):
    def browse(url):
        Page(url).begin("run", words=["stop"])

    monkeypatch.setattr("webbrowser.open", browse)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    shown = CliRunner().invoke(web_command, ["--open", "--port", str(free_port())], catch_exceptions=False)
    assert (shown.exit_code, remote.find(Home(home))) == (0, None)
    assert "has stopped" in shown.output
    assert "#k=" not in shown.output
