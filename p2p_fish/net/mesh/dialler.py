"""Dials the machines of a table that have no link to ours."""

import asyncio
from collections.abc import Callable, Container

from p2p_fish.net import limits
from p2p_fish.net.addresses import Address
from p2p_fish.net.endpoint import Endpoint
from p2p_fish.net.link.frames import Return
from p2p_fish.net.link.link import Link, LinkError, OtherVersion, dial
from p2p_fish.net.mesh.address_book import AddressBook

_GIVE_WAY_SECONDS = 0.25  # for the lower key to dial first, which spares both a second handshake


class Dialler:
    def __init__(
        self,
        endpoint: Endpoint,
        table: bytes,
        book: AddressBook,
        linked: Container[bytes],
        adopt: Callable[[Link], None],
    ) -> None:
        self._endpoint = endpoint
        self._table = table
        self._book = book
        self._linked = linked
        self._adopt = adopt
        self._attempts: dict[bytes, asyncio.Task[None]] = {}
        self._trying: dict[bytes, set[Address]] = {}

    def dial(self, key: bytes, at_once: bool) -> None:
        """`at_once` doesn't wait for an attempt at older addresses.

        That attempt goes on, or forged records could break off every attempt.
        """
        attempt = self._attempts.get(key)
        if key not in self._linked and (not attempt or attempt.done() or at_once):
            self._attempts[key] = self._endpoint.tasks.spawn(self._return_to(key))

    async def _return_to(self, key: bytes) -> None:
        if self._endpoint.identity.public > key:
            await asyncio.sleep(_GIVE_WAY_SECONDS)
        if key in self._linked:
            return
        trying = self._trying.setdefault(key, set())
        addresses = [address for address in self._book.of(key) if address not in trying]
        trying.update(addresses)
        try:
            link = await dial(addresses, key, limits.REDIAL)
        except OtherVersion as other:
            self._endpoint.met_version(other.version)
            return
        except LinkError:
            return
        finally:
            trying.difference_update(addresses)
        if key in self._linked:
            link.close()
            return
        link.say_hello(self._endpoint.identity)
        link.send(Return(self._table))
        self._adopt(link)
        self._endpoint.serve(link)
