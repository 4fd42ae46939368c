"""Reads the commands that name players. Nobody is ever acted on without being named."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2p_fish.locale.messages import Message, listed
from p2p_fish.words import Unclear, begun, is_filler, named, quoted, split

if TYPE_CHECKING:
    from p2p_fish.view.model import TableView
ABOUT_PLAYERS = ("admit", "kick", "drop", "nudge", "cover", "partner")


def offered_for(verb: str, view: TableView) -> list[str]:
    """Return the players whom the view's actions of this verb name."""
    return [name for each in view["actions"] if each["words"][0] == verb for name in each["words"][1:]]


def everyone(view: TableView) -> list[str]:
    """Return all who play, wait for the next round, watch or knock."""
    seats = [*view["seats"], *(view["room"]["seats"] if view["room"] else ())]
    others = [name for verb in ABOUT_PLAYERS for name in offered_for(verb, view)]
    return list(dict.fromkeys([*(seat["name"] for seat in seats), *view["watchers"], *others]))


def parse_players(verb: str, text: str, view: TableView) -> list[str]:
    """Whether the command may be given for that player is for the seat to say."""
    names = offered_for(verb, view) if verb == "admit" else everyone(view)
    if text in names:
        return [verb, text]
    if verb == "admit":
        # Only the seat knows who has knocked before, and so whether the start of a name is safe to go by.
        if typed := " ".join(word for word in text.split() if not all(map(is_filler, split(word)))):
            return [verb, typed]
        if not names:
            raise Unclear(Message("typed.nobody-knocks", "Nobody is waiting to be let in."))
        raise _who(names, verb)
    others = [name for name in names if name != view["you"]]
    if not others:
        raise Unclear(Message("typed.nobody-else", "Nobody else is at the table."))
    chosen = _named_in(split(text), names, others, verb)
    if not chosen or (len(chosen) > 1 and verb != "drop"):
        raise _who(chosen or offered_for(verb, view) or others, verb)
    return [verb, *chosen]


def _named_in(words: list[str], names: list[str], others: list[str], verb: str) -> list[str]:
    chosen: list[str] = []
    while words:
        # The longest run first: "Mary Ann" is one player, even where Mary and Ann play too.
        for end in range(len(words), 0, -1):
            run = words[:end]
            only_filler = all(map(is_filler, run)) and (chosen or end < len(words))
            found = named(run, names) or ([] if only_filler else begun(run, others))
            if found:
                break
        if len(found) > 1:
            raise _who(found, verb, *chosen)
        if not found and not is_filler(words[0]):
            question = Message(
                "typed.no-such-player",
                "Nobody here is called {typed}: do you mean {names}?",
                typed=quoted(words[0]),
                names=listed(others, "or"),
            )
            raise Unclear(question, [[verb, name] for name in others])
        chosen += [name for name in found if name not in chosen]
        words = words[end:]
    return chosen


def _who(names: list[str], *before: str) -> Unclear:
    question = Message("typed.who", "Who do you mean: {names}?", names=listed(names, "or"))
    return Unclear(question, [[*before, name] for name in names])
