"""The commands for games that have been played."""

import os
import sys
from pathlib import Path

import click

from p2p_fish.actions import SOLO
from p2p_fish.cli.options import (
    FILE,
    Command,
    Settings,
    game_file_option,
    pass_settings,
    path_of,
    read_file,
    unwritable,
)
from p2p_fish.client.history import past_games, replay_of
from p2p_fish.client.printing import show, show_aside
from p2p_fish.crypto.identity import fingerprint
from p2p_fish.errors import FishError
from p2p_fish.faces.text.replays import history_lines, past_game, replay_lines
from p2p_fish.faces.web.host.results import kept_results, result_lines
from p2p_fish.locale.messages import Message
from p2p_fish.node.history import archive
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.home import replace_file
from p2p_fish.table.record import MAGIC, MAX_RECORD, Audit, audit
from p2p_fish.view.spelling import explained

back_option = click.option(
    "--back", type=click.IntRange(0), default=0, metavar="N", help="The game N before the last."
)


@click.command(cls=Command)
@pass_settings
def history(settings: Settings) -> None:
    """List past games, with a tally of wins."""
    home = settings.folder()
    show_aside(*archive.store_warnings(home, settings.name))
    served = kept_results(home) if settings.name is None else []
    if settings.json:
        settings.report({**archive.history(home, settings.name).as_json(), "browsers": served}, [])
    else:
        none = explained(FishError(Message("history.none", "No games yet."), SOLO))
        show(*[*history_lines(past_games(home, settings.name)), *result_lines(served)] or [none])


@click.command(cls=Command)
@click.argument("file", type=FILE)
@click.option("--force", is_flag=True, help="Write over FILE even if it is not a game record.")
@back_option
@pass_settings
def export(settings: Settings, file: str, force: bool, back: int) -> None:
    """Write the last game's signed record to a file."""
    record, path = archive.last_record(settings.folder(), settings.name, back), path_of(file)
    try:
        if file == "-" or _is_our_output(path):
            _pipe(settings, record)
            return
        if path.is_dir():
            raise FishError(
                Message(
                    "export.folder",
                    '"{file}" is a folder: name a file, such as "{example}".',
                    file=file,
                    example=Path(file, "game.fish"),
                )
            )
        if path.is_file() and not force:
            with path.open("rb") as existing:
                if existing.read(len(MAGIC)) not in (MAGIC, b""):
                    raise FishError(
                        Message(
                            "export.taken",
                            '"{file}" holds something else: choose another name, or add --force.',
                            file=file,
                        )
                    )
        _write(path, record)
    except OSError as error:
        raise unwritable(file, error) from None
    # The last game to begin need not be the last that was played, so say which it is.
    game = past_games(settings.folder(), settings.name)["games"][back]
    lines = [
        Message("export.done", 'The record is in "{file}": {game}.', file=file, game=past_game(game)),
        game["verdict"][0],
        Message("export.next", "`p2p-fish verify` checks it, and `p2p-fish replay` shows it."),
    ]
    settings.report({"file": str(path.absolute()), "bytes": len(record)}, lines)


def _is_our_output(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):
        return False


def _pipe(settings: Settings, record: bytes) -> None:
    """Write the record and nothing else, since any word after it would spoil it."""
    if sys.stdout.isatty():
        raise FishError(
            Message(
                "export.terminal",
                'A record isn\'t text: name a file, such as "game.fish", or send it down a pipe.',
            )
        )
    settings.has_reported = True
    sys.stdout.buffer.write(record)
    sys.stdout.buffer.flush()


def _write(path: Path, data: bytes) -> None:
    if path.exists() and not path.is_file():  # a pipe or a device
        path.write_bytes(data)
        return
    # A disk that fills up must not leave half a record, or cost the one that is there already.
    path = path.resolve()
    draft = path.with_name(f".p2p-fish-{os.getpid()}.new")
    try:
        draft.write_bytes(data)
        replace_file(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def audit_file(file: str) -> Audit:
    if file == "-":
        return audit(sys.stdin.buffer.read(MAX_RECORD + 64), pinned_game)
    return audit(read_file(file, MAX_RECORD), pinned_game)


def audit_past_game(settings: Settings, back: int) -> Audit:
    return audit(archive.last_record(settings.folder(), settings.name, back), pinned_game)


def fingerprints_in(audit: Audit) -> dict[str, str]:
    return {player.name: fingerprint(player.key) for player in audit.charter.players}


def faults_in(audit: Audit) -> dict[str, str]:
    return {audit.charter.names[seat]: fault for seat, fault in audit.faults.items()}


@click.command(cls=Command)
@click.argument("file", type=FILE, required=False)
@back_option
@click.option("--plain", is_flag=True, help="Print the whole game, in place of stepping through it.")
@game_file_option
@pass_settings
def replay(settings: Settings, file: str | None, back: int, plain: bool) -> None:
    """Show a recorded game with all cards face up.

    With no FILE: your last game.
    """
    show_replay(settings, audit_file(file) if file else audit_past_game(settings, back), plain)


def show_replay(settings: Settings, audit: Audit, plain: bool) -> None:
    faults = faults_in(audit)
    game = audit.replay_json() | {
        "head": audit.head.hex(),
        "fingerprints": fingerprints_in(audit),
        "faults": faults,
    }
    if plain or not settings.allows_screen():
        settings.report(game, [] if settings.json else replay_lines(replay_of(audit)))
        return
    from p2p_fish.faces.screen import run_replay

    run_replay(replay_of(audit))
