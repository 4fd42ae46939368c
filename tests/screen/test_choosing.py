"""Moves with parts, bids, tricks, sides and score sheets, on tables that are set by hand."""

import re

import pytest

from p2p_fish.faces.screen.art.choice import Hotspot
from tests.screen.driver import on_a_loop
from tests.screen.staged import (
    NAMES,
    card_pick,
    drawn,
    ended,
    event,
    offer,
    shown,
    staged,
    text_of,
    view_of,
    zone,
)

FOUR = NAMES[:4]
HAND = ["2C", "5C", "10C", "3D", "9D", "JD", "4H", "10H", "KH", "AH", "2S", "10S", "QS"]
LAST = {"cards": ["4C", "KC", "3C", "9C"], "played_by": ["Dev", "Ann", "Ben", "Cleo"], "taken_by": "Ann"}
SHEET = {
    "caption": "The lowest score wins.",
    "columns": list(FOUR),
    "rows": [{"label": f"Deal {deal}", "points": [deal, 0, 13, 5], "remark": ""} for deal in range(1, 31)],
    "total": {"label": "Total", "points": [465, 0, 390, 150], "remark": ""},
    "open": True,
}


def at_tricks(offers=(), played=("7D", "8D"), game=(), **of_the_hand):
    view = view_of(names=FOUR, hand=HAND, offers=offers)
    hands = [each for each in view["zones"] if each["name"] == "hand"]
    hands[0] |= of_the_hand
    trick = zone("trick", played, "trick", played_by=list(FOUR[2:][: len(played)]), last=LAST)
    return view | {"zones": [*hands, trick], "game": view["game"] | dict(game)}


def with_parts(words, kind, cards, least=0, most=0, players=()):
    parts = {
        "kind": kind,
        "prompt": "Choose.",
        "words": words.split(),
        "cards": list(cards),
        "zone": "hand:0",
    }
    return offer(words) | {"parts": parts | {"least": least, "most": most, "players": list(players)}}


def following_suit():
    legal = [card for card in HAND if card.endswith("D")]
    refusals = {card: "You must follow suit." for card in HAND if card not in legal}
    return at_tricks([offer(f"play {card}", card_pick(card)) for card in legal], refusals=refusals)


async def sent(screen):
    return await screen.until(lambda: screen.commands)


@on_a_loop
async def test_several_cards_are_chosen_changed_and_confirmed_by_keys():
    async with staged(at_tricks([with_parts("pass", "cards", HAND, 3, 3)], ())) as screen:
        await screen.my_move()
        await screen.press("enter", "right", "enter", "enter", "right", "enter")
        await screen.sees("2 cards are chosen.")
        assert "[ Pass ]" not in screen.text() and "Enter: yes" not in screen.text()
        await screen.press("right", "enter")
        await screen.sees("▶ Pass ◀")
        assert "Enter: yes" in screen.text()
        await screen.click_on("K♥")
        assert not screen.commands
        await screen.press("enter")
        assert await sent(screen) == [["move", "pass", "2C", "10C", "3D"]]


def test_cards_that_are_chosen_stay_chosen_while_the_others_make_their_choices():
    view = at_tricks([with_parts("pass", "cards", HAND, 3, 3)], (), {"choosing": ["Ann", "Cleo"]}) | {
        "turn": None
    }
    showing = shown(view)
    showing.take(showing.table.choice.cursor)
    showing.hear(view | {"moment": "2"})
    showing.catch_up()
    assert len(showing.table.choice.picked) == 1
    assert re.findall(r"» (\w+)", text_of(drawn(showing))) == ["Cleo", "Ann"]


@on_a_loop
async def test_a_declaration_is_built_card_by_card_and_can_be_mended_or_given_up():
    offers = [offer("wait"), with_parts("declare", "players", ["2H", "3H", "4H"], players=["Ann", "Cleo"])]
    async with staged(at_tricks(offers)) as screen:
        await screen.click_on("Declare")
        await screen.sees("Now: 2♥")
        await screen.press("escape")
        await screen.sees("Wait ")
        await screen.click_on("Declare")
        await screen.press("enter", "right", "enter", "enter")
        await screen.sees("▶ Declare ◀")
        await screen.click_on("3♥")
        await screen.sees("Now: 3♥")
        await screen.press("enter", "enter")
        assert await sent(screen) == [["move", "declare", "2H", "Ann", "3H", "Ann", "4H", "Cleo"]]


@on_a_loop
async def test_moves_of_one_group_stand_behind_one_button():
    group = [
        with_parts(f"declare {suit}", "players", [f"2{suit}"], players=["Ann"]) | {"group": "Declare…"}
        for suit in "CDHS"
    ]
    async with staged(at_tricks([offer("wait"), *group])) as screen:
        await screen.sees("Declare…")
        assert "Declare h" not in screen.text()
        await screen.click_on("Declare…")
        await screen.click_on("Declare h")
        await screen.sees("Now: 2♥")
        await screen.click_on("Another move")
        await screen.sees("Declare…")


@pytest.mark.parametrize("most", [13, 200])
@on_a_loop
async def test_a_bid_is_picked_from_a_range_of_any_length(most):
    picks = [
        {"kind": "option", "value": str(bid), "label": str(bid), "number": bid} for bid in range(most + 1)
    ]
    async with staged(at_tricks([offer(f"bid {pick['value']}", pick) for pick in picks], ())) as screen:
        await screen.my_move()
        await screen.press(*["right"] * 12, "enter")
        await screen.sees("Bid 12")
        assert "Q♠" in screen.text()
        await screen.press("enter")
        assert await sent(screen) == [["move", "bid", "12"]]


def test_thirteen_cards_fit_and_one_click_plays_none_of_them():
    showing = shown(following_suit())
    canvas = drawn(showing)
    places = {spot.value: area for spot, area in canvas.spots.items() if spot.kind in ("card", "look")}
    assert all(card[:-1] in text_of(canvas, places[card]) for card in HAND)
    for card in ("3D", "9D", "JD"):
        assert showing.take(Hotspot("card", card, "hand:0")) is None
    assert showing.take(Hotspot("card", "JD", "hand:0"))["words"] == ["move", "play", "JD"]


@on_a_loop
async def test_enter_that_is_held_down_to_hurry_the_others_plays_no_card(preferences, monkeypatch):
    monkeypatch.setattr("p2p_fish.faces.screen.table.felt._TOO_SOON_SECONDS", 100)
    preferences.pace = "step"
    view = following_suit()
    async with staged(at_tricks()) as screen:
        await screen.show(view, [event(view, "play", "Dev", "Dev plays a card.", linger=True)])
        felt = screen.app.focused
        for _ in range(5):
            felt.action_choose()
        assert screen.choice.has_moves
        assert not screen.choice.picked


@on_a_loop
async def test_an_illegal_card_says_which_rule_forbids_it():
    async with staged(following_suit()) as screen:
        await screen.my_move()
        await screen.press("left", "enter")
        await screen.sees("You must follow suit.")
        assert not screen.commands


@on_a_loop
async def test_a_trick_shows_who_played_what_and_the_last_one_on_request():
    def over(name):
        lines = screen.lines()
        y = next(y for y in range(7, 20) if name in lines[y])
        x = lines[y].index(name)
        return "".join(line[x - 3 : x + 9] for line in lines[5:y])

    async with staged(at_tricks()) as screen:
        await screen.sees("8♦")
        assert "7♦" in over("Cleo") and "8♦" in over("Dev")
        await screen.press("l")
        await screen.sees("The last trick, taken by Ann.")
        assert "9♣" in over("Cleo") and "4♣" in over("Dev")
        await screen.press("l")
        await screen.sees("8♦")


def test_a_card_is_new_until_you_play_one_even_if_the_computer_does_it_for_you():
    view = at_tricks()
    drawing = event(view, "draw", "Ann", "You draw.", [("QS", "pile", "hand:0")])
    playing = event(view, "play", "Ann", "You play.", [("7D", "hand:0", "trick")])
    assert "new" in text_of(drawn(shown(view, [drawing])))
    assert "new" not in text_of(drawn(shown(view, [drawing, playing])))


def test_bids_stand_by_the_seats():
    game = {"seat_notes": [f"bid {bid}, took 0" for bid in range(4)]}
    canvas = drawn(shown(at_tricks(game=game)))
    ben, cleo = (text_of(canvas, canvas.spots[Hotspot("player", name)]) for name in ("Ben", "Cleo"))
    assert "bid 1, took 0" in ben
    assert "bid 2, took 0" in cleo
    assert re.search(r"Ann \(you\).*bid 0, took 0", text_of(canvas))


@on_a_loop
async def test_a_hand_sorts_by_suit_or_by_rank_and_the_choice_is_kept(preferences):
    by_rank = sorted(
        HAND, key=lambda card: ["2", "3", "4", "5", "9", "10", "J", "Q", "K", "A"].index(card[:-1])
    )
    orders = [{"code": "suit", "label": "", "cards": HAND}, {"code": "rank", "label": "", "cards": by_rank}]

    def cards():
        return [spot.value for spot in screen.spots if spot.kind == "look"]

    async with staged(at_tricks(orders=orders)) as screen:
        await screen.until(lambda: cards() == HAND)
        await screen.press("o")
        await screen.until(lambda: cards() == by_rank)
    async with staged(at_tricks(orders=orders)) as screen:
        await screen.until(lambda: cards() == by_rank)


def test_a_meld_lies_together_over_its_name():
    groups = [{"code": "set", "label": "Tens", "cards": ["10C", "10H", "10S"]}]
    canvas = drawn(shown(at_tricks(groups=groups)))
    places = [(spot.value, area) for spot, area in canvas.spots.items() if spot.kind == "look"]
    assert [card for card, _ in places[:3]] == groups[0]["cards"]
    assert "Tens" in text_of(canvas).splitlines()[places[0][1].bottom][: places[3][1].x]


@on_a_loop
async def test_the_end_of_a_deal_shows_the_sheet_and_the_opened_hands_and_c_shows_every_deal():
    view = at_tricks([offer("ready")], (), {"sheet": SHEET})
    view["zones"][1] |= {"cards": ["6S", "7S", "8S"], "count": 3}
    async with staged(view) as screen:
        await screen.sees("▶ Ready ◀")
        assert re.search(r"Deal 30 +30 +0 +13 +5.*\n.*\n *Total +465 +0 +390 +150", screen.text())
        assert "7♠" in screen.text()
        await screen.show(ended(view))
        await screen.press("c")
        await screen.sees("Deal 1 ")
        await screen.press("end")
        await screen.sees("Ben: 6♠ 7♠ 8♠")


@on_a_loop
async def test_an_interruption_is_shown_at_once_rings_no_bell_and_takes_one_key(preferences):
    preferences.pace, rings = "step", []
    view = at_tricks([offer("call"), offer("trust") | {"unasked_after": 4}])
    async with staged(at_tricks()) as screen:
        screen.app.bell = lambda: rings.append(True)
        await screen.show(view, [event(view, "put", "Ben", "Ben puts down two sevens.")])
        await screen.sees("▶ Trust ◀")
        await screen.press("exclamation_mark")
        assert await sent(screen) == [["move", "call"]]
        assert not rings
