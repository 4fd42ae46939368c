"""Reads a typed line, for the prompt, the screen and the shell. Where it could guess, it asks.

Commands are read here. Moves are read by the seat, which alone has the game.
"""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from p2p_fish.client.home import LEVELS, PACES
from p2p_fish.client.typed_players import ABOUT_PLAYERS, everyone, parse_players
from p2p_fish.locale.messages import ENGLISH, Message, joined, listed, own_language, worded
from p2p_fish.text import MAX_CHAT, clean
from p2p_fish.words import MAX_WORDS, Unclear, first_word, is_filler, named, quoted, split

if TYPE_CHECKING:
    from p2p_fish.client.control import Control
    from p2p_fish.view.model import TableView
    from p2p_fish.view.status import Reply

__all__ = [
    "COMMANDS",
    "DETAILS",
    "SETTINGS",
    "TOO_LONG",
    "Unclear",
    "is_yes",
    "may_be_move",
    "parse",
    "parse_command",
    "parse_move",
]

_BARE = (
    *("hand", "status", "hint", "wait", "start", "again", "stay", "rules", "help", "quit", "leave"),
    *("events", "games", "learn", "web", "here", "seen", "sit-down"),
)
# Commands that take one of a few words.
SETTINGS: dict[str, Sequence[str]] = {
    "addbot": LEVELS,
    "fill": LEVELS,
    "autoplay": (*LEVELS, "off"),
    "pace": PACES,
    "hands-on": ("on", "off"),
}
# Commands that may take one of a few words.
DETAILS = {"hand": ("suit", "rank"), "status": ("trick", "sheet")}
COMMANDS = (*_BARE, "say", *SETTINGS, *ABOUT_PLAYERS, "terms", "move")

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
    "sit down": "sit-down",
    "hands on": "hands-on",
    "sort": "hand",
    "last": "status",
    "sheet": "status",
    "deal": "start",
    "table": "status",
    "score": "status",
    "scores": "status",
    "exit": "quit",
    "bye": "quit",
}
_HELP = Message("typed.help", '"help" lists the commands.')
TOO_LONG = Message("typed.line-too-long", "That is too long for a command.")
_TALK = frozenset({"hello", "hi", "hey", "thanks", "thank", "good", "well", "nice", "sorry", "wow", "oops"})


def parse(line: str, view: TableView, asked: Unclear | None = None, *, control: Control) -> list[str]:
    """Return the exact words of the command or move that `line` means, or raise Unclear with a question.

    `asked` is the question that the line may answer. Whether a move is legal is for the seat to say.
    The caller carries out hand, rules, help, games, learn, pace and web; all else goes to the seat.
    """
    line = " ".join(line.split())
    offered = asked.options if asked else []
    if chosen_action := _action(line, view):
        return chosen_action
    words = split(line)
    if not words:
        if "?" in line:
            return ["help"]
        raise Unclear(joined([Message("typed.empty", "What do you want to do?"), _HELP]))
    if len(offered) == 1 and is_yes(line):
        return offered[0]
    if asked and _is_one_of(line, "n", "no", Message("typed.word-no", "no")):
        raise Unclear(joined([Message("typed.no", "Then nothing has changed."), _HELP]))
    pending = offered[0][0] if offered else ""
    chosen = [move for move in offered if named(words, move[1:2])]
    if len(chosen) == 1 and len({tuple(move[2:]) for move in offered}) == 1 and pending != "admit":
        return chosen[0]

    verb, rest = _split_command(line, view)
    if verb == "move":
        return parse_move(rest, control)
    if verb and not _is_for_a_player(line, rest, view, control):
        return _arguments(verb, rest, view)
    # Only a real answer goes on with a question: "ok" must not leave the table, nor "hi" add a bot.
    if pending in (*SETTINGS, *ABOUT_PLAYERS) and not verb and not all(map(_is_idle, words)):
        return _arguments(pending, line, view)
    if move := _read_move(line, offered, control):
        return move
    raise _unknown(line, control)


def parse_command(verb: str, arguments: Sequence[str], view: TableView) -> list[str]:
    """Do as `parse` does, for a command that is certain and whose words a shell has split."""
    if verb == "drop" and arguments and set(arguments) <= set(everyone(view)):
        return [verb, *arguments]
    return _arguments(verb, " ".join(" ".join(arguments).split()), view)


def parse_move(line: str, control: Control) -> list[str]:
    """Do as `parse` does, for a line that is certain to be meant as a move."""
    if move := _read_move(" ".join(line.split()), [], control):
        return move
    moves = listed([f'"{verb}"' for verb in control.call("usage")["usage"]], "or")
    raise Unclear(
        Message(
            "typed.no-move",
            "{line} is no move of this game: a move starts with {verbs}.",
            line=quoted(line),
            verbs=moves,
        )
    )


def is_yes(line: str) -> bool:
    return _is_one_of(line, "y", "yes", Message("typed.word-yes", "yes"))


def _is_one_of(line: str, *answers: str) -> bool:
    return split(line) in [split(worded(answer)) for answer in answers]


def _action(line: str, view: TableView) -> list[str] | None:
    """An action's words always mean that action, whatever its verb."""
    offered = (each["words"] for each in view["actions"])
    return next((list(words) for words in offered if " ".join(words) == line), None)


def may_be_move(line: str, view: TableView) -> bool:
    """Tell whether `line` may be of use only once it is the player's move."""
    verb, rest = _split_command(line, view)
    is_move = verb in ("", "move") and not _action(line, view)
    return is_move or verb == "hint" or (verb in _BARE and bool(rest))


def _split_command(line: str, view: TableView) -> tuple[str, str]:
    """Return the command that `line` starts with, or "" if none, and the rest of the line."""
    # A game may have a move called "deal" or "show".
    verbs = {offer["words"][0] for offer in view["offers"]}
    word, rest = first_word(line, [*COMMANDS, *(alias for alias in _ALIASES if alias not in verbs)])
    return _ALIASES.get(word, word), {"last": "trick", "sheet": "sheet"}.get(word, rest)


def _is_for_a_player(line: str, rest: str, view: TableView, control: Control) -> bool:
    """Tell whether a line such as "Hint, any kings?" is a move that names the player called Hint."""
    word, _ = first_word(line, [*COMMANDS, *_ALIASES])
    is_player = named([word], [seat["name"] for seat in view["seats"]])
    addressed = rest.startswith(",") or (rest and _ALIASES.get(word, word) in _BARE)
    return bool(is_player and addressed and _reading(rest, [], control)["reading"])


def _reading(line: str, offered: Sequence[list[str]], control: Control) -> Reply:
    return control.call("read", line, *map("\n".join, offered))


def _read_move(line: str, offered: Sequence[list[str]], control: Control) -> list[str] | None:
    if own_language() != ENGLISH:
        from p2p_fish.client.typed_cards import in_english

        line = in_english(line, control.call("usage")["view"])
    reply = _reading(line, offered, control)
    reading = reply["reading"]
    if "too_soon" in reading:
        raise Unclear(
            Message(
                "typed.not-now",
                "{refusal}. {headline}",
                refusal=reading["too_soon"],
                headline=reply["view"]["headline"],
            )
        )
    if "question" in reading:
        raise Unclear(reading["question"], reading["options"])
    return reading.get("move")


def _arguments(verb: str, text: str, view: TableView) -> list[str]:
    if verb == "say":
        if not (said := clean(text.removeprefix(": "), MAX_CHAT)):
            raise Unclear(Message("typed.say-what", 'What do you want to say? Try "say good luck".'))
        return ["say", said]
    if verb in ("addbot", "fill", "autoplay") and (file := text.strip("\"'")).lower().endswith(".py"):
        return [verb, os.path.abspath(os.path.expanduser(file))]  # noqa: PTH100, PTH111 (Path's can raise)
    words = split(text)
    if len(words) > MAX_WORDS:
        raise Unclear(joined([TOO_LONG, _HELP]))
    if verb in ("again", "terms"):
        return _terms(verb, text)
    if verb in ABOUT_PLAYERS:
        return parse_players(verb, text, view)
    meant = [word for word in words if not _is_idle(word) and word not in ("game", "bot", "bots")]
    if verb in ("addbot", "fill") and not meant:
        return [verb]
    if verb == "hands-on" and not meant:
        return [verb, "on"]
    if verb in SETTINGS:
        choices = SETTINGS[verb]
        fitting = [choice for choice in choices if len(meant) == 1 and choice.startswith(meant[0])]
        if len(fitting) != 1 and (meant or verb != "autoplay"):
            question = Message(
                "typed.which-setting",
                'Which should follow "{verb}": {choices}?',
                verb=verb,
                choices=listed(choices, "or"),
            )
            raise Unclear(question, [[verb, choice] for choice in choices])
        return [verb, *fitting]
    if details := [each for each in DETAILS.get(verb, ()) if each in words]:
        return [verb, details[0]]
    if meant not in ([], ["on"]) and verb != "help":
        question = Message(
            "typed.bare", '"{verb}" needs no other words: do you mean just "{verb}"?', verb=verb
        )
        raise Unclear(question, [[verb]])
    return [verb]


def _terms(verb: str, text: str) -> list[str]:
    """Read `again [GAME] [KEY=VALUE...]`, with or without the flags that a shell needs."""
    text = re.sub(r"--cards\s+(?!=)", "--cards=", text)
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
    as_talk = Message("typed.talk-start", 'To talk to the table, start with "say".')
    if len(line) < 30:
        as_talk = Message("typed.talk", "To say that to the table, type {line}.", line=quoted(" ".join(say)))
    if words[0] in _TALK:
        return Unclear(as_talk, [say])
    word = next((word for word in words if not is_filler(word)), words[0])
    if not is_filler(word):
        for verb in get_close_matches(word, [*control.call("usage")["usage"], *COMMANDS], n=1, cutoff=0.65):
            guess = Message(
                "typed.guess", 'I don\'t know {word}: do you mean "{verb}"?', word=quoted(word), verb=verb
            )
            return Unclear(guess, [[verb]] * (verb in _BARE))
    unknown = Message("typed.unknown", "I don't know {word}.", word=quoted(word))
    return Unclear(joined([unknown, _HELP, as_talk]))
