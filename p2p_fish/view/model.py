"""The view: all that one person is shown of a table, and may do there. A face draws it, and decides nothing.

The page's types are generated from these definitions.
"""

from typing import Literal, NotRequired, TypedDict

from p2p_fish.actions import Action
from p2p_fish.view.picture import GameView, OfferView, ZoneView

Stage = Literal["waiting", "dealing", "playing", "paused", "result"]
"""What to draw: the waiting room, a shuffle, the table in play or at a standstill, or a round's end."""

Tone = Literal["plain", "good", "warning"]


class Badge(TypedDict):
    """A word or two that sets a player apart, such as "away" or "hard bot, run by Ben"."""

    code: str
    text: str
    tone: Tone


class SeatView(TypedDict):
    name: str
    you: bool
    bot: bool
    here: bool  # False once the person is away, or has left
    team: int | None  # their side's number, from 0
    fingerprint: str  # stays the same from round to round
    badges: list[Badge]  # the most pressing first
    cards: int  # in the hand
    points: int
    score: str  # "3 books"
    wins: int  # at this table


class Notice(TypedDict):
    """Something that the person should know now. It stays in sight for as long as the view has it."""

    code: str
    text: str
    actions: list[Action]  # that answer it; each is among the view's actions too
    tone: Tone
    rings: bool  # it calls for this person, so a face rings or buzzes when this code and text first appear
    afterwards: NotRequired[list[Action]]  # ways on for when this seat has ended; a terminal spells them


class RuleView(TypedDict):
    key: str
    label: str
    value: str
    shown: str  # the value in words
    help: str
    usual: bool


class DeckOfSets(TypedDict):
    title: str
    value: str  # of the rule "sets", with which `terms` keeps this deck


class Terms(TypedDict):
    """A game and its house rules."""

    game: str
    title: str
    rules: list[RuleView]  # the unusual ones first
    deck: DeckOfSets | None  # None for the game's own cards


class Room(TypedDict):
    """The coming round, the first or any later one."""

    title: str  # "At the table", "In the next round"
    terms: Terms
    changed: bool  # the game, its rules or the players aren't the last round's
    seats: list[SeatView]
    earlier_rules: dict[str, dict[str, str]]  # by game: the house rules with which a form should offer it
    free: int  # how many more could sit down
    safety_words: str  # for one who knocks at a private table to read out; otherwise empty


class ResultRow(TypedDict):
    seat: SeatView
    place: int  # from 1; players who tie share one
    won: bool


class Outcome(TypedDict):
    """How a round came out, and what that is worth."""

    headline: str
    rows: list[ResultRow]  # the best first; none if the round was called off
    remarks: list[str]  # who cheated or went, and what was checked
    verified: bool
    record: str  # the id by which this person can replay or save the round; empty if they can't


class TableView(TypedDict):
    stage: Stage
    headline: str  # what is asked of this person, or what is being waited for
    heading: str  # "Go Fish, round 2"
    subheading: str  # the table's title, and whether this person only watches; may be empty
    table: str  # its title
    table_id: str  # by which `resume` returns to it; empty for someone who has had no seat here
    private: bool
    you: str
    hosting: bool
    watching: bool
    moment: str  # names the position in the game, for a move that must count only there
    round: int
    terms: Terms  # of the round on show; in a first waiting room, of the coming one
    game: GameView
    seats: list[SeatView]  # likewise
    turn: str | None
    awaited: list[str]  # the people, and no computer player, whose choice the table waits for
    zones: list[ZoneView]
    offers: list[OfferView]
    new_card: str | None
    progress: float | None  # from 0 to 1, while cards are shuffled, dealt or checked
    actions: list[Action]  # all that this person may do now, besides a move and talk
    notices: list[Notice]  # the most pressing first
    outcome: Outcome | None  # from a round's end until the next is dealt
    room: Room | None  # whenever the stage is "waiting", and at a "result" for one who may stay on
    watchers: list[str]
    may_talk: bool
    hands_on: bool
    address: str | None  # at which others can join; None in a solo game
    join_command: str | None  # what they would type
