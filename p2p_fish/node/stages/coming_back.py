"""Which kept seat a command means, and what to say of the others."""

import asyncio
import contextlib
import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from p2p_fish.errors import FishError
from p2p_fish.locale.messages import listed
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address, parse_address
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.frames import (
    Beat,
    Frame,
    Join,
    Mail,
    NextRoundPlace,
    Noted,
    Parting,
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
from p2p_fish.store.home import Home
from p2p_fish.store.store import SavedTable, Store, Ticket
from p2p_fish.table.message import Kind, peek
from p2p_fish.table.next_round.votes import read_note
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_TITLE, clean, fold
from p2p_fish.view.spelling import for_a_shell

_NAMED_AT_MOST = 4


def game_to_resume(home: Home, name: str | None, typed: str | None) -> Unfinished:
    games = archive.unfinished_games(home, name)
    if meant := matching(games, typed) or matching(archive.unsettled_games(home, name), typed):
        return meant[0]
    busy = [each for each in running(home) if name is None or home.folder(each) == home.folder(name)]
    if typed and games:
        choices = listed([_described(each, games, name) for each in games[:_NAMED_AT_MOST]], "or")
        raise FishError(f'No unfinished game is called "{clean(typed, MAX_TITLE)}": return to {choices}.')
    if busy:
        raise FishError(f"{busy[0]}'s seat is still running: `p2p-fish status` shows its game.")
    if lost := archive.store_warnings(home, name):
        raise FishError(lost[0])
    if name is not None and (anothers := archive.unfinished(home, None)):
        raise FishError(
            f"{name} has no unfinished game, but there is {_described(anothers, [anothers], name)}."
        )
    raise FishError(
        "There is no unfinished game to return to: start one with `p2p-fish solo`, `host` or `join`."
    )


def matching(games: Sequence[Unfinished], typed: str | None) -> list[Unfinished]:
    """Return the games with this id, or else this title, or else this player. With nothing typed, all."""
    wanted = fold(clean(typed or "", MAX_TITLE))
    return (
        [each for each in games if wanted in ("", each.id)]
        or [each for each in games if fold(each.table) == wanted]
        or [each for each in games if wanted in map(fold, each.others)]
    )


def reminder(games: Sequence[Unfinished], name: str, resumed: Unfinished | None) -> str | None:
    """Name the other unfinished games after a resume, and otherwise those at which people may be waiting."""
    rest = [each for each in games if (each != resumed if resumed else each.others)]
    if not rest:
        return None
    named = [_described(each, games, name) for each in rest[:_NAMED_AT_MOST]]
    if len(rest) > _NAMED_AT_MOST:
        named.append(f"{len(rest) - _NAMED_AT_MOST} more")
    if resumed:
        return f"Also unfinished: {listed(named)}."
    return (
        f"People may be waiting for you in an unfinished game: quit here to return to {listed(named, 'or')}."
    )


def unseen(error: FishError, games: Sequence[Unfinished], typed: str | None) -> FishError:
    """Add to the failure of a `join`, if it may have meant a table at which a seat is kept."""
    kept = [each for each in matching(games, typed) if each.others]
    if not kept:
        return error
    return FishError(
        f"{str(error).rstrip('.')}; or wait for the others at {_described(kept[0], games, kept[0].name)}."
    )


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
            # All else is a refusal, the offer of a new seat, or a courier's greeting.
            return isinstance(await _answer(link), Start | Whereabouts | Beat | Noted)
    return False


async def _answer(link: Link) -> Frame:
    answer = await link.receive()
    return (
        await link.receive() if isinstance(answer, NextRoundPlace) else answer
    )  # a later round's start follows its place


def _described(game: Unfinished, among: Sequence[Unfinished], name: str | None) -> str:
    """Return the game, with a command that leads to it and to no other."""
    # A title is a stranger's text, so it goes into a command only if no shell can make anything of it.
    plain = game.table[:1].isalnum() and all(char.isalnum() or char in " '.,-" for char in game.table)
    title = game.table if game.table.isalnum() else f'"{game.table}"'
    first = matching([each for each in among if each.name == game.name], game.table)[:1] == [game]
    words = ["p2p-fish", "resume", title if plain and first else game.id]
    if name is None or fold(name) != fold(game.name):
        words += ["--name", for_a_shell(game.name)]
    company = f"with {listed(game.others)}" if game.others else "against the computer"
    return f'"{game.table}" {company} (`{" ".join(words)}`)'
