"""The JSON from which every face draws any game: zones, offers, and what travels between zones."""

from typing import Literal, NotRequired, TypedDict


class TakenTrick(TypedDict):
    cards: list[str]  # in the order of play
    played_by: list[str]
    taken_by: str


class CardGroup(TypedDict):
    """Some of a hand's cards under a label: a meld, or the order "By suit"."""

    code: str
    label: str
    cards: list[str]


class ZoneView(TypedDict):
    """One place where cards lie, as one onlooker sees it. Another's hand is face up once it is opened."""

    id: str  # "pile", "hand:2": its name, and its owner's seat if it has one
    name: str
    title: str
    owner: str | None
    seen_by: Literal["nobody", "owner", "all"]
    shape: Literal["stack", "fan", "grid", "sets", "trick"]
    count: int  # of cards
    # None is a back, and "" an empty place of a grid. A stack lists only its top few, the topmost last.
    cards: list[str | None]
    sets: NotRequired[list[list[str]]]  # the same cards, in their sets
    columns: NotRequired[int]  # of a grid
    places: NotRequired[list[str]]  # of a grid: "A1", "A2" and so on, row by row
    played_by: NotRequired[list[str]]  # of a trick: who played each of `cards`
    last: NotRequired[TakenTrick]  # of a trick: the one before it, shown on request and while this is empty
    looking: NotRequired[list[int]]  # places, from 1, that only this person sees face up, and only for now
    groups: NotRequired[list[CardGroup]]  # of a hand: cards that belong together. None is in two groups
    refusals: NotRequired[dict[str, str]]  # of one's own hand: why each card that can't be played now can't
    orders: NotRequired[list[CardGroup]]  # of one's own hand: the ways to sort it. `cards` is in the first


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
    prompt: NotRequired[str]  # what to say when a pick like this is the next to be made: "Choose a suit."
    zone: NotRequired[str]
    cards: NotRequired[list[str]]
    group: NotRequired[str]
    sign: NotRequired[str]
    number: NotRequired[int]  # of an option that is one of a range, such as a bid


class PartsView(TypedDict):
    """A move that a person puts together, and then confirms with the offer's label.

    cards    choose from `least` to `most` of `cards`, which lie in `zone`. Send `words`, then those cards
    players  give each of `cards` one of `players`. Send `words`, then each card followed by its player
    """

    kind: Literal["cards", "players"]
    prompt: str  # "Choose 3 cards."
    words: list[str]
    cards: list[str]
    zone: str  # empty for "players"
    least: int
    most: int
    players: list[str]


class OfferView(TypedDict):
    """A legal move. Its picks may be made in any order; one with none is a button.

    An offer with `parts` stands for many moves, of which `words` is one. It has no picks. If it is the only
    offer, a face starts on its parts at once; otherwise its label is a button that starts on them.
    """

    words: list[str]  # its entry in `moves`
    label: str
    picks: list[PickView]
    parts: NotRequired[PartsView]
    group: NotRequired[str]  # a label that several offers with parts share, for one button that opens them
    # This lets a chance to interrupt go by. The seat makes it unasked, so many seconds after offering it.
    unasked_after: NotRequired[float]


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
    score_texts: NotRequired[list[str]]  # the same in words: "3 books"
    turn: str | None
    travel: list[Travel]


class Side(TypedDict):
    """Partners. A side's place in the list of sides is its players' `team`."""

    name: str  # "Ann and Cy"
    players: list[str]


class SheetRow(TypedDict):
    label: str  # "Deal 2", "Total"
    points: list[int]  # by column
    remark: str  # "Ben shot the moon."; or empty


class ScoreSheet(TypedDict):
    """The scores of a match of several deals."""

    caption: str  # "The lowest score wins."
    columns: list[str]  # the players, or the sides
    rows: list[SheetRow]  # one for each deal that has ended
    total: SheetRow
    # A deal has just ended, so it is on show, beside the opened hands and the offer to go on. At other
    # times it is shown on request.
    open: bool


class CardFace(TypedDict):
    """How a card of a deck of sets is shown. All of it is text, whatever it looks like."""

    sign: str  # to draw: words, or an emoji
    words: str  # to say
    set: str  # the name of its family, to draw in small; or empty


class GameView(TypedDict):
    """What a face needs to know about the game on the table."""

    title: str
    about: str
    deck: Literal["standard", "tic", "other"]  # a card of another deck is drawn as its name
    scored_in: str  # what a score counts, in the singular: "book"
    luck: bool  # no choice changes anyone's chances, so levels don't matter
    note: str  # a fact that the zones don't show, such as "Hearts are trumps."; or empty
    faces: NotRequired[dict[str, CardFace]]  # of every card, if the deck is one of sets
    seat_notes: NotRequired[list[str]]  # by seat, to show beside each player: "bid 3, took 2"; or empty
    sides: NotRequired[list[Side]]
    sheet: NotRequired[ScoreSheet]
    choosing: NotRequired[list[str]]  # who has yet to answer, while several choose at once and `turn` is None


class LessonPage(TypedDict):
    """One picture of a lesson. With `answers` it is practice, and `why` follows the learner's answer."""

    text: str
    rows: list[list[str | None]]  # of cards; None is a back
    answers: list[str]  # buttons; or, if they are all cards of `rows`, the cards to choose from
    right: list[str]
    why: str  # of the right answer
    wrong: NotRequired[dict[str, str]]  # why each other answer is wrong
    faces: NotRequired[dict[str, CardFace]]
