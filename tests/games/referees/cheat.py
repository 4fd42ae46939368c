from tests.games.referees.story import DECK, RANKS


def judge(story):
    player, heap = story.first, []
    hands = {name: set(story.cards("deal", name)) for name in story.around(player)}
    assert sorted(card for hand in hands.values() for card in hand) == sorted(DECK)
    assert max(map(len, hands.values())) - min(map(len, hands.values())) <= 1
    for play in range(int(story.rules["plays"])):
        rank, (verb, *cards) = RANKS[play % 13], story.move(player)
        assert verb == "put" and 1 <= len(set(cards)) == len(cards) <= 4 and hands[player] >= set(cards)
        assert story.cards("put", player, what=rank) == cards
        hands[player] -= set(cards)
        heap += cards
        callers = [
            name for name in story.around(player)[1:] if story.move(name, ["call", "trust"]) == ["call"]
        ]
        if callers:
            story.event("call", callers[0], target=player)
            assert story.cards("reveal") == cards
            lied = any(card[:-1] != rank for card in cards)
            story.event("caught" if lied else "honest", player)
            taker = player if lied else callers[0]
            assert story.cards("pick-up", taker) == heap
            hands[taker].update(heap)
            heap = []
        if not hands[player]:
            break
        player = story.left_of(player)
    left = {name: len(hand) for name, hand in hands.items()}
    story.scores(left)
    return story.ends(left, min)
