"""No response to a browser holds a card that its seat can't see."""

import json
import re

import pytest

from p2p_fish.engine.model.zones import HAND
from p2p_fish.faces.web import web_limits
from p2p_fish.plugins.catalog import BUILT_IN, make_rules
from tests.web.serving import eventually, next_to_move, play, refusal, seat_together

MOVES = 6
# Who sees an event's cards, by the rule book. Everyone sees those of any other kind.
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
    text = json.dumps(answer)
    words = set(re.findall(r"[\w-]+", text))
    return {card for card in rules.deck.cards if card in words or rules.deck.say(card) in text}


def without_wishes(answer):
    """Quartet offers to ask for each card that one lacks, wherever it is."""
    status = {**answer["seat"]["status"], "moves": [], "offers": []}
    return {**answer, "seat": {**answer["seat"], "status": status}}


@pytest.mark.parametrize("game", [game.name for game in BUILT_IN])
def test_no_response_holds_a_card_that_the_seat_or_the_tv_has_not_seen(enter, game):
    rules = make_rules(game, {})
    ann, ben, tv = enter("Ann"), enter("Ben"), enter()
    seat_together(ann, ben, game=game)
    tv.sit("watch", table=ann.state["seat"]["table"])
    for _ in range(MOVES):
        play(ann, ben, moves=1)
        next_to_move(ann, ben, tv)
    for path in ("tables", "history"):
        ann.get(path)
    heard = {"Ann": list(ann.answers), "TV": list(tv.answers)}
    ben.do("leave")
    ann.until(lambda status: status["result"])
    replay = ann.get("replay")

    for viewer, answers in heard.items():
        visible, turns, named = visible_by_turn(replay, viewer, rules), 0, set()
        for answer in answers:
            status = answer.get("seat") and answer["seat"]["status"]
            if status and status["result"]:
                break  # the hands are opened
            turns = 0 if answer.get("reset") else turns
            turns += sum(each["event"] == "turn" for each in answer.get("news", ()))
            cards = cards_in(without_wishes(answer) if status and game == "quartet" else answer, rules)
            assert cards <= visible[turns], viewer
            named |= cards
        assert named < set(rules.deck.cards)
        assert named or viewer == "TV"


def test_a_page_that_catches_up_never_learns_where_a_face_down_card_lies(enter, monkeypatch):
    def scenes(state):
        return [each["scene"] for each in state["news"] if "scene" in each]

    ann, ben = enter("Ann"), enter("Ben")
    mover = seat_together(ann, ben, game="memory")
    monkeypatch.setattr(web_limits, "SCENES", 1000)
    cursor = mover.state["cursor"]
    play(ann, ben, moves=1)
    live = mover.follow(cursor)
    assert live["fresh"]
    assert scenes(live)[0]["travel"][0]["card"]
    assert scenes(mover.another_tab().look()) == []

    monkeypatch.setattr(web_limits, "SCENES", 0)
    play(ann, ben, moves=2)
    next_to_move(ann, ben)
    late = eventually(lambda: not (state := mover.follow(cursor))["fresh"] and state)
    flips = [each for each in late["news"] if each["event"] == "flip"]
    assert (len(flips), scenes(late)) == (3, [])
    assert not any("what" in each for each in flips)
    [grid] = [zone for zone in mover.status["zones"] if zone["shape"] == "grid"]
    assert [card for card in grid["cards"] if card] == flips[-1]["cards"]
    refusal(mover.get, "record")
