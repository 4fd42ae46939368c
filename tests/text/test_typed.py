"""The parser that every game gets for nothing."""

import random

import pytest

from p2p_fish.faces.text.complete import completions
from p2p_fish.faces.text.offer_lines import as_shown
from p2p_fish.plugins.catalog import BUILT_IN
from p2p_fish.words import Unclear
from tests.text.tables import (
    EIGHTS,
    RUMMY,
    TRICKS,
    others,
    parse,
    position,
    positions,
    table,
    usage_at,
    view_of,
)

EVERY_GAME = pytest.mark.parametrize(
    "game", [*(game.name for game in BUILT_IN), EIGHTS, TRICKS, RUMMY], ids=lambda game: game[-12:]
)


def offering(status, *moves):
    """The same table, with these moves of cards and suits."""

    def pick(word):
        if word in "CDHS":
            label = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}[word]
            return {"kind": "option", "value": word, "label": label, "sign": word}
        return {"kind": "card", "value": word, "label": word, "cards": [word]}

    moves = [move.split() for move in moves]
    offers = [
        {"words": move, "label": "", "picks": [*map(pick, move[1 + (move[0] == "move") :])]} for move in moves
    ]
    return status | {"moves": moves, "offers": offers}


def eights(*cards):
    plays = [f"play {card} {suit}" for card in cards for suit in ("CDHS" if card[0] == "8" else [""])]
    return offering(position(EIGHTS, "Ben"), *plays)


def question(line, status, asked=None):
    with pytest.raises(Unclear) as caught:
        parse(line, status, asked)
    return caught.value


@pytest.mark.parametrize(
    "line", ["take 3", "3", "TAKE  #3!", "take card 3 from Ben", "I pick number 3 please"]
)
def test_a_card_of_a_fan_is_taken_by_its_number(line):
    status = position("old-maid", "Ben", where=lambda status: len(status["moves"]) > 3)
    assert parse(line, status) == ["take", "3"]


@pytest.mark.parametrize(
    "line", ["flip b4", "B4", "b 4", "4b", "flip 9", "9", "turn over b4", "move flip b4"]
)
def test_a_place_in_a_grid_has_a_letter_and_a_number(line):
    status = position("memory", "Ben", where=lambda status: len(status["moves"]) == 20)
    assert status["zones"][0]["places"][8] == "B4"
    assert parse(line, status) == ["flip", "9"]
    assert parse("a 4", status) == ["flip", "4"]


@pytest.mark.parametrize("line", ["flip", "Flip my card!", "please flip"])
def test_the_only_move_needs_only_its_verb(line):
    assert parse(line, position("war", "Ben")) == ["flip"]


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("play the eight of hearts spades", "8H S"),
        ("play the eight of spades, hearts", "8S H"),
        ("8h s", "8H S"),
        ("spades 8♥", "8H S"),
        ("kd", "KD"),
        ("play a king", "KD"),
        ("put down the ace of clubs", "AC"),
        ("play a", "AC"),
        ("7s", "7S"),
    ],
)
def test_a_card_and_an_option_may_be_put_in_many_ways(line, move):
    assert parse(line, eights("7S", "8H", "8S", "KD", "AC")) == ["play", *move.split()]


@pytest.mark.parametrize(
    ("line", "cards", "asks", "answer", "move"),
    [
        ("8h", "8H 8S", "Which one: clubs, diamonds, hearts or spades?", "hearts", "8H H"),
        ("eight of hearts", "8H 8S", "clubs, diamonds", "d", "8H D"),
        ("play", "7S KD", "7S or KD", "the king", "KD"),
        ("seven", "7S 7H", "7S or 7H", "a heart", "7H"),
        ("play the eight of hearts", "8S", 'Do you mean "play 8S H"?', "yes", "8S H"),
        ("7s", "7H KD", 'Do you mean "play 7H"?', "kd", "KD"),
    ],
)
def test_it_asks_where_it_could_guess_and_takes_the_answer(line, cards, asks, answer, move):
    status = eights(*cards.split())
    asked = question(line, status)
    assert asks in str(asked)
    assert parse(answer, status, asked) == ["play", *move.split()]


def test_a_clear_but_illegal_move_is_left_for_the_rules_to_explain():
    assert parse("the queen of spades", eights("KD")) == ["play", "QS"]
    assert parse("draw", eights("KD")) == ["draw"]
    assert parse("take 99", position("old-maid", "Ben")) == ["take", "99"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("play bananas", 'I don\'t know "bananas": try "play KD"'),
        ("queens", "None of your moves"),
        ("paly", '"play"'),
    ],
)
def test_a_mistake_gets_a_sentence_with_a_way_out(line, reason):
    assert reason in str(question(line, eights("KD")))


@pytest.mark.parametrize("line", ["ok", "hi Ben", "Ben", "my turn", "the one", "what a game"])
def test_small_talk_is_no_move_even_where_there_is_only_one(line):
    for status in (
        position("war", "Ben"),
        position("old-maid", "Ben", where=lambda now: len(now["moves"]) == 1),
    ):
        assert not [move for move in question(line, status).options if move in status["moves"]]


@pytest.mark.parametrize("line", ["flip", "flip 3", "b2"])
def test_a_move_out_of_turn_says_whose_turn_it_is(line):
    status = position("memory", "Ben") | {"moves": [], "offers": [], "waiting_for": ["Ben"], "prompt": ""}
    assert str(question(line, status)) == "It is not your move. Waiting for Ben."


def test_a_move_called_like_a_command_needs_move_before_it():
    status = offering(position(EIGHTS, "Ben"), "move stay", "deal 7S")
    assert parse("stay", status) == ["stay"]
    assert parse("move stay", status) == ["move", "stay"]
    assert parse("deal", status) == ["deal", "7S"]


@pytest.mark.parametrize(
    ("line", "move"),
    [("go fish!", ["miss"]), ("give sevens", ["give", "7C", "7H"]), ("give", ["give", "7C", "7H"])],
)
def test_the_steps_of_hands_on_play_are_read_too(line, move):
    picks = [{"kind": "card", "value": "7C 7H", "label": "two sevens", "cards": move[1:]}] if move[1:] else []
    offer = {"words": move, "label": "Give two sevens" if move[1:] else "Go Fish!", "picks": picks}
    assert parse(line, table("Ben", moves=[move], offers=[offer])) == move


@pytest.mark.parametrize(
    ("game", "line", "move"),
    [
        ("cheat", "Cheat!", "call"),
        ("spades", "bid nil", "bid 0"),
        ("gin-rummy", "take from the discard pile", "take"),
        ("gin-rummy", "take the {top}", "take"),
        ("old-maid", "take Ben's card 2", "take 2"),
    ],
)
def test_a_move_is_read_the_same_whatever_its_labels_say(game, line, move):
    status = position(game, *others(game, "Ben"), where=lambda now: move.split() in now["moves"])
    for offer in status["offers"]:
        for labelled in (offer, *offer["picks"]):
            labelled["label"] = "bananas"
    top = next((zone["cards"][-1] for zone in status["zones"] if zone["name"] == "discard"), "")
    assert parse(line.format(top=top), status) == move.split()
    assert "I don't know" in str(question("bananas", status))


@pytest.mark.slow
@EVERY_GAME
def test_every_move_of_a_real_game_is_read_from_its_words_and_by_completion(game):
    rng, seen = random.Random(0), 0
    for status, _ in zip(positions(game, *others(game, "Ben", "Mary Ann")), range(12), strict=False):
        offer = rng.choice(status["offers"])
        shown = as_shown(offer, view_of(status))
        assert parse(" ".join(shown).lower(), status) == offer["words"]
        assert offer["words"][0] in usage_at(status)
        for typed, word in enumerate(shown):
            assert word in completions(" ".join(shown[:typed]).split(), "", view_of(status))
        seen += 1
    assert seen


@EVERY_GAME
@pytest.mark.slow
def test_any_line_gives_a_command_a_move_or_a_question(game):
    rng, status, asked = random.Random(1), position(game, *others(game, "King", "3")), None
    words = [
        *(word for move in status["moves"] for word in move),
        "a",
        "of",
        "king",
        "red",
        "b",
        "♥",
        ",",
        "٣",
        "²",
    ]
    for _ in range(150):
        line = " ".join(rng.choices(words, k=rng.randint(1, 5)))
        try:
            assert parse(line, status, asked)[0] in usage_at(status)
        except Unclear as unclear:
            asked = unclear
            assert "mistake" not in str(unclear), line


def test_a_game_that_lists_no_verbs_gets_help_for_its_moves():
    usage = usage_at(position(EIGHTS, "Ben"))
    assert usage["play"].startswith('play CARD [CHOICE]: as in "play 8')
    assert "draw" in usage
