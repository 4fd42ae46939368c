from tests.games.referees.story import DECK, RANKS

WORTH = dict(zip(RANKS, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 0], strict=True))


def judge(story):
    totals, starter = dict.fromkeys(story.names, 0), story.first
    for deal in range(int(story.rules["deals"])):
        if deal:
            story.everyone_says("ready", starter)
            starter = story.left_of(starter)
        squares = one_deal(story, starter)
        assert sorted(story.cards("reveal")) == sorted(card for square in squares.values() for card in square)
        points = {name: sum(WORTH[card[:-1]] for card in square) for name, square in squares.items()}
        story.scores(points)
        totals = {name: totals[name] + points[name] for name in totals}
    return story.ends(totals, min)


def one_deal(story, player):
    squares = {
        name: story.cards("deal", name)[::-1] for name in story.around(player)
    }  # told from the top down
    for name, square in squares.items():
        assert story.cards("look", name) == square[2:]
    story.everyone_says("done", player)
    discards, knocker = story.cards("flip"), None
    pile = set(DECK).difference(discards, *squares.values())
    assert len(pile) == 51 - 4 * len(squares)
    for _ in range(100):
        if player == knocker:
            break
        if not pile:
            assert story.cards("reshuffle") == discards[:-1]
            pile, discards = set(discards[:-1]), discards[-1:]
        words = story.move(
            player, ["draw", *(f"take {place}" for place in "1234"), *["knock"] * (not knocker)]
        )
        if words == ["knock"]:
            knocker = story.event("knock", player)["player"]
        elif words == ["draw"]:
            (card,) = story.cards("draw", player)
            pile.remove(card)
            words = story.move(player, [f"discard {card}", *(f"swap {card} {place}" for place in "1234")])
        else:
            card = discards.pop()
        if words[0] == "discard":
            discards += story.cards("discard", player)
            assert discards[-1] == card
        elif words[0] != "knock":
            story.skip("shift", "put", "swap")
            square, place = squares[player], int(words[-1]) - 1
            story.event("flip", player, cards=[square[place]])
            discards.append(square[place])
            square[place] = card
        player = story.left_of(player)
    return squares
