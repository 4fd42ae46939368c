"""What people call the properties of the two decks, besides their written names. Keys are in lower case."""

SUIT_SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SHAPE_SIGNS = {"circle": "●", "crescent": "☾", "triangle": "▲", "square": "■", "star": "★"}


def _by_word(words_by_property: dict[str, str]) -> dict[str, str]:
    return {word: meant for meant, words in words_by_property.items() for word in words.split()}


STANDARD_ALIASES = _by_word(
    {
        "2": "2s two twos deuce deuces",
        "3": "3s three threes",
        "4": "4s four fours",
        "5": "5s five fives",
        "6": "6s six sixes sixs",
        "7": "7s seven sevens",
        "8": "8s eight eights",
        "9": "9s nine nines",
        "10": "10s ten tens",
        "J": "js jack jacks knave knaves",
        "Q": "qs queen queens",
        "K": "ks king kings",
        "A": "as ace aces",
        "C": "club clubs ♣ ♧",
        "D": "diamond diamonds ♦ ♢",
        "H": "heart hearts ♥ ♡ ❤",
        "S": "spade spades ♠ ♤",
    }
)

TIC_ALIASES = _by_word(
    {
        "1": "1s one ones",
        "2": "2s two twos",
        "3": "3s three threes",
        "4": "4s four fours",
        "5": "5s five fives",
        "circle": "circles ●",
        "crescent": "crescents moon moons ☾",
        "triangle": "triangles ▲",
        "square": "squares ■",
        "star": "stars ★",
        "violet": "violets purple purples",
        "cyan": "cyans blue blues",
        "yellow": "yellows",
        "orange": "oranges",
        "red": "reds",
    }
)
