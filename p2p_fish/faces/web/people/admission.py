"""Letting in, sending away, and moving a player to another device: all that needs someone's yes."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from p2p_fish.actions import action
from p2p_fish.errors import FishError
from p2p_fish.faces.web import limits
from p2p_fish.faces.web.people.browser import Browser
from p2p_fish.faces.web.people.player import Player
from p2p_fish.faces.web.site import Site
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.view.build.notice import notice
from p2p_fish.view.model import Notice

_BARRED_SECONDS = 86400.0  # after that, the address may be someone else's
NOT_ASKED = Message("web.not-asked", "Nobody is asking for that any more.")


class Claim(NamedTuple):
    """A browser asks for a player whose key it lacks."""

    browser: Browser
    player: Player


def let_in(site: Site, key: str, address: str, device: str) -> Browser:
    """Remember a browser that has the invitation or the code."""
    if not site.arrivals.take(address):
        raise FishError(Message("web.many-arrivals", "This device has come in many times: wait a moment."))
    return site.people.add_browser(key, address, device, welcome=not is_barred(site, address))


def is_barred(site: Site, address: str) -> bool:
    """Someone who was sent away could otherwise come back in a private window."""
    notes = (each.note for each in site.people.browsers if each.note.address == address)
    return any(time.time() < each.sent_away + _BARRED_SECONDS for each in notes)


async def send_away(site: Site, browser: Browser) -> None:
    """Its players keep their history. This computer's own address may be several people's."""
    address, people = browser.note.address, site.people
    shared = address.startswith("127.") or address in site.hosts
    spares = [
        each
        for each in people.browsers
        if each.note.address == address and not (shared and each.note.players)
    ]
    browser.note.sent_away, going = time.time(), {browser, *spares}
    for each in going:
        each.note.welcome, each.claims = False, []
        each.save()
    site.door.renew()
    site.changed()
    await asyncio.gather(
        *(player.seat.give_up() for each in going for player in (each.tv, *people.held_by(each)))
    )


def welcome(site: Site, browser: Browser) -> None:
    browser.note.welcome, browser.note.sent_away = True, 0.0
    browser.save()
    site.changed()


def claims(site: Site) -> list[Claim]:
    people = site.people
    asking = (each for each in people.browsers if each.claims and each.is_here)
    return [
        Claim(each, people.players[id_]) for each in asking for id_ in each.claims if id_ in people.players
    ]


def claimable(site: Site, browser: Browser) -> list[Player]:
    """Return the players that a browser may ask for: first those who last came from its address."""
    people = site.people
    holders = {id_: each for each in people.browsers for id_ in each.note.players}

    def rank(player: Player) -> tuple[bool, float]:
        holder = holders.get(player.id)
        return not (holder and holder.note.address == browser.note.address), player.quiet_for

    barred = {id_ for id_, holder in holders.items() if holder is browser or not holder.note.welcome}
    return sorted((each for each in people.players.values() if each.id not in barred), key=rank)


def ask_for(site: Site, browser: Browser, player_id: str) -> None:
    site.people.check_room_in(browser)
    if player_id not in (each.id for each in claimable(site, browser)):
        raise FishError(Message("web.no-player", "There is no such player here: choose one from the list."))
    browser.asked.add(player_id)
    browser.claims = [*(each for each in browser.claims if each != player_id), player_id][-limits.PLAYERS :]
    site.changed()


def ask_for_namesake(site: Site, browser: Browser, name: str) -> None:
    """Whoever types the name of a seated player whose browser is gone has most likely lost their key."""
    for player in site.people.seated():
        is_lost = player.note.is_called(name) and not _is_in_use(site, player)
        if is_lost and player.id not in browser.asked and player in claimable(site, browser):
            ask_for(site, browser, player.id)
            raise FishError(
                Message(
                    "web.namesake",
                    "{name} has a seat here already. If that is someone else, tap Never mind, and try again.",
                    name=name,
                )
            )


def settle(site: Site, claim: Claim, granted: bool) -> None:
    """A player moves: the device that had them no longer shows their cards."""
    browser, player = claim
    browser.claims.remove(player.id)
    if granted:
        site.people.check_room_in(browser)
        for holder in site.people.holders(player):
            site.people.take_back(player, holder)
        site.people.hand_over(player, browser)
    browser.refused = None if granted else player.name
    site.changed()


def notices_for(site: Site, browser: Browser, waiting: list[Claim]) -> Iterator[Notice]:
    if browser.refused:
        text = Message(
            "web.claim-refused", "The answer was no: {name} stays on the other device.", name=browser.refused
        )
        yield notice(text, action(Message("web.ok", "OK"), "seen"), tone="warning")
    for asker, player in waiting:
        about = (str(asker.note.number), player.id)
        if asker is browser:
            text = Message(
                "web.claim-waits",
                "To play as {name} here, get a yes on their old device, or from the person at the computer. "
                "This is device {number}.",
                name=player.name,
                number=asker.note.number,
            )
            yield notice(text, action(Message("web.claim-withdraw", "Never mind"), "withdraw", *about))
        elif player.id in browser.note.players:
            yes = action(Message("web.claim-yes", "Yes, move {name}", name=player.name), "allow", *about)
            no = action(Message("web.no", "No"), "refuse", *about)
            yield notice(asks(Claim(asker, player), player.name), yes, no, rings=True)


def for_the_host(site: Site) -> list[Notice]:
    found = []
    for browser in (each for each in site.people.browsers if each.listeners and not each.note.welcome):
        note, names = browser.note, [each.note.name for each in site.people.held_by(browser)]
        held = Message(
            "web.host-held",
            "Device {number} ({device}) wants to come in, from the address of someone who was sent away.",
            number=note.number,
            device=note.device,
        )
        gone = Message(
            "web.host-sent-away",
            "Device {number} ({names}) has been sent away.",
            number=note.number,
            names=listed(names) or note.device,
        )
        yes = action(
            Message("web.let-in", "Let device {number} in", number=note.number), "allow", str(note.number)
        )
        found.append(notice(gone if note.sent_away else held, yes))
    for claim in claims(site):
        number, name = str(claim.browser.note.number), claim.player.note.name
        yes = action(Message("web.claim-yes", "Yes, move {name}", name=name), "allow", number)
        in_use = Message("web.claim-in-use", "Take care: {name} is playing on another device.", name=name)
        text = joined([asks(claim, name), in_use if _is_in_use(site, claim.player) else None])
        found.append(
            notice(text, yes, action(Message("web.no", "No"), "refuse", number), code="web.claim", rings=True)
        )
    return found


def decide(site: Site, browser: Browser, granted: bool) -> int:
    """The host answers all that a browser asks. Return how many things that is."""
    asked = [each for each in claims(site) if each.browser is browser]
    if browser.note.welcome and not asked:
        raise FishError(NOT_ASKED)
    if granted and not browser.note.welcome:
        welcome(site, browser)
    for claim in asked:
        settle(site, claim, granted)
    return len(asked) or 1


def returning(site: Site) -> list[Claim]:
    """Return the claims that raise no doubt: only one device asks, and the old one has gone."""
    asked = claims(site)
    counts = Counter(each.player for each in asked)
    return [each for each in asked if counts[each.player] == 1 and not _is_in_use(site, each.player)]


def allow_all(site: Site) -> int:
    granted = returning(site)
    for claim in granted:
        settle(site, claim, granted=True)
    return len(granted)


def _is_in_use(site: Site, player: Player) -> bool:
    return any(each.listeners for each in site.people.holders(player))


def asks(claim: Claim, name: str) -> str:
    return Message(
        "web.claim",
        "Device {number} ({device}) asks to play as {name}.",
        number=claim.browser.note.number,
        device=claim.browser.note.device,
        name=name,
    )


def answer(site: Site, browser: Browser, words: list[str]) -> None:
    """Run an action of one of the notices that this browser has."""
    waiting = claims(site)
    if not any(
        each["words"] == words for shown in notices_for(site, browser, waiting) for each in shown["actions"]
    ):
        raise FishError(NOT_ASKED)
    for claim in waiting:
        if [str(claim.browser.note.number), claim.player.id] == words[1:]:
            settle(site, claim, granted=words[0] == "allow")
    browser.refused = None
