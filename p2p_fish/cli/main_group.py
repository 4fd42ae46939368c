"""The `p2p-fish` command, and the list of all that it can do."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from p2p_fish import __version__
from p2p_fish.cli.at_table import AT_THE_TABLE, IN_THE_LOBBY, completer
from p2p_fish.cli.moving import MOVES, move_command
from p2p_fish.cli.options import Command, Settings, pass_settings, shared_options
from p2p_fish.client.printing import at_a_terminal
from p2p_fish.view.verbs import COMMAND_WORDS

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_COMPLETION = {
    "bash": ("~/.bashrc", 'eval "$(_P2P_FISH_COMPLETE=bash_source p2p-fish)"'),
    "zsh": ("~/.zshrc, after compinit", 'eval "$(_P2P_FISH_COMPLETE=zsh_source p2p-fish)"'),
    "fish": ("~/.config/fish/config.fish", "_P2P_FISH_COMPLETE=fish_source p2p-fish | source"),
}


@click.command(cls=Command)
@click.argument("shell", type=click.Choice(list(_COMPLETION)), required=False)
@pass_settings
def completion(settings: Settings, shell: str | None) -> None:
    """Tell how to switch on Tab completion in your shell."""
    shell = shell or Path(os.environ.get("SHELL", "")).name
    chosen = {shell: _COMPLETION[shell]} if shell in _COMPLETION else _COMPLETION
    # The advice is a comment, so that the whole answer can be appended to the file.
    lines = [
        text
        for name, (file, line) in chosen.items()
        for text in (f"# For {name}, add this line to {file}:", line)
    ]
    settings.report({name: line for name, (_, line) in chosen.items()}, lines)


_SEAT, _HOST, _TABLE, _MOVES, _AWAY, _OWN = _TITLES = (
    "Taking a seat",
    "For the host, before a round",
    "At the table",
    "Moves",
    "Away from the table",
    "Your own games and computer players",
)


def _commands() -> Iterator[tuple[str, list[Command]]]:
    """Yield the commands with their sections of the help. Those that must start quickly load first."""
    yield _TABLE, AT_THE_TABLE
    yield _HOST, IN_THE_LOBBY
    yield _MOVES, MOVES
    from p2p_fish.cli.next_round import again, autoplay, terms

    yield _TABLE, [again, autoplay]
    yield _HOST, [terms]
    from p2p_fish.cli.sitting_down import TAKING_A_SEAT
    from p2p_fish.cli.web import web

    yield _SEAT, [*TAKING_A_SEAT, web]
    from p2p_fish.cli.teaching import games, learn, rules

    yield _AWAY, [games, learn, rules]
    from p2p_fish.cli.investigating import doctor, simulate
    from p2p_fish.cli.making import FOR_MAKERS
    from p2p_fish.cli.records import export, history, replay
    from p2p_fish.cli.verify import verify

    yield _AWAY, [history, export, verify, replay, simulate, doctor, completion]
    yield _OWN, FOR_MAKERS


class _Sections(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(str(command.name) for _, commands in _commands() for command in commands)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # A game's move must not wait for every command to load.
        groups = (commands for _, commands in _commands()) if cmd_name in COMMAND_WORDS else [MOVES]
        return next((each for commands in groups for each in commands if each.name == cmd_name), None)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """A word that is no command may be a move, or an action, at a running seat."""
        if args[0].startswith("-") or self.get_command(ctx, args[0]):
            return super().resolve_command(ctx, args)

        def refuse() -> None:
            self.commands = {
                str(each.name): each for _, group in _commands() for each in group
            }  # to suggest one
            click.Group.resolve_command(self, ctx, args)

        return args[0], move_command(args[0], refuse), args[1:]

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        from click.shell_completion import CompletionItem

        verbs = [verb for verb in completer("move")(ctx, None, incomplete) if not self.get_command(ctx, verb)]
        return [*map(CompletionItem, verbs), *super().shell_complete(ctx, incomplete)]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title in _TITLES:
            commands = [each for section, group in _commands() if section == title for each in group]
            with formatter.section(title):
                formatter.write_dl([(str(each.name), each.get_short_help_str(64)) for each in commands])


@click.group(
    cls=_Sections,
    params=shared_options(),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--plain", is_flag=True, help="With no command: a menu of lines, not the full screen.")
@click.version_option(__version__, message="p2p-fish %(version)s")
@click.pass_context
def fish(context: click.Context, plain: bool) -> None:
    """Card games with players nearby, with no server and no trust.

    With no command, it opens the lobby. To play the computer at once: p2p-fish solo
    """
    settings = context.ensure_object(Settings)
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"plain": plain}}
    elif settings.json:
        raise click.UsageError("--json needs a command.")
    elif not at_a_terminal():
        click.echo(context.get_help())
    else:
        _open_lobby(context, settings, plain)


def _open_lobby(context: click.Context, settings: Settings, plain: bool) -> None:
    if not plain and settings.allows_screen():
        from p2p_fish.faces.screen import run_lobby
        from p2p_fish.view.plan import Plan

        run_lobby(Plan(home=str(settings.folder().path), name=settings.name, interface=settings.interface))
    else:
        from p2p_fish.cli.plain_lobby import PlainLobby

        PlainLobby(context, settings).run()
