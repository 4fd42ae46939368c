"""Rounds of many kinds, played by bots, to be looked at move by move."""

import random

from p2p_fish.bots import LEVELS, make_bot
from p2p_fish.plugins.catalog import make_rules
from tests.games.helpers import Dealer

TABLES = {
    "go-fish": ("go-fish", {}, 2),
    "go-fish for four": ("go-fish", {}, 4),
    "pairs": ("go-fish", {"book": "2", "end": "all-books", "lucky-draw": "no"}, 3),
    "by card": ("go-fish", {"ask": "card", "end": "all-books", "hand": "9"}, 3),
    "pairs by card": ("go-fish", {"ask": "card", "book": "2", "follow-up": "any"}, 5),
    "no pile": ("go-fish", {"hand": "all", "end": "all-books", "after-miss": "asked"}, 4),
    "quartet": ("quartet", {}, 4),
    "go-ticking": ("go-ticking", {"deck": "70"}, 2),
    "go-ticking for four": ("go-ticking", {}, 4),
    "full-deck": ("go-ticking", {"length": "full-deck", "deck": "60"}, 3),
}


def dealer_for(table, seed, leaving=0.005):
    game, values, players = TABLES[table]
    return Dealer(make_rules(game, values), players, seed, leaving if players > 2 else 0)


def views(dealer, levels=LEVELS):
    """Yield the speaker's view before each move. The levels take the seats in turn."""
    seats = range(len(dealer.game.counts))
    bots = [make_bot(levels[seat % len(levels)], random.Random(seat)) for seat in seats]
    for seat in dealer.speakers():
        view = dealer.round.view(seat)
        yield view
        move = bots[seat].move(view)
        assert move in view.moves
        dealer.round.play(move)


def choice(table, level, seed=0):
    """Return what a bot of this level says at a stacked table."""
    move = make_bot(level, random.Random(seed)).move(table.round.view(table.game.speaker))
    return " ".join(move.words(table.names))
