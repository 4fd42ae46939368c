"""The forgiving parser of the asking games: "Ben, do you have any kings?", "give orange star 3"."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from p2p_fish.engine.typed.parser import Parser
from p2p_fish.games.asking.typed_ask import could_be_ask, parse_ask
from p2p_fish.games.asking.typed_cards import describes, parse_cards
from p2p_fish.games.asking.typed_sets import exact_ask
from p2p_fish.games.asking.wish_words import is_tic, tic_features
from p2p_fish.kit import SetDeck
from p2p_fish.locale.messages import Message
from p2p_fish.words import MAX_WORDS, Unclear, first_word, is_filler, named, split

_VERBS = ("ask", "give", "lay", "keep")


class AskingParser(Parser):
    sayings: ClassVar[Mapping[str, str]] = {"go fish": "miss"}

    def read(self, line: str, offered: Sequence[list[str]] = ()) -> list[str] | None:
        now = self.situation
        if isinstance(now.deck, SetDeck):
            return exact_ask(line, now, now.deck) or super().read(line, offered)
        due = now.moves[0][0] if now.moves else "ask"
        if due not in (_VERBS if is_tic(now) else ["ask"]):  # a step of hands-on play
            return super().read(line, offered)
        verb, rest = self._split_verb(line)
        if verb:
            return self._arguments(verb, rest, offered)
        words = split(line)
        if offered and offered[0][0] in ("give", "lay") and not all(map(is_filler, words)):
            return self._arguments(offered[0][0], line, offered)
        if due != "ask" and tic_features(words):
            return self._arguments("give" if due == "give" else "lay", line, offered)
        if len(words) <= MAX_WORDS and could_be_ask(line, now):
            return self._arguments("ask", line, offered)
        asks_for_something = {"any", "have", "got"} & set(words) and not all(map(is_filler, words))
        if now.moves and due == "ask" and asks_for_something:
            return self._arguments("ask", line, offered)
        return None

    def _split_verb(self, line: str) -> tuple[str, str]:
        verb, rest = first_word(line, _VERBS)
        if verb and verb != "ask" and rest:
            # "Lay, any kings?" is for the player called Lay, and "give me your kings" is an ask.
            addressed = named([verb], self.situation.names) and (rest.startswith(",") or verb == "keep")
            if addressed and could_be_ask(rest, self.situation):
                return "", line
            if verb == "give" and split(rest)[:1] == ["me"]:
                return "ask", rest
        return verb, rest

    def _arguments(self, verb: str, text: str, offered: Sequence[list[str]]) -> list[str]:
        now, words = self.situation, split(text)
        if len(words) > MAX_WORDS:
            raise Unclear(Message("typed.ask.too-long", 'That is too long for a command. "help" lists them.'))
        if verb == "ask":
            return parse_ask(text, now, offered)
        if verb == "keep":
            described = tic_features(words)
            if described is None or not describes(described, now.new_card or ""):
                raise Unclear(
                    Message("typed.just-keep", '"keep" needs no other words: do you mean just "keep"?'),
                    [["keep"]],
                )
            return ["keep"]
        if not is_tic(now):
            raise Unclear(
                Message(
                    "typed.not-this-game",
                    'You have nothing to {verb} now: "{verb}" is for Go Ticking, and for hands-on play.',
                    verb=verb,
                )
            )
        return parse_cards(verb, text, now, [move for move in offered if move[0] == verb])
