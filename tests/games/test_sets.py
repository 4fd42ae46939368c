"""Go Fish, Quartet, Old Maid and Memory with a deck of sets."""

import random

import pytest

from p2p_fish.bots import make_bot
from p2p_fish.bots.checking import check_round
from p2p_fish.bots.hint import hint
from p2p_fish.engine.model.lesson import how_to_play, lesson_pages
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.model.operations import HoldsAny
from p2p_fish.engine.model.rules import BadRules
from p2p_fish.engine.model.sets import ANIMALS
from p2p_fish.engine.run.telling import Teller
from p2p_fish.engine.typed.parser import Situation
from p2p_fish.plugins.cards_file import read_cards
from p2p_fish.plugins.catalog import make_rules
from p2p_fish.view.round import game_view
from tests.games.helpers import BEN, NAMES, Dealer, Stacked

PAIRS = read_cards("Our words\ndog,perro\nice cream,helado\n2+2,4\n2×2+1,5\n🐱,gato\n2H,猫\nA,a").text
FAMILIES = read_cards(
    "Inner planets,Mercury,Venus,Earth,Mars\nOuter,Jupiter,Saturn,Uranus,Neptune\n"
    "Jupiter,Io,Europa,Ganymede,Callisto\nrun,run,ran,runs,running"
).text
LARGEST = "\n".join(f"a{number}\tb{number}" for number in range(125))
DECKS = {"animals": "animals", "pairs": PAIRS, "families": FAMILIES, "smallest": "a\tb\nc\td"}
MIXES = [(game, deck) for game in ("go-fish", "old-maid", "memory") for deck in DECKS] + [
    ("quartet", "families")
]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "deck"), MIXES)
def test_each_game_is_played_to_its_end_with_leavers_and_taught_in_the_decks_own_cards(game, deck):
    rules = make_rules(game, {"sets": DECKS[deck]})
    for seed, players in enumerate([2, 3, 3, 6] if deck != "smallest" else [2, 3]):
        assert check_round(rules, players, seed) is None
    shown = {card for page in lesson_pages(rules) for row in page["rows"] for card in row if card}
    assert shown and shown <= set(rules.sets.cards)
    assert all(set(page["right"]) <= set(page["answers"]) for page in lesson_pages(rules))
    assert not [text for text in how_to_play(rules) if "rank" in text or "queen" in text]


@pytest.mark.parametrize(("game", "deck"), [*MIXES[:3], MIXES[-1]])
def test_a_book_is_a_whole_set_and_every_level_and_the_hints_can_play(game, deck):
    rules = make_rules(game, {"sets": DECKS[deck], "end": "all-books"})
    dealer = Dealer(rules, 3, 4)
    bots = [make_bot(level, random.Random(0)) for level in ("easy", "normal", "hard")]
    for seat in dealer.speakers():
        view = dealer.round.view(seat)
        assert hint(view, NAMES).move in view.moves
        dealer.round.play(bots[seat].move(view))
    assert {event.cards for event in dealer.round.events if event.kind == "lay"} == set(
        rules.sets.sets.values()
    )


def test_an_animal_is_asked_for_in_a_childs_words_and_drawn_as_its_picture():
    table = Stacked("go-fish", "cow-1 pig-1 cow-2 dog-1", hand=2, sets="animals")
    table.say("Ann: ask Ben cow")
    teller = Teller(table.engine, table.names, BEN)
    told = {event.kind: teller.tell(event) for event in table.round.seen_by(BEN)}
    assert (told["ask"].speech, told["lay"].text) == ("Do you have a cow?", "Ann lays down two cows!")
    assert game_view(table.game)["faces"][told["ask"].signs[0]] == {"sign": "🐮", "words": "a cow", "set": ""}


def test_a_pair_is_asked_for_by_the_card_that_is_held_which_gives_no_answer_away():
    table = Stacked("go-fish", "perro 4 dog 5", hand=2, sets=PAIRS)
    assert table.moves == ["ask Ben perro", "ask Ben 4"]
    assert table.engine.claims(Move("ask", BEN, "perro")) == [HoldsAny(["perro"])]
    table.say("Ann: ask Ben perro", settle=False)
    told = Teller(table.engine, table.names, BEN).tell(table.round.events[-1])
    assert told.text == "Ann asks you for the card that goes with “perro”."


def test_hands_shrink_to_suit_a_small_deck_until_it_is_too_small():
    assert len(Stacked("go-fish", players=3, sets=PAIRS).round.events[0].cards) == 3
    with pytest.raises(BadRules, match="4 cards are too few for 4 players"):
        make_rules("go-fish", {"sets": DECKS["smallest"]}).check(4)


def test_old_maid_leaves_out_one_card_and_memory_lays_out_the_whole_pairs_that_fit():
    assert make_rules("old-maid", {"sets": "animals"}).deck.cards == ANIMALS.cards[:-1]
    assert make_rules("memory", {"sets": "animals", "cards": "12"}).deck.cards == ANIMALS.cards[:12]
    assert len(make_rules("memory", {"sets": PAIRS}).deck.cards) == 14
    assert len(make_rules("memory", {"sets": LARGEST, "cards": "52"}).deck.cards) == 52


@pytest.mark.parametrize(
    ("game", "sets", "told"),
    [
        ("quartet", PAIRS, "needs families"),
        ("war", "animals", "its own cards"),
        ("memory", "a\tb\nc", "Row 2"),
    ],
)
def test_a_deck_that_does_not_suit_is_refused_with_the_reason(game, sets, told):
    with pytest.raises(BadRules, match=told):
        make_rules(game, {"sets": sets})


@pytest.mark.parametrize(
    ("sets", "line", "wish"),
    [
        (PAIRS, "ask Ben 2+2", "2+2"),
        (PAIRS, "ben ICE cream", "ice cream"),
        (PAIRS, "ask Ben for a", "a"),
        (PAIRS, "🐱", "🐱"),
        (FAMILIES, "ask Ben venus", "Inner planets"),
        (FAMILIES, "ask Ben Jupiter", "Jupiter"),
        ("animals", "ask Ben cow", "cow"),
    ],
)
def test_a_card_is_typed_as_it_is_written(sets, line, wish):
    rules = make_rules("go-fish", {"sets": sets})
    now = Situation(rules.deck, rules.values, ["ask"], "Ann", ["Ann", "Ben"], ["Ben"], [])
    assert rules.info.parser(now).read(line) == ["ask", "Ben", wish]
