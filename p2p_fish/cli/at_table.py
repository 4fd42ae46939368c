"""The commands for a seat that is running, in this terminal or any other."""

from __future__ import annotations

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from p2p_fish.cli.getting_up import leave, quit_for_now
from p2p_fish.cli.options import Command, Seconds, Settings, pass_settings
from p2p_fish.client.typed import DETAILS, parse_command
from p2p_fish.client.typed_players import everyone
from p2p_fish.errors import FishError
from p2p_fish.faces.text import views
from p2p_fish.locale.messages import Message
from p2p_fish.words import split

if TYPE_CHECKING:
    from p2p_fish.view.status import News, Reply
# Table talk, and a player's name, may start with a dash.
ANY_WORDS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


@click.command(cls=Command)
@click.argument("part", type=click.Choice(DETAILS["status"]), required=False)
@pass_settings
def status(settings: Settings, part: str | None) -> None:
    """Show the table, or only the last trick or the score sheet."""
    reply = settings.control().call("status")
    settings.report(
        reply["status"], views.on_request(reply["view"], part) if part else views.table(reply["view"])
    )


@click.command(cls=Command)
@click.argument("order", type=click.Choice(DETAILS["hand"]), required=False)
@pass_settings
def hand(settings: Settings, order: str | None) -> None:
    """Show your cards, by suit or by rank."""
    reply = settings.control().call("status")
    settings.report(reply["status"]["hand"], views.hand(reply["view"], order or ""))


@click.command(cls=Command)
@click.option("--timeout", type=Seconds(), help="Give up after this long, with exit status 1.")
@click.option("--through-pause", is_flag=True, help="Go on waiting while the game is paused.")
@pass_settings
def wait(settings: Settings, timeout: float | None, through_pause: bool) -> None:
    """Wait until you have a move, or the game is over or paused."""
    reply = settings.control().call("wait", *["through-pause"] * through_pause, timeout=timeout)
    if reply.get("timed_out"):
        settings.report(reply["status"], views.story(reply["news"]))
        raise FishError(views.out_of_time(reply["view"]))
    tell(settings, reply)


@click.command(cls=Command)
@pass_settings
def hint(settings: Settings) -> None:
    """Suggest a move, and say why."""
    reply = settings.control().call("hint")
    settings.report(reply["hint"], views.hint(reply))


@click.command(cls=Command, context_settings=ANY_WORDS)
@click.argument("text", nargs=-1, required=True)
@pass_settings
def say(settings: Settings, text: tuple[str, ...]) -> None:
    """Talk to the table."""
    reply = _call(settings, "say", text)
    settings.report(reply["status"], views.story(reply["news"]))


@click.command(cls=Command)
@click.option("--since", type=click.IntRange(0), default=0, metavar="N", help="Only those after number N.")
@click.option("--follow", is_flag=True, help="Go on printing them, one a line, until the seat ends.")
@pass_settings
def events(settings: Settings, since: int, follow: bool) -> None:
    """List this round's events and talk, as you saw them."""
    control = settings.control()
    told = _numbered(control.call("events"), since)
    if not follow:
        nothing = (
            Message("story.nothing-since", "Nothing has happened since.") if since else views.NOTHING_YET
        )
        settings.report(told, [f"{news['n']}. {news['text']}" for news in told] or [nothing])
        return
    # The watch begins with all that the seat has told, so nothing is missed between the two calls.
    since = told[0]["n"] - 1 if told else since
    for reply in control.watch():
        for news in _numbered(reply, since):
            settings.report(news, [f"{news['n']}. {news['text']}"])


def _numbered(reply: Reply, since: int) -> list[News]:
    told = [news for news in reply["news"] if news.get("n", 0) > since]
    for news in told:
        news.pop("scene", None)  # it could tell where a face-down card lies
    return told


def refuse_unknown_options(settings: Settings, words: tuple[str, ...]) -> None:
    dashed = [word for word in words if word.startswith("-") and word.strip("-")]
    if dashed:
        with contextlib.suppress(FishError):
            view = settings.control().call("status")["view"]
            names = {*everyone(view), *(word for offer in view["offers"] for word in offer["words"])}
            dashed = [word for word in dashed if word not in names]
    if dashed:
        raise click.NoSuchOption(dashed[0], ctx=click.get_current_context())


def _call(settings: Settings, verb: str, words: tuple[str, ...]) -> Reply:
    control = settings.control()
    return control.call(*parse_command(verb, words, control.call("status")["view"]))


def tell(settings: Settings, reply: Reply) -> None:
    lines = views.story_and_next(reply)
    settings.report(reply["status"], lines if lines[0] else lines[1:])


def completer(verb: str) -> Callable[[click.Context, object, str], list[str]]:
    def complete(context: click.Context, argument: object, start: str) -> list[str]:
        from p2p_fish.faces.text.complete import completions

        try:
            now = context.ensure_object(Settings).control().call("status")["view"]
        except FishError:
            return []
        found = completions([verb, *(context.params.get("words") or ())], start, now)
        # The shell pastes these as they are, and a name comes from a stranger. The parser needs no more.
        harmless = ("-".join(filter(str.isalnum, split(word))) for word in found)
        return [word if word.isalnum() else safe for word, safe in zip(found, harmless, strict=True) if safe]

    return complete


def _table_command(verb: str, takes: str, help: str) -> Command:
    """Return a command that hands its words to the parser, and tells what follows."""

    @pass_settings
    def run(settings: Settings, words: tuple[str, ...] = ()) -> None:
        refuse_unknown_options(settings, words)
        tell(settings, _call(settings, verb, words))

    words = click.Argument(
        ["words"],
        nargs=-1,
        required=not takes.startswith("["),
        metavar=takes,
        shell_complete=completer(verb),
    )
    if "PLAYER" in takes:
        return Command(verb, ANY_WORDS, callback=run, params=[words], help=help)
    return Command(verb, callback=run, params=[words] if takes else [], help=help)


IN_THE_LOBBY = [
    _table_command("start", "", "Deal the cards, once everyone is here."),
    _table_command("addbot", "[LEVEL]", "Add a computer player: easy, normal, hard or FILE.py."),
    _table_command("fill", "[LEVEL]", "Fill the empty seats with computer players."),
    _table_command("partner", "PLAYER", "Choose your partner, in a game of sides."),
    _table_command("admit", "PLAYER", "Let a player in, at a private table."),
    _table_command("kick", "PLAYER", "Send a player away."),
]
AT_THE_TABLE = [
    status,
    hand,
    wait,
    hint,
    say,
    events,
    _table_command("hands-on", "on|off", "Do each small step of play yourself, or leave it to the program."),
    _table_command("nudge", "PLAYER", "Ring for a player who keeps the table waiting."),
    _table_command("cover", "PLAYER", "Agree to let the computer play for them until they are back."),
    _table_command("here", "", "Say that you are here, after a nudge or a cover."),
    _table_command("seen", "", "Put away a notice that you have read."),
    _table_command("sit-down", "", "Take a seat in the next round, if you have none."),
    _table_command("drop", "PLAYER...", "Vote to carry on without players who are away."),
    _table_command("stay", "", "Take back your vote to drop players."),
    quit_for_now,
    leave,
]
