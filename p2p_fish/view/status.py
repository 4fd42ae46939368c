"""The JSON that a running seat reports. Scripts rely on these keys: add to them, and keep the rest."""

from typing import Literal, NotRequired, TypedDict

from p2p_fish.actions import Action
from p2p_fish.table.result_json import ResultJson
from p2p_fish.view.model import Notice, TableView
from p2p_fish.view.picture import GameView, OfferView, Scene, ZoneView

Phase = Literal["lobby", "dealing", "playing", "paused", "over"]


class PlayerStatus(TypedDict):
    name: str
    cards: int
    score: int
    laid: list[list[str]]
    online: bool
    away: bool  # the person has gone, though their seat is online
    team: int | None  # their side's number, from 0
    left: bool
    bot: str | None  # its level
    fingerprint: str
    new_key: bool  # someone of this name played here before, with another key
    runner: str | None  # the person or computer that runs this seat and knows its cards; None for one's own
    autoplay: str | None  # the level at which the computer plays for this person now


class NextPlayer(TypedDict):
    name: str
    bot: str | None  # its level
    runner: str | None  # the person or computer that runs this seat; None for one's own
    online: bool
    away: bool  # the person has gone, though their seat is online
    team: int | None  # their side's number, from 0
    fingerprint: str
    new_key: bool
    agreed: bool  # a bot agrees with its runner, and a latecomer by having joined
    late: bool  # a person who waits for this place, and had none in the last round


class NextRoundView(TypedDict):
    """The terms of the coming round, as they stand. It is dealt once everyone in it has agreed."""

    id: str  # changes whenever the terms need agreeing to afresh
    game: str
    title: str  # the game's
    rules: dict[str, str]
    changed: bool  # the game, its rules or the bots aren't the last round's
    host: str
    players: list[NextPlayer]
    agreed: bool  # by you
    waiting_for: list[str]  # the people who haven't agreed, or are away
    may_drop: list[str]  # those of them whom you may vote to leave out
    problem: str | None  # why it can't be dealt as it stands


class Progress(TypedDict):
    stage: str
    done: int
    of: int


class AskingView(TypedDict):
    player: str
    target: str
    what: str


class Knocking(TypedDict):
    name: str
    words: str
    new_key: bool
    watcher: bool  # they want to watch, not to play


class Status(TypedDict):
    phase: Phase
    game: str
    rules: dict[str, str]
    you: str
    pid: int
    address: str | None  # None in a solo game
    step: int
    head: str  # empty in the lobby
    players: list[PlayerStatus]
    pile: int
    turn: str | None
    waiting_for: list[str]
    hand: list[str]
    moves: list[list[str]]
    result: ResultJson | None
    table: str
    host: bool
    private: bool
    seats: int | None
    join_command: str | None
    round: int
    tally: dict[str, int]
    tally_autoplayed: dict[str, int]  # how many of those wins came with the computer's help
    progress: Progress | None
    asking: AskingView | None
    new_card: str | None
    votes: dict[str, list[str]]
    again: list[str]
    knocking: list[Knocking]
    words: str | None
    faults: dict[str, str]
    playing: GameView
    zones: list[ZoneView]  # empty until the deal
    offers: list[OfferView]  # one for each entry of `moves`, in the same order
    prompt: str  # what the game asks of you, or of whom else; empty if it asks nothing now
    hands_on: bool  # you make even the moves that need no choice
    next: NextRoundView | None  # None before a table's first round, and for one who is left out
    late: bool  # you wait, in the phase "lobby", for the next round of a table in play
    watching: bool  # you are a watcher, and so not among `players`
    watchers: list[str]
    meanwhile: "Status | None"  # for one who is `late`: the round in play, as a watcher sees it
    talk: bool  # False at a table without talk
    warnings: list[str]  # sentences about the network, such as why the table can't be listed
    headline: str  # this and the next two are the view's
    actions: list[Action]
    notices: list[Notice]


class News(TypedDict):
    """A game event as this seat saw it, or one of: say, join, part, away, back, round, notice."""

    event: str
    n: NotRequired[int]  # counts from 1 what has a sentence, for as long as the seat runs
    player: NotRequired[str]
    target: NotRequired[str]
    what: NotRequired[str]
    cards: NotRequired[list[str | None]]
    text: NotRequired[str]
    later: NotRequired[list[str]]  # for your own talk: who is out of reach, and gets it when they are back
    # Each has `text`, unless it needs no telling. Talk has `speech`, and a game's event may have these:
    speech: NotRequired[str]  # what `player` says aloud: "Any sevens?"
    signs: NotRequired[list[str]]  # cards or properties to show in large
    mood: NotRequired[Literal["good", "bad", "big"]]  # for `player`; "big" is for the whole table
    linger: NotRequired[bool]  # the table must stay as it is for long enough to be learnt
    # Never kept for later reading, since an old scene may show a card that is face down by now.
    scene: NotRequired[Scene]


class HintReply(TypedDict):
    move: list[str]
    reason: str


class LineReading(TypedDict, total=False):
    """What a typed line means as a move. Empty if it is none."""

    move: list[str]
    question: str
    options: list[list[str]]  # the moves that the question offers
    too_soon: str  # a sentence without its end, which is what the table waits for


class Reply(TypedDict):
    view: TableView
    status: Status  # for scripts: a face draws the view
    news: list[News]
    hint: NotRequired[HintReply]
    reading: NotRequired[LineReading]
    usage: NotRequired[dict[str, str]]  # a line of help for each of the game's verbs
    game_file: NotRequired[str | None]  # with `usage`: the game's path, if it is from a file
    timed_out: NotRequired[bool]
