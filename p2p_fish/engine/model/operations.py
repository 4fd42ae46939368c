"""All that a game can ask the engine to do. docs/kit.md describes each.

A claim is about the speaker's hidden hand, so it comes with a proof, and only a move can make one. Where an
operation's `player` is left out, it is whoever made the move.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MethodType

from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.moves import SeatNo, as_cards
from p2p_fish.engine.model.zones import HAND, PILE, Zone


@dataclass(frozen=True, slots=True)
class _AboutCards:
    cards: Sequence[Card]

    def __post_init__(self) -> None:
        if type(self.cards) is not tuple:
            object.__setattr__(self, "cards", as_cards(self.cards))


@dataclass(frozen=True, slots=True)
class HoldsAny(_AboutCards):
    """The hand holds at least one of these cards."""


@dataclass(frozen=True, slots=True)
class HoldsNone(_AboutCards):
    """The hand holds none of these cards."""


@dataclass(frozen=True, slots=True)
class NewCardIs:
    card: Card


@dataclass(frozen=True, slots=True)
class NewCardIsNot(_AboutCards):
    """The hand's new card is none of these."""


@dataclass(frozen=True, slots=True)
class Give(_AboutCards):
    """These cards go to another hand, face up."""

    to: SeatNo


@dataclass(frozen=True, slots=True)
class Lay(_AboutCards):
    """These cards go to a zone, as one set or as sets of `size`: face down, if not all see that zone."""

    to: Zone
    size: int = 0
    what: str = ""  # goes into the event
    at: int = 0  # a place, or the number of a set
    replaced: Zone | None = None  # where the card that is at that place goes
    event: str = ""  # its kind, if not the usual one


@dataclass(frozen=True, slots=True)
class Pass(_AboutCards):
    """The move's hidden card, which is one of these, goes to another hand face down."""

    to: SeatNo


Claim = HoldsAny | HoldsNone | NewCardIs | NewCardIsNot | Give | Lay | Pass


@dataclass(frozen=True, slots=True)
class Deal:
    """Cards go from the pile to every player, from the starter on, or to each seat that `each` lists."""

    each: int | Mapping[SeatNo, int]
    to: Zone = HAND
    refill: bool = False  # told as a draw


@dataclass(frozen=True, slots=True)
class SetOut(_AboutCards):
    """Before the first shuffle, these cards are taken out of the deck for all to see."""

    to: Zone


@dataclass(frozen=True, slots=True)
class Draw:
    count: int = 1
    player: SeatNo | None = None


@dataclass(frozen=True, slots=True)
class Flip:
    """The top card of a zone, or the one at `place`, is turned up for all. With `to`, it goes there."""

    source: Zone = PILE
    to: Zone | None = None
    place: int = 0


@dataclass(frozen=True, slots=True)
class Reveal:
    """A zone's cards, or `count` from its top, are turned up. A hand is shown, and stays a hand."""

    zone: Zone
    count: int | None = None


@dataclass(frozen=True, slots=True)
class Look:
    """A player sees a zone's face-down cards, or those at `places`, until they say that they are done."""

    zone: Zone
    places: Sequence[int] = ()
    player: SeatNo | None = None  # outside a move, everyone looks at their own


@dataclass(frozen=True, slots=True)
class TurnDown:
    """Every face-up card of a zone is turned down."""

    zone: Zone


@dataclass(frozen=True, slots=True)
class Shift:
    """Cards go from one zone to another: those at `places`, else `count` from the top, else all."""

    source: Zone
    to: Zone
    count: int | None = None
    places: Sequence[int] = ()
    under: bool = False
    event: str = ""  # its kind, if not the usual one
    at: int = 0  # a place, or the number of a set


@dataclass(frozen=True, slots=True)
class Swap:
    """Two cards change places, as they lie. A place of 0 is the top."""

    one: Zone
    other: Zone
    place: int = 0
    other_place: int = 0


@dataclass(frozen=True, slots=True)
class PickUp:
    """The top cards of a zone, or with None all, join a hand. Only that player sees the face-down ones."""

    source: Zone
    count: int | None = 1
    player: SeatNo | None = None


@dataclass(frozen=True, slots=True)
class Reshuffle:
    """An open zone's cards, but for `keep` on top, join the pile, and everyone shuffles it."""

    source: Zone
    keep: int = 0


@dataclass(frozen=True, slots=True)
class Redeal:
    """Everyone shuffles a new deck, which becomes the pile, and the table and the hands are cleared."""

    first: SeatNo | None = None  # the new starter
    pause: bool = False  # the table stays as it is until everyone is ready


@dataclass(frozen=True, slots=True)
class Take:
    """It is this player's turn to take one card, unseen, from the holder's hand."""

    player: SeatNo
    holder: SeatNo


@dataclass(frozen=True, slots=True)
class Turn:
    """It is this player's turn to choose a move."""

    player: SeatNo
    step: str = "turn"


@dataclass(frozen=True, slots=True)
class Duty:
    """This player makes a move that is no turn. The program makes it for them, unless `is_choice`."""

    player: SeatNo
    step: str


@dataclass(frozen=True, slots=True)
class _AtOnce:
    players: Sequence[SeatNo]
    step: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "players", tuple(self.players))


@dataclass(frozen=True, slots=True)
class Together(_AtOnce):
    """These players choose at once, in secret. Their moves are then carried out in this order."""


@dataclass(frozen=True, slots=True)
class Interrupt(_AtOnce):
    """Any of these players may make a move. If several do, only the first in this order is carried out."""

    otherwise: str = "wait"  # the verb of letting the chance go by, which a face says for its person
    seconds: float = 4  # after so long


@dataclass(frozen=True, slots=True, init=False)
class Then:
    """This method of the game is called."""

    name: str

    def __init__(self, method: Callable[[], None]) -> None:
        if not isinstance(method, MethodType):
            raise Mistake("Then takes a method of the game, without brackets, as in Then(self.count_up)")
        object.__setattr__(self, "name", method.__name__)


@dataclass(frozen=True, slots=True)
class Announce:
    """An event that moves no card."""

    kind: str
    player: SeatNo | None = None
    target: SeatNo | None = None
    what: str = ""
    cards: Sequence[Card] = ()


@dataclass(frozen=True, slots=True)
class End:
    reason: str = "over"
    player: SeatNo | None = None  # who brought it about, for the telling


Operation = (
    SetOut
    | Deal
    | Draw
    | Flip
    | Reveal
    | TurnDown
    | Shift
    | Swap
    | Look
    | PickUp
    | Reshuffle
    | Redeal
    | Take
    | Turn
    | Duty
    | Together
    | Interrupt
    | Then
    | Announce
    | End
)
Effect = Claim | Operation
