"""What can be played, and how, as plain data. A game is given by its name, and its house rules as a dict.

Only `load_game` ever takes a name for a file, so every other function may be given a stranger's words.
"""

import contextlib
import os
import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from p2p_fish.bots import length
from p2p_fish.engine.model.lesson import how_to_play, lesson_pages
from p2p_fish.engine.model.rules import MAX_PLAYERS, MIN_PLAYERS, BadRules, HouseRule, find_rule
from p2p_fish.engine.model.sets import BUILT_IN_DECKS, SETS, SetDeck, deck_of
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, listed
from p2p_fish.plugins import catalog
from p2p_fish.plugins.cards_file import MAX_CARDS_FILE, read_cards
from p2p_fish.view.model import TableView
from p2p_fish.view.picture import LessonPage

__all__ = ["MAX_CARDS_FILE", "MAX_PLAYERS", "MIN_PLAYERS", "SETS"]


class HouseRuleInfo(TypedDict):
    key: str
    label: str
    help: str
    default: str
    choices: list[str]
    choice_labels: dict[str, str]  # how to show each
    numbers: list[int] | None  # the least and the greatest that it takes besides its choices
    allowed: str  # both in words: "all or a number from 2 to 9"


class GameInfo(TypedDict):
    game: str  # its name
    title: str
    about: str
    ages: str  # "4+"; may be empty
    players: list[int]  # the fewest and the most
    sizes: list[int]  # each number that can play: not always all between those
    luck: bool  # no choice changes anyone's chances, so levels don't matter
    deck: Literal["standard", "tic", "other"]
    takes_sets: bool  # it can be played with a deck of sets: the value of SETS among its rules
    cover: list[str | None]  # a few cards by which to know it; None is a back
    house_rules: list[HouseRuleInfo]


class ListedGame(GameInfo):
    """A game with the first of its presets that suits what is wanted."""

    rules: dict[str, str]  # those that the preset sets
    minutes: int  # 0 if unknown


class Wanted(NamedTuple):
    """Who wants to play, and for how long. 0 means that it doesn't matter."""

    players: int = 0
    age: int = 0  # of the youngest
    minutes: int = 0


ANY_GAME = Wanted()


class PresetInfo(TypedDict):
    id: str  # the same in every language
    title: str
    about: str
    rules: dict[str, str]  # a value for every house rule
    changes: dict[str, str]  # those that the preset sets
    minutes: int
    level: str  # of the computer players that suit it; may be empty


class DeckInfo(TypedDict):
    """A deck of sets."""

    title: str
    value: str  # for SETS among the rules
    sets: list[list[str]]  # each card as it is drawn


class Lesson(TypedDict):
    title: str
    deck: Literal["standard", "tic", "other"]
    pages: list[LessonPage]
    text: list[str]  # the rules, in paragraphs


def game_names() -> list[str]:
    return list(catalog.all_games())


def load_game(name_or_file: str) -> str:
    """Return a game's name. A file is run, so this is only for what this computer's user typed."""
    return catalog.find_game(name_or_file).name


def game_files() -> dict[str, str]:
    """Return the path of each game that was loaded from a file, by its name."""
    return dict(catalog.FILES)


def game_problems() -> list[str]:
    """Return why each game that should be on offer couldn't be loaded."""
    catalog.all_games()
    return list(catalog.PROBLEMS)


def game_title(game: str, as_stored: str = "") -> str:
    """Return the title of a game that this computer may not have."""
    known = catalog.GAMES[game].title if game in catalog.GAMES else game.replace("-", " ").title()
    return known if as_stored in ("", known) else as_stored


def game_info(game: str) -> GameInfo:
    usual = catalog.make_rules(game, {})
    info = usual.info
    return {
        "game": info.name,
        "title": info.title,
        "about": info.about,
        "ages": info.ages,
        "players": [info.players[0], info.players[-1]],
        "sizes": catalog.sizes(info),
        "luck": info.luck,
        "deck": usual.deck.kind,
        "takes_sets": info.takes_sets,
        "cover": [None if card == "?" else card for card in info.cover.split()],
        "house_rules": [_house_rule(rule) for rule in info.house_rules],
    }


def _house_rule(rule: HouseRule) -> HouseRuleInfo:
    return {
        "key": rule.key,
        "label": rule.heading,
        "help": rule.help,
        "default": rule.default,
        "choices": list(rule.choices),
        "choice_labels": {choice: rule.say(choice) for choice in rule.choices},
        "numbers": [rule.numbers[0], rule.numbers[-1]] if rule.numbers else None,
        "allowed": rule.allowed,
    }


def listed_games(wanted: Wanted = ANY_GAME, last_played: Sequence[str] = ()) -> list[ListedGame]:
    """Return the games that suit, in the order of `last_played` and then in their usual order.

    For a game from a file, finding its length takes some trial games, once.
    """
    names = dict.fromkeys([*(game for game in last_played if game in catalog.all_games()), *game_names()])
    return [listing for game in names if (listing := _listing(game, wanted))]


def _listing(game: str, wanted: Wanted) -> ListedGame | None:
    info = catalog.named(game)
    youngest = re.match(r"\d{1,3}", info.ages)
    if wanted.age and youngest and int(youngest[0]) > wanted.age:
        return None
    players = wanted.players or suitable_players(game, {})
    if players not in info.players:
        return None
    for rules in (*(preset.values(players) for preset in info.presets), {}):
        if can_play(game, rules, players):
            minutes = usual_minutes(game, rules, players)
            if not wanted.minutes or minutes <= wanted.minutes:
                return {**game_info(game), "minutes": minutes, "rules": rules}
    return None


def checked_rules(game: str, rules: Mapping[str, str], players: int | None = None) -> dict[str, str]:
    """Return a value for every house rule, or raise FishError if so many can't play by these."""
    checked = catalog.make_rules(game, rules)
    if players is not None:
        checked.check(players)
    return dict(checked.values)


def can_play(game: str, rules: Mapping[str, str], players: int) -> bool:
    with contextlib.suppress(BadRules):
        checked_rules(game, rules, players)
        return True
    return False


def rules_warning(game: str, rules: Mapping[str, str], players: int) -> str:
    """Return why these rules make a poor game for so many, or ""."""
    return catalog.make_rules(game, rules).warning(players)


def read_rule(game: str, key: str, typed: str) -> str:
    """Return the one way to write a typed value of a house rule, or raise FishError."""
    return find_rule(catalog.named(game), key).read(typed)


def unusual_rules(game: str, rules: Mapping[str, str]) -> dict[str, str]:
    """Return the rules that aren't the usual ones: all of them, for a game that this computer lacks."""
    known = catalog.GAMES[game].house_rules if game in catalog.GAMES else ()
    usual = {rule.key: rule.default for rule in known}
    return {
        key: value
        for key, value in rules.items()
        if value != usual.get(key) and (key in usual or key != SETS)
    }


def suitable_players(game: str, rules: Mapping[str, str], wanted: int = 0) -> int:
    """Return the number of players nearest to `wanted` that makes a good game."""
    chosen = catalog.make_rules(game, rules)
    return min(
        catalog.sizes(chosen.info) or chosen.info.players,
        key=lambda count: (bool(chosen.warning(count)), abs(count - wanted)),
    )


def usual_minutes(game: str, rules: Mapping[str, str], players: int) -> int:
    """Return how long a game usually takes, or 0 if unknown. Unusual rules take some trial games, once."""
    return length.usual_minutes(catalog.make_rules(game, rules), players)


def presets(game: str, players: int, cards: str = "") -> list[PresetInfo]:
    """Return the presets that so many can play, with the deck of sets that has this value."""
    deck = {SETS: cards} if cards else {}
    return [
        {
            "id": str(number),
            "title": preset.title,
            "about": preset.about,
            "rules": checked_rules(game, changes | deck),
            "changes": changes,
            "level": preset.level,
            "minutes": usual_minutes(game, changes | deck, players),
        }
        for number, preset in enumerate(catalog.named(game).presets, 1)
        if can_play(game, (changes := preset.values(players)) | deck, players)
    ]


def built_in_decks() -> list[DeckInfo]:
    return [_deck_info(deck) for deck in BUILT_IN_DECKS.values()]


def deck_info(value: str) -> DeckInfo:
    return _deck_info(deck_of(value))


def read_deck(cards: bytes | str) -> DeckInfo:
    """Read a file's bytes or a pasted list. Raises FishError, with the row's number."""
    return _deck_info(read_cards(cards))


def load_deck(name_or_file: str) -> DeckInfo:
    """Return a built-in deck, or that of a file, which only this computer's user may name."""
    if deck := BUILT_IN_DECKS.get(name_or_file.lower()):
        return _deck_info(deck)
    try:
        with open(os.path.expanduser(name_or_file), "rb") as stream:  # noqa: PTH111, PTH123 (Path's can raise)
            return read_deck(stream.read(MAX_CARDS_FILE + 1))
    except (OSError, ValueError):
        message = Message(
            "deck.unknown",
            "{typed} is no deck, and no file that can be read: name a CSV file, or {decks}.",
            typed=f'"{name_or_file}"',
            decks=listed(BUILT_IN_DECKS, "or"),
        )
        raise FishError(message, private=True) from None


def deck_value(typed: str) -> str:
    """Return the value of SETS for --cards. "standard" means the game's own cards."""
    return "" if typed == "standard" else load_deck(typed)["value"]


def _deck_info(deck: SetDeck) -> DeckInfo:
    sets = [[deck.face(card)["sign"] for card in cards] for cards in deck.sets.values()]
    return {"title": deck.title, "value": deck.text, "sets": sets}


def rules_at(view: TableView) -> tuple[str, dict[str, str]]:
    """Return a table's game and its rules. Between rounds, those of the coming one."""
    terms = (view["room"] or view)["terms"]
    deck = {SETS: terms["deck"]["value"]} if terms["deck"] else {}
    return terms["game"], {rule["key"]: rule["value"] for rule in terms["rules"]} | deck


def lesson(game: str, rules: Mapping[str, str]) -> Lesson:
    chosen = catalog.make_rules(game, rules)
    return {
        "title": chosen.info.title,
        "deck": chosen.deck.kind,
        "pages": lesson_pages(chosen),
        "text": how_to_play(chosen),
    }
