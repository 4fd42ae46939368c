"""The JSON from which every face draws any game: zones, offers, and what travels between zones."""

from typing import Literal, NotRequired, TypedDict


class ZoneView(TypedDict):
    """One place where cards lie, as one onlooker sees it."""

    id: str  # "pile", "hand:2": its name, and its owner's seat if it has one
    name: str
    title: str
    owner: str | None
    seen_by: Literal["nobody", "owner", "all"]
    shape: Literal["stack", "fan", "grid", "sets"]
    count: int  # of cards
    # None is a back, and "" an empty place of a grid. A stack lists only its top few, the topmost last.
    cards: list[str | None]
    sets: NotRequired[list[list[str]]]  # the same cards, in their sets
    columns: NotRequired[int]  # of a grid
    places: NotRequired[list[str]]  # of a grid: "A1", "A2" and so on, row by row


class PickView(TypedDict):
    """One tap or key that goes to make a move. Two offers share a pick if its kind and value are equal.

    card    any one of `cards`, which lie face up in `zone`
    place   place number `value`, from 1, in `zone`; for a stack the value is "", and means its top
    player  the player called `value`
    option  a button with `label`, in the row called `group`; `sign` is a card or a property to draw on it
    """

    kind: Literal["card", "place", "player", "option"]
    value: str
    label: str
    zone: NotRequired[str]
    cards: NotRequired[list[str]]
    group: NotRequired[str]
    sign: NotRequired[str]


class OfferView(TypedDict):
    """A legal move. Its picks may be made in any order; one with none is a button."""

    words: list[str]  # its entry in `moves`
    label: str
    picks: list[PickView]


class Travel(TypedDict):
    """One card's way from a zone to another, or over in its own. Places count from 1."""

    card: str | None
    source: str  # a zone's id, or "" for a card that is out of the game
    to: str
    source_place: NotRequired[int]
    to_place: NotRequired[int]


class Scene(TypedDict):
    """The table just after one event, for a face that shows play at its own pace."""

    zones: list[ZoneView]
    scores: list[int]  # by seat
    turn: str | None
    travel: list[Travel]


class GameView(TypedDict):
    """What a face needs to know about the game on the table."""

    title: str
    about: str
    deck: Literal["standard", "tic", "other"]  # a card of another deck is drawn as its name
    scored_in: str  # what a score counts, in the singular: "book"
    luck: bool  # no choice changes anyone's chances, so levels don't matter
    note: str  # a fact that the zones don't show, such as "Hearts are trumps."; or empty


class LessonPage(TypedDict):
    """One picture of a lesson. With `answers` it is practice, and `why` follows the learner's answer."""

    text: str
    rows: list[list[str | None]]  # of cards; None is a back
    answers: list[str]  # buttons; or, if they are all cards of `rows`, the cards to choose from
    right: list[str]
    why: str
