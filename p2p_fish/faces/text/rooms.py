"""Who is at the table, and what they can do while no card moves: in the lobby, a pause, or between rounds."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from p2p_fish.faces.text.sentences import playing, subject, who_is_away
from p2p_fish.locale.messages import listed
from p2p_fish.view.spelling import program_elsewhere

if TYPE_CHECKING:
    from p2p_fish.view.status import NextPlayer, PlayerStatus, Status


def rules_line(rules: Mapping[str, str]) -> str:
    return f"Rules: {', '.join(f'{key}={value}' for key, value in rules.items()) or 'the usual ones'}."


def invitation(status: Status) -> list[str]:
    if not status["join_command"]:
        return []
    return [
        f'On the other computer, run "{program_elsewhere()} join". If it finds no table, run:',
        f"  {status['join_command']}",
    ]


def who(player: PlayerStatus, status: Status) -> str:
    """Return a name with all that sets this player apart: "Otter (hard bot, run by Ben, away)"."""
    notes = {
        "gone": player["left"],
        "away": player["name"] in who_is_away(status) and status["phase"] != "over",
        "the computer is playing for them": bool(player.get("autoplay")) and player["name"] != status["you"],
        "the computer is playing for you": bool(player.get("autoplay")) and player["name"] == status["you"],
        "a known name with a new key": player.get("new_key", False),
    }
    return _with_notes(player, status, notes)


def _with_notes(player: PlayerStatus | NextPlayer, status: Status, more: Mapping[str, bool]) -> str:
    runner = "you" if player.get("runner") == status["you"] else player.get("runner")
    is_solo = not (status["address"] or status.get("watching"))
    notes = {
        "you": player["name"] == status["you"],
        "bot" if playing(status)["luck"] else f"{player['bot']} bot": bool(player["bot"]),
        f"run by {runner}": bool(runner and player["bot"] and not is_solo),
        f"on the computer {runner}": bool(runner and not player["bot"]),
        **more,
    }
    true = [note for note, holds in notes.items() if holds]
    return f"{player['name']} ({', '.join(true)})" if true else player["name"]


def onlookers(status: Status) -> list[str]:
    """Return who watches, and who waits for a seat."""
    coming = status.get("next")
    late = [player["name"] for player in coming["players"] if player["late"]] if coming else []
    watchers = [
        "you" if name == status["you"] else name for name in status.get("watchers", []) if name not in late
    ]
    lines = [f"Watching: {listed(watchers)}."] if watchers else []
    if late and status["phase"] in ("playing", "paused"):
        lines.append(f"Waiting for the next round: {listed(late)}.")
    return lines


def at_the_door(status: Status) -> list[str]:
    return [
        f'  If {guest["name"]} sees the words "{guest["words"]}" too: "admit {guest["name"]}".'
        + " They only want to watch." * guest.get("watcher", False)
        + " This is a known name with a new key." * guest.get("new_key", False)
        for guest in status["knocking"]
    ]


def choices_in_the_lobby(status: Status) -> list[str]:
    if not status["host"] or status["knocking"]:
        return at_the_door(status)
    if len(status["players"]) < 2:
        return ['  "addbot" adds a computer player, and "web" lets phones and tablets join.']
    return [] if status["seats"] else ['  "start" deals the cards, and "addbot" adds a computer player.']


def choices_in_a_pause(status: Status) -> list[str]:
    names = who_is_away(status) or next(iter(status["votes"].values()), [])
    return _votes(status, names)


def _votes(status: Status, names: list[str]) -> list[str]:
    you = status["you"]
    lines = [
        f"  {subject([voter], 'vote', you)} to carry on without {listed(out)}."
        for voter, out in status["votes"].items()
        if out
    ]
    if status["votes"].get(you):
        lines.append('  "stay" takes your vote back.')
    elif names and not status.get("watching"):
        lines.append(f'  You can wait, or vote to carry on without them: "drop {" ".join(names)}".')
    return lines


def next_terms(status: Status) -> list[str]:
    """Return the coming round's game, rules and players, unless they are the last round's."""
    coming = status.get("next")
    if not coming:
        return []
    stayed = [player["name"] for player in status["players"] if not player["left"]]
    if not coming["changed"] and [player["name"] for player in coming["players"]] == stayed:
        return []
    players = [
        _with_notes(player, status, {"new": player["late"], "away": not player["online"]})
        for player in coming["players"]
    ]
    rules = [rules_line(coming["rules"])] if coming["changed"] else []
    return [f"Next round: {coming['title']}, with {listed(players)}.", *rules]


def choices_between_rounds(status: Status) -> list[str]:
    coming = status.get("next")
    if not coming:
        return []
    return [*filter(None, [coming["problem"]]), *_votes(status, coming["may_drop"]), *at_the_door(status)]
