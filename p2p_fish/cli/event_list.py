"""The command that lists what has happened in this round."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from p2p_fish.cli.options import Command, Settings, pass_settings
from p2p_fish.errors import FishError
from p2p_fish.faces.text.sentences import tell

if TYPE_CHECKING:
    from p2p_fish.view.status import News, Reply


@click.command(cls=Command)
@click.option("--since", type=click.IntRange(0), default=0, metavar="N", help="Only those after number N.")
@click.option("--follow", is_flag=True, help="Go on printing them, one a line, until the seat ends.")
@pass_settings
def events(settings: Settings, since: int, follow: bool) -> None:
    """List this round's events and talk, as you saw them."""
    control = settings.control()
    if control.is_of_first_release:
        raise FishError("An older p2p-fish runs this seat: run `p2p-fish quit`, and then `p2p-fish resume`.")
    listed = _told(control.call("events"), since)
    if not follow:
        settings.report(
            listed,
            [_line(each) for each in listed]
            or ["Nothing has happened since." if since else "Nothing has happened yet."],
        )
        return
    # The watch begins with all that the seat has told, so nothing is missed between the two calls.
    since = listed[0]["n"] - 1 if listed else since
    for reply in control.watch():
        for each in _told(reply, since):
            settings.report(each, [_line(each)])


def _told(reply: Reply, since: int) -> list[News]:
    """Return the numbered news, each with its sentence. A scene could tell where a face-down card lies."""
    told = []
    for news in reply["news"]:
        if news.get("n", 0) > since and (sentence := tell(news, reply["status"])):
            news.pop("scene", None)
            news["text"] = sentence
            told.append(news)
    return told


def _line(news: News) -> str:
    return f"{news['n']}. {news['text']}"
