"""Every reason that a hint gives is checked against the hidden cards and the whole story."""

import re
from collections import Counter
from itertools import combinations

import pytest

from p2p_fish.bots.hint import Hint, hint
from p2p_fish.engine.model.decks import TIC_DECK, rank_name, rank_of, tics
from p2p_fish.engine.model.moves import Move
from p2p_fish.errors import FishError
from tests.bots.helpers import TABLES, dealer_for, views
from tests.games.helpers import ANN, BEN, NAMES
from tests.games.test_go_fish import fish
from tests.games.test_go_ticking import ANNS, BENS, OTHER_SIX, SIX, ticking


class Facts:
    """The truth about a hinted move, found without the bots' memory."""

    def __init__(self, round_, view, move):
        self.round, self.game, self.view, self.move = round_, round_.game, view, move
        self.me, self.mine = view.seat, set(view.hand.cards)
        self.other = self.game.asker if move.hidden else move.target
        self.theirs = set() if self.other is None else set(round_.hand(self.other).cards)
        self.wish = move.what or (self.game.asking and self.game.wish)
        self.tic = self.game.rules.deck == TIC_DECK
        self.hidden = set(self.game.rules.deck.cards) - self.mine - self.game.down
        self.rest = self.mine - {move.hidden, *move.cards}

    def fits(self, cards, wish=None):
        wish = wish or self.wish
        return {card for card in cards if wish in (card.split("-") if self.tic else (card, rank_of(card)))}

    @property
    def rank(self):
        return self.wish.rstrip("CDHS")

    def since(self, seat, kind):
        """Did this happen to the seat with the rank, and has none of that rank left its hand since?"""
        for event in reversed(self.round.events):
            about = event.what.rstrip("CDHS") == self.rank or self.fits(event.cards, self.rank)
            if about and event.kind == kind and seat == (event.target if kind == "give" else event.player):
                return True
            if about and event.kind in ("give", "lay") and event.player == seat:
                return False
        return False

    def might(self):
        """Nothing has ruled it out: they haven't said no to this wish, or have had new cards since."""
        for event in reversed(self.round.events):
            if (event.kind, event.player) == ("draw", self.other) or (event.kind, event.target) == (
                "give",
                self.other,
            ):
                break
            if (event.kind, event.player, event.what) == ("miss", self.other, self.wish):
                return False
        return bool(self.fits(self.hidden))

    def reach(self, hand):
        return {card for card in self.hidden if any(tics(card, ours) for ours in hand)}


def card(spoken):
    number, colour, shape = spoken.split()
    return f"{number}-{shape.removesuffix('s')}-{colour}"


def most_pairs(hand):
    return max((1 + most_pairs(hand - set(two)) for two in combinations(hand, 2) if tics(*two)), default=0)


CARD = r"(\d \w+ \w+)"
UNSPENT = ", and hasn't given any away since"
# NAME is the other player and RANKS the rank that is asked for. ONE and SOME are what is wanted.
TRUE_IF = {
    "NAME asked for RANKS" + UNSPENT: lambda f: f.since(f.other, "ask") and f.fits(f.theirs),
    "NAME was given RANKS" + UNSPENT: lambda f: f.since(f.other, "give") and f.fits(f.theirs),
    "NAME fished one of the RANKS" + UNSPENT: lambda f: f.since(f.other, "show") and f.fits(f.theirs),
    "NAME was given that card, and still has it": lambda f: (
        f.wish in f.theirs and any(e.target == f.other and f.wish in e.cards for e in f.round.events)
    ),
    "NAME has one of the RANKS, and it can only be that one": lambda f: f.fits(f.theirs, f.rank) == {f.wish},
    "From all that has been said and shown, NAME must have SOME": lambda f: f.fits(f.theirs),
    "There is no pile, so NAME must have SOME: it can't be anywhere else": lambda f: (
        not f.game.pile and f.fits(f.theirs)
    ),
    "Nobody you can ask has a card that you need just now, so any ask will be a miss": lambda f: (
        not any(f.fits(f.round.hand(move.target).cards, move.what) for move in f.view.moves)
    ),
    "NAME has at least one of the RANKS, and it might be that one": lambda f: (
        f.fits(f.theirs, f.rank) and f.might()
    ),
    "You need just one more for a (book|pair) of RANKS, and NAME might have ONE": lambda f, what: (
        len(f.fits(f.mine, f.rank)) + 1 == f.game.book == {"book": 4, "pair": 2}[what] and f.might()
    ),
    "It is no secret that you have RANKS, so asking tells little, and NAME might have ONE": lambda f: (
        any(f.since(f.me, kind) for kind in ("ask", "give", "show")) and f.might()
    ),
    r"You have (\d) of the RANKS already, and NAME might have ONE": lambda f, count: (
        len(f.fits(f.mine, f.rank)) == int(count) and f.might()
    ),
    f"NAME has the card with {CARD}, and it Tics with your {CARD}": lambda f, theirs, ours: (
        card(theirs) in f.fits(f.theirs) and card(ours) in f.mine and tics(card(theirs), card(ours))
    ),
    r"(\d+) hidden cards? like that would Tic with your hand, and NAME might have one": lambda f, count: (
        len(f.fits(f.reach(f.mine))) == int(count) > 0 and f.might()
    ),
    "NAME has nothing like that, so you will draw a new card, and it might Tic": lambda f: (
        not f.fits(f.theirs)
    ),
    "NAME has nothing like that to Tic with your hand, but your hand gets a new card": lambda f: (
        not f.fits(f.theirs) & f.reach(f.mine)
    ),
    "It is your only card that fits": lambda f: f.fits(f.mine) == {f.move.hidden},
    f"It Tics with your {CARD}, so if NAME keeps it you can ask for it back": lambda f, ours: (
        card(ours) in f.rest and tics(card(ours), f.move.hidden)
    ),
    f"Hold on to your {CARD}: that would Tic with a card that NAME has": lambda f, ours: (
        card(ours) in f.fits(f.rest) and any(tics(card(ours), theirs) for theirs in f.theirs)
    ),
    r"(?:This pair .* t|T)he cards that you keep can still Tic with (\d+) hidden cards?": lambda f, count: (
        len(f.reach(f.rest)) == int(count) > 0
    ),
    "This pair is a point, and it uses up your hand": lambda f: f.move.cards and not f.rest,
    r"If you start with these two, you can lay (\d) pairs": lambda f, count: (
        1 + most_pairs(f.rest) == int(count)
    ),
    "A pair is a point, and if you keep this one you can't lay it later": lambda f: (
        f.move.cards and Move("keep") in f.view.moves
    ),
    "Your new card doesn't Tic with any of your cards": lambda f: (
        not any(tics(f.view.hand.new, c) for c in f.mine)
    ),
    "Laying your last two cards would end the game, and you wouldn't be ahead": lambda f: (
        len(f.mine) == 2
        and f.game.quick
        and any(f.game.score(seat) > f.game.score(f.me) for seat in f.game.around(0))
    ),
    r"If you keep both cards, your hand can Tic with (\d+) hidden cards?": lambda f, count: (
        len(f.reach(f.mine)) == int(count)
    ),
}


def check(round_, view):
    """Return which kind of reason the hint gave, once it is found to be true."""
    advice = hint(view, NAMES)
    assert advice.move in view.moves
    facts = Facts(round_, view, advice.move)
    reason = advice.reason if facts.other is None else advice.reason.replace(NAMES[facts.other], "NAME")
    if not facts.tic:
        reason = reason.replace(rank_name(facts.rank), "RANKS")
        reason = re.sub("might have (one|that card)", "might have ONE", reason)
        reason = re.sub("must have (one of the RANKS|that card)", "must have SOME", reason)
    for pattern, is_true in TRUE_IF.items():
        if found := re.fullmatch(pattern + r"\.", reason):
            assert is_true(facts, *found.groups()), advice
            return pattern
    raise AssertionError(f"nothing checks {advice}")


def reasons_given(table, seeds=range(2)):
    given = Counter()
    for seed in seeds:
        dealer = dealer_for(table, seed)
        for view in views(dealer, ["normal", "easy", "normal"]):
            if view.is_choice and len(view.events) < 250:
                given[check(dealer.round, view)] += 1
    return given


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_every_reason_is_true(table):
    assert len(reasons_given(table)) >= 2


def with_two_cards_left(drawn, wish, bens_extra_pairs=0):
    """Ann, a pair ahead, held only 5-star-red, and has drawn a card."""
    hands = SIX + " 5-star-red 4-square-yellow", OTHER_SIX + " 5-circle-cyan 4-square-orange"
    table = ticking(*hands, pile=drawn)
    for line in ("Ann: ask Ben square", "Ben: give 4-square-orange"):
        table.say(line)
    table.add_to_score(BEN, bens_extra_pairs)
    table.say(f"Ann: ask Ben {wish}")
    return table


def test_the_reason_for_not_going_out_is_true():
    table = with_two_cards_left("2-star-red", "1", bens_extra_pairs=3)
    assert check(table.round, table.round.view(ANN)).startswith("Laying your last two cards")


def test_the_reason_for_holding_a_card_back_is_true():
    table = ticking(ANNS, BENS, pile="5-circle-yellow")
    for line in ("Ann: ask Ben 4", "Ben: give 4-circle-yellow", "Ben: ask Ann 5", "Ben: keep"):
        table.say(line)
    table.say("Ann: ask Ben yellow")
    assert check(table.round, table.round.view(BEN)).startswith("Hold on to your")


def test_a_hint_teaches_remembering_what_was_asked():
    table = fish("7H 9S", "2C 3C", pile="KC 7C KD")
    for line in ("Ann: ask Ben 7", "Ben: ask Ann 2", "Ann: ask Ben 9"):
        table.say(line)
    reason = "Ann asked for sevens, and hasn't given any away since."
    assert hint(table.round.view(BEN), NAMES) == Hint(Move("ask", ANN, "7"), reason)


def test_there_is_no_hint_out_of_turn():
    with pytest.raises(FishError, match="wait for your turn"):
        hint(fish("7H", "2C").round.view(BEN), NAMES)
