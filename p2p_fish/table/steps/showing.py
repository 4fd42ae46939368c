"""Hidden cards become known: to everyone in a flip, and to one seat in a delivery.

A blank is under the key of the whole table, and a slot or a hand under that of one seat.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from p2p_fish.crypto.claims import prove_hand, verify_hand
from p2p_fish.crypto.elgamal import Cipher, pack_ciphers, parse_ciphers
from p2p_fish.crypto.group import Point, point_sum
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.zones import Spot
from p2p_fish.engine.run.due import Delivering, Flipping, Opening
from p2p_fish.table.steps.dealing import check_shares, hear_shares, say_shares
from p2p_fish.table.steps.state import Cards, Held, State, Supplied
from p2p_fish.table.steps.step import Hearing, Speaker, Step
from p2p_fish.table.wire import Malformed


class Locked(NamedTuple):
    keeper: SeatNo | None  # None for the key of the whole table
    cipher: Cipher


def _find(state: State, spots: Iterable[Spot]) -> tuple[list[Locked], Cards]:
    """Return the ciphertext of each hidden card, and what is then left of the pile."""
    pile = iter(state.pile)
    found = [Locked(spot.keeper, state.slots.get((spot.mark, spot.keeper)) or next(pile)) for spot in spots]
    return found, tuple(pile)


class ShowCards(Step[list[Point]]):
    """Each seat takes its key off those of the cards that bear it, so all can read them."""

    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        keepers = {card.keeper for card in self._cards(state)[0]}
        return tuple(seat for seat in state.seated if keepers & {None, seat})

    def say(self, speaker: Speaker) -> object:
        return say_shares(speaker, self._owed(speaker.state, speaker.seat))

    def hear(self, hearing: Hearing) -> list[Point]:
        return hear_shares(hearing, self._owed(hearing.state, hearing.seat))

    def apply(self, state: State, heard: Mapping[SeatNo, list[Point]]) -> State:
        locked, pile = self._cards(state)
        shares = {seat: iter(points) for seat, points in heard.items()}
        points = [
            cipher.b - point_sum([next(shares[seat]) for seat in shares if keeper in (None, seat)])
            for keeper, cipher in locked
        ]
        return replace(state, pile=pile).supplied(Supplied(tuple(map(state.faces.card, points))))

    def _cards(self, state: State) -> tuple[list[Locked], Cards]:
        due = state.engine.due()
        if isinstance(due, Opening):
            return [Locked(seat, cipher) for seat in due.seats for cipher in state.hands[seat]], state.pile
        assert isinstance(due, Flipping)
        return _find(state, due.spots)

    def _owed(self, state: State, seat: SeatNo) -> Cards:
        return tuple(cipher for keeper, cipher in self._cards(state)[0] if keeper in (None, seat))


class Parcel(NamedTuple):
    """One card of a delivery."""

    mark: int
    keeper: SeatNo | None
    cipher: Cipher
    to: SeatNo


class Given(NamedTuple):
    shares: list[Point]
    handed: list[Cipher]


class Deliver(Step[Given]):
    """Everyone else takes their key off a blank, as in a draw. A slot's keeper hands it over."""

    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        return tuple(seat for seat in state.seated if any(self._owed(state, seat)))

    def say(self, speaker: Speaker) -> object:
        blanks, slots = self._owed(speaker.state, speaker.seat)
        handed = [
            prove_hand(speaker.context(index), speaker.secret, slot.cipher, speaker.state.keys[slot.to])
            for index, slot in enumerate(slots, 1)
        ]
        shares = say_shares(speaker, blanks) if blanks else (b"", b"")
        return *shares, pack_ciphers(cipher for cipher, _ in handed), [proof for _, proof in handed]

    def hear(self, hearing: Hearing) -> Given:
        keys, (blanks, slots) = hearing.state.keys, self._owed(hearing.state, hearing.seat)
        shares, proof, pairs, proofs = hearing.read(tuple[bytes, bytes, bytes, tuple[bytes, ...]])
        if len(proofs) != len(slots) or (not blanks and (shares or proof)):
            raise Malformed("the wrong number of proofs")
        handed = parse_ciphers(pairs, len(slots))
        for index, (slot, new, its_proof) in enumerate(zip(slots, handed, proofs, strict=True), 1):
            statement = hearing.context(index), keys[hearing.seat], slot.cipher, keys[slot.to], new
            hearing.check(
                "handed over another card than the one that was taken", verify_hand, *statement, its_proof
            )
        return Given(check_shares(hearing, blanks, shares, proof) if blanks else [], handed)

    def apply(self, state: State, heard: Mapping[SeatNo, Given]) -> State:
        parcels, pile = self._parcels(state)
        shares = {seat: iter(given.shares) for seat, given in heard.items()}
        handed = {seat: iter(given.handed) for seat, given in heard.items()}
        slots, copies = dict(state.slots), []
        for mark, keeper, old, to in parcels:
            if keeper is None:
                new = Cipher(old.a, old.b - point_sum([next(shares[seat]) for seat in shares if seat != to]))
            else:
                new = next(handed[keeper])
            slots[mark, to] = new
            copies.append((Held(to, new), *([] if keeper is None else [Held(keeper, old)])))
        return replace(state, pile=pile, slots=slots).supplied(Supplied(tuple(copies)))

    def _parcels(self, state: State) -> tuple[list[Parcel], Cards]:
        due = state.engine.due()
        assert isinstance(due, Delivering)
        locked, pile = _find(state, [spot for spot, _ in due.cards])
        return [
            Parcel(spot.mark, *card, to) for (spot, to), card in zip(due.cards, locked, strict=True)
        ], pile

    def _owed(self, state: State, seat: SeatNo) -> tuple[Cards, list[Parcel]]:
        """Return the blanks that this seat gives shares of, and the slots that it hands over."""
        parcels = self._parcels(state)[0]
        blanks = tuple(each.cipher for each in parcels if each.keeper is None and each.to != seat)
        return blanks, [each for each in parcels if each.keeper == seat]
