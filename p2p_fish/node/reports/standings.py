"""Who stands where in a round."""

from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.round import Round
from p2p_fish.text import counted
from p2p_fish.view.build.facts import Standing


def standings(round_: Round | None) -> list[Standing]:
    """Those whom the game would call the winners come first, then the winners among the rest, and so on."""
    if round_ is None:
        return []
    scores = round_.engine.scores()
    places: dict[SeatNo, int] = {}
    while rest := [seat for seat in range(len(scores)) if seat not in places]:
        places |= dict.fromkeys(round_.engine.winners(barred=places) or rest, len(places) + 1)
    return [
        Standing(places[seat], counted(score, round_.game.scored_in)) for seat, score in enumerate(scores)
    ]
