"""What the browsers' players have played and won. It is read from their homes, so it needs no server."""

import contextlib
import csv
import io
import re
from collections import defaultdict
from datetime import datetime
from pathlib import Path

from p2p_fish.client.history import PastGame, past_games
from p2p_fish.client.home import Home
from p2p_fish.client.web import web_folder
from p2p_fish.errors import FishError
from p2p_fish.faces.web.people.notes import PlayerNote, migrate, only_server, read_notes
from p2p_fish.faces.web.shapes import PlayedGame, PlayerResult, StandingRow
from p2p_fish.locale.messages import ENGLISH, Message, Plural, joined, worded
from p2p_fish.text import fold

# A spreadsheet that splits at another sign than ours would start a cell after any of these.
_FORMULA = re.compile(r"(^|[,;\t])(?=\s*[=+\-@＝＋－＠])")
_Games = list[tuple[PlayerNote, list[PastGame]]]


def results(web: Path, since: float = 0.0) -> list[PlayerResult]:
    """Return each player who has finished a game since then, by name."""
    found: list[PlayerResult] = []
    for note, games in sorted(_finished(web, since), key=lambda each: fold(each[0].name)):
        played = [_played(game, game["you"]) for game in games]
        wins, points = sum(each["won"] for each in played), sum(each["score"] for each in played)
        found.append(
            {"name": note.name, "shown_as": note.playing_as, "wins": wins, "points": points, "games": played}
        )
    return found


def standing(web: Path, since: float) -> list[StandingRow]:
    """Rank by wins, since a low score is the good one in some games. People at terminals count too."""
    finished = _finished(web, since)
    played = [(note.playing_as, [_played(game, game["you"]) for game in games]) for note, games in finished]
    guests = defaultdict(list)
    for game in {game["id"]: game for _, games in finished for game in games}.values():
        for name, runner in zip(game["players"], game["runners"], strict=True):
            if not runner:
                guests[name].append(_played(game, name))
    rows = [
        StandingRow(
            name=name,
            place=0,
            games=len(games),
            wins=sum(each["won"] for each in games),
            points=sum(each["score"] for each in games),
        )
        for name, games in (*played, *guests.items())
    ]
    for row in rows:
        row["place"] = 1 + sum(other["wins"] > row["wins"] for other in rows)
    return sorted(rows, key=lambda row: (row["place"], fold(row["name"])))


def _finished(web: Path, since: float) -> _Games:
    found = []
    for folder, note in read_notes(web / "players", PlayerNote):
        if note.has_played and note.seen >= since - 86400:
            with contextlib.suppress(FishError):  # one damaged store shouldn't hide the class's results
                games = past_games(Home(folder), note.playing_as)["games"][::-1]
                found.append(
                    (note, [each for each in games if each["finished"] and _moment(each) >= int(since)])
                )
    return [(note, games) for note, games in found if games]


def _moment(game: PastGame) -> float:
    return datetime.fromisoformat(game["when"]).timestamp()


def _played(game: PastGame, name: str) -> PlayedGame:
    score = game["scores"][game["players"].index(name)]
    return {"title": game["title"], "when": game["when"], "score": score, "won": name in game["winners"]}


def kept_results(home: Home) -> list[PlayerResult]:
    """Return all the results, for a command that may be the first to open the folder of release 2."""
    if not web_folder(home).is_dir():
        return []
    with contextlib.suppress(FishError), only_server(home):
        migrate(web_folder(home))
    return results(web_folder(home))


def result_lines(players: list[PlayerResult]) -> list[str]:
    heading: list[str] = (
        [Message("results.heading", "In browsers, through this computer:")] if players else []
    )
    return heading + [
        Message(
            "results.line",
            "{name}: {games}, {wins}. Scores: {scores}",
            name=each["name"],
            games=Plural("results.games", "{count} game", "{count} games", len(each["games"])),
            wins=Plural("results.wins", "{count} win", "{count} wins", each["wins"]),
            scores=joined((str(game["score"]) for game in each["games"]), ", "),
        )
        for each in players
    ]


def as_csv(players: list[PlayerResult], language: str) -> bytes:
    """A row for each player. Excel needs the mark of UTF-8, and semicolons where decimals take a comma."""
    rows: list[list[str | int]] = [
        [
            Message("results.player", "Player"),
            Message("results.shown-as", "Shown as"),
            Message("results.games-column", "Games"),
            Message("results.wins-column", "Wins"),
            Message("results.total", "Total score"),
        ]
    ]
    for number in range(1, 1 + max((len(each["games"]) for each in players), default=0)):
        rows[0] += [
            Message("results.game", "Game {number}", number=number),
            Message("results.score", "Score {number}", number=number),
        ]
    for each in players:
        rows.append([each["name"], each["shown_as"], len(each["games"]), each["wins"], each["points"]])
        for game in each["games"]:
            rows[-1] += [joined([game["title"], game["when"][:10]], " · "), game["score"]]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_delimiter(language))
    for row in worded(rows, language):
        cells = [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        writer.writerow(cells + [""] * (len(rows[0]) - len(cells)))
    return text.getvalue().encode("utf-8-sig")


def _delimiter(language: str) -> str:
    if language.startswith(ENGLISH):
        return ","
    from babel.numbers import get_decimal_symbol

    return ";" if get_decimal_symbol(language) == "," else ","
