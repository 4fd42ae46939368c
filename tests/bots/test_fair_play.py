"""A bot knows what its seat has seen: all of that, and no more."""

import random
from dataclasses import replace

import pytest

from p2p_fish.bots import LEVELS, make_bot
from p2p_fish.bots.hint import hint
from p2p_fish.engine.run.due import Drawing
from p2p_fish.engine.run.recall import card_set
from p2p_fish.engine.run.round import Round
from p2p_fish.games.asking.belief import Belief
from p2p_fish.games.go_fish.hard_fisher import FishWatcher
from p2p_fish.games.go_ticking.hard_ticker import TicWatcher
from tests.bots.helpers import TABLES, dealer_for, views
from tests.games.helpers import NAMES


def history(table, seed):
    """Play a round, and return it with its pile as it was and every move made."""
    dealer = dealer_for(table, seed, leaving=0)
    pile, first, moves = dealer.pile.copy(), dealer.game.next_up, []
    bots = [make_bot("normal", random.Random(seat)) for seat in range(len(dealer.game.counts))]
    for seat in dealer.speakers():
        moves.append(bots[seat].move(dealer.round.view(seat)))
        dealer.round.play(moves[-1])
    return dealer.game, first, pile, moves


def replay(game, first, pile, moves, swap):
    """Make the same moves with some cards changed for others. Return None if the rules then forbid one."""
    round_ = Round(game.rules, len(game.counts), first)
    pile, moves = [swap.get(card, card) for card in pile], list(moves)
    while True:
        due = round_.engine.due()
        if isinstance(due, Drawing):
            round_.done([pile.pop() for _, count in due.takes for _ in range(count)])
        elif not moves:
            return round_
        else:
            move = moves.pop(0)
            move = replace(move, hidden=swap.get(move.hidden, move.hidden))
            if move not in round_.game.moves(round_.hand(due.seat)):
                return None
            round_.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_rearranging_the_hidden_cards_never_changes_a_move_or_a_hint(table):
    """The whole round is dealt and played again from another deck, so nothing of the first can leak in."""
    rng, compared = random.Random(1), 0
    game, first, pile, moves = history(table, 1)
    for length in range(min(len(moves), 45)):
        real = replay(game, first, pile, moves[:length], {})
        me = real.game.speaker
        view = real.view(me)
        if len(view.moves) < 2 or not real.engine.is_choice(view.hand) or compared == 6:
            continue
        seen = {card for event in view.events for card in event.cards}
        hidden = [card for card in pile if card not in seen]
        swap, other = {}, real
        for _ in range(12):
            one, two = rng.sample(hidden, 2)
            tried = swap | {one: swap.get(two, two), two: swap.get(one, one)}
            if round_ := replay(game, first, pile, moves[:length], tried):
                swap, other = tried, round_
        if all(other.hand(seat) == real.hand(seat) for seat in real.game.around(0)):
            continue
        compared += 1
        assert hint(other.view(me), NAMES) == hint(view, NAMES)
        for level in LEVELS:
            there, here = (make_bot(level, random.Random(length)).move(v) for v in (other.view(me), view))
            assert there == here
    assert compared >= 3


def watcher(view):
    return TicWatcher(view.game, view.seat) if "deck" in view.game.rules.values else FishWatcher(view.game)


def can_be_matched(cards, slots):
    """Can each card be given a slot of its own that allows it?"""
    owner = {}

    def place(card, tried):
        for index, could_be in enumerate(slots):
            if could_be & card and index not in tried:
                tried.add(index)
                if index not in owner or place(owner[index], tried):
                    owner[index] = card
                    return True
        return False

    return len(cards) == len(slots) and all(place(card, set()) for card in cards)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_memory_never_rules_out_the_truth(table):
    for seed in range(4):
        dealer, memories = dealer_for(table, seed, leaving=0.01), {}
        deck = dealer.game.rules.deck
        for view in views(dealer, ["normal", "easy"]):
            if not view.is_choice:
                continue
            memory = memories[view.seat] = memories.get(view.seat) or watcher(view)
            memory.catch_up(view)
            assert not card_set(deck, dealer.pile) & ~memory.pile
            for seat, slots in enumerate(memory.hands):
                assert can_be_matched([card_set(deck, [c]) for c in dealer.round.hand(seat).cards], slots)


@pytest.mark.parametrize("table", ["go-fish", "quartet", "go-ticking"])
def test_the_belief_is_nearer_the_truth_than_a_blind_guess(table):
    dealer, error, blind_error = dealer_for(table, 3), 0, 0
    game, deck = dealer.game, dealer.game.rules.deck
    for view in views(dealer, ["normal"]):
        if game.step != "ask" or view.seat:
            continue
        memory = watcher(view)
        memory.catch_up(view)
        belief = Belief(memory, memory.hunches, view.seat)
        for seat in game.around(1)[:-1]:
            hand, chances = dealer.round.hand(seat).cards, belief.hands[seat]
            assert sum(chances.values()) == pytest.approx(len(hand), rel=0.1)
            for place, chance in chances.items():
                error += (chance - (deck.cards[place] in hand)) ** 2
                blind_error += (len(hand) / len(chances) - (deck.cards[place] in hand)) ** 2
    assert error < 0.9 * blind_error


@pytest.mark.parametrize("table", TABLES)
def test_a_bot_that_takes_over_a_seat_late_weighs_moves_as_one_that_saw_it_all(table):
    """So resuming a game costs a bot nothing."""
    bot = make_bot("hard", random.Random(0))
    for count, view in enumerate(views(dealer_for(table, 5), ["normal"])):
        if view.seat == 0 and view.is_choice and count < 60:
            assert bot.scores(view) == make_bot("hard", random.Random(0)).scores(view)
