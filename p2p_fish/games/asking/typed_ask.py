"""Reads a typed ask.

A player may be called King, Violet or Do, so no word is taken to be a name or a wish by itself. Every
way to read the whole line as one name, one wish and filler is listed. If the readings disagree, we ask.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2p_fish.engine.model.decks import COLOURS, NUMBERS, RANKS, SHAPES, SUITS
from p2p_fish.engine.typed.parser import Situation, TooSoon
from p2p_fish.games.asking.wish_words import (
    begun,
    card_features,
    features,
    is_card_word,
    is_known,
    is_tic,
    tic_features,
    wish_name,
)
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.words import Unclear, named, quoted, split

# What comes after one of these is a wish, even if a player has that name too.
_BEFORE_A_WISH = frozenset({"for", "a", "an", "any", "some", "the", "your", "have", "got"})


class _Reading(NamedTuple):
    name: str | None
    wish: tuple[str, ...]  # Its features; empty if the line names no wish.


def asks_by_card(now: Situation) -> bool:
    return now.rules.get("ask") == "card"


def all_wishes(now: Situation) -> list[str]:
    if is_tic(now):
        return [*NUMBERS, *SHAPES, *COLOURS]
    return [rank + suit for rank in RANKS for suit in SUITS] if asks_by_card(now) else list(RANKS)


def parse_ask(text: str, now: Situation, offered: Sequence[list[str]] = ()) -> list[str]:
    """Return ["ask", name, wish] for a line without its verb. `offered` is the choice that we last gave."""
    for name in now.names:
        for lead in (f"{name} ", f"{name} for "):
            if text.startswith(lead) and text[len(lead) :] in all_wishes(now):
                return ["ask", name, text[len(lead) :]]

    readings = _readings(text, now)
    if not readings:
        raise _puzzled(text, now)
    moves: list[list[str]] = []
    questions: list[Unclear] = []
    for reading in readings:
        try:
            move = _complete(reading, now, offered)
        except Unclear as question:
            questions.append(question)
        else:
            if move not in moves:
                moves.append(move)
    if len(moves) == 1 and not questions:
        return moves[0]
    if len(readings) == 1:
        raise questions[0]
    raise _which_reading(readings, moves, questions, now)


def could_be_ask(text: str, now: Situation) -> bool:
    """Tell whether a line with no verb names a player or a wish."""
    tic = is_tic(now)
    return any(reading.name or reading.wish for reading in _readings(text, now)) or any(
        named([word], now.names) or (word != "a" and is_card_word(word, tic)) for word in split(text)
    )


def _asks(now: Situation) -> list[list[str]]:
    return [move for move in now.moves if move[0] == "ask"]


def _wish(words: Sequence[str], now: Situation) -> tuple[str, ...] | None:
    """Return the features of the one wish in `words`, or None if they hold anything else."""
    if is_tic(now):
        found = tic_features(words)
        return None if found is None or len(found) > 1 else tuple(found)
    found = card_features(words, asks_by_card(now))
    if found is None:
        return None
    ranks, suits = [f for f in found if f in RANKS], [f for f in found if f in SUITS]
    return None if len(ranks) > 1 or len(suits) > 1 else (*ranks, *suits)


def _spans(words: Sequence[str], now: Situation) -> Iterator[tuple[int, int, str, bool]]:
    """Yield (start, end, name, spelled in full) for every run of words that may be a player."""
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            run = words[start:end]
            if not begun(run, now.names):
                break
            full = named(run, now.names)
            for name in full or begun(run, now.others):
                yield start, end, name, bool(full)


def _readings(text: str, now: Situation) -> list[_Reading]:
    """Return the readings of the most convincing kind that there is."""
    words = split(text)
    tic = is_tic(now)
    addressed = len(split(text.replace(":", ",").partition(",")[0]))
    certain, likely, doubtful = [], [], []
    if (wish := _wish(words, now)) is not None:
        likely.append(_Reading(None, wish))
    for start, end, name, full in _spans(words, now):
        wish = _wish([*words[:start], *words[end:]], now)
        if wish is None:
            continue
        before, after = words[start - 1] if start else "", words[end] if end < len(words) else ""
        only_a_name = not all(is_known(word, tic) for word in words[start:end])
        leads = start == 0 and bool(wish) and after != "you"
        reading = _Reading(name, wish)
        if only_a_name:
            likely.append(reading)
        elif wish and (before in ("from", "ask") or (leads and (after in ("for", "do") or end == addressed))):
            certain.append(reading)
        elif leads or (full and before not in _BEFORE_A_WISH and after != "you"):
            likely.append(reading)
        else:
            doubtful.append(reading)
        # "do 7" has nothing for "do" to fill, if Do sits at the table.
        if full and leads and _Reading(None, wish) in likely:
            likely.remove(_Reading(None, wish))
    return list(dict.fromkeys(certain or likely or doubtful))


def _complete(reading: _Reading, now: Situation, offered: Sequence[list[str]]) -> list[str]:
    """Fill in what the reading leaves out, where there is only one way to."""
    name, wish = reading
    tic = is_tic(now)
    answers = [move for move in offered if move[0] == "ask" and _fits(move, reading)]
    if len(answers) == 1 and (name or wish):
        return answers[0]

    targets = [name] if name else _distinct(answers or _asks(now), 1) or now.others
    fitting = answers or [move for move in _asks(now) if _fits(move, _Reading(None, wish))]
    what = "".join(wish)
    if what in all_wishes(now):
        if len(targets) == 1:
            return ["ask", targets[0], what]
        raise Unclear(
            Message(
                "typed.ask.whom",
                "Who do you want to ask for {wish}: {names}?",
                wish=wish_name(what, now.deck),
                names=listed(targets, "or"),
            ),
            [["ask", target, what] for target in targets],
        )
    if not _asks(now):
        raise TooSoon(Message("typed.ask.too-soon", "It is not your turn to ask"))
    if name and name not in (allowed := _distinct(_asks(now), 1)):
        others = listed(allowed, "or")
        if name == now.you:
            raise Unclear(Message("asking.yourself", "You can't ask yourself: ask {others}.", others=others))
        raise Unclear(
            Message("typed.ask.not-now", "You can't ask {name} now: ask {others}.", name=name, others=others)
        )

    whom = targets[0] if len(targets) == 1 else "NAME"
    if wish and not tic and not asks_by_card(now):
        if wish[0] in SUITS:
            raise Unclear(
                Message(
                    "typed.ask.suit",
                    'In this game you ask for a rank, not a suit: try "{move}".',
                    move=f"ask {whom} {_asks(now)[0][2]}",
                )
            )
        raise Unclear(
            Message(
                "typed.ask.card",
                'In this game you ask for a whole rank, not one card: do you mean "{move}"?',
                move=f"ask {whom} {wish[0]}",
            ),
            [["ask", target, wish[0]] for target in targets],
        )
    wishes = _distinct(fitting, 2)
    if not wishes:
        choice = listed(_distinct(_asks(now), 2), "or")
        raise Unclear(
            Message(
                "typed.ask.lacking",
                "Name one card that you lack, of a rank that you hold: {choices}.",
                choices=choice,
            )
        )
    options = [["ask", target, what] for target in targets for what in wishes]
    if len(wishes) == 1 and what in RANKS:
        return _complete(_Reading(name, features(wishes[0])), now, offered)
    if len(targets) > 1 and not wish:
        raise Unclear(
            Message(
                "typed.ask.both",
                'Who do you want to ask, and for what? Try "{move}".',
                move=" ".join(options[0]),
            ),
            options,
        )
    choice = Message("typed.ask.properties", "a number, a shape or a colour") if tic else listed(wishes, "or")
    if len(targets) == 1:
        raise Unclear(
            Message(
                "typed.ask.what-of",
                "What do you want to ask {name} for: {choices}?",
                name=whom,
                choices=choice,
            ),
            options,
        )
    raise Unclear(
        Message("typed.ask.what", "What do you want to ask for: {choices}?", choices=choice), options
    )


def _fits(move: list[str], reading: _Reading) -> bool:
    return reading.name in (None, move[1]) and set(reading.wish) <= set(features(move[2]))


def _distinct(moves: Sequence[list[str]], position: int) -> list[str]:
    return list(dict.fromkeys(move[position] for move in moves))


def _which_reading(
    readings: list[_Reading], moves: list[list[str]], questions: list[Unclear], now: Situation
) -> Unclear:
    options = list(moves)
    options += [move for question in questions for move in question.options if move not in options]
    if not options:
        return questions[0]
    if len({reading.wish for reading in readings}) == 1:
        return Unclear(
            Message("typed.ask.who", "Who do you mean: {names}?", names=listed(_distinct(options, 1), "or")),
            options,
        )
    spelled = listed([f'"ask {name} for {what}"' for _, name, what in moves or options[:1]], "or")
    if questions:
        return Unclear(
            Message(
                "typed.ask.ways-or-else",
                "That can be read in more than one way: do you mean {moves}, or something else?",
                moves=spelled,
            ),
            options,
        )
    return Unclear(
        Message(
            "typed.ask.ways", "That can be read in more than one way: do you mean {moves}?", moves=spelled
        ),
        options,
    )


def _puzzled(text: str, now: Situation) -> Unclear:
    """Say which part of a line with no reading is the trouble."""
    words = split(text)
    tic = is_tic(now)
    spans = [(start, end, name) for start, end, name, _ in _spans(words, now)]
    in_names = {index for start, end, _ in spans for index in range(start, end)}
    unknown = [w for index, w in enumerate(words) if index not in in_names and not is_known(w, tic)]
    people = {name for start, _, name in spans if not is_known(words[start], tic)}
    if not unknown:
        return Unclear(_one_at_a_time(sorted(people), now))
    parts = {"word": quoted(unknown[0]), "names": listed(now.others, "or")}
    if not people and any(word != "a" and is_card_word(word, tic) for word in words):
        return Unclear(
            Message("typed.ask.nobody", "Nobody here is called {word}: do you mean {names}?", **parts)
        )
    if tic:
        choice: str = Message(
            "typed.ask.all-properties",
            "a number from 1 to 5, a shape ({shapes}) or a colour ({colours})",
            shapes=joined(map(now.deck.say, SHAPES), ", "),
            colours=joined(map(now.deck.say, COLOURS), ", "),
        )
    elif not (choice := listed(_distinct(_asks(now), 2), "or")):
        choice = (
            Message("typed.ask.a-card", "a card, as QH")
            if asks_by_card(now)
            else Message("typed.ask.a-rank", "a rank")
        )
    return Unclear(
        Message(
            "typed.ask.unknown",
            "I don't know {word}: you can ask {names} for {choices}.",
            choices=choice,
            **parts,
        )
    )


def _one_at_a_time(people: list[str], now: Situation) -> str:
    if len(people) > 1:
        return Message(
            "typed.ask.one-player",
            "You can ask only one player at a time: {names}?",
            names=listed(people, "or"),
        )
    if is_tic(now):
        return Message(
            "typed.ask.one-property",
            "You can ask for only one number, one shape or one colour at a time: which one?",
        )
    if asks_by_card(now):
        return Message("typed.ask.one-card", "You can ask for only one card at a time: which one?")
    return Message("typed.ask.one-rank", "You can ask for only one rank at a time: which one?")
