"""Reports a waiting room as its host describes it: to the host, a guest or a watcher."""

from collections.abc import Collection

from p2p_fish.engine.model.rules import Rules
from p2p_fish.net.link.frames import Place
from p2p_fish.node.reports.blank import blank_player, blank_status
from p2p_fish.text import MAX_NAME, MAX_TITLE, clean
from p2p_fish.view.build.facts import Facts, RoundFacts
from p2p_fish.view.status import NextPlayer, NextRoundView


def room_facts(
    place: Place,
    rules: Rules,
    key: bytes,
    name: str,
    new_keys: Collection[bytes],
    away: Collection[bytes] = (),
) -> Facts:
    offer, host = place.offer, clean(place.offer.host, MAX_NAME)
    you = next((each.name for each in place.players if each.key == key), name)
    status = blank_status(clean(offer.title, MAX_TITLE), rules, you)
    status["private"], status["seats"], status["talk"] = offer.private, offer.seats or None, offer.talk
    seated = {each.key for each in offer.seated}
    late = {
        each.name for each in place.players if offer.playing and not each.level and each.key not in seated
    }
    agreed = late | {each.name for each in place.players if each.key in place.agreed}
    players: list[NextPlayer] = []
    for each in place.players:
        shown = blank_player(each.name, each.key, each.level, each.runner or None, new_keys)
        shown["online"] = each.key not in away
        status["players"].append(shown)
        players.append(
            {
                "name": each.name,
                "bot": shown["bot"],
                "runner": shown["runner"],
                "online": shown["online"],
                "away": False,
                "team": None,
                "fingerprint": shown["fingerprint"],
                "new_key": shown["new_key"],
                "agreed": (each.runner if each.level else each.name) in agreed,
                "late": each.name in late,
            }
        )
    if offer.playing:
        status["waiting_for"] = [each["name"] for each in players if not (each["bot"] or each["agreed"])]
    elif not offer.seats:
        status["waiting_for"] = [host]
    coming: NextRoundView = {
        "id": "",
        "game": rules.game,
        "title": rules.info.title,
        "rules": dict(rules.values),
        "changed": False,
        "host": host,
        "players": players,
        "agreed": True,
        "waiting_for": status["waiting_for"],
        "may_drop": [],
        "problem": None,
    }
    if offer.playing:
        status["late"], status["round"], status["next"] = True, place.round, coming
        tally = {clean(winner, MAX_NAME): wins for winner, wins in place.tally}
        status["tally"] = {each.name: 0 for each in place.players} | tally
    return Facts(
        RoundFacts(status, rules),
        coming=coming,
        next_rules=rules,
        first=not offer.playing,
        in_play=offer.playing and not offer.between_rounds,
    )
