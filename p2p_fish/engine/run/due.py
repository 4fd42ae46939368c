"""What the engine can wait for. The table supplies it with proofs, and a simulation from an open deck."""

from dataclasses import dataclass
from typing import ClassVar

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.model.zones import Spot


@dataclass(frozen=True, slots=True)
class Speak:
    """This seat makes a move."""

    seat: SeatNo


@dataclass(frozen=True, slots=True)
class Choosing:
    """Each of these seats makes a move, and none is heard until all are fixed."""

    seats: tuple[SeatNo, ...]


@dataclass(frozen=True, slots=True)
class Drawing:
    """Each of these seats takes so many cards from the top of the pile, in this order."""

    takes: tuple[tuple[SeatNo, int], ...]


@dataclass(frozen=True, slots=True)
class Flipping:
    """These hidden cards are shown to all. One with no mark is the top of the pile."""

    spots: tuple[Spot, ...]


@dataclass(frozen=True, slots=True)
class Opening:
    """These seats show their hands to all."""

    seats: tuple[SeatNo, ...]


@dataclass(frozen=True, slots=True)
class Delivering:
    """Each of these hidden cards is made known to one seat."""

    cards: tuple[tuple[Spot, SeatNo], ...]


@dataclass(frozen=True, slots=True)
class Mixing:
    """This seat puts its hand in a new order, before a card is taken from it."""

    seat: SeatNo
    step: ClassVar[str] = "take"


@dataclass(frozen=True, slots=True)
class Handing:
    """This seat passes the card at a place of its hand, counted from 1, face down."""

    seat: SeatNo
    to: SeatNo
    place: int


@dataclass(frozen=True, slots=True)
class Shuffling:
    """These cards join the pile, and every seat shuffles it."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Renewing:
    """Every seat shuffles a whole new deck, which is the pile of the next deal."""

    step: ClassVar[str] = "redeal"


Due = Speak | Choosing | Drawing | Flipping | Opening | Delivering | Mixing | Handing | Shuffling | Renewing
