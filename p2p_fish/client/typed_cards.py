"""Lets a move name its cards in the player's language, by putting those words into the parser's English."""

import re

from p2p_fish.locale.messages import Message, worded
from p2p_fish.view.model import TableView
from p2p_fish.words import split

# Translators: all that a player might type for it, with commas between: singular, plural, other names.
_SUITS = (
    Message("typing.clubs", "club, clubs"),
    Message("typing.diamonds", "diamond, diamonds"),
    Message("typing.hearts", "heart, hearts"),
    Message("typing.spades", "spade, spades"),
)
_NUMBERS = (
    Message("typing.2", "two, twos"),
    Message("typing.3", "three, threes"),
    Message("typing.4", "four, fours"),
    Message("typing.5", "five, fives"),
)
_WORDS = {
    "standard": (
        *_SUITS,
        *_NUMBERS,
        Message("typing.6", "six, sixes"),
        Message("typing.7", "seven, sevens"),
        Message("typing.8", "eight, eights"),
        Message("typing.9", "nine, nines"),
        Message("typing.10", "ten, tens"),
        Message("typing.jack", "jack, jacks"),
        Message("typing.queen", "queen, queens"),
        Message("typing.king", "king, kings"),
        Message("typing.ace", "ace, aces"),
    ),
    "tic": (
        Message("typing.1", "one, ones"),
        *_NUMBERS,
        Message("typing.circle", "circle, circles"),
        Message("typing.crescent", "crescent, crescents, moon, moons"),
        Message("typing.triangle", "triangle, triangles"),
        Message("typing.square", "square, squares"),
        Message("typing.star", "star, stars"),
        Message("typing.violet", "violet, purple"),
        Message("typing.cyan", "cyan, blue"),
        Message("typing.yellow", "yellow"),
        Message("typing.orange", "orange"),
        Message("typing.red", "red"),
    ),
    "animals": (
        Message("typing.cow", "cow, cows"),
        Message("typing.pig", "pig, pigs"),
        Message("typing.dog", "dog, dogs"),
        Message("typing.cat", "cat, cats"),
        Message("typing.frog", "frog, frogs"),
        Message("typing.lion", "lion, lions"),
        Message("typing.elephant", "elephant, elephants"),
        Message("typing.rabbit", "rabbit, rabbits"),
        Message("typing.monkey", "monkey, monkeys"),
        Message("typing.horse", "horse, horses"),
        Message("typing.duck", "duck, ducks"),
        Message("typing.sheep", "sheep"),
        Message("typing.bee", "bee, bees"),
        Message("typing.snail", "snail, snails"),
    ),
}
# Translators: words and phrases that a player may put round a card's name, which mean nothing to the move.
_FILLERS = Message("typing.fillers", "do you have, give me, please, any, the, of, and, card, cards")
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff]")


def in_english(line: str, view: TableView) -> str:
    if any(line == " ".join(offer["words"]) for offer in view["offers"]):
        return line
    typed, meanings = _plain(line), _meanings(view)
    if not any(phrase in typed for suit in _SUITS for phrase in _phrases(suit)):
        meanings.pop("as", None)  # with no suit to go with it, it is AS and not an ace in French
    pattern = "|".join(
        re.escape(phrase) if _UNSPACED.search(phrase) else rf"(?<![a-z0-9]){re.escape(phrase)}(?![a-z0-9])"
        for phrase in sorted(meanings, key=len, reverse=True)
    )
    english = " ".join(re.sub(pattern, lambda found: f" {meanings[found[0]]} ", typed).split())
    return line if english in (typed, "") else english


def _meanings(view: TableView) -> dict[str, str]:
    """Return the English for each phrase. A player's name, a verb and a single letter keep their meaning."""
    meanings = dict.fromkeys(_phrases(_FILLERS), "")
    deck = view["terms"]["deck"]
    for words in _WORDS.get(deck["value"] if deck else view["game"]["deck"], ()):
        meanings |= dict.fromkeys(_phrases(words), words.english.split(",")[0])
    kept = [*(seat["name"] for seat in view["seats"]), *(offer["words"][0] for offer in view["offers"])]
    meanings |= {word: word for word in map(_plain, kept)}
    return {phrase: meant for phrase, meant in meanings.items() if len(phrase) > 1 or not phrase.isascii()}


def _phrases(words: Message) -> list[str]:
    return [_plain(phrase) for phrase in re.split("[,，、]", worded(words)) if split(phrase)]


def _plain(text: str) -> str:
    return " ".join(split(text))
