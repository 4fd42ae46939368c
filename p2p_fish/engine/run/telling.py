"""Asks a game for its words. Whatever it answers is made plain text, and a mistake there never stops play."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake, fault_in_game
from p2p_fish.engine.model.moves import Hand, Move, SeatNo, as_cards
from p2p_fish.engine.model.picks import Pick, usual_prompt
from p2p_fish.engine.model.wording import Told, Words, tidied
from p2p_fish.engine.model.zones import HAND, Zone
from p2p_fish.engine.run.engine import Engine
from p2p_fish.locale.messages import Message, Plural, joined

_T = TypeVar("_T")
_MAX_SENTENCE = 600


class Offer(NamedTuple):
    move: Move
    label: str
    picks: Sequence[Pick]


class Teller:
    """Where a game's words fail, the mistake is told in their place, and kept in `faults`."""

    def __init__(self, engine: Engine, names: Sequence[str], you: SeatNo | None) -> None:
        self.faults: list[str] = []
        self._engine = engine
        self._game = engine.asked
        self._say = Words(names, you, engine.game.deck)

    def tell(self, event: Event) -> Told | None:
        if event.kind == "end" and self._engine.fault:
            over = Message("told.fault", "The game can't go on, and that is no player's fault.")
            return Told(joined([over, self._engine.fault.message]))

        def told() -> Told | None:
            answer = self._game.tell(event, self._say)
            if not answer:
                return None
            answer = answer if isinstance(answer, Told) else Told(answer)
            signs = [sign for sign in map(_text, as_cards(answer.signs)) if sign]
            if answer.mood not in ("", "good", "bad", "big"):
                raise Mistake(f'a mood is "good", "bad" or "big", and not {answer.mood!r}')
            return replace(answer, text=_text(answer.text), speech=_text(answer.speech), signs=signs)

        return self._guarded("tell", told, Told)

    def prompt(self, hand: Hand) -> str:
        if (holder := self._engine.fan) is not None:
            return Message(
                "take.prompt", "Your turn: take one of {name}'s cards.", name=self._say.name(holder)
            )
        return self._sentence("prompt", lambda: self._game.prompt(hand, self._say))

    def waiting(self) -> str:
        if (holder := self._engine.fan) is not None:
            return self._say.sentence(
                holder,
                "take.waiting",
                "Waiting for {taker} to take one of your cards.",
                "Waiting for {taker} to take one of {name}'s cards.",
                taker=self._say.name(self._game.speaker),
            )
        return self._sentence("waiting", lambda: self._game.waiting(self._say))

    def note(self) -> str:
        return self._sentence("note", lambda: self._game.note(self._say))

    def score(self, points: int) -> str:
        return self._guarded(
            "say_score", lambda: _text(self._game.say_score(points, self._say)), lambda _: str(points)
        )

    def result(self) -> str:
        if not self._game.ending or self._engine.fault:
            return ""
        return self._sentence("say_result", lambda: self._game.say_result(self._say))

    def why_not(self, words: Sequence[str], hand: Hand) -> str:
        if (holder := self._engine.fan) is not None:
            return Plural(
                "take.why-not",
                "It is your turn to take one of {name}'s cards: take 1.",
                "It is your turn to take one of {name}'s cards: take a number from 1 to {count}.",
                count=self._game.counts[holder],
                name=self._say.name(holder),
            )
        return self._sentence("why_not", lambda: self._game.why_not(words, hand, self._say))

    def offer(self, move: Move, hand: Hand) -> Offer:
        if (holder := self._engine.fan) is not None:
            parts = {"name": self._say.name(holder), "place": move.what}
            label: str = Message("take.label", "Take {name}'s card {place}", **parts)
            picks = [
                Pick("place", move.what, Message("take.place", "card {place}", **parts), HAND.of(holder))
            ]
        else:
            label = self._sentence("label", lambda: self._game.label(move, self._say))
            picks = self._guarded(
                "picks", lambda: _picks(self._game.picks(move, hand, self._say)), lambda _: []
            )
        deck = self._game.deck
        return Offer(
            move, label, [replace(pick, prompt=pick.prompt or usual_prompt(pick, deck)) for pick in picks]
        )

    def _sentence(self, hook: str, ask: Callable[[], str]) -> str:
        return self._guarded(hook, lambda: _text(ask()), str)

    def _guarded(self, hook: str, ask: Callable[[], _T], instead: Callable[[str], _T]) -> _T:
        try:
            return ask()
        except Exception as error:
            self.faults.append(fault_in_game(type(self._game), error, hook).message)
            return instead(self.faults[-1])


def why_not(engine: Engine, words: Sequence[str], hand: Hand, names: Sequence[str]) -> str:
    return Teller(engine, names, engine.game.speaker).why_not(words, hand)


def _text(answer: object) -> str:
    if not isinstance(answer, str):
        raise Mistake(f"text was expected, and this gave {answer!r}")
    return tidied(answer, _MAX_SENTENCE)


def _picks(picks: Iterable[Pick]) -> list[Pick]:
    picks = list(picks)
    for pick in picks:
        if not (isinstance(pick, Pick) and isinstance(pick.zone, Zone | None)):
            raise Mistake("`picks` must give Picks, and the `zone` of each must be a Zone")
        for word in (pick.kind, pick.value, pick.label, pick.group, pick.sign, pick.prompt, *pick.cards):
            _text(word)
    return picks
