"""What a guest has asked to join. It trusts the host with nothing that it can check against this."""

import datetime
from collections.abc import Sequence

from p2p_fish.engine.model.rules import Rules
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net.link.frames import ListedPlayer, Place, TableListing
from p2p_fish.net.link.link import Link
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.store import Ticket
from p2p_fish.table.charter import Charter, person_nonce, pinned_rules
from p2p_fish.table.wire import VERSION, Malformed
from p2p_fish.text import MAX_NAME, MAX_TITLE, clean


def offered_rules(offer: TableListing) -> Rules:
    """Raises FishError if this computer can't play by them."""
    return _read_rules(offer.game, offer.revision, offer.rules)


def ticket_for(link: Link, offer: TableListing, secret: bytes, computer_mark: bytes) -> Ticket:
    rules = offered_rules(offer)
    return Ticket(
        host=link.key,
        address=link.address,
        host_name=clean(offer.host, MAX_NAME),
        title=clean(offer.title, MAX_TITLE),
        game=rules.game,
        rules=dict(rules.values),
        seats=offer.seats or None,
        private=offer.private,
        nonce=person_nonce(computer_mark),
        secret=secret,
        when=datetime.datetime.now().astimezone().isoformat(timespec="seconds"),
        revision=offer.revision,
        talk=offer.talk,
        watchers=offer.watchers,
        table=offer.table,
    )


def rules_of(ticket: Ticket) -> Rules:
    return _read_rules(ticket.game, ticket.revision, tuple(ticket.rules.items()))


def place_on(ticket: Ticket) -> Place:
    """Return what a ticket says of its table, for a guest whom the host has told nothing yet."""
    host = (ListedPlayer(ticket.host_name, ticket.host, ""),)
    offer = TableListing(
        ticket.title,
        ticket.host_name,
        ticket.game,
        (),
        1,
        ticket.seats or 0,
        ticket.private,
        talk=ticket.talk,
    )
    return Place(b"", offer, host)


def leads_to(ticket: Ticket, offer: TableListing | None) -> bool:
    """May the machine that makes this offer be at the ticket's table?"""
    if offer is None:
        return not ticket.others
    if ticket.table:
        return offer.table == ticket.table
    if (clean(offer.title, MAX_TITLE), offer.private) != (ticket.title, ticket.private):
        return False
    if offer.playing:
        return True  # by now it may play another game, which we are shown before we sign
    terms = offered_rules(offer), offer.seats or None, offer.talk, offer.watchers
    return terms == (rules_of(ticket), ticket.seats, ticket.talk, ticket.watchers)


def admits(ticket: Ticket, place: Place, charter: Charter, key: bytes, computer: str) -> bool:
    """Is this the round that the guest with this key was last shown?"""
    players = charter.players
    if key not in charter.keys:
        return False
    me = charter.keys.index(key)
    return (
        ticket.table == (charter.table if charter.round > 1 else None)
        and [(each.key, each.level) for each in place.players] == [(each.key, each.level) for each in players]
        and (charter.version, charter.rules) == (VERSION, rules_of(ticket))
        and (charter.talk, charter.watchers) == (ticket.talk, ticket.watchers)
        and (players[me].nonce, players[me].runner, players[me].computer) == (ticket.nonce, None, computer)
        and all(each.runner != me for each in players)  # a bot's fault would bar its runner
    )


def _read_rules(game: str, revision: str, values: Sequence[tuple[str, str]]) -> Rules:
    try:
        return pinned_rules(game, revision, values, pinned_game)
    except Malformed:
        raise FishError(
            Message(
                "room.unknown-rules",
                "That table plays by rules that this p2p-fish doesn't know: upgrade it here.",
            )
        ) from None
