"""Puts the next round, as it stands, into the status JSON."""

from collections.abc import Collection, Iterable

from p2p_fish.crypto.identity import fingerprint
from p2p_fish.errors import FishError
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.text import MAX_TITLE, clean
from p2p_fish.view.status import NextPlayer, NextRoundView


def next_round(negotiation: Negotiation, new_keys: Collection[bytes] = ()) -> NextRoundView:
    terms = negotiation.terms
    rules, game = terms.rules, clean(terms.proposal.game, MAX_TITLE)
    return {
        "id": terms.id.hex(),
        "game": game,
        "title": game if isinstance(rules, FishError) else rules.info.title,
        "rules": {} if isinstance(rules, FishError) else dict(rules.values),
        "changed": terms.changed,
        "host": _named(negotiation, [negotiation.host or negotiation.key])[0],
        "players": _players(negotiation, new_keys),
        "agreed": negotiation.has_agreed(negotiation.key),
        "waiting_for": _named(negotiation, negotiation.waiting_for if negotiation.ending else ()),
        "may_drop": _named(negotiation, negotiation.may_drop),
        "problem": negotiation.problem,
    }


def votes_between_rounds(negotiation: Negotiation) -> dict[str, list[str]]:
    people = negotiation.terms.people()
    votes = {key: [out for out in people if out in negotiation.note_of(key).without] for key in people}
    return {_named(negotiation, [key])[0]: _named(negotiation, out) for key, out in votes.items() if out}


def _players(negotiation: Negotiation, new_keys: Collection[bytes]) -> list[NextPlayer]:
    players, people = negotiation.terms.players(), negotiation.terms.people()
    runners = {each.key: each.computer or each.name for each in players}
    shown: list[NextPlayer] = []
    for each in players:
        person = each.runner or each.key
        shown.append(
            {
                "name": each.name,
                "bot": each.level or None,
                "runner": runners[person] if each.runner else each.computer or None,
                "online": person not in people or person not in negotiation.away,
                "away": False,
                "team": None,
                "fingerprint": fingerprint(each.key),
                "new_key": each.key in new_keys,
                "agreed": person not in people or negotiation.has_agreed(person),
                "late": person not in people,
            }
        )
    return shown


def _named(negotiation: Negotiation, keys: Iterable[bytes]) -> list[str]:
    last = negotiation.last
    return [last.names[last.keys.index(key)] for key in keys]
