"""The table as lines of text, for the prompt and the shell.

No name stands in a column, so a screen reader can read every line and no name can break one.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from p2p_fish.engine.model.decks import SUIT_WORDS
from p2p_fish.faces.text import offer_lines, rooms, zone_lines
from p2p_fish.faces.text.card_text import codes, grouped, rank_of, some_of
from p2p_fish.faces.text.rooms import rules_line, who
from p2p_fish.faces.text.sentences import is_between_rounds, playing, tell, waiting
from p2p_fish.faces.text.verdicts import verdict
from p2p_fish.locale.messages import listed
from p2p_fish.text import counted

if TYPE_CHECKING:
    from p2p_fish.view.status import News, Reply, Status


class Reader(NamedTuple):
    at_prompt: bool = False  # where a letter or Enter can make a move
    sees_grids: bool = False  # they are on show elsewhere, and are left out of lines that last


IN_A_SHELL = Reader()


def story(news: Iterable[News], status: Status) -> list[str]:
    return [sentence for item in news if (sentence := tell(item, status))]


def story_and_next(news: list[News], status: Status) -> list[str]:
    """Return what happened, and then what the table waits for."""
    return story(without_last_turn(news), status) + next_step(status)


def without_last_turn(news: list[News]) -> list[News]:
    """Leave out a closing "It is Ben's turn", which `next_step` says better."""
    return news[:-1] if news and news[-1]["event"] == "turn" else news


def heading(status: Status) -> str:
    later = f", round {status['round']}" if status["round"] > 1 else ""
    where = f' at "{status["table"]}"' if status["address"] or status.get("watching") else ""
    you = f"You are {status['you']}{', and you are watching' if status.get('watching') else ''}"
    return f"{playing(status)['title']}{where}{later}. {you}."


def table(status: Status, reader: Reader = IN_A_SHELL) -> list[str]:
    """Return all that the player may want to know."""
    top = [heading(status), *status.get("warnings", [])]
    onlookers = [] if status.get("meanwhile") else rooms.onlookers(status)
    if status["phase"] == "lobby":
        players = listed([who(player, status) for player in status["players"]])
        here = f"{'In the next round' if status.get('late') else 'At the table'}: {players}."
        invitation = rooms.invitation(status) if status["host"] else []
        lobby = [*top, rules_line(status["rules"]), here, *onlookers, *invitation, *next_step(status)]
        if meanwhile := status.get("meanwhile"):
            lobby += [f"Meanwhile, in {playing(meanwhile)['title']}:", *table(meanwhile, reader)[1:]]
        return lobby
    if status["phase"] == "dealing" or is_between_rounds(status):
        return [*top, *onlookers, *next_step(status)]
    return [
        *top,
        *(f"  {who(player, status)}: {zone_lines.holdings(player, status)}" for player in status["players"]),
        *onlookers,
        *zone_lines.middle(status),
        *_grids(status, reader),
        *([f"Your cards: {codes(status['hand'])}"] if status["hand"] else []),
        *_asked_of_you(status, reader),
        *rooms.at_the_door(status),
    ]


def hand(status: Status) -> list[str]:
    if status.get("watching"):
        return ["You are watching, so you have no cards."]
    if status.get("zones") and not any(zone["name"] == "hand" for zone in status["zones"]):
        you = next(player for player in status["players"] if player["name"] == status["you"])
        return [
            f"Nobody holds cards in their hand in this game. You have {zone_lines.holdings(you, status)}."
        ]
    if not status["hand"]:
        return [f"You have no cards{' yet' if status['phase'] in ('lobby', 'dealing') else ''}."]
    signs = {pick.get("sign") for pick in offer_lines.picks(status)}
    lines = [f"You have {counted(len(status['hand']), 'card')}:"]
    for cards in grouped(status["hand"]):
        rank = rank_of(cards[0])
        lacking = [name for suit, name in SUIT_WORDS.items() if rank and rank + suit in signs - set(cards)]
        label = f"{some_of(cards)}: " if rank else ""
        lines.append(f"  {label}{' '.join(cards)}" + (f"; you lack {listed(lacking)}" if lacking else ""))
    return lines


def next_step(status: Status, reader: Reader = IN_A_SHELL) -> list[str]:
    """Return what the table waits for, with all that the player needs to do their part."""
    if is_between_rounds(status):
        return ending(status) + next_round(status)
    if not status["moves"]:
        return _grids(status, reader) + _asked_of_you(status, reader)
    return ["", *offer_lines.before_a_move(status), *_grids(status, reader), *_asked_of_you(status, reader)]


def ending(status: Status) -> list[str]:
    """Return the scores, the verdict and the evening's tally. Empty unless the game is over."""
    if not status["result"]:
        return []
    best_first = sorted(status["players"], key=lambda player: -player["score"])
    scores = [
        "Scores:",
        *(f"  {who(player, status)}: {zone_lines.score(player, status)}" for player in best_first),
    ]
    wins = ", ".join(f"{name} {count}" for name, count in status["tally"].items())
    tally = [f"Wins at this table: {wins}."] if status["round"] > 1 else []
    return ([] if status["result"]["cancelled"] else scores) + verdict(status) + tally


def next_round(status: Status) -> list[str]:
    awaited = [waiting(status)] if waiting(status) != "The game is over." else []
    return [*rooms.next_terms(status), *awaited, *rooms.choices_between_rounds(status)]


def hint(reply: Reply) -> list[str]:
    advice, status = reply["hint"], reply["status"]
    shown = (
        offer_lines.as_shown(each, status)
        for each in status.get("offers", [])
        if each["words"] == advice["move"]
    )
    return [f'Try "{" ".join(next(shown, advice["move"]))}".', advice["reason"]]


def _grids(status: Status, reader: Reader) -> list[str]:
    return [] if reader.sees_grids else zone_lines.grids(status.get("zones", []))


def _asked_of_you(status: Status, reader: Reader) -> list[str]:
    if status["moves"]:
        return offer_lines.how_to_move(status, reader.at_prompt, reader.sees_grids)
    if status["phase"] == "paused":
        return [waiting(status), *rooms.choices_in_a_pause(status)]
    if status["phase"] == "lobby":
        return [waiting(status), *rooms.choices_in_the_lobby(status)]
    return [waiting(status)]
