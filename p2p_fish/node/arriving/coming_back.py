"""Which kept seat a command means, and what to say of the others."""

import asyncio
import contextlib
import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from p2p_fish.actions import HOST, JOIN, SOLO, Action, action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, listed
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address, parse_address
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.frames import (
    Beat,
    Frame,
    Join,
    Mail,
    Noted,
    Parting,
    Place,
    Return,
    Start,
    Whereabouts,
)
from p2p_fish.net.link.link import Link, LinkError, dial
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.net.room.tickets import leads_to
from p2p_fish.node.control.channel import running
from p2p_fish.node.history import archive
from p2p_fish.node.history.archive import Unfinished
from p2p_fish.node.saved_room import SavedRoom
from p2p_fish.store.home import Home
from p2p_fish.store.store import SavedTable, Store, Ticket
from p2p_fish.table.message import Kind, peek
from p2p_fish.table.next_round.votes import read_note
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_TITLE, clean, fold

_NAMED_AT_MOST = 4


def game_to_resume(home: Home, name: str | None, typed: str | None) -> Unfinished:
    games = archive.unfinished_games(home, name)
    if meant := matching(games, typed) or matching(archive.unsettled_games(home, name), typed):
        return meant[0]
    busy = [each for each in running(home) if name is None or home.folder(each) == home.folder(name)]
    if typed and games:
        text = Message(
            "resume.no-such-game", 'No unfinished game is called "{typed}".', typed=clean(typed, MAX_TITLE)
        )
        raise FishError(text, *_ways_back(games, name))
    if busy:
        text = Message("resume.running", "{name}'s seat is still running.", name=busy[0])
        raise FishError(text, action(Message("action.status", "Show the table"), "status"))
    if lost := archive.store_warnings(home, name):
        raise FishError(lost[0], private=True)
    if name is not None and (anothers := archive.unfinished(home, None)):
        text = Message(
            "resume.anothers",
            "{name} has no unfinished game, but {other} has.",
            name=name,
            other=anothers.name,
        )
        raise FishError(text, *_ways_back([anothers], name))
    raise FishError(Message("resume.none", "There is no unfinished game to return to."), SOLO, HOST, JOIN)


def matching(games: Sequence[Unfinished], typed: str | None) -> list[Unfinished]:
    """Return the games with this id, or else this title, or else this player. With nothing typed, all."""
    wanted = fold(clean(typed or "", MAX_TITLE))
    return (
        [each for each in games if wanted in ("", each.id)]
        or [each for each in games if fold(each.table) == wanted]
        or [each for each in games if wanted in map(fold, each.others)]
    )


def reminder(games: Sequence[Unfinished], name: str, resumed: Unfinished | None) -> FishError | None:
    """Name the other unfinished games after a resume, and otherwise those at which people may be waiting."""
    rest = [each for each in games if (each != resumed if resumed else each.others)]
    if not rest:
        return None
    named = listed(map(_described, rest[:_NAMED_AT_MOST]))
    also = Message("resume.also", "Also unfinished: {games}.", games=named)
    waiting = Message(
        "resume.waiting", "People may be waiting for you in an unfinished game: {games}.", games=named
    )
    return FishError(also if resumed else waiting, *_ways_back(rest, name))


def unseen(error: FishError, games: Sequence[Unfinished], typed: str | None) -> FishError:
    """Add a way out to the failure of a `join`, if it may have meant a table at which a seat is kept."""
    if kept := [each for each in matching(games, typed) if each.others]:
        error.actions += _ways_back(kept[:1], kept[0].name)
    return error


async def seat_awaiting(
    store: Store, name: str, endpoint: Endpoint, typed: str | None, link: Link | None
) -> SavedTable | Ticket | None:
    """Return the kept seat that a `join` means, if someone at its table answers for it.

    `link` is to the machine that was typed or found, if there was one.
    """
    games = archive.games_in(store, name, lapsed_too=True)
    address = parse_address(typed or "")
    calls = []
    for game in games if link or address else matching(games, typed):
        if isinstance(game.seat, SavedRoom):
            continue
        seat, machines = game.seat, _machines(game.seat, endpoint)
        if link and isinstance(seat, Ticket) and _may_stand_in(link, seat):
            # Its host may have gone since the start, and any other player can send the charter.
            seat = replace(seat, others=[(link.key, [link.address]), *seat.others])
            machines = {link.key: [link.address]}
        elif link:
            machines = {link.key: [link.address]} if link.key in machines else {}
        elif address and not any(address in each for each in machines.values()):
            continue
        for key, addresses in machines.items():
            calls.append((seat, _answers(seat, name, endpoint, key, addresses)))
    answers = await asyncio.gather(*(call for _, call in calls))
    return next((seat for (seat, _), answered in zip(calls, answers, strict=True) if answered), None)


async def said_goodbye_again(store: Store, table: SavedTable, endpoint: Endpoint, link: Link) -> bool:
    """Tell a table that we have left it, if we have: it may have been out of reach at the time."""
    latest, key = store.latest_round(table), endpoint.identity.public
    goodbyes = tuple(each for each in store.messages(latest.id, latest.me) if peek(each).kind is Kind.GOODBYE)
    if not any(note.gone for note in map(read_note, table.notes) if note.key == key):
        return False
    link.promote()
    link.say_hello(endpoint.identity)
    words: list[Frame] = [Return(table.id), Mail(goodbyes), *map(Noted, table.notes), Parting()]
    for frame in words:
        link.send(frame)
    with contextlib.suppress(LinkError, Malformed, TimeoutError):
        async with asyncio.timeout(limits.PARTING):
            # A machine answers `parting` by fetching, so by then it has read the rest.
            while not (
                isinstance(beat := await link.receive(), Beat) and any(each.fetching for each in beat.logs)
            ):
                pass
    return True


def _may_stand_in(link: Link, ticket: Ticket) -> bool:
    offer = link.offer
    return bool(offer and offer.playing and link.key != ticket.host and leads_to(ticket, offer))


def _machines(seat: SavedTable | Ticket, endpoint: Endpoint) -> dict[bytes, list[Address]]:
    if isinstance(seat, Ticket):
        return {seat.host: [Address(*seat.address)]}
    book = AddressBook(seat.id, endpoint.interface, seat.addresses)
    return {key: book.of(key) for key in {*book.signed, *book.worked} - {endpoint.identity.public}}


async def _answers(
    seat: SavedTable | Ticket, name: str, endpoint: Endpoint, key: bytes, addresses: list[Address]
) -> bool:
    request: Frame = (
        Join(name, seat.nonce, secrets.token_bytes(16)) if isinstance(seat, Ticket) else Return(seat.id)
    )
    with contextlib.suppress(LinkError, Malformed):
        link = await dial(addresses, key, limits.PROBE)
        with contextlib.closing(link):
            link.say_hello(endpoint.identity)
            link.send(request)
            # All else is a refusal, the offer of a new seat, or the greeting of one who has left.
            return isinstance(await _answer(link), Start | Whereabouts | Beat | Noted)
    return False


async def _answer(link: Link) -> Frame:
    answer = await link.receive()
    return await link.receive() if isinstance(answer, Place) else answer  # a start follows its place


def _ways_back(games: Sequence[Unfinished], name: str | None) -> list[Action]:
    return [
        action(
            Message("action.resume-game", "Return to {game}", game=_described(game)),
            "resume",
            game.id,
            *(() if name and fold(name) == fold(game.name) else ("--name", game.name)),
        )
        for game in games[:_NAMED_AT_MOST]
    ]


def _described(game: Unfinished) -> Message:
    if game.others:
        return Message("resume.game", '"{title}" with {names}', title=game.table, names=listed(game.others))
    return Message("resume.solo-game", '"{title}" against the computer', title=game.table)
