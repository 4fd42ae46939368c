"""A round as its feeder draws it, for a watcher who lacks its game's file and so can check nothing.

No code crosses the network. The feeder follows the round as any watcher would, so it draws no hidden card.
"""

import functools
import json
from collections.abc import Collection, Sequence
from typing import Any

import msgspec

from p2p_fish import clock
from p2p_fish.engine.model.decks import STANDARD_DECK, TIC_DECK
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.rules import Rules
from p2p_fish.node.reports.blank import blank_status
from p2p_fish.node.reports.watch_report import watched_round
from p2p_fish.table.charter import Charter, players_in
from p2p_fish.table.log.entry import Entry
from p2p_fish.table.onlooker import Onlooker
from p2p_fish.table.wire import Malformed
from p2p_fish.text import MAX_TITLE, clean
from p2p_fish.view.build.facts import RoundFacts
from p2p_fish.view.round import Standing, news_of
from p2p_fish.view.status import News, Status

_EVENTS = 40  # the last so many are in each picture
_SENTENCE = 400
_WORK_SECONDS = 0.03  # at a time, since the players come first
_DRAWN = (
    "phase", "step", "head", "round", "players", "pile", "turn", "waiting_for", "result", "tally",
    "tally_autoplayed", "progress", "faults", "playing", "zones", "prompt",
)  # fmt: skip


class Hearsay(msgspec.Struct):
    status: Status
    standings: list[Standing]
    result_line: str
    events: int  # how many there have been
    news: list[News]  # the last of them

    def facts(self, game: str, title: str, you: str) -> RoundFacts:
        rules = unknown_rules(game, self.status["playing"]["title"])
        status: Any = blank_status(title, rules, you)
        drawn: Any = msgspec.to_builtins(self.status)  # a copy, since the view is built into it
        status |= {key: drawn[key] for key in _DRAWN}
        if status["result"]:
            status["result"] |= {"verified": False, "signed_by": []}
        return RoundFacts(status, rules, self.standings, result_line=self.result_line)


class Painter:
    def __init__(self, charter: Charter) -> None:
        self._onlooker = Onlooker(charter)
        self._drawn: tuple[object, bytes] = None, b""

    def picture(self, chain: Sequence[Entry], away: Collection[bytes], paused: bool) -> bytes:
        """Return the round as far as this chain goes, or nothing until we have caught up with it."""
        onlooker, deadline = self._onlooker, clock.now() + _WORK_SECONDS
        for entry in chain[len(onlooker.log.chain) :]:
            if clock.now() > deadline:
                return b""
            for message in entry.all_messages():
                onlooker.receive(message.blob)
            if not onlooker.reach(entry.head):
                self._onlooker = Onlooker(onlooker.charter)  # our chain gave way to another
                return b""
        if self._drawn[0] != (state := (onlooker.log.final.head, set(away), paused)):
            self._drawn = state, self._draw(away, paused)
        return self._drawn[1]

    def _draw(self, away: Collection[bytes], paused: bool) -> bytes:
        onlooker, charter = self._onlooker, self._onlooker.charter
        shown = RoundFacts(watched_round(onlooker, "", away, paused), charter.rules)
        shown.status["pid"], shown.status["warnings"], shown.status["rules"] = 0, [], {}
        events, news = 0, []
        if played := onlooker.round:
            shown.rank(played, None)
            events = len(played.events)
            news = [each for each, _ in news_of(played, None, charter.names, max(0, events - _EVENTS))]
        parts = shown.status, shown.standings, shown.result_line, events, news
        return json.dumps(dict(zip(Hearsay.__struct_fields__, parts, strict=True))).encode()


def read_hearsay(data: bytes, charter: bytes) -> Hearsay:
    """Return a picture of the round with this charter, made harmless. Raises Malformed."""
    try:
        heard = msgspec.convert(_cleaned(msgspec.json.decode(data)), Hearsay)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Malformed("not a picture") from None
    status, names = heard.status, [each.name for each in players_in(charter)]
    if [each["name"] for each in status["players"]] != names or any(
        zone["owner"] not in (None, *names) for zone in status["zones"]
    ):
        raise Malformed("a picture of other players")
    deck = {"standard": STANDARD_DECK, "tic": TIC_DECK}.get(status["playing"]["deck"])
    if deck and not all(card in deck.place for zone in status["zones"] for card in zone["cards"] if card):
        raise Malformed("a picture of other cards")
    # A feeder must not put words into a player's mouth, nor pass its own off as this program's.
    heard.news = [
        {"event": "game", "text": each["text"]} if "text" in each else {"event": "game"}
        for each in heard.news
    ]
    return heard


@functools.lru_cache(maxsize=8)
def unknown_rules(game: str, title: str = "") -> Rules:
    """Return a stand-in for a game that this computer lacks."""
    name = clean(game, MAX_TITLE)
    return Rules(
        name, {}, type("UnknownGame", (Game,), {"name": name, "title": clean(title, MAX_TITLE) or name})
    )


def _cleaned(value: object) -> object:
    if isinstance(value, dict):
        return {_cleaned(key): _cleaned(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    return clean(value, _SENTENCE) if isinstance(value, str) else value
