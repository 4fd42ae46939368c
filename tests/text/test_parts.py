"""Moves with parts, tricks and score sheets, typed and shown."""

import pytest

from p2p_fish.faces.text import views
from p2p_fish.faces.text.complete import completions
from p2p_fish.words import Unclear
from tests.text.tables import parse, position, table, view_of

HAND = ["2C", "10C", "AC", "10D", "JD", "7H", "10H", "KH", "7S", "10S", "QS", "KS", "AS"]
LOW_CLUBS = ["2C", "3C", "4C", "5C", "6C", "7C"]
LOW_HEARTS = [card.replace("C", "H") for card in LOW_CLUBS]
AT_THE_PROMPT = views.Reader(at_prompt=True)


def with_offers(*offers):
    orders = [
        {"code": "suit", "cards": HAND},
        {"code": "rank", "cards": sorted(HAND, key=lambda card: "23456789 JQKA".find(card[0]) % 14)},
    ]
    hand = {"id": "hand:0", "name": "hand", "owner": "Ann", "shape": "fan", "count": 13, "cards": HAND}
    moves = [offer["words"] for offer in offers]
    return table(
        "Ben", "Mary Ann", game="war", rules={}, moves=moves, offers=offers, zones=[hand | {"orders": orders}]
    )


def choose(verb, least, most):
    parts = {"words": [verb], "cards": HAND, "least": least, "most": most, "players": [], "prompt": "Choose."}
    return {"words": [verb, *HAND[:least]], "label": verb, "picks": [], "parts": parts}


def declare(cards):
    parts = {
        "words": ["declare"],
        "cards": cards,
        "most": 6,
        "players": ["Ann", "Mary Ann"],
        "prompt": "Who?",
    }
    words = ["declare", *(word for card in cards for word in (card, "Ann"))]
    return {"words": words, "label": "Declare", "picks": [], "parts": parts}


def plain(*words, **pick):
    return {"words": list(words), "label": " ".join(words), "picks": [pick] * bool(pick)}


PASSING, DECLARING = with_offers(choose("pass", 3, 3)), with_offers(declare(LOW_CLUBS), declare(LOW_HEARTS))


@pytest.mark.parametrize(
    "line",
    [
        "pass QS KS AS",
        "pass as, qs and ks",
        "qs ks as",
        "pass Q♠ K♠ A♠",
        "pass the queen of spades, the king of spades and the ace of spades",
        "pass spade queen, a s, k s",
    ],
)
def test_several_cards_may_be_put_in_many_ways(line):
    assert parse(line, PASSING) == ["pass", "QS", "KS", "AS"]


@pytest.mark.parametrize("line", ["pass", "pass please", "pass two sevens", "pass 7H bananas", "move pass"])
def test_the_example_is_never_played_for_someone_who_named_no_cards(line):
    with pytest.raises(Unclear, match='For example, type "pass 2C 10C AC"'):
        parse(line, PASSING)


def test_a_rank_is_all_of_its_cards_only_after_a_yes():
    putting = with_offers(choose("put", 1, 4))
    with pytest.raises(Unclear) as question:
        parse("put sevens", putting)
    assert parse("yes", putting, question.value) == parse("put 7s 7h", putting) == ["put", "7H", "7S"]


@pytest.mark.parametrize(
    "line",
    [
        "declare 2H Ann 3H Ann 4H Mary Ann 5H Mary Ann 6H Mary Ann 7H Mary Ann",
        "declare 3h 2h me, 4h 5h 6h 7h mary",
        "declare I have 2h and 3h, Mary Ann has 7h 6h 5h 4h",
    ],
)
def test_each_card_gets_the_player_who_is_named_with_it(line):
    move = parse(line, DECLARING)
    assert (move[1::2], move[2::2]) == (LOW_HEARTS, ["Ann"] * 2 + ["Mary Ann"] * 4)


@pytest.mark.parametrize(
    ("line", "reason"),
    [("declare 2h 3h 4h 5h me", "need a player: 6H and 7H"), ("declare 2h me 2h mary", "only one")],
)
def test_a_declaration_is_never_completed_by_a_guess(line, reason):
    with pytest.raises(Unclear, match=reason):
        parse(line, DECLARING)


def test_completion_offers_the_parts_that_are_left():
    passing, declaring = view_of(PASSING), view_of(DECLARING)
    assert completions(["pass", "ks"], "k", passing) == ["KH"]
    assert completions(["pass", "QS", "KS", "AS"], "", passing) == []
    assert completions(["declare", "2H"], "", declaring) == ["Ann", "Mary Ann"]
    assert completions(["declare", "2H", "Ann"], "", declaring) == LOW_HEARTS[1:]


def test_a_bid_is_shown_as_a_range():
    bids = [plain("bid", str(n), kind="option", value=str(n), label=str(n), number=n) for n in range(14)]
    status = with_offers(*bids)
    assert 'Choose from 0 to 13, as in "bid 0".' in views.next_step(view_of(status), AT_THE_PROMPT)[-1]
    assert parse("3", status) == parse("bid three", status) == ["bid", "3"]


def test_thirteen_cards_and_their_moves_fit_80_columns_in_either_order():
    view = view_of(
        with_offers(*(plain("play", card, kind="card", value=card, cards=[card]) for card in HAND))
    )
    lines = views.next_step(view, AT_THE_PROMPT)
    assert max(map(len, lines)) < 80 and len(lines) < 9
    assert "Your cards: 2C 10C AC, 10D JD, 7H 10H KH, 7S 10S QS KS AS" in lines
    assert "  spades: 7S 10S QS KS AS" in views.hand(view)
    assert "  four tens: 10C 10D 10H 10S" in views.hand(view, parse("sort by rank", PASSING)[1])


def test_a_trick_says_who_played_what_and_the_last_one_who_took_it():
    last = {"cards": ["2C", "5C"], "played_by": ["Ann", "Ben"], "taken_by": "Ben"}
    trick = {"name": "trick", "title": "Trick", "owner": None, "shape": "trick", "count": 1, "last": last}
    view = view_of(table("Ben"), zones=[trick | {"cards": ["9D"], "played_by": ["Ben"]}])
    assert "Trick: 9D (Ben)." in views.table(view)
    assert views.on_request(view, parse("last trick", PASSING)[1]) == [
        "Last trick: 2C (Ann), 5C (Ben). It went to Ben."
    ]


def test_the_end_of_a_deal_shows_the_sheet_and_the_opened_hands_with_their_melds():
    view = view_of(with_offers(plain("ready")))
    row = {"label": "Deal 1", "points": [0, 26], "remark": "Ann shot the moon."}
    sheet = {
        "caption": "",
        "columns": ["Ann", "Ben"],
        "rows": [row],
        "total": row | {"label": "Total", "remark": ""},
    }
    groups = [{"label": "Run", "cards": LOW_CLUBS[:3]}]
    view["zones"].append(view["zones"][0] | {"owner": "Ben", "cards": LOW_CLUBS[:4], "groups": groups})
    for is_open in (True, False):
        view["game"] = view["game"] | {"sheet": sheet | {"open": is_open}}
        assert ("  Deal 1: Ann 0, Ben 26 – Ann shot the moon." in views.next_step(view)) == is_open
    assert {"Ben holds: 2C 3C 4C 5C", "  Run: 2C 3C 4C"} < set(views.next_step(view))
    assert views.on_request(view, "sheet")[-1] == "  Total: Ann 0, Ben 26"


def test_a_half_suit_is_declared_with_its_name_first_last_or_left_out():
    status = position("literature", "Ben", "Cy", "Di")
    parts = next(offer["parts"] for offer in status["offers"] if "parts" in offer)
    name, cards = parts["words"][1], " ".join(parts["cards"])
    for line in (f"{name} {cards} me", f"me {cards} {name}", f"{cards} ann"):
        assert parse(f"declare {line}", status) == parts["words"] + [
            word for card in parts["cards"] for word in (card, "Ann")
        ]
    assert completions(["declare", name], "", view_of(status)) == parts["cards"]
