"""The command that gives the game to every browser on the network, and runs a class on it."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

import click

from p2p_fish.cli.options import (
    FILE,
    Command,
    Settings,
    chosen_rules,
    pass_settings,
    path_of,
    rule_options,
    unwritable,
)
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, Plural, listed, own_language

if TYPE_CHECKING:
    from p2p_fish.client.web import Web

_STARTING = {"port", "games", "detach", "opens", "talk", "names"}
_SEATING = {"seat", "games", "rule_settings", "rules_file", "talk", "names"}
# Orders for a running server that need no answer, and what is said once they are done.
_ORDERS = {
    "pause": Message("web.paused", "Every page is covered. `p2p-fish web --go-on` lifts that."),
    "go_on": Message("web.gone-on", "The pages are uncovered."),
    "end": Message(
        "web.ended-lesson", "Every page shows the standing. `p2p-fish web --go-on` takes it away."
    ),
    "cover": Message("web.covering", "The computer plays for them until their next tap."),
    "move": Message("web.moved", "They go to that table, once their round is over."),
    "rename": Message("web.renamed", "They have the new name, once their round is over."),
}


@click.command(cls=Command)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The TCP port to serve on.")
@click.option(
    "--game", "games", multiple=True, metavar="GAME", help="Offer this FILE.py too; with --seat, the game."
)
@click.option("--detach", is_flag=True, help="Keep the server in the background.")
@click.option("--open", "opens", is_flag=True, help="Open the host's page in a browser.")
@click.option("--stop", is_flag=True, help="End the server. Its games are kept.")
@click.option("--who", is_flag=True, help="List the browsers that are connected.")
@click.option("--kick", metavar="NAME", help="Send a browser away, by its name or number.")
@click.option(
    "--allow", metavar="NAME", help='Let a browser in, or have the player that it asks for; or "all".'
)
@click.option("--new-invitation", is_flag=True, help="Change the QR code and the code.")
@click.option(
    "--seat", type=click.IntRange(2), metavar="N", help="Seat everyone at tables of about N, and deal."
)
@rule_options
@click.option("--talk", type=click.Choice(["free", "phrases", "off"]), help="What talk browsers may have.")
@click.option("--names", type=click.Choice(["free", "given"]), help="Whether players choose their names.")
@click.option(
    "--pause", is_flag=False, flag_value="", metavar="[TEXT]", help="Cover every page with a message."
)
@click.option("--go-on", is_flag=True, help="Uncover the pages.")
@click.option("--cover", metavar="NAME", help="Let the computer play for someone until they are back.")
@click.option("--move", nargs=2, metavar="NAME N", help="Move a player to table N.")
@click.option("--rename", nargs=2, metavar="NAME NEW", help="Give a player another name.")
@click.option("--end", is_flag=True, help="End the lesson or evening, and show everyone the standing.")
@click.option(
    "--results", type=FILE, metavar="FILE.csv", help="Write the browsers' results for a spreadsheet."
)
@click.option("--forget", metavar="NAME", help="Remove a player, with their games.")
@pass_settings
def web(settings: Settings, /, **options: Any) -> None:
    """Let phones, tablets and the TV play, by a QR code."""
    given = {name: value for name, value in options.items() if value not in (None, ()) and value is not False}
    if "seat" in given and given.keys() <= _SEATING and len(options["games"]) < 2:
        _seat(settings, options)
    elif given.keys() <= _STARTING:
        _serve(settings, options, only_modes=bool(given) and given.keys() <= {"talk", "names"})
    elif len(given) == 1 and not given.keys() & _SEATING:
        _order(settings, *given.popitem())
    else:
        raise click.UsageError(
            Message(
                "web.usage",
                "--seat takes one game, its rules, --talk and --names. Every other order goes alone.",
            )
        )


def _order(settings: Settings, name: str, value: Any) -> None:
    from p2p_fish.client.web import find, running
    from p2p_fish.faces.web.host import console

    home = settings.folder()
    match name:
        case "stop":
            if server := find(home):
                server.stop()
            none = Message("web.none-running", "No web server is running.")
            settings.report({"stopped": bool(server)}, [console.STOPPED if server else none])
        case "who":
            visitors = running(home).visitors()
            settings.report([each._asdict() for each in visitors], console.visitor_lines(visitors))
        case "kick":
            visitor = running(home).send_away(value)
            new = Message("web.shows-new", "`p2p-fish web` shows the new one.")
            settings.report(visitor._asdict(), [console.sent_away(visitor), new])
        case "allow":
            count = running(home).call("allow", value)
            settings.report({"allowed": count}, [console.allowed(count)])
        case "new_invitation":
            running(home).new_invitation()
            _invite(settings, running(home))
        case "results":
            _write_results(settings, value)
        case "forget":
            _forget(settings, value)
        case _:
            args = () if value is True else (value,) if isinstance(value, str) else value
            running(home).call(name.replace("_", "-"), *args)
            settings.report({name: value}, [_ORDERS[name]])


def _seat(settings: Settings, options: dict[str, Any]) -> None:
    from p2p_fish.client.games import game_files
    from p2p_fish.client.web import running

    rules = chosen_rules(next(iter(options["games"]), None), options["rule_settings"], options["rules_file"])
    server = running(settings.folder())
    if file := game_files().get(rules.game):
        server.offer_game(file)
    modes = _set_modes(server, options)
    server.call(
        "seat",
        json.dumps({"size": options["seat"], "game": rules.game, "rules": dict(rules.values), **modes}),
    )
    tables = server.call("tables")
    lines = [
        Message("web.table", "{table}: {names}", table=each["table"], names=listed(each["players"]))
        for each in tables
    ]
    settings.report({"tables": tables}, lines)


def _set_modes(server: Web, options: dict[str, Any]) -> dict[str, str]:
    modes = {name: options[name] for name in ("talk", "names") if options[name]}
    for name, mode in modes.items():
        server.call(name, mode)
    return modes


def _write_results(settings: Settings, file: str) -> None:
    from p2p_fish.faces.web.host import results

    players = results.kept_results(settings.folder())
    try:
        path_of(file).write_bytes(results.as_csv(players, own_language()))
    except OSError as error:
        raise unwritable(file, error) from None
    done = Plural(
        "web.results",
        '"{file}" has the results of {count} player.',
        '"{file}" has the results of {count} players.',
        len(players),
        file=file,
    )
    settings.report({"file": str(path_of(file).absolute()), "players": players}, [done])


def _forget(settings: Settings, who: str) -> None:
    from p2p_fish.client.web import find
    from p2p_fish.faces.web.people.notes import forget_stored

    if server := find(settings.folder()):
        server.call("forget", who)
    else:
        forget_stored(settings.folder(), who)
    settings.report({"forgotten": who}, [Message("web.forgotten", "{name} has been forgotten.", name=who)])


def _serve(settings: Settings, options: dict[str, Any], only_modes: bool) -> None:
    from p2p_fish.client.games import game_files, load_game
    from p2p_fish.client.web import STOP, ServerOptions, detach, find
    from p2p_fish.faces.web.host import console

    def begin(server: Web) -> None:
        _set_modes(server, options)
        if options["opens"]:
            console.open_host_page(server)

    # Loaded here, so that a mistake in a file is told before anything starts.
    files = [game_files()[game] for game in map(load_game, options["games"]) if game in game_files()]
    home, port = settings.folder(), options["port"] or 0
    wanted, server = ServerOptions(str(home.path), settings.interface, port, files), find(home)
    if server and only_modes:
        settings.report(
            _set_modes(server, options), [Message("web.modes", "That now holds for every browser.")]
        )
    elif server or options["detach"]:
        if server and port and not server.invitation().address.endswith(f":{port}"):
            raise FishError(Message("web.other-port", "The web server is running on another port."), STOP)
        server = server or detach(wanted._replace(game_files=()))
        for file in files:
            server.offer_game(file)
        begin(server)
        how = Message(
            "web.background",
            "It runs in the background: `p2p-fish web --who` lists the browsers, and `--stop` ends it.",
        )
        _invite(settings, server, how)
    else:
        console.run(wanted, begin, lambda server: _invite(settings, server, console.HELP))


def _invite(settings: Settings, server: Web, *more: str) -> None:
    from p2p_fish.faces.web.host.console import show_invitation

    invitation, host_url = server.invitation(), server.host_url()
    if not settings.json:
        # The terminal may be on a projector, so the link to the host's page is never on show.
        hosts = Message(
            "web.host-page", "`p2p-fish web --open` opens the host's page, for a class or a party."
        )
        show_invitation(invitation, *more, hosts)
    elif not settings.has_reported:
        settings.report({**invitation._asdict(), "pid": server.pid, "host_url": host_url}, [])
