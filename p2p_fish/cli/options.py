"""The options that commands share."""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import click

from p2p_fish.client.control import Control, connect
from p2p_fish.client.home import LEVELS, Home, Preferences
from p2p_fish.client.printing import at_a_terminal, is_terminal, show, show_json
from p2p_fish.errors import FishError
from p2p_fish.locale.languages import default_language, find_language, language_codes
from p2p_fish.locale.messages import ENGLISH, Message, Translatable, listed, own_language, speak
from p2p_fish.plugins import ADDED_GAMES
from p2p_fish.view.spelling import for_a_shell, program

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

    from p2p_fish.engine.model.rules import Rules

_Function = TypeVar("_Function", bound=Callable[..., Any])


class _Level(click.Choice[str]):
    """A level, or the whole path of a bot's file, since the seat that runs it may be in another folder."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if str(value).lower().endswith(".py"):
            return str(path_of(value).absolute())
        return super().convert(value, param, ctx)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"[{'|'.join(LEVELS)}|FILE.py]"


LEVEL = _Level(LEVELS, case_sensitive=False)


class Settings:
    """What was chosen before or after the command's name."""

    def __init__(self) -> None:
        self.home: str | None = None
        self.name: str | None = None
        self.interface = os.environ.get("P2P_FISH_INTERFACE") or None
        self.language: str | None = None
        self.json = False
        self.has_reported = False

    def folder(self) -> Home:
        return Home(self.home)

    def added_games(self) -> Path:
        return self.folder().path / "games"

    def control(self) -> Control:
        return connect(self.folder(), self.name)

    def allows_editing(self) -> bool:
        """Tell whether a person is at a terminal that can move its cursor."""
        return at_a_terminal() and not self.json and os.environ.get("TERM") != "dumb"

    def allows_screen(self) -> bool:
        # Outside Windows, Textual draws on standard error.
        return self.allows_editing() and (os.name == "nt" or is_terminal(sys.stderr))

    def report(self, value: object, lines: Iterable[str]) -> None:
        """Print a command's one answer: `value` with --json, and otherwise `lines`."""
        self.has_reported = True
        if self.json:
            show_json(value)
        else:
            show(*lines)

    def name_to_give(self, name: str) -> str | None:
        """Return the --name by which a command reaches this player, if it needs one."""
        return name if self.name or len(self.folder().names()) > 1 else None

    def options_for(self, name: str | None) -> list[str]:
        return [*(["--name", name] if name else []), *(["--home", self.home] if self.home else [])]

    def command(self, verb: str, name: str) -> str:
        """Return what to type in a shell to reach the seat of `name`."""
        return " ".join([program(), verb, *map(for_a_shell, self.options_for(self.name_to_give(name)))])


pass_settings = click.make_pass_decorator(Settings, ensure=True)


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    if value == "" and option.name != "interface":
        raise click.BadParameter(Message("usage.empty", "it is empty."))
    if value and option.name:
        setattr(context.ensure_object(Settings), option.name, value)
    if option.name == "home":
        settings = context.ensure_object(Settings)
        os.environ[ADDED_GAMES] = str(settings.added_games())
        speak(settings.language or default_language(Preferences(settings.folder()).get("language", "")))


def _speak(context: click.Context, option: click.Parameter, typed: str | None) -> None:
    if typed is None:
        return
    if not (language := find_language(typed)):
        message = Message(
            "language.unknown",
            "There is no such language here: choose {codes}.",
            codes=listed(language_codes(), "or"),
        )
        raise click.BadParameter(message)
    context.ensure_object(Settings).language = language
    speak(language)


def _profiles(context: click.Context, option: click.Parameter, start: str) -> list[str]:
    return [
        name
        for name in context.ensure_object(Settings).folder().names()
        if name.isalnum() and name.startswith(start)
    ]


def shared_options() -> list[click.Parameter]:
    shared: dict[str, Any] = {"expose_value": False, "callback": _remember}
    return [
        click.Option(["--name"], metavar="NAME", help="Who you are.", shell_complete=_profiles, **shared),
        click.Option(
            ["--home"],
            type=click.Path(readable=False),
            metavar="DIR",
            is_eager=True,  # --game may name a game that was added to it
            help="The folder for players and games; also P2P_FISH_HOME.",
            **shared,
        ),
        click.Option(
            ["--interface"],
            metavar="ADDRESS",
            help="Use this network address only; also P2P_FISH_INTERFACE.",
            **shared,
        ),
        click.Option(
            ["--language"],
            metavar="CODE",
            is_eager=True,
            expose_value=False,
            callback=_speak,
            shell_complete=lambda _, __, start: [code for code in language_codes() if code.startswith(start)],
            help="Such as es; also P2P_FISH_LANGUAGE. Default: the system's.",
        ),
        click.Option(["--json"], is_flag=True, help="Print one JSON value, and nothing else.", **shared),
    ]


class Command(click.Command):
    """A command that takes the shared options too."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += shared_options()

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        # Bash splits "--rule end=a" at the sign, and replaces only what follows it.
        key = (ctx.params.get("rule_settings") or ("=",))[-1]
        if "=" not in key and ctx.args in ([], ["="]) and not incomplete.startswith("-"):
            from click.shell_completion import CompletionItem

            settings = _rule_settings(ctx, f"{key}={incomplete}")
            return [CompletionItem(setting.partition("=")[2]) for setting in settings]
        return super().shell_complete(ctx, incomplete)


def misuse(error: click.UsageError) -> str:
    """Return what is wrong with a command line. Click's own sentences are only in English."""
    reason = error.message if isinstance(error.message, Translatable) else None
    if own_language() == ENGLISH:
        return error.format_message()
    if isinstance(error, click.NoSuchOption):
        return Message("usage.no-option", "There is no option {name}.", name=error.option_name)
    if not (isinstance(error, click.BadParameter) and error.param and error.ctx):
        return reason or Message("usage.wrong", "That is no command, or it can't be written like that.")
    name = error.param.get_error_hint(error.ctx)
    if isinstance(error, click.MissingParameter):
        return Message("usage.missing", "{name} is missing.", name=name)
    if reason:
        return Message("line.labelled", "{label}: {text}", label=name, text=reason)
    return Message("usage.bad-value", "{name} can't have that value.", name=name)


class Seconds(click.FloatRange):
    name = "seconds"

    def __init__(self) -> None:
        super().__init__(min=0)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        seconds = float(super().convert(value, param, ctx))
        if seconds != seconds:
            self.fail(f"{value} is not a number.", param, ctx)
        return min(seconds, 1e6)  # more than timers can hold, on some systems


# Whether a file can be read is found out by reading it: that is a failure (1), not wrong usage (2).
FILE = click.Path(readable=False)


def path_of(file: str) -> Path:
    return Path(os.path.expanduser(file))  # noqa: PTH111 (Path's raises on "~nobody")


def unwritable(file: str, error: OSError) -> FishError:
    return FishError(
        Message(
            "export.unwritable",
            'Can\'t write "{file}" ({reason}): choose another place.',
            file=file,
            reason=error.strerror,
        )
    )


def read_file(file: str, limit: int) -> bytes:
    """Return what the file holds."""
    path, shown = path_of(file), f'"{file}"'
    try:
        if path.is_dir():
            raise FishError(Message("file.folder", "{file} is a folder: name a file instead.", file=shown))
        with path.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise FishError(
            Message(
                "file.cannot-read",
                "Can't read {file} ({reason}): check its name.",
                file=shown,
                reason=error.strerror,
            )
        ) from None
    if len(data) > limit:
        raise FishError(
            Message(
                "file.too-big",
                "{file} is much too big to be the file that is wanted here: check its name.",
                file=shown,
            )
        )
    return data


def complete_game(context: click.Context, option: click.Parameter, start: str) -> list[str]:
    from p2p_fish.plugins.catalog import all_games

    folder = start[: start.replace(os.sep, "/").rfind("/") + 1]
    files = [folder + file.name for file in path_of(folder).glob("*.py")]
    return [name for name in (*all_games(), *files) if name.startswith(start)]


def _rule_settings(context: click.Context, start: str) -> list[str]:
    from p2p_fish.plugins.catalog import DEFAULT_GAME, GAMES

    typed = context.params.get("game")
    game = GAMES.get(typed if isinstance(typed, str) else " ".join(typed or ()), GAMES[DEFAULT_GAME])
    settings = [f"{rule.key}={choice}" for rule in game.house_rules for choice in rule.choices]
    return [setting for setting in settings if setting.startswith(start)]


def rule_options(command: _Function) -> _Function:
    """The command gets `rules_file` and `rule_settings`, which has the deck of --cards too."""

    @functools.wraps(command)
    def with_deck(*args: Any, cards: str | None, rule_settings: tuple[str, ...], **options: Any) -> Any:
        if cards is not None:
            from p2p_fish.client.games import SETS, deck_value

            rule_settings += (f"{SETS}={deck_value(cards)}",)
        return command(*args, rule_settings=rule_settings, **options)

    function = click.option(
        "--cards", type=FILE, metavar="NAME or FILE", help="Another deck: animals, or a CSV file of your own."
    )(cast(_Function, with_deck))
    function = click.option(
        "--rules", "rules_file", type=FILE, metavar="FILE.toml", help="House rules from a file."
    )(function)
    return click.option(
        "--rule",
        "rule_settings",
        multiple=True,
        metavar="KEY=VALUE",
        shell_complete=lambda context, option, start: _rule_settings(context, start),
        help="A house rule; repeat for more. `p2p-fish rules GAME` lists them.",
    )(function)


def _known_game(context: click.Context, option: click.Parameter, typed: str | None) -> str | None:
    """Return the game's name, and load it if it is in a file. A bad file is a failure, not bad usage."""
    if typed is None:
        return None
    from p2p_fish.plugins.catalog import find_game, is_file

    if is_file(typed) and context.resilient_parsing:  # Tab must not run a file.
        return None
    try:
        return find_game(typed).name
    except FishError as error:
        if is_file(typed):
            raise
        raise click.BadParameter(error.message) from None


def _game_option(help: str, **more: Any) -> Callable[[_Function], _Function]:
    return click.option(
        "--game", metavar="GAME", callback=_known_game, shell_complete=complete_game, help=help, **more
    )


def game_options(function: _Function) -> _Function:
    return _game_option("A name that `p2p-fish games` lists, or FILE.py.")(rule_options(function))


def game_file_option(function: _Function) -> _Function:
    """For a command whose game someone else has chosen. Loading the file is all that there is to do."""
    return _game_option("FILE.py, if the game is from a file.", expose_value=False)(function)


def chosen_rules(game: str | None, rule_settings: Sequence[str], rules_file: str | None) -> Rules:
    """Return the rules that the options name. --game and --rule win over the file."""
    from p2p_fish.plugins.catalog import DEFAULT_GAME, find_game, make_rules

    file_game, values = chosen_values(rule_settings, rules_file)
    return make_rules(find_game(game).name if game else file_game or DEFAULT_GAME, values)


def chosen_values(rule_settings: Sequence[str], rules_file: str | None) -> tuple[str | None, dict[str, str]]:
    """Return the game that the file names, if any, and the rules that are set."""
    from p2p_fish.engine.model.sets import SETS
    from p2p_fish.plugins.rules_file import MAX_RULES_FILE, parse_rule_option, parse_rules_file

    file_game, values = None, dict[str, str]()
    if rules_file is not None:
        file_game, values = parse_rules_file(read_file(rules_file, MAX_RULES_FILE))
    for setting in rule_settings:
        key, _, deck = setting.partition("=")
        values.update([(key, deck) if key == SETS else parse_rule_option(setting)])
    return file_game, values
