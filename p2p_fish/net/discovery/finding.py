"""Turns what a person typed after `join` or `watch` into a link to a host."""

import asyncio
import sys
from collections.abc import Callable

from p2p_fish import clock
from p2p_fish.actions import action
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, joined
from p2p_fish.net.addresses import DOCTOR, JOIN_BY_ADDRESS, Address, is_unicast, parse_address
from p2p_fish.net.discovery.table_finder import Nearby, TableFinder
from p2p_fish.net.doctor.advice import LOCAL_NETWORK
from p2p_fish.net.link.link import Link, LinkError, NoRoute, OtherVersion, dial
from p2p_fish.net.refusals import version_advice
from p2p_fish.text import MAX_TITLE, clean, fold

# A host that has just announced itself may not answer again for a second, and it may have a namesake.
_LOOK_AT_LEAST_SECONDS = 1.5
_LOOK_FOR_AN_OPEN_ONE_SECONDS = 3.5  # when only tables in play have answered
_LOOK_AT_MOST_SECONDS = 6.5


async def call_on(target: str | None, interface: str | None, verb: str = "join") -> Link:
    """Return a link to a host. `target` is HOST:PORT, a title, or None for the only table."""
    address = parse_address(target or "")
    if address and is_unicast(address.host):
        return await _first_contact(address, None)
    if address:
        try:
            return await _first_contact(address, None)
        except _NoAnswer as silence:
            # "Room:2" may be a title after all.
            try:
                table = await _find(target, interface, verb)
            except FishError:
                raise silence from None
    else:
        table = await _find(target, interface, verb)
    return await call_at(table)


async def call_at(table: Nearby) -> Link:
    host, _, port = table.address.partition(":")
    return await _first_contact(Address(host, int(port)), table.key)


class _NoAnswer(FishError):
    pass


async def _first_contact(address: Address, key: bytes | None) -> Link:
    try:
        return await dial([address], key)
    except OtherVersion as other:
        raise FishError(version_advice(other.version)) from None
    except LinkError as error:
        if isinstance(error, NoRoute) and sys.platform == "darwin":
            text = Message(
                "find.no-route",
                "There is no route to {address}: check that it is right.",
                address=str(address),
            )
            raise _NoAnswer(joined([text, LOCAL_NETWORK])) from None
        text = Message(
            "find.no-answer",
            "No table answers at {address}: check the address on the host's screen.",
            address=str(address),
        )
        raise _NoAnswer(text, DOCTOR) from None


async def _find(title: str | None, interface: str | None, verb: str) -> Nearby:
    return choose(await _look(interface, lambda tables: _matching(tables, title), title), title, verb)


async def free_tables(title: str | None, interface: str | None) -> list[Nearby]:
    """Return tables with a free seat: open ones first, and of those the fullest, so that games start."""

    def free(tables: list[Nearby]) -> list[Nearby]:
        fitting = [each for each in tables if each.free and not each.problem and _matching([each], title)]
        return sorted(fitting, key=lambda each: (each.playing, each.private, -each.players))

    tables = await _look(interface, free, title)
    if not _matching(tables, title):
        raise _unseen(title)
    return free(tables)


async def _look(
    interface: str | None, wanted: Callable[[list[Nearby]], list[Nearby]], title: str | None
) -> list[Nearby]:
    """Look until some tables are wanted, and return all that were seen."""
    browser = TableFinder(interface)
    browser.open()
    browsing = asyncio.create_task(browser.run())
    began = clock.now()
    try:
        await asyncio.sleep(_LOOK_AT_LEAST_SECONDS)
        while (spent := clock.now() - began) < _LOOK_AT_MOST_SECONDS:
            found = wanted(browser.tables)
            if found and (title or not found[0].playing or spent > _LOOK_FOR_AN_OPEN_ONE_SECONDS):
                break
            await asyncio.sleep(0.05)
    finally:
        browsing.cancel()
        await asyncio.wait([browsing])
    return browser.tables


def choose(tables: list[Nearby], title: str | None, verb: str = "join") -> Nearby:
    """Return the one table that is meant, and never guess."""
    found = _matching(tables, title, playing_first=verb == "watch")
    if len(found) == 1:
        return found[0]
    if found:
        several = Message("find.several", "There is more than one such table: choose one.")
        raise FishError(several, *(action(_described(each), verb, each.address) for each in found))
    raise _unseen(title, verb)


def _described(table: Nearby) -> Message:
    return Message("find.table", '"{title}", hosted by {host}', title=table.table, host=table.host)


def _unseen(title: str | None, verb: str = "join") -> FishError:
    text = Message("find.none", "No table can be seen: give the address that is on the host's screen.")
    if title:
        text = Message(
            "find.none-called",
            'No table called "{title}" can be seen: give the address that is on the host\'s screen.',
            title=clean(title, MAX_TITLE),
        )
    by_address = action(
        Message("action.watch-by-address", "Watch a table by its address"), "watch", "HOST:PORT"
    )
    return FishError(text, JOIN_BY_ADDRESS if verb == "join" else by_address, DOCTOR)


def _matching(tables: list[Nearby], typed: str | None, playing_first: bool = False) -> list[Nearby]:
    """Return the tables with this title, or else those with this host. All are open, or all in play."""
    wanted = fold(clean(typed or "", MAX_TITLE))
    for playing in (playing_first, not playing_first):
        kind = [each for each in tables if each.playing == playing]
        by_title = [each for each in kind if wanted in ("", fold(each.table))]
        if found := by_title or [each for each in kind if fold(each.host) == wanted]:
            return found
    return []
