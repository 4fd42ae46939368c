"""What every face says of the table itself, whatever the game: who comes and goes, and what it waits for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from p2p_fish.locale.messages import listed
from p2p_fish.text import counted

if TYPE_CHECKING:
    from p2p_fish.view.picture import GameView
    from p2p_fish.view.status import News, Status

_STAGES = {
    "commit": "Getting the cards ready",
    "reveal": "Getting the cards ready",
    "shuffle": "Shuffling",
    "deal": "Dealing",
    "rebuild": "Making a new pile",
    "open": "Checking everyone's cards",
}
_IRREGULAR = {"are": "is", "have": "has", "were": "was", "left": "left"}


def game_title(game: str) -> str:
    """Return the title of a game that this computer may not have."""
    from p2p_fish.plugins.catalog import GAMES

    return GAMES[game].title if game in GAMES else game.replace("-", " ").title()


def playing(status: Status) -> GameView:
    """Return the game on the table. A seat that the first release started reports only its name."""
    return status.get("playing") or {
        "title": game_title(status["game"]),
        "about": "",
        "deck": "other",
        "scored_in": "point",
        "luck": False,
        "note": "",
    }


def tell(news: News, status: Status) -> str | None:
    """Return one sentence for this news, or None if it needs no telling. A game words its own events."""

    def does(verb: str) -> str:
        return subject([news.get("player", "")], verb, status["you"])

    match news["event"]:
        case _ if "text" in news:
            return news["text"]
        case "join":
            return f"{does('sit')} down at the table."
        case "part":
            return f"{does('leave')} the table."
        case "away":
            return f"{does('are')} away."
        case "back":
            return f"{does('are')} back."
        case "round":
            return f"Round {news.get('what')} begins."
    return None


def subject(names: Sequence[str], verb: str, you: str) -> str:
    """Return "You win", "Ben wins" or "You and Ben win"."""
    if len(names) == 1 and names[0] != you:
        return f"{names[0]} {_IRREGULAR.get(verb, verb + 's')}"
    return f"{listed(['You'] * (you in names) + [name for name in names if name != you])} {verb}"


def waiting(status: Status) -> str:
    """Return what the table waits for, and for whom."""
    if status["moves"]:
        return status.get("prompt") or "Your turn."
    others = [name for name in status["waiting_for"] if name != status["you"]]
    match status["phase"]:
        case "lobby":
            return _lobby(status)
        case "paused":
            return _pause(status)
        case "over":
            return _after_the_game(status)
    if is_between_rounds(status):
        return _after_the_game(status)
    if (progress := status["progress"]) and progress["stage"] in _STAGES:
        count = f" ({progress['done']} of {progress['of']} done)" if progress["of"] > 1 else ""
        return _STAGES[progress["stage"]] + count + (f": waiting for {listed(others)}." if others else ".")
    if not others:
        return "Getting the cards ready." if status["phase"] == "dealing" else "The cards are moving."
    return status.get("prompt") or f"Waiting for {listed(others)}."


def waiting_aside(status: Status) -> str:
    """Return the same in brackets, to stand inside another sentence."""
    now = waiting(status).removesuffix(".")
    if not now.startswith(tuple(each["name"] for each in (*status["players"], *status["knocking"]))):
        now = now[0].lower() + now[1:]
    return f"({now})"


def out_of_time(status: Status) -> str:
    return f"Time ran out before it was your move {waiting_aside(status)}."


def _lobby(status: Status) -> str:
    if status["words"]:
        return f"Waiting for the host to let you in. Their screen should show: {status['words']}"
    if status.get("late"):
        return "A game is being played. You have a seat in the next round."
    if status["knocking"]:
        return f"{subject([guest['name'] for guest in status['knocking']], 'want', '')} to come in."
    if status["seats"] and (free := status["seats"] - len(status["players"])) > 0:
        return f"Waiting for {counted(free, 'more player')}."
    if not status["host"]:
        return f"Waiting for {listed(status['waiting_for']) or 'the host'} to start the game."
    if len(status["players"]) < 2:
        return "Waiting for players to join."
    return "Waiting for you to start the game, once everyone is here."


def who_is_away(status: Status) -> list[str]:
    return [player["name"] for player in status["players"] if not player["online"] and not player["left"]]


def _pause(status: Status) -> str:
    if away := who_is_away(status):
        return f"The game is paused: {subject(away, 'are', status['you'])} away."
    others = [name for name in status["waiting_for"] if name != status["you"]]
    return f"The game is paused: waiting for {listed(others) or 'everyone'} to agree on who plays on."


def is_between_rounds(status: Status) -> bool:
    """A round is in the dealing phase from the player's own `again`, but no card moves before the last."""
    coming = status.get("next")
    awaits_others = coming and coming["agreed"] and (coming["waiting_for"] or coming["problem"])
    return status["phase"] == "over" or bool(awaits_others and status["phase"] != "lobby")


def is_dealing(status: Status) -> bool:
    return status["phase"] == "dealing" and not is_between_rounds(status)


def _after_the_game(status: Status) -> str:
    coming = status.get("next")
    if coming and coming["agreed"]:
        if set(coming["waiting_for"]) <= set(status["again"]) and not coming["problem"]:
            return "Everyone has agreed to play again."
        return f"Waiting for {listed(coming['waiting_for']) or 'the others'} to play again."
    people = [p["name"] for p in status["players"] if p["name"] in status["again"] and not p["bot"]]
    return f"{subject(people, 'want', '')} to play again." if people else "The game is over."
