"""Links in a game: they heal, go round through others, and outlast a seat that floods or stalls."""

import asyncio
import contextlib
import secrets
import socket
import threading
from types import SimpleNamespace

import msgpack
import pytest

from p2p_fish.net import limits
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.link.frames import Beat
from p2p_fish.net.link.link import Link, LinkError
from p2p_fish.net.mesh import dialler, mesh
from p2p_fish.node.control import commands
from p2p_fish.node.seated.local_round import LocalRound
from p2p_fish.store.database import Database
from p2p_fish.table.log.holdings import MAX_ASIDE
from tests.net.peer import HungUp, Peer, digest, frame
from tests.node.players import LONG, PATIENCE, agreed, eventually, play, settled


def links(player):
    return player.inside(
        lambda node: {key: peer.link for key, peer in node.stage.session.mesh.peers.items() if peer.beat}
    )


@pytest.fixture
def firewall(monkeypatch, room):
    """Holds pairs of names: the first can't dial the second."""
    blocked = set()
    dial = dialler.dial

    async def filtered(addresses, key, seconds):
        callee = next((each.name for each in room.players if each.key == key), None)
        if (threading.current_thread().name, callee) in blocked:
            raise LinkError("no answer")
        return await dial(addresses, key, seconds)

    monkeypatch.setattr(dialler, "dial", filtered)
    return blocked


@pytest.mark.slow
def test_two_who_cannot_reach_each_other_play_and_talk_through_a_third(room, firewall):
    firewall.update({("Ben", "Cy"), ("Cy", "Ben"), ("Ann", "Ben")})
    ann, ben, cy = players = room.game("Ann", "Ben", "Cy")
    step = ben.status["step"]
    play(players, 2)
    assert settled(players)[2]["step"] > step and set(links(ben)) == {ann.key}
    for player in players:
        player.shown(lambda now: now["awaited"])  # each has heard that someone is choosing
    ben("say", "hello")
    assert [(each["player"], each["speech"]) for each in eventually(lambda: cy.story("say"))] == [
        ("Ben", "hello")
    ]
    ann.kill()
    ben.sees(away=["Ann", "Cy"])
    firewall.discard(("Cy", "Ben"))
    ben.sees(away=["Ann"])


@pytest.mark.slow
def test_a_game_survives_links_that_keep_breaking(room):
    players = room.table("Ann", "Ben", "Cy", auto="easy")
    players[1].until(lambda now: now["phase"] != "lobby")
    for _ in range(4):
        for link in eventually(lambda: links(players[1])).values():
            players[1].inside(lambda _: link.abort())  # noqa: B023
        eventually(lambda: not any(each.closed for each in links(players[1]).values()))
    assert agreed(players)["verified"]
    eventually(lambda: all(len(links(player)) == 2 for player in players))


@pytest.mark.slow
def test_a_link_that_dies_silently_is_noticed_and_what_it_lost_is_made_good(room, monkeypatch):
    ann, ben = players = room.game("Ann", "Ben")
    moves = {player: player.status["moves"] for player in players}
    mover = ann if moves[ann] else ben
    step = ann.status["step"]
    with monkeypatch.context() as patch:
        patch.setattr(commands, "_STANDSTILL_SECONDS", PATIENCE)
        patch.setattr(Link, "write", lambda self, data: None)
        assert mover(*moves[mover][0])["status"]["phase"] == "paused"
        ann.sees(away=["Ben"])
    assert settled(players)[0]["step"] > step


@pytest.fixture
def table(room, monkeypatch):
    """Ann and Ben, with a mock peer in the third seat that has signed nothing."""
    monkeypatch.setattr(limits, "SILENCE", 3600)
    ann = room.host(rules=LONG, players=3)
    ben = room.join(ann)
    with Peer(ann.address).join() as mal:
        place, *_ = mal.expect("place")
        game = digest("charter", mal.expect("start")[0])
        eventually(lambda: ben.status["phase"] != "lobby" and links(ann) and links(ben))
        mal.send("beat", [], [])
        eventually(lambda: len(links(ann)) == 2)
        ann.until(lambda now: now["waiting_for"] == ["Mal"] and now["phase"] == "dealing")
        honest = links(ann)[ben.key]
        yield SimpleNamespace(ann=ann, ben=ben, mal=mal, game=game, room=place)
    # Whatever Mal did, the others have the link that they had.
    assert links(ann)[ben.key] is honest and not honest.closed
    ben("say", "still here")
    eventually(lambda: "still here" in [each["speech"] for each in ann.story("say")])


def message(table, step):
    signed = msgpack.packb([3, table.game, "move", 0, step, secrets.token_bytes(32), 2, bytes(1000), 0, b""])
    return signed + table.mal.private.sign(signed)


@pytest.fixture
def beats(table, monkeypatch):
    """Ann's beats from now on, as (to whom, whether it asks for messages), with her heartbeat stopped."""
    names, sent, send = {table.ben.key: "Ben", table.mal.key: "Mal"}, set(), Link.send

    def noted(link, said):
        if isinstance(said, Beat) and threading.current_thread().name == "Ann":
            sent.add((names[link.key], bool(said.logs)))
        send(link, said)

    monkeypatch.setattr(mesh.Mesh, "tick", lambda self: None)
    table.ann.inside(lambda node: node.stage.session.mesh._send_beats())
    monkeypatch.setattr(Link, "send", noted)
    return sent


def test_only_the_peer_that_has_more_is_asked_again(table, beats):
    table.mal.send("answer", table.game, [], True)
    eventually(lambda: beats)
    assert table.ann.inside(lambda node: beats) == {("Mal", True)}


@pytest.mark.slow
def test_a_lost_route_asks_everyone_and_a_new_link_only_its_peer(table, beats):
    table.mal.connection.close()
    table.ann.sees(away=["Mal"])
    table.ben.sees(away=["Mal"])
    assert ("Ben", True) in beats
    table.ann.inside(lambda node: beats.clear())
    with Peer(table.ann.address, table.mal.private).hello() as again:
        again.send("return", table.game)
        again.send("beat", [], [])
        table.ben.sees(away=[])
        assert ("Mal", True) in beats and ("Ben", False) in beats and ("Ben", True) not in beats


@pytest.mark.slow
def test_a_seat_that_stalls_is_dropped_and_the_others_play(table, monkeypatch):
    monkeypatch.setattr(limits, "STALL", 0)
    table.ann("drop", "Mal")
    table.ben.until(lambda now: now["votes"])
    table.ben("drop", "Mal")
    assert len(settled([table.ann, table.ben])[0]["players"]) == 2


def test_messages_from_the_future_fill_neither_memory_nor_disk(table):
    before = table.ann.stored
    table.mal.send("mail", [message(table, step) for step in range(100, 400)])
    table.mal.send(*table.mal.line(table.room, 1, "done"))
    eventually(lambda: table.ben.story("say"))
    table.ann.inside(lambda node: node.stage.session.current.commit())
    logs = [each.inside(lambda node: node.stage.session.current.mine.log) for each in (table.ann, table.ben)]
    assert [len(log.aside) for log in logs] == [MAX_ASIDE, 0]
    assert len(table.ann.stored) <= len(before) + 1  # Ben's commit may not have been saved before


@pytest.mark.slow
@pytest.mark.parametrize(
    "flood",
    [
        lambda table: (limits.FRAME + 1).to_bytes(4, "big"),
        lambda table: frame("mail", [b""] * (limits.MAIL + 1)),
        lambda table: frame("mail", [message(table, 1)[:-64] + bytes(64)]),
        lambda table: frame("say", table.ben.key, 1, "I give up", bytes(64)),
        lambda table: frame("whereabouts", table.ben.key, 2**61, ["127.0.0.1"], 1, bytes(64)),
        lambda table: frame("beat", [], [[table.game, b"\xc1", False]]),
    ],
    ids=["long frame", "many messages", "bad signature", "forged talk", "forged address", "bad reach"],
)
def test_a_seat_that_breaks_a_limit_loses_only_its_own_link(table, flood):
    table.mal.write(flood(table))
    assert table.mal.is_hung_up_on()
    assert not table.ann.story("say") and not table.ann.status["faults"]


@pytest.mark.slow
@pytest.mark.parametrize("rate", ["MESSAGES", "BYTES"])
def test_a_seat_over_its_rate_loses_its_link_and_may_return(table, monkeypatch, rate):
    with monkeypatch.context() as patch:
        patch.setattr(limits, rate, limits.Rate(0, 2000))
        again = Peer(table.ann.address, table.mal.private).hello()
        again.send("return", table.game)
        again.expect("beat")
    with again:
        assert table.mal.is_hung_up_on()  # one link a seat
        with contextlib.suppress(HungUp):
            again.write(frame("beat", [], []) * 300)
        assert again.is_hung_up_on()
    with Peer(table.ann.address, table.mal.private).hello() as again:
        again.send("return", table.game)
        assert again.expect("beat")


def test_a_seat_that_never_reads_is_cut_off_at_the_backlog_limit(table):
    def fill(node):
        link, most = node.stage.session.mesh.peers[table.mal.key].link, 0
        for _ in range(2000):
            link.write(bytes(65536))
            most = max(most, link.backlog)
        return link.closed, most

    closed, most = table.ann.inside(fill)
    assert closed and most <= limits.BACKLOG + 2 * 65536


def test_a_seat_that_keeps_moving_is_followed_only_so_fast(table, monkeypatch):
    saves = []
    monkeypatch.setattr(
        table.ann.node.stage.session.next_round, "keep_addresses", lambda book, at_once: saves.append(book)
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        moves = (table.mal.whereabouts(table.game, serial, ["127.0.0.1"], port) for serial in range(1, 201))
        table.mal.write(b"".join(frame(*move) for move in moves))
        table.mal.send(*table.mal.line(table.room, 1, "done"))
        eventually(lambda: table.ben.story("say"))
        book = table.ben.inside(lambda node: node.stage.session.mesh.book)
        assert book.of(table.mal.key) == [("127.0.0.1", port)]
        assert 0 < len(saves) < 100


@pytest.mark.slow
def test_forged_records_do_not_keep_a_peer_away(room):
    ann, ben = room.game("Ann", "Ben")
    port = ben.address.port
    ben.kill()
    ann.sees(away=["Ben"])
    with contextlib.ExitStack() as stack:
        mute = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(40)]
        records = [Announcement(("127.0.0.1",), each.getsockname()[1], ben.key) for each in mute]

        def forge(node):
            before = len(asyncio.all_tasks())
            for record in records:
                node.stage.session.mesh.found(record)
            return len(asyncio.all_tasks()) - before, node.stage.session.mesh.book.of(ben.key)

        dials, addresses = ann.inside(forge)
        assert dials < len(records) / 2 and ("127.0.0.1", port) in addresses
        assert settled([ann, room.resume(ben)])


@pytest.mark.slow
def test_an_idle_table_only_beats_and_neither_works_nor_writes(room, monkeypatch):
    players = room.game("Ann", "Ben", "Cy")
    monkeypatch.setattr(limits, "HEARTBEAT", 0.05)
    doings = []

    def noting(kind, method, name):
        plain = getattr(kind, method)

        def noted(self, *args):
            doings.append(name(*args))
            return plain(self, *args)

        monkeypatch.setattr(kind, method, noted)

    noting(Link, "write", lambda data: msgpack.unpackb(data[4:])[0] if data[0] == 0 else "preamble")
    noting(LocalRound, "work", lambda: "work")
    for write in ("put", "append"):
        noting(Database, write, lambda *_: "write")
    beats = 5 * len(players) * 2
    assert eventually(lambda: doings[-beats:] == ["beat"] * beats, lambda: doings[-beats:])
