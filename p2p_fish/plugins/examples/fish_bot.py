"""A Go Fish player with a memory. Change it, and see whether it gets better:

p2p-fish simulate --levels THIS_FILE.py,normal
"""

from p2p_fish import kit


def choose(view: kit.View) -> kit.Move:
    """Return one of `view.moves`. The view holds only what this seat has seen and heard."""
    has, lacks = remember(view)

    def promise(move: kit.Move) -> tuple[int, int]:
        question = (move.target, move.what)
        certainty = 1 if question in has else -1 if question in lacks else 0
        in_hand = sum(kit.rank_of(card) == move.what for card in view.hand)
        return certainty, in_hand

    return max(view.moves, key=promise)


def remember(view: kit.View) -> tuple[set[tuple[int | None, str]], set[tuple[int | None, str]]]:
    """Return who is known to have which rank, and who is known to lack which."""
    has: set[tuple[int | None, str]] = set()
    lacks: set[tuple[int | None, str]] = set()
    wish = ""
    for event in view.events:
        player = event.player
        if event.kind == "ask":  # you may only ask for a rank that you hold
            wish = event.what
            has.add((player, wish))
            lacks.discard((player, wish))
        elif event.kind in ("give", "miss"):  # either way, they have none now
            has.discard((player, wish))
            lacks.add((player, wish))
        elif event.kind == "draw":  # the new card could be anything
            lacks = {(seat, rank) for seat, rank in lacks if seat != player}
        elif event.kind == "lay" and event.cards[0]:
            has.discard((player, kit.rank_of(event.cards[0])))
    return has, lacks
