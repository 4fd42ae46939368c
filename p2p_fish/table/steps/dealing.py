"""The steps that make and hand out the cards: commit, reveal, shuffle, share, and open at the end."""

from collections.abc import Mapping
from dataclasses import replace

from p2p_fish.crypto.claims import prove_key, prove_shares, verify_key, verify_shares
from p2p_fish.crypto.elgamal import Cipher, pack_ciphers, parse_ciphers
from p2p_fish.crypto.group import (
    Point,
    Scalar,
    pack_points,
    pack_scalar,
    parse_points,
    parse_scalar,
    point_sum,
    public_key,
)
from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.shuffle import shuffle, verify_shuffle
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.due import Drawing
from p2p_fish.engine.run.engine import Engine
from p2p_fish.table.message import Hash, Kind
from p2p_fish.table.steps.state import Cards, Held, State, Supplied
from p2p_fish.table.steps.step import Hearing, Invalid, Speaker, Step, StepContext


def _commitment(occasion: StepContext, key: Point, seed: bytes) -> bytes:
    return digest("commit", occasion.state.charter.id, bytes([occasion.seat]), bytes(key), seed)


class Commit(Step[bytes]):
    def say(self, speaker: Speaker) -> object:
        return (_commitment(speaker, public_key(speaker.secret), speaker.seed),)

    def hear(self, hearing: Hearing) -> bytes:
        return hearing.read(tuple[Hash])[0]

    def apply(self, state: State, heard: Mapping[SeatNo, bytes]) -> State:
        return replace(state, next=Kind.REVEAL, commits=tuple(heard.values()))


class RevealKey(Step[tuple[Point, bytes]]):
    def say(self, speaker: Speaker) -> object:
        return bytes(public_key(speaker.secret)), speaker.seed, prove_key(speaker.context(), speaker.secret)

    def hear(self, hearing: Hearing) -> tuple[Point, bytes]:
        packed, seed, proof = hearing.read(tuple[bytes, Hash, bytes])
        key = Point.parse(packed)
        if _commitment(hearing, key, seed) != hearing.state.commits[hearing.seat]:
            raise Invalid("revealed something other than what they had committed to")
        hearing.check("showed a key that is not their own", verify_key, hearing.context(), key, proof)
        return key, seed

    def apply(self, state: State, heard: Mapping[SeatNo, tuple[Point, bytes]]) -> State:
        keys, seeds = zip(*heard.values(), strict=True)
        first = state.charter.starter(seeds)
        engine = Engine(state.charter.rules, len(keys), first)
        return (
            replace(state, keys=keys, first=first, started=engine)
            .following(engine.happened)
            .with_fresh_deck()
        )


class Shuffle(Step[Cards]):
    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        return state.queue[:1]

    def say(self, speaker: Speaker) -> object:
        pile, proof = shuffle(speaker.context(), speaker.state.pile_key, speaker.state.pile)
        return pack_ciphers(pile), proof

    def hear(self, hearing: Hearing) -> Cards:
        state = hearing.state
        packed, proof = hearing.read(tuple[bytes, bytes])
        pile = tuple(parse_ciphers(packed, len(state.pile)))
        offence = "changed the cards while shuffling"
        hearing.check(offence, verify_shuffle, hearing.context(), state.pile_key, state.pile, pile, proof)
        return pile

    def apply(self, state: State, heard: Mapping[SeatNo, Cards]) -> State:
        (pile,) = heard.values()
        state = replace(state, pile=pile, queue=state.queue[1:])
        if state.queue:
            return state
        if not state.dealt:
            # A game that deals no hands has begun now, and any other with its first draw.
            return replace(state, dealt=not isinstance(state.engine.due(), Drawing)).as_the_rules_say()
        if not state.rebuilding:
            return state.supplied(Supplied())
        held = [cipher for keeper in (None, *state.seated) for cipher in state.held_by(keeper)]
        return replace(state, next=Kind.BLIND, queue=state.seated, blinded=(*pile, *held))


def say_shares(speaker: Speaker, ciphers: Cards) -> tuple[bytes, bytes]:
    shares, proof = prove_shares(speaker.context(), speaker.secret, ciphers)
    return pack_points(shares), proof


def hear_shares(hearing: Hearing, ciphers: Cards) -> list[Point]:
    return check_shares(hearing, ciphers, *hearing.read(tuple[bytes, bytes]))


def check_shares(hearing: Hearing, ciphers: Cards, packed: bytes, proof: bytes) -> list[Point]:
    shares = list(parse_points(packed, len(ciphers)))
    key = hearing.state.keys[hearing.seat]
    hearing.check(
        "gave a false share of a card", verify_shares, hearing.context(), key, ciphers, shares, proof
    )
    return shares


class Share(Step[list[Point]]):
    """A draw: everyone but the drawer takes their own key off the card."""

    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        drawers = set(self._drawers(state)[: len(state.pile)])
        return tuple(seat for seat in state.seated if drawers - {seat})

    def say(self, speaker: Speaker) -> object:
        return say_shares(speaker, self._owed(speaker.state, speaker.seat))

    def hear(self, hearing: Hearing) -> list[Point]:
        return hear_shares(hearing, self._owed(hearing.state, hearing.seat))

    def apply(self, state: State, heard: Mapping[SeatNo, list[Point]]) -> State:
        shares = {seat: iter(points) for seat, points in heard.items()}
        hands = list(state.hands)
        drawn = []
        for drawer, (a, b) in self._top(state):
            cipher = Cipher(a, b - point_sum([next(shares[seat]) for seat in shares if seat != drawer]))
            hands[drawer] += (cipher,)
            drawn.append((Held(drawer, cipher),))
        state = replace(state, dealt=True, pile=state.pile[len(drawn) :], hands=tuple(hands))
        return state.supplied(Supplied(tuple(drawn)))

    def _drawers(self, state: State) -> list[SeatNo]:
        due = state.engine.due()
        assert isinstance(due, Drawing)
        return [seat for seat, count in due.takes for _ in range(count)]

    def _top(self, state: State) -> list[Held]:
        return [Held(seat, cipher) for seat, cipher in zip(self._drawers(state), state.pile, strict=False)]

    def _owed(self, state: State, seat: SeatNo) -> Cards:
        return tuple(cipher for drawer, cipher in self._top(state) if drawer != seat)


class Close(Step[None]):
    """Each seat says that play is over for it. Once this is final, no honest seat can still play on."""

    def say(self, speaker: Speaker) -> object:
        return ()

    def hear(self, hearing: Hearing) -> None:
        hearing.read(tuple[()])

    def apply(self, state: State, heard: Mapping[SeatNo, None]) -> State:
        return replace(state, next=Kind.OPEN)


class Open(Step[Scalar]):
    def say(self, speaker: Speaker) -> object:
        return (pack_scalar(speaker.secret),)

    def hear(self, hearing: Hearing) -> Scalar:
        secret = parse_scalar(hearing.read(tuple[bytes])[0])
        if public_key(secret) != hearing.state.keys[hearing.seat]:
            raise Invalid("opened their hand with a false key")
        return secret

    def apply(self, state: State, heard: Mapping[SeatNo, Scalar]) -> State:
        return replace(state, next=None, opened=tuple(heard.items()))
