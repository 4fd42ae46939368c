"""What holds in every game, under every allowed mix of house rules, at every size of table."""

import random
from itertools import chain, combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_fish.engine.model.decks import PROPERTIES, RANKS, STANDARD_DECK, rank_of
from p2p_fish.engine.model.moves import IllegalMove, Move
from p2p_fish.engine.model.operations import Give, HoldsAny, HoldsNone, Lay, NewCardIs, NewCardIsNot, Pass
from p2p_fish.games.asking.asking import LAID
from tests.games.helpers import NAMES, Dealer, every_mix

# Quartet is one of these mixes.
MIXES = {
    "go-fish": list(every_mix("go-fish")),
    "go-fish with a set hand": [
        mix
        for hand in range(1, 27)
        for mix in random.Random(hand).sample(list(every_mix("go-fish", hand=[str(hand)])), 4)
    ],
    "go-ticking": list(every_mix("go-ticking", deck=["17", "25", "33", "41", "49", "80", "125"])),
}
ASKING = ["go-fish", "quartet", "go-ticking"]
ENDINGS = {"hand-empty", "pile-empty", "all-laid", "stale", "alone"}


def is_true(claim, move, hand):
    """Could this claim be proved of this hand?"""
    match claim:
        case HoldsAny(cards):
            return not set(cards).isdisjoint(hand.cards)
        case HoldsNone(cards):
            return set(cards).isdisjoint(hand.cards)
        case NewCardIs(card):
            return hand.new == card
        case NewCardIsNot(cards):
            return hand.new not in cards
        case Give(cards) | Lay(cards):
            return set(cards) <= set(hand.cards)
        case Pass(among):
            return move.hidden in among and move.hidden in hand.cards
    raise AssertionError(claim)


def can_prove(engine, move, hand):
    try:
        return all(is_true(claim, move, hand) for claim in engine.claims(move))
    except IllegalMove:
        return False


def check_cards(dealer):
    game = dealer.game
    hands = [dealer.round.hand(seat).cards for seat in range(len(game.counts))]
    everything = [
        *chain(*hands),
        *chain(*(game.cards(LAID.of(seat)) for seat in range(len(hands)))),
        *dealer.pile,
    ]
    assert sorted(everything) == sorted(game.rules.deck.cards)
    assert game.counts == tuple(map(len, hands))
    assert len(dealer.pile) - game.pile == len(everything) - int(game.rules.values.get("deck", 52))
    assert game.pile >= 0


def pick(dealer, moves):
    """Any move, but often one that catches, so that a game with no pile doesn't take thousands of asks."""
    if dealer.game.step == "ask" and dealer.rng.random() < 0.7:
        for move in dealer.rng.sample(moves, len(moves)):
            if any(move.what in card for card in dealer.round.hand(move.target).cards):
                return move
    return dealer.rng.choice(moves)


@pytest.mark.slow
@pytest.mark.parametrize("players", range(2, 7))
@pytest.mark.parametrize("family", MIXES)
def test_every_game_ends_with_no_card_made_or_lost(family, players):
    for number, (rules, size) in enumerate(MIXES[family]):
        if size != players:
            continue
        dealer = Dealer(rules, players, number, leaving=0.01 * (number % 3 == 0))
        game = dealer.game
        for count, seat in enumerate(dealer.speakers()):
            assert count < 20_000
            assert seat not in game.left
            hand = dealer.round.hand(seat)
            move = pick(dealer, game.moves(hand))
            assert can_prove(dealer.engine, move, hand)
            dealer.round.play(move)
            if count % 10 == 0:
                check_cards(dealer)
        check_cards(dealer)
        assert game.ending in ENDINGS
        assert game.ending != "all-laid" or len(game.down) == 52
        assert set(dealer.engine.winners()) <= set(game.around(0))


def attempts(game, hand, rng):
    """Every move that is near to making sense, and a good many that aren't."""
    deck = game.rules.deck
    wishes = [*RANKS, *PROPERTIES, *STANDARD_DECK.cards] if game.step == "ask" else ["7", "red"]
    yield from (Move("ask", target, wish) for target in range(len(game.counts)) for wish in wishes)
    yield from (Move("keep"), Move("miss"))
    near = deck.sort({*hand.cards, *rng.sample(deck.cards, 2)})
    if deck == STANDARD_DECK:
        ranks = [[card for card in near if rank_of(card) == rank] for rank in RANKS]
        sets = {cards for rank in ranks for size in range(1, 5) for cards in combinations(rank, size)}
    else:
        sets = set(combinations(near, 2))
        yield from (Move("give", hidden=card) for card in near)
    for cards in sorted(sets):
        yield Move("give", cards=cards)
        for shown in (None, hand.new, cards[0]):
            yield from (Move("lay", cards=cards, shown=shown), Move("show", cards=cards, shown=shown))
    yield from (Move("show", shown=card) for card in near)


def is_omission(game, move, moves):
    """Does it lay too little, or out of time? No proof can stop that, and the opened hands show it."""
    laying = game.step in ("dealt", "caught", "fished")
    return laying and any(len(due.cards) > len(move.cards) for due in moves)


@pytest.mark.slow
@pytest.mark.parametrize("family", MIXES)
def test_moves_lists_exactly_the_moves_that_are_accepted(family):
    """Each mix is looked at in a few random places. Accepted means provable at the table, and typeable."""
    for number, (rules, players) in enumerate(MIXES[family]):
        dealer, names = Dealer(rules, players, number, leaving=0.005), NAMES[:players]
        game, round_ = dealer.game, dealer.round
        for count, seat in enumerate(dealer.speakers()):
            hand = round_.hand(seat)
            moves = game.moves(hand)
            if dealer.rng.random() < 0.1:
                assert len(set(moves)) == len(moves) > 0
                tried = [*attempts(game, hand, dealer.rng), *moves]
                provable = {move for move in tried if can_prove(dealer.engine, move, hand)}
                assert set(moves) <= provable
                assert all(is_omission(game, move, moves) for move in provable - set(moves))
                typed = [move.words(names) for move in moves]
                for move in [*dealer.rng.sample(tried, 6), dealer.rng.choice(moves)]:
                    try:
                        assert round_.choose(seat, move.words(names), names).words(names) in typed
                        assert move.words(names) in typed
                    except IllegalMove:
                        assert move.words(names) not in typed
            round_.play(pick(dealer, moves))
            if count > 40:
                break


_WORDS = st.sampled_from(["ask", "give", "lay", "keep", "Ann", "Ben", "7", "7H", "red", "3-star-red", ""])


@pytest.mark.slow
@given(st.sampled_from(ASKING), st.integers(0, 40), st.data())
def test_any_words_are_a_move_or_get_a_sentence(game, steps, data):
    dealer = Dealer(next(every_mix(game, hand=["auto" if game == "go-fish" else "8"]))[0], 3, steps)
    for count, seat in enumerate(dealer.speakers()):
        view = dealer.round.view(seat)
        if count >= steps:
            for _ in range(5):
                words = data.draw(st.lists(_WORDS | st.sampled_from(view.hand.cards) | st.text(), max_size=4))
                try:
                    assert dealer.round.choose(seat, words, NAMES[:3]) in view.moves
                except IllegalMove as error:
                    assert str(error).endswith(".")
                    assert "\n" not in str(error)
            break
        dealer.round.play(dealer.rng.choice(view.moves))


@pytest.mark.parametrize("game", ASKING)
def test_playing_on_a_copy_leaves_the_game_as_it_was(game):
    dealer = Dealer(next(every_mix(game))[0], 3, 1)
    for seat in dealer.speakers():
        before = repr(vars(dealer.game))
        move = pick(dealer, dealer.round.view(seat).moves)
        twin = dealer.engine.copy()
        twin.play(move)
        twin.leave([seat])
        assert repr(vars(dealer.game)) == before
        dealer.round.play(move)
