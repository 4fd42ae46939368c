"""Reads the commands that name players."""

from __future__ import annotations

from typing import TYPE_CHECKING

from p2p_fish.locale.messages import listed
from p2p_fish.words import Unclear, begun, is_filler, named, quoted, split

if TYPE_CHECKING:
    from p2p_fish.view.status import Status


def others_here(status: Status) -> list[str]:
    """Return all who play, wait for the next round or watch."""
    coming = status.get("next")
    players = [player["name"] for player in status["players"] if not player["left"]]
    waiting = [player["name"] for player in coming["players"]] if coming else []
    return list(dict.fromkeys([*players, *waiting, *status.get("watchers", [])]))


def parse_players(verb: str, text: str, status: Status) -> list[str]:
    """Read `admit PLAYER`, `kick PLAYER` or `drop PLAYER...`. Nobody is ever removed without being named."""
    knocking = [guest["name"] for guest in status["knocking"]]
    coming = status.get("next")
    seated = [player["name"] for player in status["players"]]
    seated += [name for name in coming["may_drop"] if name not in seated] if coming else []
    names = {"admit": knocking, "kick": others_here(status) + knocking, "drop": seated}[verb]
    others = [name for name in names if name != status["you"]]
    options = [[verb, name] for name in others]
    if text in names:
        return [verb, text]
    if not others:
        raise Unclear(
            "Nobody is waiting to be let in." if verb == "admit" else "Nobody else is at the table."
        )

    if verb == "admit":
        # Only the seat knows who has knocked before, and so whether the start of a name is safe to go by.
        typed = " ".join(word for word in text.split() if not all(map(is_filler, split(word))))
        if typed:
            return [verb, typed]
        raise Unclear(f"Who do you want to admit: {listed(others, 'or')}?", options)

    words = split(text)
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
            raise Unclear(
                f"Who do you mean: {listed(found, 'or')}?", [[verb, *chosen, name] for name in found]
            )
        if not found and not is_filler(words[0]):
            raise Unclear(
                f"Nobody here is called {quoted(words[0])}: do you mean {listed(others, 'or')}?", options
            )
        chosen += [name for name in found if name not in chosen]
        words = words[end:]
    if not chosen or (len(chosen) > 1 and verb != "drop"):
        raise Unclear(f"Who do you want to {verb}: {listed(chosen or others, 'or')}?", options)
    return [verb, *chosen]
