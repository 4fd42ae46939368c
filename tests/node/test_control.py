"""A running seat obeys its owner alone, and leaves no secret where others could read it."""

import asyncio
import contextlib
import json
import logging
import os
import re
import shutil
import signal
import socket
import stat
import sys
import threading
import time
from pathlib import Path

import pytest

from p2p_fish.client import control, launch
from p2p_fish.client.control import Control, connect, read_seat_file, running
from p2p_fish.errors import FishError
from p2p_fish.node.control import channel, server
from p2p_fish.node.crash import CRASH_FILE
from p2p_fish.store.home import Home
from p2p_fish.store.store import Store
from p2p_fish.table.seat import Seat
from p2p_fish.view.plan import Plan
from tests.node.players import LONG, eventually, mover, play, settled

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes or Unix sockets")


def send(player, data):
    with channel.dial(read_seat_file(player.home, player.name)) as line, line.makefile("rb") as lines:
        line.sendall(data)
        return json.loads(lines.readline())


@pytest.mark.parametrize("platform", [sys.platform, "win32"])
def test_only_the_token_in_the_owners_file_is_obeyed(room, monkeypatch, platform):
    monkeypatch.setattr(server, "sys", type("sys", (), {"platform": platform}))
    ann = room.host()
    seat = read_seat_file(ann.home, "Ann")
    assert bool(seat.port) == (platform == "win32")
    monkeypatch.setattr("p2p_fish.client.control.reach", lambda seat, _: channel.dial(seat))  # no challenge
    for token in ("guess", seat.token[:-1], "\ud800"):
        for command in ("status", "watch", "leave"):
            with pytest.raises(FishError, match="obeys only the user who started it"):
                Control(seat._replace(token=token)).call(command)
    assert ann.status["phase"] == "lobby"


def test_a_seat_that_is_busy_while_a_request_comes_answers_it_but_hangs_up_on_silence(room, monkeypatch):
    ann = room.host()
    seat, busy, asked = read_seat_file(ann.home, "Ann"), threading.Event(), threading.Event()

    def be_busy():
        busy.set()
        asked.wait()
        time.sleep(0.2)  # twice as long as a caller may be silent

    def prove_and_get_busy(token, challenge):
        patch.setattr(server, "_SPELL_SECONDS", 0.02)
        asyncio.get_running_loop().call_soon(be_busy)
        return channel.proof(token, challenge)

    with monkeypatch.context() as patch:
        patch.setattr(server, "proof", prove_and_get_busy)
        with channel.reach(seat, 60) as line, line.makefile("rb") as lines:
            busy.wait()
            line.sendall(json.dumps({"token": seat.token, "command": "status"}).encode() + b"\n")
            asked.set()
            assert json.loads(lines.readline())["status"]["you"] == "Ann"
        with channel.dial(seat) as line:
            assert line.recv(1) == b""


def test_a_request_that_makes_no_sense_gets_a_sentence(room):
    ann = room.host()
    for data in (
        b"\xff\n",
        b"[]\n",
        b'{"token": 1}\n',
        b"[" * 50_000 + b"\n",
        b"x" * (server.MAX_REQUEST + 1),
    ):
        assert "not in a form" in send(ann, data)["error"]
    for words in (
        ["dance"],
        ["kick"],
        ["addbot", "genius"],
        ["ask", "Ben", "7"],
        ["admit", "Ben"],
        ["again"],
    ):
        with pytest.raises(FishError, match=r"^[^\n]+[.?]$"):
            ann(*words)
    assert ann.running


@posix
def test_every_file_of_a_running_seat_is_its_owners_alone(room):
    mask = os.umask(0)
    try:
        ann, _ = room.game("Ann", "Ben")
    finally:
        os.umask(mask)
    paths = [ann.home.path, *ann.home.path.rglob("*")]
    assert {"seat.json", "store.sqlite3-wal"} <= {path.name for path in paths}
    assert {path.name for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077} == set()
    assert not list(ann.folder.glob("*.pem"))


@posix
def test_a_home_too_deep_for_a_socket_works_and_leaves_nothing_behind(room):
    ann = room.host(home="deep/" * 40)
    place = Path(read_seat_file(ann.home, "Ann").path).parent
    assert stat.S_IMODE(place.stat().st_mode) == 0o700
    ann("leave")
    assert not place.exists()


def test_a_crash_is_one_sentence_and_a_report_with_no_key_or_card(room, monkeypatch, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    players = room.game("Ann", "Ben")
    play(players)
    player, moves = mover(players)
    hand = player.status["hand"]
    with Store(player.folder) as store:
        keys = [store.identity().secret, store.tables()[0].secret]

    def fault(self, speaker):
        raise ValueError(f"{speaker.secret} {hand} {keys} {[key.hex() for key in keys]}")

    with (
        monkeypatch.context() as patch,
        pytest.raises(FishError, match=r"a fault in p2p-fish.*game is kept") as told,
    ):
        patch.setattr(Seat, "_say", fault)
        player(*moves[0])
    report = player.folder / CRASH_FILE
    heading, *places, kind = report.read_text().splitlines()
    assert heading.startswith("p2p-fish") and kind == "ValueError"
    assert places and all(re.fullmatch(r".+\.py:\d+ in [\w<>]+", place) for place in places)
    written = str(told.value) + caplog.text + "".join(capfd.readouterr())
    assert not any(secret in written for secret in (str(hand), *map(repr, keys), *map(bytes.hex, keys)))
    report.unlink()
    player.ended()
    players[players.index(player)] = back = room.resume(player)
    assert settled(players) and back.status["hand"] == hand


def test_a_caller_that_hangs_up_leaves_no_wait_behind(room):
    ann = room.host()

    def waiting(node):
        return len(node.next_change()._waiters)

    seat = read_seat_file(ann.home, "Ann")
    with channel.dial(seat) as caller:
        caller.sendall(json.dumps({"token": seat.token, "command": "wait"}).encode() + b"\n")
        eventually(lambda: ann.inside(waiting) == 2)  # the other waits for our person's sake
    assert eventually(lambda: ann.inside(waiting) == 1)


def test_seats_in_one_home_never_share_a_name(home):
    plan = Plan("host", str(home), interface="127.0.0.1")
    first, second = launch.start(plan), launch.start(plan)
    try:
        assert first.name != second.name and set(running(Home(home))) == {first.name, second.name}
        with pytest.raises(FishError, match="say which one you are"):
            connect(Home(home), None)
        with pytest.raises(FishError, match="already at a table"):
            launch.start(Plan("solo", str(home), first.name.upper()))
        first.stop()
        assert connect(Home(home), None).name == second.name
    finally:
        first.stop()
        second.stop()
    with pytest.raises(FishError, match="not at a table"):
        connect(Home(home), None)


def test_a_detached_seat_that_is_killed_comes_back_with_its_hand(home):
    seat = launch.detach(Plan("solo", str(home), "Ann", rules=LONG))
    before = seat.call("wait")["status"]
    assert before["pid"] != os.getpid()
    os.kill(before["pid"], 9)
    eventually(lambda: not running(Home(home)))
    with pytest.raises(FishError, match="return to it"):
        connect(Home(home), None)
    back = eventually(lambda: resumed(home))
    try:
        after = back.control.call("wait")["status"]
    finally:
        back.stop()
    assert (after["hand"], after["head"]) == (before["hand"], before["head"])


@pytest.mark.slow
@posix
def test_a_suspended_seat_gets_every_command_a_sentence_and_runs_none_when_it_wakes(home, monkeypatch):
    seat = launch.detach(Plan("host", str(home), "Ann", interface="127.0.0.1"))
    pid = seat.call("status")["status"]["pid"]
    try:
        with monkeypatch.context() as patch:
            patch.setattr(control, "ANSWER_SECONDS", 0.2)
            patch.setattr(control, "_LOOK_SECONDS", 0.1)
            threading.Timer(0.5, os.kill, (pid, signal.SIGSTOP)).start()
            for command in ("wait", "status", "quit", "leave"):
                with pytest.raises(FishError, match=rf"process {pid}.*suspended"):
                    connect(Home(home), None).call(command)
        os.kill(pid, signal.SIGCONT)
        assert seat.call("addbot")["status"]["phase"] == "lobby"
    finally:
        os.kill(pid, signal.SIGKILL)


@pytest.mark.slow
@posix
@pytest.mark.parametrize("depth", [1, 40])
def test_a_seat_replaces_a_socket_and_a_seat_file_that_are_deleted(room, depth):
    ann = room.host(home="deep/" * depth)
    place = Path(read_seat_file(ann.home, "Ann").path)
    place.unlink()
    if place.parent != ann.folder:
        place.parent.rmdir()
    (ann.folder / channel.SEAT_FILE).unlink()
    assert connect(ann.home, None).call("status")["status"]["you"] == ann.status["you"] == "Ann"


@posix
def test_a_seat_whose_home_is_deleted_ends_and_leaves_the_next_one_alone(room):
    ann = room.host()
    shutil.rmtree(ann.home.path)
    new = room.sit("solo", "Ann")
    assert "moved, replaced or deleted" in str(ann.ended())
    assert connect(new.home, None).call("status")["status"]["address"] is None


@pytest.mark.slow
@pytest.mark.parametrize("reply", [None, b"", b'{"status": {}, "news": []}\n' * 9])
def test_a_program_at_a_dead_seats_port_is_not_taken_for_it_nor_given_the_token(room, reply):
    ann = room.sit("solo", "Ann", rules=LONG)
    ann("quit")
    ann.ended()
    heard = []

    def serve():
        with contextlib.suppress(OSError):
            while True:
                with stranger.accept()[0] as caller:
                    heard.append(caller.recv(1000))
                    heard.append(caller.recv(1000)) if reply is None else caller.sendall(reply)

    with socket.create_server(("127.0.0.1", 0)) as stranger:
        threading.Thread(target=serve, daemon=True).start()
        stale = channel.SeatFile(
            "Ann", "the-token", port=stranger.getsockname()[1], pid=1, version=channel.VERSION
        )
        (ann.folder / channel.SEAT_FILE).write_text(json.dumps(stale._asdict()))
        with pytest.raises(FishError, match="no longer running"):
            connect(ann.home, None)
        assert settled([room.resume(ann)])
    assert heard and not any(b"the-token" in each for each in heard)


def resumed(home):
    """A dying process closes its socket and its lock one after the other."""
    try:
        return launch.start(Plan("resume", str(home)))
    except FishError as error:
        assert "already at a table" in str(error)
        return None


@pytest.mark.parametrize(
    ("wishes", "why"),
    [
        ({"kind": "host", "players": 2, "bots": 2}, "need 3 seats"),
        ({"bots": 6}, "2 to 6"),
        ({"auto": "genius"}, "no level"),
        ({"name": "\u200b"}, "A name needs"),
        ({"kind": "resume"}, "no unfinished game"),
    ],
)
def test_a_plan_that_cannot_work_is_refused_before_anything_is_written(home, wishes, why):
    with pytest.raises(FishError, match=why):
        launch.start(Plan(home=str(home), interface="127.0.0.1", **wishes))
    assert not home.exists()
