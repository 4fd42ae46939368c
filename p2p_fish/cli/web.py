"""The command that gives the game to every browser on the network."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from p2p_fish.cli.options import Command, Settings, pass_settings
from p2p_fish.errors import FishError

if TYPE_CHECKING:
    from p2p_fish.client.web import ServerOptions, Web


@click.command(cls=Command)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="The TCP port to serve on."
)
@click.option(
    "--game", "games", multiple=True, metavar="FILE.py", help="Offer this game too; repeat for more."
)
@click.option("--detach", is_flag=True, help="Keep the server in the background.")
@click.option("--stop", is_flag=True, help="End the server. Its games are kept.")
@click.option("--who", is_flag=True, help="List the browsers that are connected.")
@click.option("--kick", metavar="NAME", help="Send a browser away, by its name or number.")
@click.option("--new-invitation", is_flag=True, help="Change the QR code and the code.")
@pass_settings
def web(
    settings: Settings,
    port: int,
    games: tuple[str, ...],
    detach: bool,
    stop: bool,
    who: bool,
    kick: str | None,
    new_invitation: bool,
) -> None:
    """Let phones, tablets and the TV play, by a QR code."""
    from p2p_fish.client import web as remote
    from p2p_fish.faces.web.host import console

    if stop + who + (kick is not None) + new_invitation + bool(port or games or detach) > 1:
        raise click.UsageError("--stop, --who, --kick and --new-invitation each go alone.")
    home = settings.folder()
    if stop:
        if server := remote.find(home):
            server.stop()
        settings.report(
            {"stopped": bool(server)}, [console.STOPPED if server else "No web server is running."]
        )
    elif who:
        visitors = remote.running(home).visitors()
        settings.report([each._asdict() for each in visitors], console.visitor_lines(visitors))
    elif kick is not None:
        visitor = remote.running(home).send_away(kick)
        settings.report(visitor._asdict(), [console.sent_away(visitor), "`p2p-fish web` shows the new one."])
    elif new_invitation:
        server = remote.running(home)
        server.new_invitation()
        _invite(settings, server)
    else:
        from p2p_fish.plugins.catalog import FILES, find_game

        # Loaded here, so that a mistake in a file is told before anything starts.
        files = [FILES[game.name] for game in map(find_game, games) if game.name in FILES]
        _serve(settings, remote.ServerOptions(str(home.path), settings.interface, port, files), detach)


def _serve(settings: Settings, wish: ServerOptions, detach: bool) -> None:
    from p2p_fish.client import web as remote
    from p2p_fish.faces.web.host import console

    server = remote.find(settings.folder())
    if not (server or detach):
        console.run(wish, lambda server: _invite(settings, server, console.HELP))
        return
    if server:
        if wish.port and not server.invitation().address.endswith(f":{wish.port}"):
            raise FishError("The web server is running on another port: `p2p-fish web --stop` ends it.")
        for file in wish.game_files:
            server.offer_game(file)
    how = "It runs in the background: `p2p-fish web --who` lists the browsers, and `--stop` ends it."
    _invite(settings, server or remote.detach(wish), how)


def _invite(settings: Settings, server: Web, *more: str) -> None:
    from p2p_fish.faces.web.host.console import show_invitation

    invitation = server.invitation()
    if not settings.json:
        show_invitation(invitation, *more)
    elif not settings.has_reported:
        settings.report({**invitation._asdict(), "pid": server.pid}, [])
