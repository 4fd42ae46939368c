"""Asks a game for its words. Whatever it answers is made plain text, and a mistake there never stops play."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from p2p_fish.engine.bases.match import Match
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.faults import Mistake, fault_in_game
from p2p_fish.engine.model.moves import Hand, Move, SeatNo, as_cards
from p2p_fish.engine.model.operations import Interrupt
from p2p_fish.engine.model.picks import Pick, usual_label, usual_prompt
from p2p_fish.engine.model.state import Pause
from p2p_fish.engine.model.wording import Told, Words, tidied
from p2p_fish.engine.model.zones import HAND, Zone
from p2p_fish.engine.run.due import Choosing, Due, Speak
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.worker import DONE
from p2p_fish.locale.messages import Message, Plural, joined, listed

_T = TypeVar("_T")
_MAX_SENTENCE = 600


class WordedMove(NamedTuple):
    move: Move
    label: str
    picks: Sequence[Pick]


class Teller:
    """Where a game's words fail, the mistake is told in their place, and kept in `faults`."""

    def __init__(self, engine: Engine, names: Sequence[str], you: SeatNo | None) -> None:
        self.faults: list[str] = []
        self._engine = engine
        self._game = (engine if you is None else engine.as_speaker(you)).asked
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
        if isinstance(pause := self._engine.at_once, Pause):
            if pause.verb == DONE:
                return Message(
                    "look.prompt", "Look at the cards, and remember them: you won't see them again."
                )
            return Message("ready.prompt", "The deal is over. Go on when you have seen the scores.")
        if (holder := self._engine.taken_from) is not None:
            return Message(
                "take.prompt", "Your turn: take one of {name}'s cards.", name=self._say.name(holder)
            )
        return self._sentence("prompt", lambda: self._game.prompt(hand, self._say))

    def waiting(self, choosers: Sequence[SeatNo] = ()) -> str:
        """`choosers` have yet to answer, of those who choose at once."""
        if self._engine.at_once:
            if not choosers:
                return Message("game.waiting-for-all", "Waiting for the other players.")
            return Message("game.waiting", "Waiting for {name}.", name=listed(map(self._say.name, choosers)))
        if (holder := self._engine.taken_from) is not None:
            return self._say.sentence(
                holder,
                "take.waiting",
                "Waiting for {taker} to take one of your cards.",
                "Waiting for {taker} to take one of {name}'s cards.",
                taker=self._say.name(self._game.speaker),
            )
        return self._sentence("waiting", lambda: self._game.waiting(self._say))

    def note(self) -> str:
        note = self._sentence("note", lambda: self._game.note(self._say))
        if not self._engine.lays_openly:
            return note
        warning = Message(
            "game.lays-openly",
            "A card that you put face down is no secret here: this game's file tells it to every computer.",
        )
        return joined([note, warning])

    def score(self, points: int) -> str:
        return self._guarded(
            "say_score", lambda: _text(self._game.say_score(points, self._say)), lambda _: str(points)
        )

    def seat_note(self, seat: SeatNo) -> str:
        return self._sentence("say_seat", lambda: self._game.say_seat(seat, self._say))

    def goal(self) -> str:
        game = self._game
        return self._sentence("say_goal", lambda: game.say_goal(self._say)) if isinstance(game, Match) else ""

    def remark(self, remark: object) -> str:
        if remark is None or not isinstance(game := self._game, Match):
            return ""
        return self._sentence("say_remark", lambda: game.say_remark(remark, self._say))

    def groups(self, hand: Hand) -> list[tuple[str, list[Card]]]:
        def groups() -> list[tuple[str, list[Card]]]:
            given = self._game.hand_groups(hand, self._say)
            return [
                (_text(label), [card for card in cards if card in hand]) for label, cards in given if cards
            ]

        return self._guarded("hand_groups", groups, lambda _: [])

    def result(self) -> str:
        if not self._game.ending or self._engine.fault:
            return ""
        return self._sentence("say_result", lambda: self._game.say_result(self._say))

    def why_not(self, words: Sequence[str], hand: Hand) -> str:
        if isinstance(self._engine.at_once, Pause):
            return self.prompt(hand)
        if (holder := self._engine.taken_from) is not None:
            return Plural(
                "take.why-not",
                "It is your turn to take one of {name}'s cards: take 1.",
                "It is your turn to take one of {name}'s cards: take a number from 1 to {count}.",
                count=self._game.counts[holder],
                name=self._say.name(holder),
            )
        return self._sentence("why_not", lambda: self._game.why_not(words, hand, self._say))

    def offer(self, move: Move, hand: Hand) -> WordedMove:
        if isinstance(self._engine.at_once, Pause):
            is_look = move.verb == DONE
            return WordedMove(
                move,
                Message("look.done", "Done looking") if is_look else Message("ready.label", "Next deal"),
                [],
            )
        if self.unasked_after(move):
            return WordedMove(move, self.label(move), [])
        if (holder := self._engine.taken_from) is not None:
            parts = {"name": self._say.name(holder), "place": move.what}
            label: str = Message("take.label", "Take {name}'s card {place}", **parts)
            picks = [
                Pick("place", move.what, Message("take.place", "card {place}", **parts), HAND.of(holder))
            ]
        else:
            label = self.label(move)
            picks = self._guarded(
                "picks", lambda: _picks(self._game.picks(move, hand, self._say)), lambda _: []
            )
        deck = self._game.deck
        return WordedMove(
            move, label, [replace(pick, prompt=pick.prompt or usual_prompt(pick, deck)) for pick in picks]
        )

    def label(self, move: Move) -> str:
        return self._sentence("label", lambda: self._game.label(move, self._say))

    def group_label(self, verb: str) -> str:
        """Return the label of a bare verb. A game may not expect to be asked for one."""
        try:
            return _text(self._game.label(Move(verb), self._say))
        except Exception:
            return usual_label(Move(verb), self._say)

    def unasked_after(self, move: Move) -> float:
        """Return after how many seconds a face makes this move for its person; 0 if it never does."""
        chance = self._engine.at_once
        return chance.seconds if isinstance(chance, Interrupt) and move == Move(chance.otherwise) else 0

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


def why_no_move(due: Due | None, names: Sequence[str]) -> str:
    if due is None:
        return Message("move.game-over", "The game is over, so there are no more moves.")
    if not isinstance(due, Speak | Choosing):
        return Message("move.cards-moving", "The cards are moving: wait a moment.")
    waited_for = listed(names[seat] for seat in (due.seats if isinstance(due, Choosing) else [due.seat]))
    return Message("move.not-yours", "It isn't your move yet: wait for {name}.", name=waited_for)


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
