"""The first words of command lines, and how a game's moves stay apart from them."""

from collections.abc import Sequence

# Every word that starts a command, in a shell, at the prompt or on the control channel.
_COMMAND_WORDS = """
    add-game addbot admit again autoplay check-game completion cover doctor drop events export fill games hand
    hands-on help here hint history host if-at join kick learn leave load-game move move-at new-bot new-game
    nudge pace partner person quit read remove-game replay resume rules say seen simulate sit-down solo start
    status stay tables terms translate-game usage verify wait watch web
"""
COMMAND_WORDS = frozenset(_COMMAND_WORDS.split())


def as_command(words: Sequence[str]) -> list[str]:
    """Return a move's entry in `moves`: its words, after "move" if they would run another command."""
    return ["move", *words] if words[0] in COMMAND_WORDS else list(words)


def without_move(entry: Sequence[str]) -> list[str]:
    """Undo `as_command`. A move's own words are returned as they are."""
    prefixed = entry[0] == "move" and len(entry) > 1 and entry[1] in COMMAND_WORDS
    return list(entry[1:] if prefixed else entry)
