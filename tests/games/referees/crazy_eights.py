from tests.games.referees.story import DECK


def judge(story):
    totals, starter = dict.fromkeys(story.names, 0), story.first
    for deal in range(int(story.rules["deals"])):
        if deal:
            story.everyone_says("ready", starter)
            starter = story.left_of(starter)
        left = one_deal(story, starter)
        story.skip("out", "show")
        story.scores(left)
        totals = {name: totals[name] + left[name] for name in totals}
    return story.ends(totals, min)


def one_deal(story, player):
    hands = {name: set(story.cards("deal", name)) for name in story.around(player)}
    assert {len(hand) for hand in hands.values()} == {7 if len(hands) == 2 else 5}
    discards = story.cards("flip")
    pile, suit = set(DECK).difference(discards, *hands.values()), discards[0][-1]
    for _ in range(500):
        if not pile and len(discards) > 1:
            assert story.cards("reshuffle") == discards[:-1]
            pile, discards = set(discards[:-1]), discards[-1:]
        hand = hands[player]
        legal = [f"play {card} {named}" for card in hand if card[0] == "8" for named in "CDHS"]
        legal += [
            f"play {card}"
            for card in hand
            if card[0] != "8" and (card[-1] == suit or card[:-1] == discards[-1][:-1])
        ]
        match story.move(player, legal or ["draw" if pile else "pass"]):
            case ["play", card, *named]:
                story.event("play", player, cards=[card])
                hand.remove(card)
                discards, suit = [*discards, card], named[0] if named else card[-1]
            case ["draw"]:
                (card,) = story.cards("draw", player)
                pile.remove(card)
                hand.add(card)
            case _:
                story.event("pass", player)
        if not hand:
            break
        player = story.left_of(player)
    return {name: len(hand) for name, hand in hands.items()}
