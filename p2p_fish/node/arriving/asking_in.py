"""Asking for a seat at a table nearby, or finding that we have one there already."""

import asyncio
import contextlib
import secrets
from dataclasses import replace

from msgspec import structs

from p2p_fish.actions import HOST, JOIN, TABLES
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.net.addresses import parse_address
from p2p_fish.net.discovery.finding import call_at, call_on, free_tables
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.frames import Join, Refuse, TableListing
from p2p_fish.net.link.link import Link, LinkError, dial
from p2p_fish.net.refusals import refused
from p2p_fish.net.room.guest import Guest
from p2p_fish.net.room.tickets import offered_rules, ticket_for
from p2p_fish.node.arriving import coming_back
from p2p_fish.node.arriving.resuming import resume, turn_from_other_tables
from p2p_fish.node.history import archive
from p2p_fish.node.keys import new_table_secret
from p2p_fish.node.node import Node
from p2p_fish.node.stages.joining import Joining
from p2p_fish.table.charter import NONCE_SIZE
from p2p_fish.table.next_round.terms import can_seat
from p2p_fish.table.wire import Malformed
from p2p_fish.view.plan import Plan


async def join(node: Node) -> None:
    endpoint = node.listen(node.plan.port)
    if _takes_any(node.plan):
        await _join_any(node, endpoint)
        return
    try:
        link = await call_on(node.plan.target, endpoint.interface)
    except FishError as error:
        if await _returned_instead(node, endpoint, None):
            return
        raise coming_back.unseen(
            error, archive.games_in(node.store, node.profile.name), node.plan.target
        ) from None
    await _ask_for_a_seat(node, endpoint, link)


async def ask_again(node: Node) -> None:
    """Take a place in the next round of the table that we watch, or that has gone on without us."""
    if not (ways_in := node.stage.ways_in()):
        raise FishError(Message("join.no-place", "There is no place for you to take in the next round."))
    for key, addresses in ways_in.items():
        with contextlib.suppress(LinkError):
            link = await dial(addresses, key, limits.PROBE)
            if link.offer and can_seat(offered_rules(link.offer), link.offer.players + 1):
                break
            link.close()
            if link.offer:
                raise refused("full")
    else:
        raise _no_answer()

    async def change_seats() -> None:
        await node.get_up(for_good=True)
        node.plan, node.secret = replace(node.plan, kind="join", any_table=False), new_table_secret()
        await _ask_for_a_seat(node, node.listen(0), link)

    if node.has_got_up:  # asked twice at once
        link.close()
    else:
        await asyncio.wait([node.tasks.spawn(change_seats())])  # it goes on even if the caller hangs up


async def _join_any(node: Node, endpoint: Endpoint) -> None:
    """Try one table after another, since a whole class may be asking for the same seats."""
    tables = await free_tables(node.plan.target, endpoint.interface)
    # A table that starts as we ask is tried again, after those that may still be open.
    for table, may_wait in [(each, False) for each in tables if not each.playing] + [
        (each, True) for each in tables
    ]:
        try:
            link = await call_at(table)
        except FishError:
            continue
        if not link.offer or (link.offer.playing and not may_wait):
            link.close()
            continue
        guest = await _ask_for_a_seat(node, endpoint, link)
        if guest and guest.place.offer.playing and not may_wait:
            await guest.part()
        if not guest or not guest.unseated:
            return
        node.store.drop_ticket(guest.ticket.secret)
    raise FishError(
        Message("join.none-free", "No table nearby has a free seat: wait for one, or open your own."), HOST
    )


async def _ask_for_a_seat(node: Node, endpoint: Endpoint, link: Link) -> Guest | None:
    """Return None if we had a seat there already, and are back in it."""
    try:
        if _may_be_ours(node, link.offer) and await _returned_instead(node, endpoint, link):
            link.close()
            return None
        if link.offer is None:
            raise await _why_closed(node, link)
        ticket = ticket_for(link, link.offer, node.secret, node.profile.computer_mark)
        for earlier in node.store.tickets():
            if earlier.host == link.key:
                node.store.keep_ticket(structs.replace(earlier, lapsed=True))
        turn_from_other_tables(node)
        guest = Joining(node, endpoint, ticket).guest
        node.store.keep_ticket(ticket)
    except BaseException:
        link.close()
        raise
    guest.has_other_tables = _takes_any(node.plan)
    guest.ask_in(link)
    try:
        await asyncio.wait_for(guest.answered.wait(), limits.HANDSHAKE)
    except TimeoutError:
        raise _no_answer() from None
    return guest


def _may_be_ours(node: Node, offer: TableListing | None) -> bool:
    """May we have a seat at this table? One who was dropped has none, and comes back as a latecomer."""
    return offer is None or (offer.playing and any(each.key == node.identity.public for each in offer.seated))


async def _returned_instead(node: Node, endpoint: Endpoint, link: Link | None) -> bool:
    """Resume, if we have a seat at the table that was to be joined."""
    seat = await coming_back.seat_awaiting(node.store, node.profile.name, endpoint, node.plan.target, link)
    if not seat and link and link.offer:
        seat = node.store.table(link.offer.table) if link.offer.table else None
        if seat and await coming_back.said_goodbye_again(node.store, seat, endpoint, link):
            raise FishError(
                Message(
                    "join.goodbye-told",
                    "You had left that table, and it has only now been told: "
                    "join again for a place in the next round.",
                ),
                JOIN,
            )
        if seat:
            seat.open = True
            node.store.save(seat)
    if seat:
        await endpoint.close()
        node.plan = replace(node.plan, kind="resume")
        await resume(node, seat)
    return seat is not None


async def _why_closed(node: Node, link: Link) -> FishError:
    """Ask to join all the same: the refusal says whether we already have a seat there."""
    link.say_hello(node.identity)
    link.send(Join(node.profile.name, secrets.token_bytes(NONCE_SIZE), secrets.token_bytes(16)))
    try:
        answer = await link.receive()
    except (LinkError, Malformed):
        answer = None
    return refused(answer.reason if isinstance(answer, Refuse) and answer.reason == "seated" else "")


def _no_answer() -> FishError:
    return FishError(
        Message("join.no-answer", "The host doesn't answer: try again, or find another table."), TABLES
    )


def _takes_any(plan: Plan) -> bool:
    return plan.any_table and not parse_address(plan.target or "")
