"""Each game agrees, move by move, with a referee written from its rules that shares no code with it."""

from collections import Counter

import pytest

from p2p_fish.engine.model.moves import Move
from p2p_fish.games.gin_rummy.melds import BIT, best, bits
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import NAMES, Dealer
from tests.games.referees import cheat, crazy_eights, gin_rummy, golf, literature
from tests.games.referees.story import Story


def at_random(round_, seat, rng):
    return rng.choice(round_.moves(seat))


def at_cheat(round_, seat, rng):
    game, hand = round_.game, round_.hand(seat).cards
    if game.step == "call":
        return Move("call" if rng.random() < 0.1 else "trust")
    true = [card for card in hand if card[:-1] == game.rank(game.plays)]
    cards = true if true and rng.random() < 0.5 else rng.sample(hand, min(len(hand), rng.randint(1, 4)))
    return Move("put", cards=game.deck.sort(cards))


def at_golf(round_, seat, rng):
    """In one game in fifty nobody knocks, and everybody draws."""
    moves = round_.moves(seat)
    return moves[0] if rng.patient else rng.choice(moves)


def at_gin(round_, seat, rng):
    moves, hand = round_.moves(seat), bits(round_.hand(seat))
    if not moves[0].cards:
        top = BIT[round_.game.top(round_.game.zones[1])]
        is_good = Move("take") in moves and (not best(hand | top).loose & top or rng.random() < 0.1)
        return Move("take") if is_good else next(move for move in moves if move.verb != "take")
    knocks = "knock" if rng.random() < 0.6 and not rng.patient else "discard"
    return min(moves, key=lambda move: (best(hand ^ BIT[move.cards[0]]).deadwood, move.verb != knocks))


def at_literature(round_, seat, rng):
    """It peeks, so that games are short."""
    moves = round_.moves(seat)
    asks = [move for move in moves if move.verb == "ask"]
    if not moves.parts or (asks and rng.random() < 0.7):
        catches = [move for move in asks if move.what in round_.hands[move.target]]
        return rng.choice(catches if catches and rng.random() < 0.7 else asks or moves)
    holder = {card: each for each, hand in enumerate(round_.hands) for card in hand}
    half = max(moves.parts, key=lambda half: sum(holder[card] in half.seats for card in half.cards))
    seats = [
        holder[card] if holder[card] in half.seats and rng.random() < 0.9 else seat for card in half.cards
    ]
    return Move("declare", what=half.move.what, cards=half.cards, seats=seats)


# The referee, a way to play, the numbers of players, the rules to take in turn, and what must come up.
GAMES = {
    "cheat": (cheat, at_cheat, (3, 4, 5, 6), [{"plays": "14"}] * 6 + [{}], "caught honest out last-play"),
    "crazy-eights": (crazy_eights, at_random, (2, 3, 4, 5, 6), [{}, {}, {"deals": "2"}], "reshuffle out"),
    "golf": (golf, at_golf, (2, 3, 4, 5, 6), [{"deals": "1"}, {"deals": "1"}, {}], "reshuffle knock"),
    "gin-rummy": (
        gin_rummy,
        at_gin,
        (2,),
        [{"deals": "1"}] * 6 + [{"to": "20"}],
        "gin undercut lay-off dead-pile",
    ),
    "literature": (literature, at_literature, (4, 4, 6), [{}], "right lost void pass-turn"),
}


def played(game, seed):
    _, choose, players, rules, _ = GAMES[game]
    rules = make_rules(game, rules[seed % len(rules)])
    dealer = Dealer(rules, players[seed % len(players)], seed)
    round_, names, moves = dealer.round, NAMES[: len(dealer.game.counts)], []
    first, dealer.rng.patient = names[dealer.game.first], seed % 50 == 0
    for seat in dealer.speakers():
        move = choose(round_, seat, dealer.rng)
        assert move in round_.moves(seat)
        listed = [each for each in round_.moves(seat) if each.verb not in ("put", "declare")]
        offered = [" ".join(each.words(names)) for each in listed]
        entry = {"event": "move", "player": names[seat], "words": move.words(names), "offered": offered}
        moves.append((len(round_.events), entry))
        round_.play(move)
    entries = [event.as_json(names) for event in round_.in_hindsight()]
    for place, entry in reversed(moves):
        entries.insert(place, entry)
    return round_, Story(entries, names, first, rules.values)


def refereed(game, seeds):
    seen = Counter()
    for seed in seeds:
        round_, story = played(game, seed)
        scores = dict(zip(story.names, round_.engine.scores(), strict=True))
        assert GAMES[game][0].judge(story) == (
            scores,
            [story.names[seat] for seat in round_.engine.winners()],
        ), seed
        seen.update([round_.game.ending, *(event.kind for event in round_.events)])
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_thousand_games_agree_with_the_referee_and_meet_the_rare_cases(game):
    assert refereed(game, range(1000)).keys() >= set(GAMES[game][-1].split())
