"""A player's past and unfinished games, with no seat running. A round is named by its id."""

import contextlib
from collections.abc import Sequence
from typing import TypedDict

from p2p_fish.client.games import game_title
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.round import Round
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, Plural, joined, listed
from p2p_fish.locale.stored import from_data
from p2p_fish.node.history import archive
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.home import Home
from p2p_fish.table.record import Audit, audit
from p2p_fish.table.result_json import tallied
from p2p_fish.view.build.outcome import blame, verdict
from p2p_fish.view.picture import GameView
from p2p_fish.view.round import before_the_deal, result_line, standings, story_of
from p2p_fish.view.status import News


class PastGame(TypedDict):
    id: str
    back: int  # how many games came after it
    when: str  # ISO 8601
    table: str
    game: str
    title: str  # the game's
    round: int
    you: str
    players: list[str]
    runners: list[str | None]
    scores: list[int]
    finished: bool
    resume: str | None  # the `target` of a plan to resume it, if it can be carried on
    winners: list[str]  # those that a tally counts
    verdict: list[str]  # how it came out, with the headline first


class Past(TypedDict):
    games: list[PastGame]  # the newest first
    tally: dict[str, int]  # wins, the most first
    remarks: list[str]  # on the tally: wins with the computer's help, and walk-outs


class UnfinishedGame(TypedDict):
    id: str  # the `target` of a plan to resume it
    name: str  # whose it is
    when: str  # ISO 8601; may be empty
    table: str
    game: str
    title: str
    players: list[str]
    others: list[str]  # the other people


class ReplaySeat(TypedDict):
    name: str
    bot: str | None  # its level
    runner: str | None  # the person or computer that ran it


class Replay(TypedDict):
    """A whole game, with every card that is known face up."""

    game: GameView
    rules: dict[str, str]
    table: str
    seats: list[ReplaySeat]
    news: list[News]  # with scenes
    scores: list[int]
    score_texts: list[str]  # none if the cards were never dealt
    finished: bool
    verdict: list[str]


def past_games(home: Home, name: str | None) -> Past:
    past = archive.history(home, name)
    shown = past.as_json()
    games = [
        _past_game(game, saved.players[saved.me], from_data(saved.result_line))
        for saved, game in zip(past.games, shown["games"], strict=True)
    ]
    remarks: list[str] = [
        Plural(
            "history.helped",
            "The computer played for {name} in {count} of their wins.",
            "The computer played for {name} in {count} of their wins.",
            count,
            name=player,
        )
        for player, count in shown["autoplayed"].items()
    ]
    remarks += [
        Plural(
            "history.walk-outs",
            "{name} went before the end of {count} game.",
            "{name} went before the end of {count} games.",
            count,
            name=player,
        )
        for player, count in shown["walk_outs"].items()
    ]
    return {"games": games[::-1], "tally": shown["tally"], "remarks": remarks}


def _past_game(game: archive.PastGame, you: str, ending: str) -> PastGame:
    result = game["result"]
    if result:
        lines = _with_ending(verdict(result, {}, you), ending)
    elif game["resume"]:
        lines = [Message("history.not-finished", "Not finished. It can be carried on.")]
    else:
        lines = [Message("history.left", "Left before the end, for good.")]
    if not result and (helped := game["autoplayed"]):  # a result says it too
        lines.append(Message("history.autoplayed", "The computer played for {names}.", names=listed(helped)))
    return {
        "id": game["id"],
        "back": game["back"],
        "when": game["when"],
        "table": game["table"],
        "game": game["game"],
        "title": game_title(game["game"], game["title"]),
        "round": game["round"],
        "you": you,
        "players": game["players"],
        "runners": game["runners"],
        "scores": game["scores"],
        "finished": bool(result),
        "resume": game["resume"],
        "winners": tallied(result) if result else [],
        "verdict": lines,
    }


def _with_ending(lines: list[str], ending: str) -> list[str]:
    """The headline says too what the scores don't, such as who was left with the odd card."""
    return [joined([ending, lines[0]]), *lines[1:]]


def last_played(home: Home, name: str | None) -> list[str]:
    """Return the names of the games that this player has played, the latest first."""
    with contextlib.suppress(FishError):  # a list of games is of use without its order
        return list(dict.fromkeys(saved.game for saved in reversed(archive.history(home, name).games)))
    return []


def unfinished_games(home: Home, name: str | None) -> list[UnfinishedGame]:
    """Return a name's games, or those of all names with no seat running, in the order of `resume`."""
    return [
        {
            "id": each.id,
            "name": each.name,
            "when": each.when,
            "table": each.table,
            "game": each.game,
            "title": game_title(each.game),
            "players": each.players,
            "others": each.others,
        }
        for each in archive.unfinished_games(home, name)
    ]


def record(home: Home, name: str | None, round_id: str) -> bytes:
    """Return a finished round's signed record. That of a round in play could tell where a card lies."""
    if any(
        archive.game_id(game) == round_id and not game.result for game in archive.history(home, name).games
    ):
        raise FishError(Message("history.not-over", "That game isn't over yet: play it to its end first."))
    return archive.record(home, name, round_id)


def replay(home: Home, name: str | None, round_id: str) -> Replay:
    """Check a finished round's record, which takes a moment, and return its replay."""
    return replay_of(audit(record(home, name, round_id), pinned_game))


def replay_of(checked: Audit) -> Replay:
    charter, names = checked.charter, checked.charter.names
    faults = {names[seat]: fault for seat, fault in checked.faults.items()}
    stops = Message(
        "replay.stops", "The record ends before the game does, so the hands were never turned face up."
    )
    seats: list[ReplaySeat] = [
        {"name": player.name, "bot": player.level or None, "runner": charter.runner_name(seat)}
        for seat, player in zip(charter.seats, charter.players, strict=True)
    ]
    lines = [stops, *blame(list(faults), faults)]
    if checked.finished:
        ending = result_line(checked.round, names, None) if checked.round else ""
        lines = _with_ending(verdict(checked.result.as_json(names), faults), ending)
    return replay_of_round(charter.rules, checked.round, names, checked.finished) | {
        "table": charter.title,
        "seats": seats,
        "scores": checked.scores,
        "verdict": lines,
    }


def replay_of_round(rules: Rules, round_: Round | None, names: Sequence[str], finished: bool) -> Replay:
    """Return all of a replay that needs no record. A round that was never dealt is None."""
    game, scores = before_the_deal(rules)[0], round_.engine.scores() if round_ else []
    return {
        "game": game,
        "rules": dict(rules.values),
        "table": "",
        "seats": [{"name": name, "bot": None, "runner": None} for name in names],
        "news": story_of(round_, names, finished),
        "scores": list(scores),
        "score_texts": [each.score for each in standings(round_, names, None)] if round_ else [],
        "finished": finished,
        "verdict": [],
    }
