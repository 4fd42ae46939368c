"""The two sides of a step message: the seat that says it, and everyone who hears it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Generic, ParamSpec, TypeVar

from p2p_fish.crypto.elgamal import Cipher
from p2p_fish.crypto.group import ProofError, Scalar
from p2p_fish.crypto.hashing import digest
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.table.message import MAX_MESSAGE
from p2p_fish.table.steps.state import State
from p2p_fish.table.wire import unpack

T = TypeVar("T")
P = ParamSpec("P")


class Invalid(Exception):
    """A signed message breaks the protocol. The text says what its author did, to follow their name."""

    def __init__(self, offence: str) -> None:
        super().__init__(offence)
        self.offence = offence


@dataclass(frozen=True)
class StepContext:
    """One seat's turn to speak at one head."""

    state: State
    head: bytes
    seat: SeatNo

    def context(self, index: int = 0) -> bytes:
        """What ties the proof at `index` in the message to this game, step and seat."""
        version = bytes([self.state.charter.version])
        return digest("context", version, self.head, bytes([self.seat]), index.to_bytes(2))


@dataclass(frozen=True)
class Speaker(StepContext):
    secret: Scalar = field(repr=False)
    seed: bytes = field(repr=False)
    move: Move | None = field(repr=False)

    def read(self, cipher: Cipher) -> Card:
        return self.state.faces.read(self.secret, cipher)


@dataclass(frozen=True)
class Hearing(StepContext):
    body: bytes
    vouched: bool  # this seat made the proofs itself, or checked them before it stored the message

    def read(self, shape: type[T]) -> T:
        return unpack(self.body, shape, MAX_MESSAGE)

    def check(self, offence: str, verify: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
        if self.vouched:
            return
        try:
            verify(*args, **kwargs)
        except ProofError as error:
            raise Invalid(offence) from error


class Step(ABC, Generic[T]):
    """One kind of step. `T` is what a valid message of that kind amounts to."""

    def speakers(self, state: State) -> tuple[SeatNo, ...]:
        return state.seated

    def statement(self, state: State, body: bytes) -> object:
        """What the rules make of this body, beyond all that the state says."""
        return None

    @abstractmethod
    def say(self, speaker: Speaker) -> object:
        """The body of an honest message."""

    @abstractmethod
    def hear(self, hearing: Hearing) -> T:
        """Check a body. Raises Invalid, or Malformed or ProofError if it can't even be read."""

    @abstractmethod
    def apply(self, state: State, heard: Mapping[SeatNo, T]) -> State:
        """The state once every speaker is heard. `heard` is in seat order."""
