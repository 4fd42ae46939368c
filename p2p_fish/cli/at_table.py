"""The commands for a seat that is running, in this terminal or any other."""

from __future__ import annotations

import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2p_fish.cli.options import Command, Seconds, Settings, pass_settings
from p2p_fish.errors import FishError
from p2p_fish.faces.text import views
from p2p_fish.faces.text.parse import parse_command
from p2p_fish.faces.text.sentences import out_of_time
from p2p_fish.words import split

if TYPE_CHECKING:
    from p2p_fish.view.status import Reply, Status

_EXIT_SECONDS = 3.0
# Table talk, and a player's name, may start with a dash.
ANY_WORDS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}


@click.command(cls=Command)
@pass_settings
def status(settings: Settings) -> None:
    """Show the table."""
    now = settings.control().call("status")["status"]
    settings.report(now, views.table(now))


@click.command(cls=Command)
@pass_settings
def hand(settings: Settings) -> None:
    """Show your cards."""
    now = settings.control().call("status")["status"]
    settings.report(now["hand"], views.hand(now))


@click.command(cls=Command)
@click.option("--timeout", type=Seconds(), help="Give up after this long, with exit status 1.")
@click.option("--through-pause", is_flag=True, help="Go on waiting while the game is paused.")
@pass_settings
def wait(settings: Settings, timeout: float | None, through_pause: bool) -> None:
    """Wait until you have a move, or the game is over or paused."""
    reply = settings.control().call("wait", *["through-pause"] * through_pause, timeout=timeout)
    if reply.get("timed_out"):
        settings.report(reply["status"], views.story(reply["news"], reply["status"]))
        raise FishError(out_of_time(reply["status"]))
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
    settings.report(reply["status"], views.story(reply["news"], reply["status"]))


@click.command(cls=Command)
@pass_settings
def leave(settings: Settings) -> None:
    """Give up your seat for good, and end its process."""
    try:
        control = settings.control()
    except FishError:
        _point_to_a_kept_seat(settings)
        raise
    last = control.call("leave")["status"]
    _wait_for_exit(last["pid"])
    settings.report(last, ["You have left the table."])


def _point_to_a_kept_seat(settings: Settings) -> None:
    from p2p_fish.client.control import running
    from p2p_fish.node.history.archive import unfinished

    if (settings.name or not running(settings.folder())) and (
        kept := unfinished(settings.folder(), settings.name)
    ):
        raise FishError(
            f"{kept.name}'s seat is kept but isn't running: to give it up, "
            f"run `{settings.command('resume', kept.name)}` and then leave."
        )


@click.command("quit", cls=Command)
@pass_settings
def quit_for_now(settings: Settings) -> None:
    """End your seat's process, and keep the seat for `resume`."""
    control = settings.control()
    last = control.call("quit")["status"]
    _wait_for_exit(last["pid"])
    settings.report(last, [farewell(settings, control.name, last)])


def farewell(settings: Settings, name: str, status: Status) -> str:
    watching, again = status.get("watching"), settings.command("resume", name)
    if status["phase"] == "lobby" and not watching and not all(each["online"] for each in status["players"]):
        return f"The host didn't answer. If the game has begun, this returns to it: {again}"
    if status["phase"] in ("lobby", "over") or watching:
        return "You have left the table."
    return f"Your seat is kept. To come back, run: {again}"


def _wait_for_exit(pid: int) -> None:
    """The seat has ended, but a script may look for its process next. The lobby screen's lives on."""
    deadline = time.monotonic() + _EXIT_SECONDS
    while _is_alive(pid) and time.monotonic() < deadline:
        time.sleep(0.02)


def _is_alive(pid: int) -> bool:
    if os.name != "posix":  # There, signal 0 is Ctrl+C.
        return False
    try:
        os.kill(pid, 0)
        # A process that has ended keeps its number until its parent collects it.
        stat = Path(f"/proc/{pid}/stat")
        return not (stat.exists() and b") Z " in stat.read_bytes())
    except OSError:
        return False


def refuse_unknown_options(settings: Settings, words: tuple[str, ...]) -> None:
    dashed = [word for word in words if word.startswith("-") and word.strip("-")]
    if dashed:
        with contextlib.suppress(FishError):
            now = settings.control().call("status")["status"]
            names = {each["name"] for each in now["players"]} | {each["name"] for each in now["knocking"]}
            names |= {word for move in now["moves"] for word in move}
            dashed = [word for word in dashed if word not in names]
    if dashed:
        raise click.NoSuchOption(dashed[0], ctx=click.get_current_context())


def _call(settings: Settings, verb: str, words: tuple[str, ...]) -> Reply:
    control = settings.control()
    return control.call(*parse_command(verb, words, control.call("status")["status"]))


def tell(settings: Settings, reply: Reply) -> None:
    lines = views.story_and_next(reply["news"], reply["status"])
    settings.report(reply["status"], lines if lines[0] else lines[1:])


def completer(verb: str) -> Callable[[click.Context, object, str], list[str]]:
    def complete(context: click.Context, argument: object, start: str) -> list[str]:
        from p2p_fish.faces.text.complete import completions

        try:
            now = context.ensure_object(Settings).control().call("status")["status"]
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
    _table_command("admit", "PLAYER", "Let a player in, at a private table."),
    _table_command("kick", "PLAYER", "Send a player away."),
]
AT_THE_TABLE = [
    status,
    hand,
    wait,
    hint,
    say,
    _table_command("hands-on", "on|off", "Do each small step of play yourself, or leave it to the program."),
    _table_command("drop", "PLAYER...", "Vote to carry on without players who are away."),
    _table_command("stay", "", "Take back your vote to drop players."),
    quit_for_now,
    leave,
]
