"""Adds what the seats say of their people to a stage's facts."""

from collections.abc import Mapping

from p2p_fish.net.mesh.people import HERE
from p2p_fish.node.attendance import AskKind, Attendance
from p2p_fish.node.news_feed import NewsFeed
from p2p_fish.view.build.facts import Facts, Someone
from p2p_fish.view.status import NextPlayer, PlayerStatus

_MISSED_AT_MOST = 5


def add_people(facts: Facts, keys: Mapping[str, bytes], attendance: Attendance) -> None:
    """`keys` are those of the people at the table, by name."""
    states, names = attendance.everyone, {key: name for name, key in keys.items()}

    def askers(what: AskKind, key: bytes) -> dict[str, int]:
        return {
            names[asker]: times for asker, times in attendance.askers(what, key).items() if asker in names
        }

    online: dict[str, bool] = {}
    autoplay = {each["name"] for each in facts.shown.status["players"] if each["autoplay"]}
    players: list[PlayerStatus | NextPlayer] = [
        *facts.shown.status["players"],
        *facts.status["players"],
        *facts.next_players,
    ]
    for player in players:
        online[player["name"]] = player["online"]
        player["away"] = player["online"] and states.get(keys.get(player["name"], b""), HERE).away
    for name, key in keys.items():
        state, is_ours = states.get(key, HERE), key == attendance.key
        facts.people.append(
            Someone(
                name,
                key,
                online=online.get(name, False),
                away=state.away,
                overdue=bool(state.overdue),
                covered=state.covered,
                autoplay=bool(attendance.kept.autoplay) if is_ours else state.covered or name in autoplay,
                nudges=askers("nudge", key),
                covers=list(askers("cover", key)),
                drops=list(askers("drop", key)),
            )
        )
    if facts.in_the_waiting_room and facts.coming:
        # A host's bots go with them, and the round is dealt again to the people who are left.
        playable = facts.suits(len(facts.next_players)) and facts.suits(len(keys) - 1)
        hosts = [each.name for each in facts.people if each.name == facts.coming["host"] and each.overdue]
        facts.may_drop = facts.others(hosts) if playable else []


def missed(attendance: Attendance, feed: NewsFeed, you: str) -> list[str]:
    """Return the last things that happened to our person, or to everyone, while the computer covered."""
    if attendance.covered_from is None:
        return []
    news = feed.since(attendance.covered_from)
    news = news[: (attendance.covered_until or feed.length) - attendance.covered_from]
    theirs = (
        each
        for each in news
        if each["event"] not in ("say", "notice", "turn")
        and (
            each["event"] == "end"
            or each.get("mood") == "big"
            or you in (each.get("player"), each.get("target"))
        )
    )
    return [each["text"] for each in theirs if "text" in each][-_MISSED_AT_MOST:]
