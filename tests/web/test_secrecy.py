"""Nothing that a browser is sent holds a card that its seat can't see."""

import json
import re
from urllib.parse import unquote

import pytest

from p2p_fish.engine.model.zones import HAND
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.wire.seal import TO_PAGE
from p2p_fish.plugins.catalog import BUILT_IN, make_rules
from tests.web.serving import next_to_move, play, seat_together

pytestmark = pytest.mark.slow
MOVES = 6
# Who sees an event's cards, by the rule books of the first nine games. Everyone sees those of any other kind.
SEEN_BY_THOSE_CONCERNED = {"deal", "draw", "take"}
SEEN_BY_NOBODY = {"stake", "collect", "leave"}


def visible_by_turn(replay, viewer, rules):
    """Return the cards that `viewer` may have seen before each turn began, and last by the end."""
    private = SEEN_BY_THOSE_CONCERNED | ({"give"} if rules.deck.kind == "tic" else set())
    seen, by_turn = set(), []
    for event in replay["news"]:
        kind, concerned = event["event"], viewer in (event.get("player"), event.get("target"))
        if kind == "turn":
            by_turn.append(set(seen))
        if kind not in SEEN_BY_NOBODY and (kind not in private or (concerned and HAND in rules.info.zones)):
            seen.update(event.get("cards", ()))
        seen.add(event.get("what"))  # a card that is asked for by name
    return [*by_turn, seen]


def cards_in(answer, rules):
    """Return every card that the JSON names anywhere, by its code or in words."""
    text = unquote(json.dumps(answer))  # the QR code has %3C and %3D
    words = set(re.findall(r"[\w-]+", text))
    return {card for card in rules.deck.cards if card in words or rules.deck.say(card) in text}


@pytest.mark.parametrize("game", [game.name for game in BUILT_IN[:9]])
def test_no_message_holds_a_card_that_the_seat_or_the_tv_has_not_seen_or_needs_a_second_frame(enter, game):
    rules = make_rules(game, {})
    ann, ben, tv = enter("Ann"), enter("Ben"), enter()
    seat_together(ann, ben, game=game)
    tv.call("wish", tv=ann.me["table"])
    tv.player = "tv"
    for _ in range(MOVES):
        play(ann, ben, moves=1)
        next_to_move(ann, ben, tv)
    ann.tables(), ann.call("history")
    heard = {"Ann": list(ann.pushes), "TV": list(tv.pushes)}
    assert max(ann.sizes) < TO_PAGE * 0.9
    ben.do("leave")
    replay = ann.call("replay", id=ann.until(lambda view: view["outcome"])["outcome"]["record"])

    for viewer, pushes in heard.items():
        visible, turns, named = visible_by_turn(replay, viewer, rules), 0, set()
        for push in pushes:
            for seat in push.get("seats", ()):
                turns = (0 if seat["reset"] else turns) + sum(
                    each["event"] == "turn" for each in seat["news"]
                )
                if seat["view"] and game == "quartet":  # it offers to ask for each card that one lacks
                    seat["view"] = seat["view"] | {"offers": []}
            if any(seat["view"] and seat["view"]["outcome"] for seat in push.get("seats", ())):
                break  # the hands are opened
            cards = cards_in(push, rules)
            assert cards <= visible[turns], viewer
            named |= cards
        assert named < set(rules.deck.cards)
        assert named or viewer == "TV"


@pytest.mark.parametrize(
    ("game", "players"), [("crazy-eights", 2), ("gin-rummy", 2), ("cheat", 3), ("hearts", 4), ("spades", 4)]
)
def test_no_message_holds_a_card_that_another_player_was_dealt_and_has_kept(enter, game, players):
    ben, *others = pages = [enter(name) for name in ("Ben", "Ann", "Cy", "Dee")[:players]]
    tv = enter()
    seat_together(*pages, game=game)
    tv.call("wish", tv=ben.me["table"])
    tv.player = "tv"
    tv.until(bool)
    dealt, told = set(ben.hand), len(ben.news)
    play(
        *pages, moves=1 if game == "gin-rummy" else MOVES
    )  # a second could be a knock, which opens the hands
    next_to_move(*pages)

    def cards_named(value):
        return set(re.findall(r'"(\w+)"', json.dumps(value)))

    kept = dealt.intersection(ben.hand) - cards_named([each.get("cards") for each in ben.news[told:]])
    assert dealt and dealt <= cards_named(list(ben.pushes))
    for page in (*others, tv):
        assert kept.isdisjoint(cards_named(list(page.pushes)))


def test_a_page_that_catches_up_never_learns_where_a_face_down_card_lies(enter, monkeypatch):
    def scenes(news):
        return [each["scene"] for each in news if "scene" in each]

    ann, ben = enter("Ann"), enter("Ben")
    mover = seat_together(ann, ben, game="memory")
    asleep = mover.another_tab()
    asleep.close()
    told = len(mover.news)
    monkeypatch.setattr(limits, "SCENES", 0)
    play(ann, ben, moves=3)
    next_to_move(ann, ben)
    mover.call("others")
    assert scenes(mover.news[told:])[0]["travel"][0]["card"]
    assert scenes(mover.another_tab().news) == []

    [late] = asleep.connect().pushes[-1]["seats"]
    flips = [each for each in late["news"] if each["event"] == "flip"]
    assert (late["fresh"], len(flips), scenes(late["news"])) == (False, 3, [])
    assert not any("what" in each for each in flips)
    [grid] = [zone for zone in mover.view["zones"] if zone["shape"] == "grid"]
    assert [card for card in grid["cards"] if card] == flips[-1]["cards"]
