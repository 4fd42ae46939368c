LOW, HIGH = ["2", "3", "4", "5", "6", "7"], ["9", "10", "J", "Q", "K", "A"]
HALVES = [frozenset(rank + suit for rank in ranks) for suit in "CDHS" for ranks in (LOW, HIGH)]


def judge(story):
    player, halves, misses = story.first, list(HALVES), 0
    hands = {name: set(story.cards("deal", name)) for name in story.around(player)}
    assert set().union(*hands.values()) == set().union(*HALVES)
    assert {len(hand) for hand in hands.values()} == {48 // len(hands)}
    won = dict.fromkeys(story.names, 0)
    while halves and misses < 300:
        side, opponents = story.around(player)[::2], story.around(player)[1::2]
        if not hands[player]:
            if partners := [name for name in side if hands[name]]:
                target = story.move(player, [f"pass {name}" for name in partners])[1]
                player = story.event("pass-turn", player, target=target)["target"]
            else:
                player = next(name for name in opponents if hands[name])
            continue
        wishes = [card for half in halves if half & hands[player] for card in half - hands[player]]
        entry = story.event("move", player)
        offered = {words for words in entry["offered"] if words.startswith("ask")}
        assert offered == {f"ask {name} {card}" for name in opponents if hands[name] for card in wishes}
        if entry["words"][0] == "ask":
            _, target, card = entry["words"]
            story.event("ask", player, target=target, what=card)
            if card in hands[target]:
                story.move(target, [f"give {card}"])
                story.event("give", target, target=player, cards=[card])
                hands[target].remove(card)
                hands[player].add(card)
                misses = 0
            else:
                story.move(target, ["miss"])
                player, misses = story.event("miss", target)["player"], misses + 1
            continue
        said = dict(zip(entry["words"][2::2], entry["words"][3::2], strict=True))
        assert set(said.values()) <= set(side)
        halves.remove(frozenset(said))
        truth = {card: name for name, hand in hands.items() for card in hand if card in said}
        story.skip("declare", "name")
        shown = {}
        while story.is_next("move"):
            name = story.event("move")["player"]
            shown |= dict.fromkeys(story.cards("show-declared", name) if name in truth.values() else [], name)
        assert shown == truth
        story.skip("right", "lost", "void", "put-away")
        for name in side if said == truth else opponents if set(truth.values()) & set(opponents) else ():
            won[name] += 1
        hands = {name: hand - set(said) for name, hand in hands.items()}
    story.skip("show")
    story.scores(won)
    return story.ends(won, max)
