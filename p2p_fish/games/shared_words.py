"""Words that several of the built-in games use."""

from p2p_fish.kit import Message, Page, Plural, Rules, SetDeck, joined

CLASSIC = Message("preset.classic", "Classic")
SHORT = Message("preset.short", "Short")
LONG = Message("preset.long", "Long")
SMALL_CHILDREN = Message("preset.small-children", "Small children")
NOT_ALIKE = Message("lesson.not-alike", "That one has another number or letter.")
YES, NO = Message("lesson.yes", "Yes"), Message("lesson.no", "No")


def numbered(*rules: str) -> list[str]:
    return [joined([f"{number}.", rule]) for number, rule in enumerate(rules, 1)]


def counted_pairs(count: int) -> str:
    return Plural("score.pairs", "{count} pair", "{count} pairs", count=count)


def too_few_cards(cards: int, players: int) -> str:
    return Message(
        "sets.too-small",
        "{cards} cards are too few for {players} players: add some rows to the deck.",
        cards=cards,
        players=players,
    )


def matching_page(deck: SetDeck) -> Page:
    """Return practice in finding a card's partner."""
    first, second, *_ = deck.sets.values()
    return Page(
        Message("lesson.which-pair", "Which card makes a pair with the top one?")
        if deck.size == 2
        else Message("lesson.which-family", "Which card is in the same family as the top one?"),
        [second[:1], [first[0], second[1]]],
        right=second[1],
        why=Message("lesson.belong", "They belong together."),
        wrong={
            first[0]: Message("lesson.goes-with", "That one goes with {card}.", card=deck.say_all(first[1:2]))
        },
    )


def say_pair(rules: Rules) -> str:
    """Return the rule of Old Maid and Memory for what a pair is."""
    if not rules.sets:
        return Message("pairs.by-rank", "Two cards with the same number or letter are a pair.")
    if rules.sets.size > 2:
        return Message("pairs.by-family", "Two cards of the same family are a pair.")
    return Message("pairs.by-set", "Two cards that belong together are a pair.")
