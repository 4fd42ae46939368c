"""The commands that make a move, in any game."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from p2p_fish.cli.at_table import ANY_WORDS, completer, refuse_unknown_options, tell
from p2p_fish.cli.options import Command, Settings, pass_settings
from p2p_fish.client.control import connect, running
from p2p_fish.client.typed import parse_move
from p2p_fish.errors import FishError
from p2p_fish.faces.text.action_lines import offered
from p2p_fish.locale.messages import Message

if TYPE_CHECKING:
    from p2p_fish.view.status import Reply
# These moves have commands of their own, which are known even with no seat running.
_RELEASED = {
    "ask": (
        "PLAYER WHAT",
        "Ask a player for cards.\n\n\b\nask Ben 7\nask Ben QH\nask Ben orange\nask Ben do you have any kings",
    ),
    "give": ("CARD", "Choose the card to give.\n\n\b\ngive 3-star-orange\ngive orange star 3"),
    "lay": ("CARD CARD", "Lay down two cards that go together."),
    "keep": ("", "Keep your new card."),
}


def _play(settings: Settings, words: tuple[str, ...]) -> None:
    refuse_unknown_options(settings, words)
    control = settings.control()
    tell(settings, control.call(*parse_move(" ".join(words), control)))


def _words(verb: str, metavar: str) -> click.Argument:
    return click.Argument(
        ["words"], nargs=-1, required=verb == "move", metavar=metavar, shell_complete=completer(verb)
    )


def _released_command(verb: str, takes: str, help: str) -> Command:
    @pass_settings
    def run(settings: Settings, words: tuple[str, ...]) -> None:
        # Another game may have a move of this name, with other words.
        if bool(words) != bool(takes) and not any(
            [verb, *words] in reply["status"]["moves"] for reply in _seats(settings)
        ):
            more = Message("usage.more-words", "Say {words} after it.", words=takes)
            raise click.UsageError(more if takes else Message("usage.no-words", "It takes no other words."))
        _play(settings, (verb, *words))

    return Command(verb, ANY_WORDS, callback=run, params=[_words(verb, takes or " ")], help=help)


def move_command(verb: str, refuse: Callable[[], object]) -> Command:
    """Return a command for a word that is none. Unless a running seat has a use for it, `refuse` raises."""

    @pass_settings
    def run(settings: Settings, words: tuple[str, ...]) -> None:
        replies = _seats(settings)
        if any(offered(reply["view"], verb, *words) for reply in replies):
            tell(settings, settings.control().call(verb, *words))
        elif any(
            verb in (*reply["usage"], *(move[0] for move in reply["status"]["moves"])) for reply in replies
        ):
            _play(settings, (verb, *words))
        else:
            refuse()

    options = {"ignore_unknown_options": True, "help_option_names": []}
    return Command(verb, options, callback=run, params=[_words(verb, "[WORDS...]")])


def _seats(settings: Settings) -> list[Reply]:
    """Return what each running seat that may be meant says of its table and its game's verbs."""
    home = settings.folder()
    with contextlib.suppress(FishError):
        return [
            connect(home, name).call("usage")
            for name in ([settings.name] if settings.name else running(home))
        ]
    return []


MOVES = [
    Command(
        "move",
        ANY_WORDS,
        callback=pass_settings(_play),
        params=[_words("move", "WORDS...")],
        help='Make any move of any game.\n\n"move" may be left out. `status` shows what you can type.',
    ),
    *(_released_command(verb, *about) for verb, about in _RELEASED.items()),
]
