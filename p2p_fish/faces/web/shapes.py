"""All that the server tells a page, and all that a page may ask. The page's types are generated from this."""

from typing import Any, Literal, NotRequired, TypedDict

from msgspec import Raw, Struct, field

from p2p_fish.actions import Action
from p2p_fish.client.games import ListedGame, PresetInfo
from p2p_fish.client.history import UnfinishedGame
from p2p_fish.errors import Failure
from p2p_fish.view.model import Notice, TableView
from p2p_fish.view.status import HintReply, News

TalkMode = Literal["free", "phrases", "off"]
NamesMode = Literal["free", "given"]

# What the server tells.


class InvitationView(TypedDict):
    url: str
    address: str
    code: str
    qr: str  # the picture, as a data: URL


class Labelled(TypedDict):
    id: str
    label: str


class PlayerState(TypedDict):
    """A player whose key this browser holds."""

    id: str
    name: str
    settings: dict[str, Any]  # the page's own; the server reads only `language`
    decks: list[Labelled]
    seated: bool
    returning: bool  # a seat is being taken
    table: str | None  # the id of the table, if others can come to it
    invitation: InvitationView | None  # straight to that table
    ended: Failure | None  # why the last seat ended, if not by choice
    unfinished: list[UnfinishedGame]


class TableSeat(TypedDict):
    name: str
    bot: bool
    here: bool
    points: int | None  # None before the deal, and where passers-by aren't told
    wins: int
    awaited: bool
    won: bool


class TableRow(TypedDict):
    """What a passer-by may know of a table."""

    id: str
    table: str
    game: str
    title: str  # the game's
    host: str
    stage: Literal["waiting", "playing", "result"]
    private: bool
    seats: list[TableSeat]
    problem: str


class StandingRow(TypedDict):
    name: str
    place: int
    games: int
    wins: int
    points: int


class Locked(TypedDict):
    text: str
    asks_code: bool  # otherwise only the host's yes lets this browser in


class State(TypedDict):
    locked: Locked | None  # while it is set, the rest is empty but for the languages
    language: str
    languages: list[Labelled]
    players: list[PlayerState]
    names: NamesMode  # "given": a typed name is shown only to the host
    talk: TalkMode
    phrases: list[Labelled]
    privacy: str
    invitation: InvitationView | None
    notices: list[Notice]  # from the serving computer, for every screen; `answer` runs their actions
    pause: str | None  # covers the page
    standing: list[StandingRow] | None  # at the end of a lesson or an evening
    tables: list[TableRow] | None  # while they are wished for
    tables_problem: str


class SeatUpdate(TypedDict):
    player: str  # an id, or "tv"
    view: TableView | None  # None: not at a table
    news: list[News]
    fresh: bool  # the news is live, and has its scenes
    reset: bool  # the news starts the story anew
    cursor: str


class HostPlayer(TypedDict):
    id: str
    name: str  # as the player typed it
    shown_as: str
    device: str
    here: bool
    group: int | None  # the place of their table in `groups`
    table: str | None  # where they sit now
    table_id: str | None  # another computer may have a table of the same name
    points: int | None
    awaited: bool
    slow: bool  # the table has waited for them for a while
    late: bool  # they play from the next round on
    trouble: str  # why they couldn't be seated
    actions: list[Action]


class HostState(TypedDict):
    language: str
    invitation: InvitationView
    players: list[HostPlayer]
    decks: list[Labelled]
    groups: list[str]  # the titles of the tables that the host has made
    tables: list[TableRow]
    requests: list[Notice]
    actions: list[Action]
    in_class: bool
    games_over: int  # changes whenever the results may have
    talk: TalkMode
    names: NamesMode
    pause: str | None
    standing: list[StandingRow] | None


class PlayedGame(TypedDict):
    title: str
    when: str
    score: int
    won: bool


class PlayerResult(TypedDict):
    name: str
    shown_as: str
    wins: int
    points: int
    games: list[PlayedGame]  # the oldest first


class CallReply(TypedDict):
    number: int
    answer: NotRequired[Any]
    failure: NotRequired[Failure]


class Push(TypedDict):
    """One message from the server."""

    state: NotRequired[State]
    seats: NotRequired[list[SeatUpdate]]
    replies: NotRequired[list[CallReply]]
    host: NotRequired[HostState]
    refused: NotRequired[str]  # why this page isn't the host's
    stopped: NotRequired[bool]


class Games(TypedDict):
    games: list[ListedGame]
    levels: list[Labelled]
    decks: list[Labelled]  # the built-in ones


class Setup(TypedDict):
    rules: dict[str, str]
    minutes: int
    warning: str
    presets: list[PresetInfo]


class DeckView(TypedDict):
    id: str
    title: str
    sets: list[list[str]]


class Done(TypedDict):
    hint: NotRequired[HintReply]


class SavedFile(TypedDict):
    name: str
    data: bytes


# What a page asks.


class Wishes(Struct, kw_only=True):
    """They hold for one page, which repeats them whenever it connects."""

    languages: list[str] = []  # the best first
    tables: bool = False
    tv: bool | str = False  # follow the tables; or the id of one to follow for as long as it lasts


class Hello(Struct, kw_only=True):
    """A page's first message."""

    key: str  # the browser's secret, which it made itself
    tab: str = ""  # with a call's number, it tells a call that is sent again
    wishes: Wishes = field(default_factory=Wishes)
    invitation: str = ""
    cursors: dict[str, str] = {}
    inflates: bool = False


class Call(Struct):
    number: int
    name: str
    args: Raw


class Code(Struct):
    code: str


class Name(Struct):
    name: str


class Words(Struct):
    words: list[str]


class ForPlayer(Struct, kw_only=True):
    player: str


class Keep(ForPlayer, kw_only=True):
    settings: dict[str, Any]  # merged into those that are kept


class GameChoice(Struct, kw_only=True):
    game: str | None = None
    preset: str | None = None  # its id
    rules: dict[str, str] = {}  # these win over the preset
    cards: str | None = None  # the id of a built-in deck, or of one that a player keeps
    players: int | None = None


class Seating(GameChoice, kw_only=True):
    size: int  # of a table, about
    talk: TalkMode = "phrases"
    names: NamesMode = "given"


class Period(Struct):
    all: bool = False  # otherwise this lesson or evening


class Narrowing(Struct, kw_only=True):
    """Who wants to play, and for how long. 0 means that it doesn't matter."""

    player: str = ""  # whose last games come first
    players: int = 0
    age: int = 0
    minutes: int = 0


class Sit(GameChoice, kw_only=True):
    player: str
    kind: Literal["solo", "host", "join", "watch", "resume"]
    table: str = ""  # a table's id, or an unfinished game's
    along: list[str] = []  # more of this browser's players, who join the same table
    bots: int = 0
    level: str = "normal"
    title: str | None = None
    private: bool = False
    talk: bool = True
    watchers: bool = True
    hands_on: bool = False


class Do(ForPlayer, kw_only=True):
    words: list[str]  # of one of the view's actions, or of a move
    moment: str = ""
    choice: GameChoice | None = None  # for an action with the form "game"


class Say(ForPlayer, kw_only=True):
    text: str = ""
    phrase: str = ""  # its id


class OfGame(ForPlayer, kw_only=True):
    id: str


class NewDeck(Struct, kw_only=True):
    player: str = ""  # the host's page has none
    text: str = ""  # as pasted
    file: bytes = b""  # as saved


class OfDeck(Struct, kw_only=True):
    player: str = ""
    id: str
