"""How the cards of the two built-in decks are spoken of."""

from p2p_fish.locale.messages import Message, Plural

SUIT_WORDS: dict[str, str] = {
    "C": Message("suit.clubs", "clubs"),
    "D": Message("suit.diamonds", "diamonds"),
    "H": Message("suit.hearts", "hearts"),
    "S": Message("suit.spades", "spades"),
}

# Each rank alone, with its article, and in the plural.
_RANKS = {
    "2": (Message("rank.2", "two"), Message("rank.the-2", "the two"), Message("ranks.2", "twos")),
    "3": (Message("rank.3", "three"), Message("rank.the-3", "the three"), Message("ranks.3", "threes")),
    "4": (Message("rank.4", "four"), Message("rank.the-4", "the four"), Message("ranks.4", "fours")),
    "5": (Message("rank.5", "five"), Message("rank.the-5", "the five"), Message("ranks.5", "fives")),
    "6": (Message("rank.6", "six"), Message("rank.the-6", "the six"), Message("ranks.6", "sixes")),
    "7": (Message("rank.7", "seven"), Message("rank.the-7", "the seven"), Message("ranks.7", "sevens")),
    "8": (Message("rank.8", "eight"), Message("rank.the-8", "the eight"), Message("ranks.8", "eights")),
    "9": (Message("rank.9", "nine"), Message("rank.the-9", "the nine"), Message("ranks.9", "nines")),
    "10": (Message("rank.10", "ten"), Message("rank.the-10", "the ten"), Message("ranks.10", "tens")),
    "J": (Message("rank.j", "jack"), Message("rank.the-j", "the jack"), Message("ranks.j", "jacks")),
    "Q": (Message("rank.q", "queen"), Message("rank.the-q", "the queen"), Message("ranks.q", "queens")),
    "K": (Message("rank.k", "king"), Message("rank.the-k", "the king"), Message("ranks.k", "kings")),
    "A": (Message("rank.a", "ace"), Message("rank.the-a", "the ace"), Message("ranks.a", "aces")),
}
RANK_WORDS: dict[str, str] = {rank: forms[0] for rank, forms in _RANKS.items()}

SHAPE_WORDS: dict[str, str] = {
    "circle": Message("shape.circle", "circle"),
    "crescent": Message("shape.crescent", "crescent"),
    "triangle": Message("shape.triangle", "triangle"),
    "square": Message("shape.square", "square"),
    "star": Message("shape.star", "star"),
}
COLOUR_WORDS: dict[str, str] = {
    "violet": Message("colour.violet", "violet"),
    "cyan": Message("colour.cyan", "cyan"),
    "yellow": Message("colour.yellow", "yellow"),
    "orange": Message("colour.orange", "orange"),
    "red": Message("colour.red", "red"),
}


def rank_name(rank: str) -> str:
    """Return "sevens"."""
    return _RANKS[rank][2]


def standard_name(rank: str, suit: str, article: bool = False) -> str:
    """Return "seven of hearts", or "the seven of hearts"."""
    return Message("card.standard", "{rank} of {suit}", rank=_RANKS[rank][article], suit=SUIT_WORDS[suit])


def several_of(rank: str, count: int) -> str:
    """Return "two sevens", for two to four."""
    ranks = rank_name(rank)
    if count == 2:
        return Message("cards.two-of-a-rank", "two {ranks}", ranks=ranks)
    if count == 3:
        return Message("cards.three-of-a-rank", "three {ranks}", ranks=ranks)
    return Message("cards.four-of-a-rank", "four {ranks}", ranks=ranks)


def tic_name(number: str, shape: str, colour: str) -> str:
    """Return "3 orange stars"."""
    n, of = int(number), {"colour": COLOUR_WORDS[colour]}
    match shape:
        case "circle":
            return Plural("card.circles", "{count} {colour} circle", "{count} {colour} circles", n, **of)
        case "crescent":
            return Plural("card.moons", "{count} {colour} crescent", "{count} {colour} crescents", n, **of)
        case "triangle":
            return Plural(
                "card.triangles", "{count} {colour} triangle", "{count} {colour} triangles", n, **of
            )
        case "square":
            return Plural("card.squares", "{count} {colour} square", "{count} {colour} squares", n, **of)
    return Plural("card.stars", "{count} {colour} star", "{count} {colour} stars", n, **of)
