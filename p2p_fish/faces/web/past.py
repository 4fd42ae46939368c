"""A browser's past games: the list, a replay, and the record to save."""

from typing import Any

from p2p_fish.errors import FishError
from p2p_fish.faces.text.sentences import game_title
from p2p_fish.faces.text.verdicts import outcome, verdict_on
from p2p_fish.node.history import archive
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.home import Home
from p2p_fish.table.record import audit
from p2p_fish.view.round import before_the_deal, story_of


def history(home: Home, name: str) -> dict[str, Any]:
    past = archive.history(home, name).as_json()
    games = [
        game
        | {
            "back": back,
            "title": game_title(game["game"]),
            "verdict": outcome(game["result"], {}) if game["result"] else ["Not finished."],
        }
        for back, game in enumerate(reversed(past["games"]))
    ]
    return past | {"games": games}


def record(home: Home, name: str, back: str) -> bytes:
    """A game in play has none: its record would tell where a card lies that was turned back over."""
    games = archive.history(home, name).games
    if back not in map(str, range(len(games))):
        raise FishError("There is no such game in your history: choose one from the list.")
    if not games[-1 - int(back)].result:
        raise FishError("That game isn't over yet: play it to its end first.")
    return archive.last_record(home, name, int(back))


def replay(home: Home, name: str, back: str) -> dict[str, Any]:
    checked = audit(record(home, name, back), pinned_game)
    charter = checked.charter
    result = checked.result.as_json(charter.names)
    faults = {charter.names[seat]: fault for seat, fault in checked.faults.items()}
    return {
        "game": charter.rules.game,
        "table": charter.title,
        "playing": before_the_deal(charter.rules)[0],
        "players": charter.names,
        "bots": [player.level or None for player in charter.players],
        "runners": [charter.runner_name(seat) for seat in charter.seats],
        "news": story_of(checked.round, charter.names, checked.finished),
        "scores": checked.scores,
        "result": result,
        "verdict": verdict_on(result, faults),
    }
