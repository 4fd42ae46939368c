"""What the host may do to the next round: choose its game and rules, add bots, and send players away."""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.net.room.door import Door, Knocker, named
from p2p_fish.node.keys import bot_identity
from p2p_fish.node.names import bot_name
from p2p_fish.node.seated.life import BETWEEN_ROUNDS
from p2p_fish.node.seated.session import Session
from p2p_fish.plugins import catalog
from p2p_fish.table.charter import NONCE_SIZE
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.table.next_round.terms import can_seat
from p2p_fish.table.next_round.votes import Entrant
from p2p_fish.text import MAX_NAME, clean


def need_to_host(negotiation: Negotiation, deed: str) -> None:
    host, last = negotiation.host, negotiation.last
    if host != negotiation.key:
        raise FishError(
            f"Only the host can {deed}: ask {last.names[last.keys.index(host)] if host else 'them'}."
        )


def set_terms(negotiation: Negotiation, words: Sequence[str]) -> Rules:
    """`words` are a game's name, whose rules start from the usual ones, and KEY=VALUE for each rule."""
    terms = negotiation.terms
    has_game = bool(words) and "=" not in words[0]
    if unclear := next((word for word in words[has_game:] if "=" not in word), None):
        raise FishError(
            f'"{clean(unclear, MAX_NAME)}" is not a rule: write each as KEY=VALUE, after the game.'
        )
    changes = {key.strip(): value.strip() for key, _, value in (w.partition("=") for w in words[has_game:])}
    game = catalog.named(words[0]).name if has_game else terms.proposal.game
    # Anyone else names the game only to agree to it, as after loading its file.
    afresh = has_game and (negotiation.host == negotiation.key or game != terms.proposal.game)
    rules = catalog.make_rules(game, changes if afresh else dict(terms.proposal.rules) | changes)
    values = tuple(rules.values.items())
    proposal = replace(terms.proposal, game=rules.game, revision=rules.revision, rules=values)
    if proposal != terms.proposal:
        need_to_host(negotiation, "change the game or its rules")
        if not can_seat(rules, seated := len(terms.players())):
            rules.check(seated)
        negotiation.propose(proposal)
    return rules


def add_bot(negotiation: Negotiation, secret: bytes, level: str) -> None:
    need_to_host(negotiation, "add a bot")
    if not negotiation.terms.has_room:
        rules, wanted = negotiation.terms.rules, len(negotiation.terms.players()) + 1
        if not isinstance(rules, FishError) and wanted in rules.info.players:
            rules.check(wanted)  # it is a house rule that leaves no room
        raise FishError("The table is full: `kick` someone first.")
    name, nonce = (
        bot_name([each.name for each in negotiation.terms.players()]),
        secrets.token_bytes(NONCE_SIZE),
    )
    negotiation.add(Entrant(name, bot_identity(secret, nonce).public, nonce, negotiation.key, level, ""))


def send_away(session: Session, door: Door | None, name: str) -> None:
    """Take someone out of the next round. A person who was only away or slow to answer may come back."""
    negotiation = session.evening.negotiation
    need_to_host(negotiation, "send someone away")
    everyone: list[Entrant | Knocker] = [*negotiation.terms.players(), *(door.knocking if door else ())]
    who = named(name, everyone, "at this table")
    if who.key == negotiation.key:
        raise FishError("You can't send yourself away: `leave`, and the next person is the host.")
    newcomer = isinstance(who, Knocker) or who in negotiation.terms.added()
    if not newcomer and session.state not in BETWEEN_ROUNDS:
        raise FishError(
            f"The game has begun: kick {who.name} once this round is over, or vote to `drop` them."
        )
    if door and session.mesh:
        if who.key not in negotiation.may_drop:
            door.bar(who.key)
        session.mesh.send_away(who.key)
    if isinstance(who, Entrant):
        negotiation.remove(who.key)
