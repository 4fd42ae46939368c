"""Checks all that a game's class says of itself, so that nothing which shows it later can be surprised."""

import inspect
import re
from collections.abc import Mapping

from p2p_fish.engine.bases.match import Match
from p2p_fish.engine.bases.tricks import TrickGame
from p2p_fish.engine.model.decks import Deck
from p2p_fish.engine.model.faults import Mistake
from p2p_fish.engine.model.game import ENGINES_OWN, Game
from p2p_fish.engine.model.level_names import LEVELS
from p2p_fish.engine.model.rules import MAX_PLAYERS, MIN_PLAYERS, HouseRule, Preset, Rules
from p2p_fish.engine.model.sets import MAX_CARDS
from p2p_fish.engine.model.wording import tidied
from p2p_fish.engine.model.zones import HAND, OUT, PILE, Zone
from p2p_fish.engine.typed.parser import Parser
from p2p_fish.locale.messages import listed
from p2p_fish.plugins.proofreading import taken
from p2p_fish.text import MAX_NAME, MAX_TITLE, clean

_WORD = re.compile(rf"[a-z0-9][a-z0-9-]{{0,{MAX_NAME - 1}}}")
_CARD = re.compile(r"[A-Za-z0-9][A-Za-z0-9+-]{0,23}")
_HOOKS = """deck_for check warning begin go_on moves effects allows is_choice after notice on_leave score
    winners prompt waiting note tell why_not say_score say_result say_seat hand_groups
    label picks how_to_play lesson hint"""
_SHAPES = ("stack", "fan", "grid", "sets", "trick")
_LISTS = {"zones": Zone, "house_rules": HouseRule, "presets": Preset}
_PLAIN = {
    **dict.fromkeys(("name", "title", "about", "ages", "cover", "scored_in"), (str, "text")),
    **dict.fromkeys(("verbs", "bots"), (Mapping, "a dict")),
    **dict.fromkeys(("luck", "lowest_wins", "hand_by_suit", "takes_sets"), (bool, "True or False")),
    "most_moves": (int, "a whole number"),
    "players": (range, f"a range, such as range({MIN_PLAYERS}, {MAX_PLAYERS + 1})"),
    "leavers_cards": (Zone, "PILE or OUT"),
    "deck": (Deck, "a Deck"),
    "parser": (type, "a subclass of Parser"),
}


def is_name(name: object) -> bool:
    return isinstance(name, str) and bool(_WORD.fullmatch(name))


def check_description(game: type[Game]) -> None:
    """Raise Mistake, with the member that is at fault."""
    for base in game.__mro__[: game.__mro__.index(Game)]:
        for name, value in () if base in (Match, TrickGame) else vars(base).items():
            _check_member(name, value)
    game.title = tidied(game.title or game.name.replace("-", " ").title(), MAX_TITLE)
    game.about, game.ages = tidied(game.about, 120), clean(game.ages, MAX_NAME)
    if not is_name(game.name):
        raise Mistake(f'`name` must be up to {MAX_NAME} small letters, digits and dashes: "my-game"', "name")
    if not (game.players and MIN_PLAYERS <= game.players[0] <= game.players[-1] <= MAX_PLAYERS):
        raise Mistake(f"`players` must be within range({MIN_PLAYERS}, {MAX_PLAYERS + 1})", "players")
    if game.players.step != 1:
        raise Mistake("`players` can have no gaps: refuse a number in `check`", "players")
    if not issubclass(game.parser, Parser):
        raise Mistake("`parser` must be a subclass of Parser", "parser")
    if not all(level in LEVELS and callable(bot) for level, bot in game.bots.items()):
        raise Mistake(f"`bots` gives a Bot class for {listed(list(LEVELS), 'or')}", "bots")
    if game.leavers_cards not in (PILE, OUT):
        raise Mistake("`leavers_cards` must be PILE or OUT", "leavers_cards")
    if issubclass(game, Match) and game.sides not in (0, 2, 3):
        raise Mistake("`sides` is how many sides there are: 2 or 3, or 0 if each plays alone", "sides")
    _check_zones(game)
    _check_house_rules(game)
    _check_deck(Rules.of(game, {}).deck)


def _check_member(name: str, value: object) -> None:
    if name == "__init__":
        raise Mistake("a game has no `__init__`: set its variables in the class, or in `begin`", name)
    if name in _PLAIN:
        kind, in_words = _PLAIN[name]
        if not isinstance(value, kind):
            raise Mistake(f"the kit reads `{name}`, which must be {in_words}", name)
    elif name in _LISTS:
        if not (isinstance(value, list | tuple) and all(isinstance(each, _LISTS[name]) for each in value)):
            raise Mistake(f"the kit reads `{name}`, which must be a list of {_LISTS[name].__name__}s", name)
    elif name in _HOOKS.split():
        _check_hook(name, value)
    elif not name.startswith("__") and (name in ENGINES_OWN or hasattr(Game, name)):
        raise Mistake(taken(name), name)


def _check_hook(name: str, value: object) -> None:
    usual, function = inspect.getattr_static(Game, name), getattr(value, "__func__", value)
    if not callable(function):
        raise Mistake(taken(name), name)
    if isinstance(usual, classmethod) and not isinstance(value, classmethod | staticmethod):
        raise Mistake(f"`{name}` needs the line @classmethod above it", name)
    arguments = list(inspect.signature(getattr(usual, "__func__", usual)).parameters)
    try:
        inspect.signature(function).bind(*arguments[isinstance(value, staticmethod) :])
    except TypeError:
        raise Mistake(f"the kit calls this as `{name}({', '.join(arguments)})`", name) from None


def _check_zones(game: type[Game]) -> None:
    own = [zone for zone in game.zones if zone not in (PILE, HAND)]
    names = [PILE.name, HAND.name, *(zone.name for zone in own)]
    if len(set(names)) < len(names) or not all(map(is_name, names)):
        raise Mistake("each zone needs a name of its own, in small letters and with no spaces", "zones")
    for zone in own:
        if zone.seen_by not in ("all", "nobody", *["owner"] * zone.each) or zone.shape not in _SHAPES:
            raise Mistake(
                f'"{zone.name}" must be a stack, fan, grid, sets or trick, and seen by "all" or "nobody", '
                'or with `each` by its "owner"',
                "zones",
            )
        if not isinstance(zone.title, str) or zone.owner is not None:
            raise Mistake(f'"{zone.name}" needs text for its title, and is listed without `.of`', "zones")


def _check_house_rules(game: type[Game]) -> None:
    for rule in game.house_rules:
        words = (rule.key, rule.default, *rule.choices)
        if (
            isinstance(rule.choices, str)
            or not all(map(is_name, words))
            or not isinstance(rule.numbers, range)
        ):
            raise Mistake(
                'a house rule is short words in quotes, as in HouseRule("hand", "5", ("5", "7"), "Cards")',
                "house_rules",
            )
        if rule.default not in (*rule.choices, *map(str, rule.numbers)):
            raise Mistake(f"the default of the house rule {rule.key} is not one of its values", "house_rules")
    for preset in game.presets:
        for players in game.players:
            try:
                Rules.of(game, preset.values(players))
            except Exception as error:
                raise Mistake(
                    f'the preset "{preset.title}" fails with {players} players ({error})', "presets"
                ) from error


def _check_deck(deck: Deck) -> None:
    if not isinstance(deck, Deck) or not 2 <= len(deck.cards) <= MAX_CARDS:
        raise Mistake(f"its `deck` must be a Deck of 2 to {MAX_CARDS} cards", "deck")
    for name in (deck.name, *deck.cards):
        if not (isinstance(name, str) and _CARD.fullmatch(name)):
            raise Mistake(
                f"a deck or a card is named by plain letters, digits and dashes, unlike {name!r}",
                "deck",
            )
