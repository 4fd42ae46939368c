"""Where each machine of a table can be dialled: what it has signed, what mDNS says, and what worked last."""

import time

import msgspec

from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import Identity, signed_by
from p2p_fish.net import limits
from p2p_fish.net.addresses import Address, worth_dialling
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.link.frames import Whereabouts
from p2p_fish.table.wire import Malformed

_Packed = tuple[list[Whereabouts], list[tuple[bytes, Address]]]


class AddressBook:
    def __init__(self, table: bytes, interface: str | None, packed: bytes = b"") -> None:
        signed, worked = msgspec.msgpack.decode(packed, type=_Packed) if packed else ([], [])
        self.signed = {each.key: each for each in signed}
        self.worked = dict(worked)
        self._table = table
        self._interface = interface
        self._our_old_hosts: set[str] = set()
        self._our_hosts: list[str] = []
        self._nearby: dict[bytes, list[Address]] = {}
        self._changes = limits.allowances(limits.ADDRESS_CHANGES)
        self._sightings = limits.allowances(limits.ADDRESS_CHANGES)  # apart, since anyone can forge these

    def pack(self) -> bytes:
        return msgspec.msgpack.encode((list(self.signed.values()), list(self.worked.items())))

    def of(self, key: bytes) -> list[Address]:
        found = list(self._nearby.get(key, []))
        worked = self.worked.get(key)
        if worked:
            found.append(worked)
        if signed := self.signed.get(key):
            hosts = [worked.host, *signed.hosts] if worked else [*signed.hosts]
            if self._our_old_hosts.intersection(signed.hosts):
                hosts += self._our_hosts  # it was on this computer, and has moved with us
            found += worth_dialling(hosts, signed.port, self._interface)
        return list(dict.fromkeys(found))

    def sign(self, identity: Identity, hosts: list[str], port: int) -> Whereabouts | None:
        """Return our own new whereabouts, or None if they haven't changed."""
        old = self.signed.get(identity.public)
        if old and (old.hosts, old.port) == (tuple(hosts), port):
            return None
        self._our_hosts = hosts
        self._our_old_hosts.update(old.hosts if old else ())
        # The clock keeps serials rising even if the store came from a backup.
        serial = max(old.serial + 1 if old else 0, time.time_ns() // 1000)
        signature = identity.sign(self._digest(serial, tuple(hosts), port))
        self.signed[identity.public] = Whereabouts(identity.public, serial, tuple(hosts), port, signature)
        return self.signed[identity.public]

    def learn(self, news: Whereabouts) -> bool:
        """Return whether these whereabouts of a machine at the table are new."""
        old = self.signed.get(news.key)
        if old and old.serial >= news.serial:
            return False
        if not signed_by(news.key, self._digest(news.serial, news.hosts, news.port), news.signature):
            raise Malformed("whereabouts with a bad signature")
        if not self._changes[news.key].take():
            return False
        self.signed[news.key] = news
        return True

    def note(self, record: Announcement) -> bool:
        """Return whether the record is worth dialling at once. Old records linger, so it adds to them."""
        assert record.key
        known = self._nearby.get(record.key, [])
        new = [
            each for each in worth_dialling(record.hosts, record.port, self._interface) if each not in known
        ]
        self._nearby[record.key] = (new + known)[: 2 * limits.ADDRESSES]
        return bool(new) and self._sightings[record.key].take()

    def _digest(self, serial: int, hosts: tuple[str, ...], port: int) -> bytes:
        parts = (serial.to_bytes(8, "big"), port.to_bytes(2, "big"), *(host.encode() for host in hosts))
        return digest("whereabouts", self._table, *parts)
