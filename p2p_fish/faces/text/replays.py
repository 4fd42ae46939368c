"""Past games in lines: each in short, or a whole one with the cards face up."""

from collections.abc import Sequence

from p2p_fish.client.history import Past, PastGame, Replay
from p2p_fish.client.printing import indented
from p2p_fish.faces.text import views
from p2p_fish.faces.text.phrases import figures, noted
from p2p_fish.locale.messages import Message, joined, listed


def with_runners(names: Sequence[str], runners: Sequence[str | None]) -> list[str]:
    """Return "Ann" and "Bo (run by Ann)"."""
    return [
        noted(name, [runner and Message("badge.run-by", "run by {name}", name=runner)])
        for name, runner in zip(names, runners, strict=True)
    ]


def past_game(game: PastGame) -> str:
    title = game["title"]
    if game["round"] > 1:
        title = Message("heading.round", "{title}, round {number}", title=title, number=game["round"])
    return Message("history.game", '{game} at "{table}"', game=title, table=game["table"])


def dated(game: PastGame) -> str:
    return joined([game["when"][:16].replace("T", " "), past_game(game)], "  ")


def history_lines(past: Past) -> list[str]:
    """Return the games, the oldest first, each with the number that `--back` takes."""
    lines = []
    for game in reversed(past["games"]):
        scores = figures(zip(with_runners(game["players"], game["runners"]), game["scores"], strict=True))
        lines += [noted(dated(game), [f"--back {game['back']}"]), *indented(scores, *game["verdict"])]
    if past["tally"]:
        lines.append(Message("history.wins", "Wins: {wins}.", wins=figures(past["tally"].items())))
    return lines + past["remarks"]


def replay_lines(replay: Replay) -> list[str]:
    names = [seat["name"] for seat in replay["seats"]]
    players = listed(with_runners(names, [seat["runner"] for seat in replay["seats"]]))
    return [
        Message("replay.heading", "{title}, with {players}.", title=replay["game"]["title"], players=players),
        views.rules_line(replay["rules"]),
        *views.story(replay["news"]),
        *views.scores(zip(names, replay["score_texts"], strict=False)),
        *replay["verdict"],
    ]
