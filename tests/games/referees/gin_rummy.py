from functools import cache
from itertools import combinations

from tests.games.referees.story import DECK, RANKS

NUMBER = {card: RANKS.index(card[:-1]) + 1 for card in DECK}


def is_meld(cards):
    numbers = sorted(NUMBER[card] for card in cards)
    is_run = len({card[-1] for card in cards}) == 1 and numbers[-1] - numbers[0] == len(cards) - 1
    return len(cards) >= 3 and (is_run or numbers[0] == numbers[-1])


def worth(cards):
    return sum([min(NUMBER[card], 10) for card in cards])


@cache
def ways(hand):
    """Every (melds, cards left) of a hand: its lowest card is left over, or is in some meld."""
    if not hand:
        return [((), frozenset())]
    card = min(hand, key=DECK.index)
    found = [(melds, left | {card}) for melds, left in ways(hand - {card})]
    same_rank = [each for each in hand if NUMBER[each] == NUMBER[card] and each != card]
    same_suit = sorted((each for each in hand if each[-1] == card[-1] and each != card), key=NUMBER.get)
    for others in [
        *combinations(same_rank, 2),
        same_rank,
        *(same_suit[:size] for size in range(2, len(same_suit) + 1)),
    ]:
        if is_meld(meld := frozenset([card, *others])):
            found += [((meld, *melds), left) for melds, left in ways(hand - meld)]
    return found


ALIKE = [[card for card in DECK if key in (card[:-1], card[-1])] for key in (*RANKS, *"CDHS")]
THREES = [frozenset(cards) for alike in ALIKE for cards in combinations(alike, 3) if is_meld(cards)]


def deadwood(hand):
    """A card that is in no meld of three is in no meld."""
    useful = frozenset().union(*filter(frozenset(hand).issuperset, THREES))
    return worth(hand - useful) + least_left(useful)


@cache
def least_left(cards):
    return min(worth(left) for _, left in ways(cards))


def after_laying_off(left, melds):
    """The least deadwood, by trying every card on every meld, in every order."""
    tries = [
        after_laying_off(left - {card}, [each | {card} if each is meld else each for each in melds])
        for card in left
        for meld in melds
        if is_meld(meld | {card})
    ]
    return min([worth(left), *tries])


def score_of_knock(knocker, other):
    """Positive for the knocker, and negative for the other."""
    ours = deadwood(knocker)
    if not ours:
        return deadwood(other) + 25
    theirs = max(
        min(after_laying_off(left, melds) for _, left in ways(frozenset(other)))
        for melds, loose in ways(frozenset(knocker))
        if worth(loose) == ours
    )
    return theirs - ours if theirs > ours else theirs - ours - 25


def judge(story):
    totals, starter = dict.fromkeys(story.names, 0), story.first
    ways.cache_clear()
    for deal in range(int(story.rules["deals"])):
        if deal:
            story.everyone_says("ready", starter)
            starter = story.left_of(starter)
        points = dict.fromkeys(story.names, 0) | one_deal(story, starter)
        story.skip("show", "deadwood", "lay-off", "gin", "undercut")
        story.scores(points)
        totals = {name: totals[name] + points[name] for name in totals}
        if max(totals.values()) >= int(story.rules["to"]):
            break
    return story.ends(totals, max)


def one_deal(story, player):
    hands = {name: set(story.cards("deal", name)) for name in story.around(player)}
    discards = story.cards("flip")
    pile = set(DECK).difference(discards, *hands.values())
    assert len(pile) == 31 and all(len(hand) == 10 for hand in hands.values())
    for _ in range(2):
        if (words := story.move(player, ["take", "pass"])) == ["take"]:
            break
        story.event("pass", player)
        player = story.left_of(player)
    else:
        words = story.move(player, ["draw"])
    while True:
        hand, other = hands[player], story.left_of(player)
        if words == ["take"]:
            may_go = set(hand)
            story.event("pick-up", player, cards=discards[-1:])
            hand.add(discards.pop())
        else:
            (card,) = story.cards("draw", player)
            pile.remove(card)
            may_go = hand = hands[player] = hand | {card}
        can_knock = deadwood(hand) <= 20  # one card takes off 10 at most
        knocks = [f"knock {card}" for card in may_go if can_knock and deadwood(hand - {card}) <= 10]
        verb, card = story.move(player, [*(f"discard {card}" for card in may_go), *knocks])
        discards += story.cards("discard", player)
        assert discards[-1] == card
        hand.remove(card)
        if verb == "knock":
            story.event("knock", player)
            points = score_of_knock(hand, hands[other])
            return {player: points} if points > 0 else {other: -points}
        if len(pile) == 2:
            story.event("dead-pile")
            return {}
        player = other
        words = story.move(player, ["draw", "take"])
