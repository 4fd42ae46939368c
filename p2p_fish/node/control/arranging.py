"""What the host may do to the coming round: choose its game and rules, add bots, let in and send away."""

import contextlib
from collections.abc import Mapping, Sequence

from p2p_fish.actions import HOST, LEAVE
from p2p_fish.engine.model.rules import BadRules, Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net.room.coming_round import ComingRound
from p2p_fish.net.room.door import Knocker, named
from p2p_fish.net.room.waiting_room import WaitingRoom
from p2p_fish.node import computer_players
from p2p_fish.node.control.people import ask, overdue_host
from p2p_fish.node.last_setup import remember_rules
from p2p_fish.node.node import Node
from p2p_fish.node.stages.hosting import Hosting
from p2p_fish.node.stages.seated import Seated
from p2p_fish.plugins import catalog
from p2p_fish.table.next_round.terms import can_seat
from p2p_fish.table.next_round.votes import Entrant
from p2p_fish.text import MAX_NAME, clean, fold


def start(node: Node) -> None:
    if isinstance(node.stage, Seated):
        raise FishError(Message("command.begun", "The game has begun already."))
    if isinstance(node.stage, Hosting):
        node.stage.start()
    elif host := overdue_host(node.report().facts):
        ask(node, "cover", host.name)
    else:
        raise _not_the_host(node)


def set_terms(node: Node, words: Sequence[str], to_play_now: bool = False) -> None:
    """`words` are a game's name, and KEY=VALUE for each rule. If they are refused, nothing changes."""
    coming = _coming_round(node, between_rounds=True)
    rules, before = _read_terms(coming, words, node.kept.rules), coming.rules
    if isinstance(before, Rules) and (rules, rules.revision) == (before, before.revision):
        return
    _hosted_round(node)
    if to_play_now or not can_seat(rules, len(coming.players())):
        rules.check(len(coming.players()))
    if isinstance(before, Rules):
        node.kept.rules[before.game] = dict(before.values)
        node.stage.keep()
    coming.set_rules(rules)
    remember_rules(node.plan, rules)


def add_bot(node: Node, level: str) -> None:
    knocking = [each.name for each in node.endpoint.door.knocking] if node.endpoint else []
    computer_players.add_one(_hosted_round(node, between_rounds=True), node.secret, level, knocking)


def fill(node: Node, level: str) -> None:
    coming = _hosted_round(node, between_rounds=True)
    listing = coming.listing()
    computer_players.fill(coming, node.secret, level, listing.seats if listing else 0)


def choose_partner(node: Node, name: str) -> None:
    """On a side of three, the partner who was chosen longest ago gives way."""
    coming = _hosted_round(node, between_rounds=True)
    rules, players = coming.rules, coming.players()
    keys, wanted = [each.key for each in players], named(name, players).key
    if isinstance(rules, FishError) or not rules.sides(len(keys)):
        raise FishError(Message("command.no-sides", "This game has no partners: each plays alone."))
    rules.check(len(keys))
    me = keys.index(coming.key)
    side = [seat for side in rules.sides(len(keys)) if me in side for seat in side if seat != me]
    if keys.index(wanted) not in (me, *side):
        for seat in (*side, keys.index(wanted)):
            keys[seat], wanted = wanted, keys[seat]
        coming.seat(keys)


def admit(node: Node, name: str) -> None:
    _hosted_round(node)
    if not node.endpoint:
        text = Message(
            "command.no-door", "Nobody can knock at a game against the computer: open a table for that."
        )
        raise FishError(text, HOST)
    node.endpoint.door.admit(name)


def send_away(node: Node, name: str) -> None:
    """Take someone out of the coming round. A person who was only away or slow to answer may come back."""
    coming, endpoint = _hosted_round(node), node.endpoint
    players = coming.players()
    if endpoint and all(fold(name) != fold(each.name) for each in players) and endpoint.watchers.kick(name):
        return
    everyone: list[Entrant | Knocker] = [*players, *(endpoint.door.knocking if endpoint else ())]
    who = named(name, everyone)
    if who.key == coming.key:
        raise FishError(
            Message("command.kick-self", "You can't send yourself away, but you can leave."), LEAVE
        )
    slow: Sequence[bytes] = ()
    if isinstance(node.stage, Seated):
        slow = [*node.stage.session.next_round.negotiation.may_drop]
        if who in players and who not in coming.newcomers():
            node.stage.session.need_to_be_between_rounds()
    if endpoint and isinstance(endpoint.role, WaitingRoom):
        if who.key not in slow:
            endpoint.door.bar(who.key)
        endpoint.role.turn_away(who.key, "kicked")
    if who in coming.players():
        coming.remove(who.key)


def _read_terms(coming: ComingRound, words: Sequence[str], earlier: Mapping[str, Mapping[str, str]]) -> Rules:
    """A host who names a game starts from its usual rules, and anyone else names it only to agree to it.

    A bare change back to an `earlier` game brings back the house rules that it had.
    """
    now = coming.listing()
    assert now
    has_game = bool(words) and "=" not in words[0]
    if unclear := next((word for word in words[has_game:] if "=" not in word), None):
        text = Message(
            "command.not-a-rule",
            '"{word}" is not a rule: write each as KEY=VALUE, after the game.',
            word=clean(unclear, MAX_NAME),
        )
        raise FishError(text)
    changes = {key.strip(): value for key, _, value in (w.partition("=") for w in words[has_game:])}
    game = catalog.named(words[0]).name if has_game else now.game
    if game != now.game and game in earlier and not changes:
        with contextlib.suppress(BadRules):  # its file may have changed
            return catalog.make_rules(game, earlier[game])
    if has_game and (coming.hosting or game != now.game):
        return catalog.make_rules(game, changes)
    return catalog.make_rules(game, dict(now.rules) | changes, now.revision)


def _coming_round(node: Node, between_rounds: bool = False) -> ComingRound:
    match node.stage:
        case Hosting() as hosting:
            return hosting
        case Seated(session=session):
            if between_rounds:
                session.need_to_be_between_rounds()
            return session.next_round
    raise _not_the_host(node)


def _hosted_round(node: Node, between_rounds: bool = False) -> ComingRound:
    coming = _coming_round(node, between_rounds)
    if not coming.hosting:
        raise _not_the_host(node)
    return coming


def _not_the_host(node: Node) -> FishError:
    room = node.stage.facts(()).coming
    if not room:
        return FishError(Message("command.host-only", "Only the host can do that."))
    return FishError(
        Message("command.ask-the-host", "Only the host can do that: ask {name}.", name=room["host"])
    )
