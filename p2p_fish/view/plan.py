"""What a person asked for when they took a seat."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Plan:
    kind: Literal["solo", "host", "join", "resume", "watch"] = "solo"
    home: str = ""  # empty: the default home
    name: str | None = None
    language: str = "en"  # in which to say why no seat could be taken
    interface: str | None = None
    game: str = "go-fish"
    game_files: list[str] = field(default_factory=list)  # that this computer's user has named
    rules: dict[str, str] = field(default_factory=dict)
    bots: int = 0  # a solo game has at least one
    level: str = "normal"
    title: str | None = None
    players: int | None = None  # start as soon as this many seats are taken
    port: int = 0  # 0: any free port
    private: bool = False
    talk: bool = True
    watchers: bool = True
    any_table: bool = False  # join whichever table has a free seat
    runner: str | None = None  # the name of this computer, if it runs the seat for someone's browser
    target: str | None = None  # a title; or HOST:PORT, to join or watch; or an id, to resume
    auto: str | None = None  # the level at which the computer plays this seat
    hands_on: bool = False  # the person makes even the moves that need no choice
    pace: float = 0.0  # seconds before a bot's choice
