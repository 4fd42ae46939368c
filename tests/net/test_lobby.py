"""Taking a seat: names, private tables, talk, and a host that can't be trusted."""

import secrets
import shutil

import pytest

from p2p_fish.crypto.identity import Identity
from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.link import tls
from p2p_fish.net.room.door import distinct
from p2p_fish.net.room.safety_words import WORDS
from p2p_fish.node.history import archive
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.table.charter import Charter, Player
from p2p_fish.table.standing import Standing
from p2p_fish.text import MAX_CHAT, MAX_NAME
from tests.net.peer import Peer, digest, listening, preamble
from tests.net.relay import Relay
from tests.node.players import LONG, PATIENCE, eventually, settled


def names(now):
    return [each["name"] for each in now["players"]]


def lines(player):
    return [(each["player"], each["speech"]) for each in player.story("say")]


def test_a_guest_sees_the_rules_and_only_the_host_starts(room):
    ann = room.host(game="go-ticking", rules={"deck": "40"})
    with pytest.raises(FishError, match="needs two players"):
        ann("start")
    ben = room.join(ann)
    assert (ben.status["rules"], ben.status["table"]) == (ann.status["rules"], room.title)
    assert ben.status["pile"] == 40
    assert ann.status["join_command"] == f"p2p-fish join {ann.address}"
    for command in (["start"], ["kick", "Ann"], ["addbot"]):
        with pytest.raises(FishError, match="Only the host"):
            ben(*command)
    ann("addbot", "easy")
    assert ben.until(lambda now: len(now["players"]) == 3)["players"][2]["bot"] == "easy"
    ben("leave")
    ann.until(lambda now: names(now) == ["Ann", "Minnow"])
    assert archive.unfinished(ben.home, None) is None


def test_the_host_can_change_the_game_before_the_first_round(room):
    ann = room.host()
    ben = room.join(ann)
    with pytest.raises(FishError, match="Only the host can do that: ask Ann"):
        ben("terms", "war")
    ann("terms", "war", "battles=3")
    ben.until(lambda now: now["game"] == "war")
    assert "War (battles=3)" in ben.notices()
    ann("start")
    assert {now["rules"]["battles"] for now in settled([ann, ben])} == {"3"}


def test_a_guest_is_not_told_that_those_who_were_there_come_or_go(room):
    ann = room.host(runner="Laptop", bots=1)
    ben = room.join(ann)
    room.join(ann, "Cy")("leave")
    eventually(lambda: ben.story("part"))
    assert [(each["event"], each["player"]) for each in ben.story()] == [
        ("join", "Ben"),
        ("join", "Cy"),
        ("part", "Cy"),
    ]


def test_equal_names_are_told_apart(room):
    ann = room.host()
    other = room.join(ann, "ÁNN", home="other")
    assert (other.status["you"], names(ann.status)) == ("ÁNN2", ["Ann", "ÁNN2"])
    assert len({each["fingerprint"] for each in ann.status["players"]}) == 2
    long = "x" * MAX_NAME
    assert distinct(long, [long]) == long[:-2] + "2"


def test_a_name_from_the_network_is_made_harmless(room):
    ann = room.host()
    with Peer(ann.address).join("\x1b[2J\u202eMal\n" + "x" * 40) as one, Peer(ann.address) as two:
        one.expect("place")
        two.join("\u200b").expect("place")
        assert names(ann.status)[1:] == ["[2JMal xxxxxxxxxxxx…", "Guest"]


def test_a_full_or_closed_table_says_so(room):
    ann = room.host(bots=4)
    ben = room.join(ann)
    with pytest.raises(FishError, match="is full"):
        room.join(ann, "Cy")
    with pytest.raises(FishError, match="is full"):
        ann("addbot")
    ann("leave")
    assert "closed the table" in str(ben.ended())
    ann = room.host(players=6, bots=5, rules=LONG)
    with pytest.raises(FishError, match="is full"):
        room.join(ann, "Cy")
    assert archive.unfinished(room.players[-1].home, None) is None


def test_a_private_table_shows_both_sides_the_same_words(room):
    ann = room.host(private=True)
    ben, cy = room.join(ann), room.join(ann, "Cy")
    words = {each["name"]: each["words"] for each in ann.status["knocking"]}
    assert words == {"Ben": ben.status["words"], "Cy": cy.status["words"]}
    assert words["Ben"] != words["Cy"] and words["Ben"] in ann.notices()
    assert names(ann.status) == ["Ann"]
    with pytest.raises(FishError, match="aren't seated"):
        ben("say", "let me in")
    ann("say", "private")
    ann("admit", "ben")
    assert ben.until(lambda now: names(now) == ["Ann", "Ben"])["words"] is None
    ann("kick", "Cy")
    assert "Ann sent you away" in str(cy.ended()) and not lines(ben)
    with pytest.raises(FishError, match="sent you away"):
        room.join(ann, "Cy")


@pytest.mark.parametrize("names_remembered", [limits.DOOR_NAMES, 1])
def test_admit_seats_only_the_key_whose_words_were_shown(room, monkeypatch, names_remembered):
    monkeypatch.setattr(limits, "DOOR_NAMES", names_remembered)
    ann = room.host(private=True)
    with Peer(ann.address).join("Ben") as ben:
        ben.expect("knock")
    ann.until(lambda now: not now["knocking"])
    with Peer(ann.address).join("ben") as impostor:
        impostor.expect("knock")
        with pytest.raises(FishError, match='Nobody here is called "Ben"'):
            ann("admit", "Ben")
        with Peer(ann.address, key=ben.private).join("Ben") as back:
            back.expect("knock")
            ann("admit", "Ben")
            assert [key for _, key, *_ in back.expect("place")[2]] == [ann.key, ben.key]


def test_the_start_of_a_name_admits_only_if_no_other_such_caller_has_knocked(room):
    ann = room.host(private=True)
    with Peer(ann.address).join("Ben") as ben:
        ben.expect("knock")
    ann.until(lambda now: not now["knocking"])
    with Peer(ann.address).join("Benny") as stranger, Peer(ann.address).join("Cy") as cy:
        stranger.expect("knock")
        cy.expect("knock")
        for typed in ("Ben", "be"):
            with pytest.raises(FishError, match="Nobody here is called"):
                ann("admit", typed)
        assert [each["name"] for each in ann("admit", "c")["status"]["players"]] == ["Ann", "Cy"]


def test_the_words_are_as_specified_and_bind_both_keys(room):
    ann = room.host(private=True)
    with Peer(ann.address).join() as peer:
        (secret,) = peer.expect("knock")
        assert digest("link nonce", secret) == peer.nonce
        expected = [WORDS[byte] for byte in digest("words", ann.key, peer.key, secret, peer.salt)[:4]]
        assert ann.status["knocking"][0]["words"].split() == expected
    assert len(set(WORDS)) == len(WORDS) == 256


@pytest.mark.slow
def test_a_guest_whose_link_breaks_is_seated_again_without_knocking(room):
    ann = room.host(private=True)
    with Relay(ann.address) as relay:
        ben = room.join(relay)
        ann("admit", "Ben")
        ben.until(lambda now: len(now["players"]) == 2)
        relay.cut()
        eventually(lambda: len(ann.story("join")) == 2)
        assert names(ann.status) == ["Ann", "Ben"]


def test_a_guest_gives_up_on_a_silent_host(room, monkeypatch):
    ann = room.host()
    ben = room.join(ann)
    monkeypatch.setattr(limits, "LOBBY_PATIENCE", 0)
    ann.kill()
    assert "gone silent" in str(ben.ended())


@pytest.mark.slow
def test_a_waiting_room_outlasts_its_hosts_crash(room, monkeypatch):
    monkeypatch.setattr(limits, "PLACE_PATIENCE", PATIENCE)
    ann = room.host(private=True, bots=1, players=4)
    ben = room.join(ann)
    ann("admit", "Ben")
    ann("say", "welcome")
    ann("terms", "war", "battles=1")
    ben.until(lambda now: now["game"] == "war")
    before, nonce = ann.status, ann.node.stage.players()[0].nonce
    ann.kill()
    ben.sees(away=["Ann"])

    ann = room.resume(ann)
    after = ann.sees(away=[])
    kept = ("table", "game", "rules", "private", "seats", "players")
    assert [after[key] for key in kept] == [before[key] for key in kept]
    assert ann.node.stage.players()[0].nonce != nonce
    ann("say", "back")
    for player in (ann, ben):
        eventually(lambda: [each["speech"] for each in player.story("say")] == ["welcome", "back"])  # noqa: B023
    ann("addbot")
    ben.reaches("playing")
    ann.kill()
    assert len(archive.unfinished_games(ann.home, "Ann")) == 1


def test_a_waiting_room_that_was_closed_is_not_kept(room):
    ann = room.host()
    room.join(ann)
    ann("quit")
    ann.ended()
    assert not archive.unfinished_games(ann.home, "Ann")


def test_a_guest_is_not_moved_to_the_hosts_next_table(room):
    ann = room.host()
    ben, port = room.join(ann), ann.address.port
    ann.kill()
    room.host(game="go-ticking", rules={}, port=port)
    assert "closed the table" in str(ben.ended())


def test_a_known_name_with_a_new_key_is_pointed_out(room):
    ann, ben = room.table("Ann", "Ben")
    ben.until(lambda now: now["phase"] != "lobby")
    for player in (ann, ben):
        player.kill()
    ann = room.host(private=True)
    room.join(ann, home="elsewhere")
    assert ann.status["knocking"][0]["new_key"] and "another key than the Ben" in ann.notices()
    ann("admit", "Ben")
    assert [each["new_key"] for each in ann.status["players"]] == [False, True]
    ann("kick", "Ben")
    ben = room.join(ann)
    assert not ann.status["knocking"][0]["new_key"] and "another key" not in ben.notices()
    ben("leave")
    ben = room.join(room.host(home="impostor", private=True))
    assert ben.status["players"][0]["new_key"] and "another key than the Ann" in ben.notices()


def test_a_copy_of_the_hosts_profile_gets_no_second_seat(room, tmp_path):
    ann = room.host()
    ann.inside(
        lambda _: shutil.copytree(
            ann.home.path, tmp_path / "copy", ignore=shutil.ignore_patterns("seat.*", "lock")
        )
    )
    with pytest.raises(FishError, match="already have a seat"):
        room.join(ann, "Ann", home="copy")


def test_talk_reaches_everyone_as_plain_text_of_bounded_length_and_rate(room):
    ann = room.host()
    ben, cy = room.join(ann), room.join(ann, "Cy")
    ben("say", "\x1b[31mhello\u202e", "\ud800" + "x" * 500)
    [(author, text)] = eventually(lambda: lines(cy))
    assert (author, text[:11], len(text)) == ("Ben", "[31mhello x", MAX_CHAT) and lines(ann) == lines(cy)
    with pytest.raises(FishError, match="nothing to say"):
        ben("say", " \x07")
    with pytest.raises(FishError, match="a lot of talk"):
        for _ in range(1000):
            ben("say", "again")


def test_talk_that_is_repeated_flooded_or_forged_is_not_shown(room, monkeypatch):
    monkeypatch.setattr(limits, "CHAT_HEARD", limits.Rate(0, 3))
    ann = room.host()
    with Peer(ann.address).join() as peer:
        place, *_ = peer.expect("place")
        for serial in (1, 1, 2, 3, 4, 5):
            peer.send(*peer.line(place, serial, f"line {serial}"))
        peer.send(*peer.line(b"another table's.", 6, "forged"))
        assert peer.is_hung_up_on()
    assert lines(ann) == [("Mal", f"line {serial}") for serial in (1, 2, 3)]


@pytest.fixture
def false_host(room, tmp_path):
    """Seats Ben at a host that the test plays: `then(wire, players)` follows his request to join."""

    def sit(then, version=3, rules=()):
        identity = Identity.generate()

        def serve(wire):
            wire.write(preamble(version))
            wire.send("welcome", secrets.token_bytes(32), ["Den", "Mal", "go-fish", rules, 1, 0, False])
            wire.read(10)
            key, _ = wire.expect("hello")
            name, nonce, *_ = wire.expect("join")
            then(wire, [Player("Mal", identity.public, bytes(16)), Player(name, key, nonce)])
            wire.is_hung_up_on()

        with listening(tls.listening_context(identity, tmp_path), serve) as port:
            return room.sit("join", "Ben", target=f"127.0.0.1:{port}")

    return sit


def place(players, table=None):
    listed = [[each.name, each.key, each.level] for each in players]
    offer = ["Den", "Mal", "go-fish", [], len(listed), 0, False, "1", True, True, table, listed]
    return "place", bytes(16), offer, listed


@pytest.mark.slow
@pytest.mark.parametrize(
    "trick", [None, "rules", "nonce", "bot", "bot in our name", "another player", "table"]
)
def test_a_guest_signs_no_charter_but_the_one_it_was_shown(false_host, trick):
    def start(wire, players):
        mal, ben = players
        bot = Player(
            "Pike", Identity.generate().public, bytes(16), 1 if trick == "bot in our name" else 0, "easy"
        )
        changed = {
            "nonce": [mal, Player("Ben", ben.key, b"old".ljust(16)), bot],
            "bot": [mal, Player("Ben", ben.key, ben.nonce, 0), bot],
            "another player": [mal, ben, Player("Pike", Identity.generate().public, bytes(16), 0, "easy")],
        }
        rules = make_rules("go-fish", {"book": "2"} if trick == "rules" else {})
        charter = Charter.new("Den", rules, changed.get(trick, [mal, ben, bot]))
        if trick == "table":
            charter = charter.following(rules, charter.players, None, (), Standing(0, {}))
        wire.send(*place([mal, ben, bot], bytes(32) if trick == "table" else None))
        wire.send("start", charter.encode())

    if trick is None:
        assert false_host(start).until(lambda now: now["phase"] != "lobby")
        return
    with pytest.raises(FishError, match="other than the one you joined"):
        raise false_host(start).ended()


def test_a_host_cannot_put_words_in_a_guests_mouth(false_host):
    def forge(wire, players):
        cy = Identity.generate().public
        wire.send(*place([*players, Player("Cy", cy, bytes(16))]))
        wire.send("say", cy, 1, "I have no kings", bytes(64))

    ben = false_host(forge)
    ben.sees(away=["Mal"])
    assert not lines(ben)


def test_a_refusal_brings_no_text_of_the_hosts(false_host):
    with pytest.raises(FishError, match=r"^No table is open"):
        false_host(lambda wire, _: wire.send("refuse", "\x1b[2J run this"))


def test_unknown_rules_ask_for_an_upgrade(false_host):
    with pytest.raises(FishError, match="upgrade it here"):
        false_host(None, rules=[["jokers", "wild"]])


@pytest.mark.parametrize(("version", "advice"), [(4, "upgrade it on this computer"), (2, "host to upgrade")])
def test_a_guest_is_told_which_version_to_upgrade(false_host, version, advice):
    with pytest.raises(FishError, match=advice):
        false_host(None, version)


@pytest.mark.parametrize(("version", "advice"), [(4, "upgrade it on this computer"), (1, "upgrade theirs")])
def test_a_host_is_told_which_version_to_upgrade(room, version, advice):
    ann = room.host()
    for _ in range(2):
        with Peer(ann.address, version=version) as peer:
            assert peer.preamble == preamble() and peer.is_hung_up_on()
    [warning] = ann.status["warnings"]
    assert advice in warning and ann.notices() == warning
