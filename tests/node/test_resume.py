"""A seat comes back from a kill, a backup or a full disk with its hand, and never signs twice."""

import contextlib
import itertools
import shutil
import socket
import sqlite3
import threading

import pytest

from p2p_fish.client.control import connect
from p2p_fish.errors import FishError
from p2p_fish.net.link.frames import LENGTH_SIZE, Answer, Mail, preamble, read_frame
from p2p_fish.net.link.link import Link
from p2p_fish.net.mesh.mesh import Mesh
from p2p_fish.node.history import archive
from p2p_fish.store.database import Database
from p2p_fish.store.store import STORE_FILE
from p2p_fish.table.log.evidence import equivocators
from p2p_fish.table.message import peek
from tests.node.players import LONG, Killed, agreed, eventually, finish, mover, play, settled, short
from tests.node.test_coming_back import quit_
from tests.table.helpers import audit


@pytest.mark.slow
def test_a_killed_seat_is_seen_away_and_returns_with_its_hand(room):
    ann, ben, cy = players = room.game("Ann", "Ben", "Cy")
    play(players, 2)
    before = settled(players)[1]
    ben.kill()
    for player in (ann, cy):
        now = player.sees(away=["Ben"])
        assert (now["phase"], now["waiting_for"], now["moves"]) == ("paused", ["Ben"], [])
    assert ann("wait")["status"]["phase"] == "paused"
    assert archive.unfinished(ben.home, None).players == ["Ann", "Ben", "Cy"]

    players[1] = room.resume(ben)
    after = settled(players)[1]
    assert (after["hand"], after["head"]) == (before["hand"], before["head"])
    assert [each["event"] for each in ann.story() if each["event"] in ("away", "back")][-2:] == [
        "away",
        "back",
    ]
    play(players)
    assert settled(players)[1]["step"] > before["step"]


@pytest.mark.slow
def test_all_die_at_once_and_find_each_other_at_new_ports(room):
    players = room.game("Ann", "Ben", bots=1)
    before = settled(players)
    ports = [player.address.port for player in players]
    for player in players:
        player.kill()
    with contextlib.ExitStack() as squatters:
        for port in ports:
            squatters.enter_context(socket.create_server(("127.0.0.1", port)))
        players = [room.resume(player) for player in players]
        assert [now["hand"] for now in settled(players)] == [now["hand"] for now in before]
    assert not {player.address.port for player in players} & set(ports)
    play(players)
    assert settled(players)[0]["step"] > before[0]["step"]


@pytest.fixture
def power_cuts(monkeypatch):
    """Gives a seat, by name, a fuse: it dies at so many sides of a store write from now."""
    fuses = {}

    def burn():
        name = threading.current_thread().name
        if name in fuses:
            fuses[name] -= 1
            if fuses[name] <= 0:
                raise Killed("power cut")

    def fused(write):
        def fused_write(self, *args):
            burn()
            write(self, *args)
            burn()

        return fused_write

    for write in ("put", "append", "forget"):
        monkeypatch.setattr(Database, write, fused(getattr(Database, write)))
    return fuses


@pytest.mark.slow
def test_a_seat_with_a_bot_is_killed_again_and_again_at_either_side_of_a_write(room, power_cuts):
    ann = room.host(rules=short(3), bots=1, auto="easy")
    ben = room.join(ann, auto="easy")
    room.players.reverse()  # so that Ann's latest life is always the last
    ann.inside(lambda node: (node.stage.start(), power_cuts.update(Ann=1)))
    fuses = itertools.chain([2, 3, 4, 5, 6, 7, 8, 9], itertools.count(12, 7))
    deaths = 0
    while eventually(lambda: ben.status["result"] or not room.players[-1].running) is True:
        deaths += 1
        power_cuts["Ann"] = next(fuses)
        with contextlib.suppress(Killed):
            room.resume(ann)
    power_cuts.clear()
    room.players[-1].kill()
    result = agreed([room.resume(ann), ben])
    assert result["verified"] and not result["dropped"] and deaths > 5


@pytest.mark.slow
@pytest.mark.parametrize("fuse", range(1, 6))
def test_a_guest_that_dies_as_the_game_starts_finds_its_seat(room, power_cuts, fuse):
    ann = room.host(rules=LONG)
    ben = room.join(ann)
    power_cuts["Ben"] = fuse
    ann("start")
    assert isinstance(ben.ended(), Killed)
    power_cuts.clear()
    assert all(now["hand"] for now in settled([ann, room.resume(ben)]))


def back_up(player, place):
    player.inside(lambda node: shutil.copytree(player.folder, place, ignore=shutil.ignore_patterns("seat.*")))


def restore(player, place):
    player.kill()
    shutil.rmtree(player.folder)
    shutil.copytree(place, player.folder)


@pytest.mark.slow
def test_a_store_from_a_backup_fetches_what_it_signed_before_it_signs(room, tmp_path):
    ann, ben = players = room.game("Ann", "Ben")
    while mover(players)[0] is not ben:
        play(players)
    back_up(ben, tmp_path / "backup")
    play(players, 3)
    before = settled(players)[1]
    restore(ben, tmp_path / "backup")
    ann.kill()
    restored = ben.stored

    # Its own store says that it has the move. Any move would be a second one for that step.
    ben = room.resume(ben, auto="easy")
    ben.sees(away=["Ann"])
    assert ben.status["turn"] == "Ben"
    ben("autoplay", "off")
    ben("quit")
    ben.ended()
    assert ben.stored == restored
    players = [room.resume(ann), room.resume(ben, auto=None)]
    after = settled(players)[1]
    assert (after["hand"], after["head"], after["faults"]) == (before["hand"], before["head"], {})
    assert "an older copy" in players[1].notices()


@pytest.mark.slow
def test_a_store_from_a_backup_that_drops_the_other_is_not_called_a_cheat(room, tmp_path):
    ann, ben = players = room.game("Ann", "Ben")
    back_up(ben, tmp_path / "backup")
    play(players, 3)
    settled(players)
    restore(ben, tmp_path / "backup")
    ann.kill()
    ben = room.resume(ben)
    ben.sees(away=["Ann"])
    ben("drop")
    assert ben.reaches("over")["result"]["one_sided"]
    ann = room.resume(ann)
    now = ann.reaches("over")
    assert (now["faults"], now["result"]["cheaters"], now["result"]["winners"]) == ({}, [], [])
    assert not equivocators((*ann.audit().messages, *ben.audit().messages))


@pytest.mark.slow
@pytest.mark.parametrize("winner", ["is still there", "hosts another table"])
def test_a_loser_who_was_killed_accepts_the_ending_when_he_is_back(room, winner):
    players = room.game("Ann", "Ben")
    scores = [each["score"] for each in players[0].status["players"]]
    ann, ben = players if scores[0] >= scores[1] else players[::-1]
    ben.kill()
    ann.sees(away=[ben.name])
    ann("drop")
    assert not ann.reaches("over")["result"]["winners"]
    if winner == "hosts another table":
        port = ann.address.port
        ann("leave")
        ann.ended()
        ann = room.sit("host", ann.name, port=port)
    ben = room.resume(ben)
    past = eventually(
        lambda: (now := archive.history(ann.home, ann.name).as_json())["tally"][ann.name] and now
    )
    assert past["walk_outs"] == {ben.name: 1} and ann.audit().result.verified


def test_history_tells_a_game_that_was_left_from_one_that_can_be_carried_on(room):
    for way_out in ("leave", "quit"):
        ann = room.sit("solo", "Ann", rules=LONG, bots=1)
        settled([ann])
        ann(way_out)
        ann.ended()
    left, kept = archive.history(ann.home, "Ann").as_json()["games"]
    assert (left["state"], left["resume"], kept["state"]) == ("left", None, "unfinished")
    assert kept["resume"] == archive.unfinished(ann.home, "Ann").id
    for game in (left, kept):
        assert audit(archive.record(ann.home, "Ann", game["id"])).charter.id.hex() == game["id"]


@pytest.mark.slow
def test_a_backup_from_the_lobby_leads_through_finished_rounds_into_the_one_in_play(room, tmp_path):
    ann = room.host(rules=short(3), bots=1)
    ben = room.join(ann)
    back_up(ben, tmp_path / "backup")
    ann("start")
    for _ in range(2):
        finish([ann, ben])
        ann("again")
        ben("again")
    before = settled([ann, ben])[1]
    restore(ben, tmp_path / "backup")
    ben = room.resume(ben)
    ben.until(lambda now: (now["round"], now["head"], now["hand"]) == (3, before["head"], before["hand"]))
    play([ann, ben])
    theirs, mine = settled([ann, ben])
    assert mine["tally"] == theirs["tally"] and not theirs["faults"]


@pytest.mark.slow
def test_quit_keeps_the_seat_and_leave_gives_it_up(room):
    ann = room.sit("solo", "Ann", rules=LONG, bots=2)
    hand = settled([ann])[0]["hand"]
    with pytest.raises(FishError, match="still running"):
        room.resume(ann)
    ann("quit")
    ann = room.resume(ann)
    assert settled([ann])[0]["hand"] == hand
    ann("leave")
    with pytest.raises(FishError, match="no unfinished game"):
        room.resume(ann)
    assert not ann.audit().finished


def frames_in(data):
    data = data.removeprefix(preamble())
    return [read_frame(data[LENGTH_SIZE:])] if data else []


@pytest.mark.slow
def test_a_full_disk_ends_the_seat_and_nothing_unsaved_is_sent(room, monkeypatch):
    sent = set()
    send = Link.write
    monkeypatch.setattr(Link, "write", lambda self, data: (sent.add(data), send(self, data)))
    ann = room.host(rules=short(2), auto="easy")
    open_database = sqlite3.connect

    def with_little_room(*args, **options):
        sql = open_database(*args, **options)
        sql.execute("PRAGMA max_page_count = 17")
        return sql

    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", with_little_room)
        ben = room.join(ann, auto="easy")
    ann("start")
    assert "disk is full" in str(ben.ended())
    with pytest.raises(FishError, match=r"disk is full.*return to the game"):
        connect(ben.home, None)

    saved = set(ben.stored)
    frames = [frame for data in sent for frame in frames_in(data) if isinstance(frame, Mail | Answer)]
    by_ben = {blob for frame in frames for blob in frame.messages if peek(blob).seat == 1}
    assert by_ben and by_ben <= saved
    assert {peek(blob).seat for blob in saved} == {0, 1}
    assert agreed([ann, room.resume(ben)])["verified"]


def test_what_could_not_be_saved_is_not_given_to_a_peer_that_asks(room, power_cuts):
    players = room.game("Ann", "Ben")
    player, moves = mover(players)
    other = next(each for each in players if each is not player)
    reach = other.inside(lambda node: node.stage.session.rounds.reach())

    def move_and_answer(node):
        node.stage.session.play(moves[0])
        assert node.stage.session.current.mine.act()
        power_cuts[player.name] = 1
        for _ in range(2):
            with pytest.raises(Killed):
                node.stage.session.rounds.missing(reach)
            power_cuts.clear()  # room on the disk doesn't bring back what the failed write held

    player.inside(move_and_answer)
    assert isinstance(player.ended(), Killed)


def test_a_damaged_store_is_named_and_not_resumed(room):
    ann = room.sit("solo", "Ann", rules=LONG)
    settled([ann])
    blob = ann.stored[0]
    ann("quit")
    file = ann.folder / STORE_FILE
    file.write_bytes(file.read_bytes().replace(blob, blob[::-1]))
    for attempt in (lambda: room.resume(ann), ann.audit):
        with pytest.raises(FishError, match=f"{STORE_FILE} are damaged"):
            attempt()


@pytest.mark.slow
def test_seats_of_one_computer_find_each_other_at_its_new_address_without_multicast(room, monkeypatch):
    monkeypatch.setattr(Mesh, "found", lambda self, record: None)
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.2", 0))
        except OSError:
            pytest.skip("this system's loopback has no 127.0.0.2")
    players = room.game("Ann", "Ben")
    hands = [quit_(player)["hand"] for player in players]
    players = [room.resume(player, interface="127.0.0.2") for player in players]
    assert [now["hand"] for now in settled(players)] == hands
    assert {player.view["address"] for player in players} == {str(players[0].address)}
