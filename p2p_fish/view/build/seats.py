"""The players, each with all that sets them apart."""

from collections.abc import Iterator

from p2p_fish.locale.messages import Message, Plural, listed
from p2p_fish.view.build.facts import Facts
from p2p_fish.view.model import Badge, SeatView, Tone
from p2p_fish.view.status import NextPlayer, PlayerStatus

LEVEL_NAMES = {
    "easy": Message("level.easy", "Easy"),
    "normal": Message("level.normal", "Normal"),
    "hard": Message("level.hard", "Hard"),
}
_BOTS = {
    "easy": Message("badge.bot-easy", "easy bot"),
    "normal": Message("badge.bot-normal", "normal bot"),
    "hard": Message("badge.bot-hard", "hard bot"),
}


def seats_on_show(facts: Facts) -> list[SeatView]:
    shown = facts.shown
    seats = [_seat(facts, each, shown.rules.info.luck) for each in shown.status["players"]]
    for seat, player, standing in zip(seats, shown.status["players"], shown.standings, strict=False):
        seat["cards"], seat["points"], seat["score"] = player["cards"], player["score"], standing.score
    return seats


def seats_in_the_room(facts: Facts) -> list[SeatView]:
    luck = bool(facts.next_rules and facts.next_rules.info.luck)
    seats = [_seat(facts, each, luck) for each in facts.next_players]
    for seat in seats if facts.suits(len(seats)) else ():
        partners = [each["name"] for each in seats if each["team"] == seat["team"] and each is not seat]
        if seat["team"] is not None and partners:
            seat["badges"].append(_badge(Message("badge.partners", "with {names}", names=listed(partners))))
    return seats


def _seat(facts: Facts, player: PlayerStatus | NextPlayer, luck: bool) -> SeatView:
    name = player["name"]
    return {
        "name": name,
        "you": _is_you(facts, name),
        "bot": bool(player["bot"]),
        "here": player["online"] and not (player["away"] or player.get("left")),
        "team": player["team"],
        "fingerprint": player["fingerprint"],
        "badges": [*_states(facts, player), *_who_runs(facts, player, luck)],
        "cards": 0,
        "points": 0,
        "score": "",
        "wins": facts.status["tally"].get(name, 0),
    }


def _is_you(facts: Facts, name: str) -> bool:
    return name == facts.you and not facts.status["watching"]


def _states(facts: Facts, player: PlayerStatus | NextPlayer) -> Iterator[Badge]:
    in_the_room = "agreed" in player
    if not in_the_room and player["name"] in facts.shown.status["faults"]:
        yield _badge(Message("badge.cheated", "cheated"), "warning")
    if player.get("left"):
        yield _badge(Message("badge.left", "left"))
    elif player["away"] or (not player["online"] and (in_the_room or not facts.shown.status["result"])):
        yield _badge(Message("badge.away", "away"), "warning")
    if player["new_key"]:
        yield _badge(Message("badge.new-key", "new key!"), "warning")
    if player.get("autoplay"):
        yield _badge(Message("badge.autoplay", "autoplay"))
    if player.get("late"):
        yield _badge(Message("badge.new", "new"), "good")
    elif player.get("agreed") and not player["bot"]:
        yield _badge(Message("badge.ready", "ready"), "good")
    if facts.between_rounds and (helped := facts.shown.status["tally_autoplayed"].get(player["name"])):
        yield _badge(
            Plural(
                "badge.helped",
                "{count} win with the computer's help",
                "{count} wins with the computer's help",
                helped,
            )
        )


def _who_runs(facts: Facts, player: PlayerStatus | NextPlayer, luck: bool) -> Iterator[Badge]:
    """Whoever runs a seat knows its cards, so every view says who that is."""
    level, runner = player["bot"], player["runner"]
    if not level:
        if runner:
            yield _badge(Message("badge.computer", "on the computer {runner}", runner=runner))
        return
    text = Message("badge.bot", "bot") if luck else _BOTS.get(level)
    yield {
        "code": "badge.bot",
        "text": text or Message("badge.bot-own", "{level} bot", level=level),
        "tone": "plain",
    }
    if runner and (facts.status["address"] or facts.status["watching"]):
        yours = Message("badge.run-by-you", "run by you")
        yield _badge(
            yours if _is_you(facts, runner) else Message("badge.run-by", "run by {name}", name=runner)
        )


def _badge(text: Message, tone: Tone = "plain") -> Badge:
    return {"code": text.code, "text": text, "tone": tone}
