"""Several seats that choose at once, interruptions, sides and score sheets, at real tables."""

import pytest

from p2p_fish.errors import FishError
from p2p_fish.plugins import catalog
from p2p_fish.plugins.cards_file import read_cards
from tests.games.files import EUCHRE, FACE_DOWN_PATHS, GOOFSPIEL
from tests.node.players import agreed, eventually, finish, mover, offered, play, settled
from tests.node.test_evening import names

pytestmark = pytest.mark.slow

MEDLEY = "medley"


@pytest.fixture(autouse=True, scope="module")
def face_down_games():
    for path in FACE_DOWN_PATHS:
        catalog.find_game(str(path))


def play_until(players, verb):
    """Play on until someone is offered a move with this verb."""
    while not any(move[0] == verb for now in settled(players) for move in now["moves"]):
        player, moves = mover(players)
        player("move", *moves[0])


def test_all_are_offered_a_choice_at_once_and_one_moment_serves_them_all(room):
    players = room.table("Ann", "Ben", "Cy", game=GOOFSPIEL, rules={})
    views = [player.shown(lambda now: now["offers"]) for player in players]
    assert len({now["moment"] for now in views}) == 1 and views[0]["turn"] is None
    for number, (player, now) in enumerate(zip(players, views, strict=True)):
        if number == 2:
            players[0].shown(lambda now: now["awaited"] == ["Cy"])
        reply = player("if-at", now["moment"], "move", *now["offers"][0]["words"])
        assert (reply["view"]["moment"] != now["moment"]) == (number == 2)
    assert finish(players)["verified"]


def test_an_interruption_that_nobody_wants_needs_no_tap(room, turn_clock):
    players = room.table("Ann", "Ben", "Cy", game=MEDLEY, rules={"deals": "1"})
    play_until(players, "call")
    turn_clock(4)
    eventually(lambda: any(move[0] == "guess" for player in players for move in player.status["moves"]))
    assert not players[0].story("call")
    assert not finish(players)["autoplayed"]


def test_a_call_is_held_back_and_nobody_is_told_who_has_answered(room, monkeypatch):
    players = room.table("Ann", "Ben", "Cy", game=MEDLEY, rules={"deals": "1"})
    play_until(players, "put")
    now = 0
    for player in players:  # however slow this computer is, the time runs out only when we say
        monkeypatch.setattr(player.node.attendance.awake, "now", lambda: now)
    play_until(players, "call")
    caller, other = (player for player in players if player.status["moves"])
    assert not caller("call")["status"]["moves"]
    assert caller.inside(lambda node: node.stage.session.current.mine.choices)
    assert other.status["waiting_for"] == [caller.name, other.name]
    now += 4
    assert eventually(lambda: other.story("call"))[0]["player"] == caller.name


def test_the_score_sheet_stays_until_everyone_has_seen_it(room):
    ann, ben = players = room.table("Ann", "Ben", game=MEDLEY, rules={"deals": "2"})
    play_until(players, "ready")
    for player in players:
        assert all((put["cards"] == [None]) == (put["player"] != player.name) for put in player.story("put"))
    assert ann.story("put")
    ann("ready")
    for player in players:
        now = player.shown(lambda now: now["awaited"] == ["Ben"])
        assert now["stage"] == "playing" and now["game"]["sheet"]["open"]
    assert not ben("ready")["view"]["game"]["sheet"]["open"]
    assert finish(players)["verified"]


def test_the_host_chooses_a_partner_before_any_round(room):
    ann = room.host(game=EUCHRE, rules={"deals": "1"})
    ben = room.join(ann)
    with pytest.raises(FishError, match="4 players"):
        ann("partner", "Ben")
    assert "partner Ben" in offered(ann("fill")["view"])
    ann("partner", "Ben")
    ann("start")
    now = settled([ann, ben])[1]
    assert names(now)[::2] == ["Ann", "Ben"] and [each["team"] for each in now["players"]] == [0, 1, 0, 1]
    for player in (ann, ben):
        player("autoplay", "easy")
    ann.reaches("over")
    ann("partner", "Minnow")
    seats = ben.shown(lambda now: now["room"] and now["room"]["changed"])["room"]["seats"]
    assert "with Minnow" in [each["text"] for each in seats[0]["badges"]]
    ann("again")
    assert names(ben.until(lambda now: now["round"] == 2 and now["zones"]))[::2] == ["Ann", "Minnow"]


def test_a_guest_plays_the_hosts_long_deck_with_no_file(room):
    deck = "Long\n" + "".join(f"{'é' * 26}{number},{'小' * 26}{number}\n" for number in range(125))
    ann = room.host(game="go-fish", rules={"sets": read_cards(deck).text})
    ben = room.join(ann)
    assert ben.view["terms"]["deck"]["title"] == "Long"
    ann("terms", "memory", f"sets={ann.view['terms']['deck']['value']}")
    ben.shown(lambda now: now["terms"]["game"] == "memory" and now["terms"]["deck"])
    ann("start")
    assert ben.shown(lambda now: now["zones"])["terms"]["deck"]["title"] == "Long"


@pytest.mark.parametrize(
    ("game", "bots", "goes_on"),
    [
        ("hearts", 2, False),
        ("spades", 2, False),
        ("literature", 2, False),
        ("gin-rummy", 0, False),
        ("cheat", 1, True),
        ("golf", 1, True),
        ("crazy-eights", 1, True),
    ],
)
def test_a_game_for_grown_ups_ends_properly_when_someone_goes(room, game, bots, goes_on):
    ann, ben = room.table("Ann", "Ben", bots=bots, game=game, rules={"deals": "1"} if game == "golf" else {})
    play([ann, ben], 3)
    team = ben("leave")["status"]["players"][-1]["team"]
    if goes_on:
        ann.until(lambda now: now["players"][-1]["left"] and (now["moves"] or now["result"]))
        ann("autoplay")
    result = agreed([ann])
    barred = {each["name"] for each in ann.status["players"] if team is not None and each["team"] == team}
    assert result["verified"] and result["left"] == ["Ben"]
    assert result["winners"] and not {"Ben", *barred} & set(result["winners"])
