"""Reads a typed line, for the prompt, the screen and the shell. Where it could guess, it asks.

Commands are read here. Moves are read by the seat, which alone has the game.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from p2p_fish.engine.model.level_names import LEVELS
from p2p_fish.faces.text.parse_players import parse_players
from p2p_fish.faces.text.sentences import waiting_aside
from p2p_fish.locale.messages import listed
from p2p_fish.store.preferences import PACES
from p2p_fish.text import MAX_CHAT, clean
from p2p_fish.words import MAX_WORDS, Unclear, first_word, is_filler, named, quoted, split

if TYPE_CHECKING:
    from p2p_fish.client.control import Control
    from p2p_fish.view.status import LineReading, Status

__all__ = ["COMMANDS", "LEVELS", "SETTINGS", "Unclear", "may_be_move", "parse", "parse_command", "parse_move"]

_BARE = (
    *("hand", "status", "hint", "wait", "start", "again", "stay", "rules", "help", "quit", "leave"),
    *("events", "games", "learn", "web"),
)
# Commands that take one of a few words: those words, and the question to ask for one.
SETTINGS = {
    "addbot": (LEVELS, "How well should the bot play"),
    "autoplay": ((*LEVELS, "off"), "How well should the computer play for you"),
    "pace": (PACES, "How fast should play be shown"),
    "hands-on": (("on", "off"), "Should hands-on play be"),
}
_ABOUT_PLAYERS = ("admit", "kick", "drop")
COMMANDS = (*_BARE, "say", *SETTINGS, *_ABOUT_PLAYERS, "terms", "move")

_ALIASES = {
    "add bot": "addbot",
    "add a bot": "addbot",
    "play again": "again",
    "my hand": "hand",
    "my cards": "hand",
    "cards": "hand",
    "show my hand": "hand",
    "show my cards": "hand",
    "whose turn is it": "status",
    "whose turn": "status",
    "how to play": "rules",
    "how do i play": "rules",
    "hands on": "hands-on",
    "deal": "start",
    "table": "status",
    "score": "status",
    "scores": "status",
    "chat": "say",
    "exit": "quit",
    "bye": "quit",
}
_TALK = frozenset({"hello", "hi", "hey", "thanks", "thank", "good", "well", "nice", "sorry", "wow", "oops"})


def parse(line: str, status: Status, asked: Unclear | None = None, *, control: Control) -> list[str]:
    """Return the exact words of the command or move that `line` means, or raise Unclear with a question.

    `asked` is the question that the line may answer. Whether a move is legal is for the seat to say.
    The caller carries out hand, rules, help, games, learn, pace and web; all else goes to the seat.
    """
    line = " ".join(line.split())
    offered = asked.options if asked else []
    words = split(line)
    if not words:
        if "?" in line:
            return ["help"]
        raise Unclear('What do you want to do? "help" lists the commands.')
    if len(offered) == 1 and words in (["y"], ["yes"]):
        return offered[0]
    if asked and words in (["n"], ["no"]):
        raise Unclear('Then nothing has changed. "help" lists the commands.')
    pending = offered[0][0] if offered else ""
    chosen = [move for move in offered if named(words, move[1:2])]
    if len(chosen) == 1 and len({tuple(move[2:]) for move in offered}) == 1 and pending != "admit":
        return chosen[0]

    verb, rest = _split_command(line, status)
    if verb == "move":
        return parse_move(rest, control)
    if verb and not _is_for_a_player(line, rest, status, control):
        return _arguments(verb, rest, status)
    # Only a real answer goes on with a question: "ok" must not leave the table, nor "hi" add a bot.
    if pending in (*SETTINGS, *_ABOUT_PLAYERS) and not verb and not all(map(_is_idle, words)):
        return _arguments(pending, line, status)
    if move := _read_move(line, offered, control):
        return move
    raise _unknown(line, control)


def parse_command(verb: str, arguments: Sequence[str], status: Status) -> list[str]:
    """Do as `parse` does, for a command that is certain and whose words a shell has split."""
    if verb == "drop" and arguments and set(arguments) <= {player["name"] for player in status["players"]}:
        return [verb, *arguments]
    return _arguments(verb, " ".join(" ".join(arguments).split()), status)


def parse_move(line: str, control: Control) -> list[str]:
    """Do as `parse` does, for a line that is certain to be meant as a move."""
    if move := _read_move(" ".join(line.split()), [], control):
        return move
    moves = listed([f'"{verb}"' for verb in control.call("usage")["usage"]], "or")
    raise Unclear(f"{quoted(line)} is no move of this game: a move starts with {moves}.")


def may_be_move(line: str, status: Status) -> bool:
    """Tell whether `line` may be of use only once it is the player's move."""
    verb, rest = _split_command(line, status)
    return verb in ("", "move", "hint") or (verb in _BARE and bool(rest))


def _split_command(line: str, status: Status) -> tuple[str, str]:
    """Return the command that `line` starts with, or "" if none, and the rest of the line."""
    # A game may have a move called "deal" or "show".
    verbs = {move[0] for move in status["moves"]}
    word, rest = first_word(line, [*COMMANDS, *(alias for alias in _ALIASES if alias not in verbs)])
    return _ALIASES.get(word, word), rest


def _is_for_a_player(line: str, rest: str, status: Status, control: Control) -> bool:
    """Tell whether a line such as "Hint, any kings?" is a move that names the player called Hint."""
    word, _ = first_word(line, [*COMMANDS, *_ALIASES])
    is_player = named([word], [player["name"] for player in status["players"]])
    addressed = rest.startswith(",") or (rest and _ALIASES.get(word, word) in _BARE)
    return bool(is_player and addressed and _reading(rest, [], control)[0])


def _reading(line: str, offered: Sequence[list[str]], control: Control) -> tuple[LineReading, Status]:
    reply = control.call("read", line, *map("\n".join, offered))
    return reply["reading"], reply["status"]


def _read_move(line: str, offered: Sequence[list[str]], control: Control) -> list[str] | None:
    reading, status = _reading(line, offered, control)
    if "too_soon" in reading:
        raise Unclear(f"{reading['too_soon']} {waiting_aside(status)}.")
    if "question" in reading:
        raise Unclear(reading["question"], reading["options"])
    return reading.get("move")


def _arguments(verb: str, text: str, status: Status) -> list[str]:
    if verb == "say":
        if not (said := clean(text.removeprefix(": "), MAX_CHAT)):
            raise Unclear('What do you want to say? Try "say good luck".')
        return ["say", said]
    if verb in ("addbot", "autoplay") and (file := text.strip("\"'")).lower().endswith(".py"):
        return [verb, os.path.abspath(os.path.expanduser(file))]  # noqa: PTH100, PTH111 (Path's can raise)
    words = split(text)
    if len(words) > MAX_WORDS:
        raise Unclear('That is too long for a command. "help" lists them.')
    if verb in ("again", "terms"):
        return _terms(verb, text)
    if verb in _ABOUT_PLAYERS:
        return parse_players(verb, text, status)
    meant = [word for word in words if not _is_idle(word) and word not in ("game", "bot", "bots")]
    if verb == "addbot" and not meant:
        return [verb]
    if verb == "hands-on" and not meant:
        return [verb, "on"]
    if verb in SETTINGS:
        choices, question = SETTINGS[verb]
        fitting = [choice for choice in choices if len(meant) == 1 and choice.startswith(meant[0])]
        if len(fitting) != 1 and (meant or verb != "autoplay"):
            raise Unclear(f"{question}: {listed(choices, 'or')}?", [[verb, choice] for choice in choices])
        return [verb, *fitting]
    if meant not in ([], ["on"]) and verb != "help":
        raise Unclear(f'"{verb}" needs no other words: do you mean just "{verb}"?', [[verb]])
    return [verb]


def _terms(verb: str, text: str) -> list[str]:
    """Read `again [GAME] [KEY=VALUE...]`, with or without the flags that a shell needs."""
    text = re.sub(r"\s*=\s*", "=", re.sub(r"--(game|rule)\b=?", "", text))
    rules = [word for word in text.split() if "=" in word]
    game = [word for word in text.split() if "=" not in word and not all(map(is_filler, split(word)))]
    return [verb, *filter(None, [" ".join(game)]), *rules]


def _is_idle(word: str) -> bool:
    return is_filler(word) and word != "on"


def _unknown(line: str, control: Control) -> Unclear:
    from difflib import get_close_matches

    words = split(line)
    say = ["say", clean(line, MAX_CHAT)]
    as_talk = f"type {quoted(' '.join(say))}" if len(line) < 30 else 'start with "say"'
    if words[0] in _TALK:
        return Unclear(f"To say that to the table, {as_talk}.", [say])
    word = next((word for word in words if not is_filler(word)), words[0])
    if not is_filler(word):
        for verb in get_close_matches(word, [*control.call("usage")["usage"], *COMMANDS], n=1, cutoff=0.65):
            return Unclear(f'I don\'t know {quoted(word)}: do you mean "{verb}"?', [[verb]] * (verb in _BARE))
    return Unclear(
        f'I don\'t know {quoted(word)}: "help" lists the commands. To talk to the table, {as_talk}.'
    )
