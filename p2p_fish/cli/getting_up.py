"""The commands that end a running seat."""

from __future__ import annotations

import os
import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2p_fish.actions import LEAVE, RESUME
from p2p_fish.cli.options import Command, Settings, pass_settings
from p2p_fish.client.control import running
from p2p_fish.errors import FishError
from p2p_fish.faces.text.action_lines import offered
from p2p_fish.locale.messages import Message

if TYPE_CHECKING:
    from p2p_fish.view.model import TableView
LEFT = Message("seat.left", "You have left the table.")
_EXIT_SECONDS = 3.0


@click.command(cls=Command)
@pass_settings
def leave(settings: Settings) -> None:
    """Give up your seat for good, and end its process."""
    try:
        control = settings.control()
    except FishError:
        _point_to_a_kept_seat(settings)
        raise
    last = control.call("leave")
    _wait_for_exit(last["status"]["pid"])
    told = [news["text"] for news in last["news"] if news["event"] == "notice"]
    settings.report(last["status"], [*told, LEFT])


def _point_to_a_kept_seat(settings: Settings) -> None:
    from p2p_fish.client.history import unfinished_games

    if settings.name or not running(settings.folder()):
        for kept in unfinished_games(settings.folder(), settings.name):
            message = Message(
                "seat.kept-not-running",
                "{name}'s seat is kept but isn't running: to give it up, return to it and then leave.",
                name=kept["name"],
            )
            settings.name = settings.name_to_give(kept["name"])
            raise FishError(message, RESUME, LEAVE)


@click.command("quit", cls=Command)
@pass_settings
def quit_for_now(settings: Settings) -> None:
    """End your seat's process, and keep the seat for `resume`."""
    control = settings.control()
    last = control.call("quit")
    _wait_for_exit(last["status"]["pid"])
    settings.report(last["status"], [farewell(settings, control.name, last["view"])])


def farewell(settings: Settings, name: str, view: TableView) -> str:
    if offered(view, "quit"):
        return Message(
            "seat.kept",
            "Your seat is kept. To come back, run: {command}",
            command=settings.command("resume", name),
        )
    if view["stage"] == "waiting" and not view["hosting"] and not all(seat["here"] for seat in view["seats"]):
        return Message(
            "seat.maybe-kept",
            "You have got up. If the game has begun with you in it, this returns to it: {command}",
            command=settings.command("resume", name),
        )
    return LEFT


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
