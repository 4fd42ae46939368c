"""Teaches Go Fish and Quartet, under the rules in force."""

from collections.abc import Sequence

from p2p_fish.games.shared_words import NOT_ALIKE, matching_page, numbered
from p2p_fish.kit import Message, Page, Rules, SetDeck, joined

_NONE_HELD = Message("fish.lesson.none-held", "You have no card of that kind.")
_SETS_GOAL = Message(
    "fish.rules.sets", "Collect the cards that belong together. Whoever lays down the most wins."
)


def paragraphs(rules: Rules) -> list[str]:
    if rules.sets:
        goal = _SETS_GOAL
        book = Message(
            "fish.rules.set",
            "When you have all the cards that belong together, they are laid down for you at once.",
        )
    elif rules["book"] == "2":
        goal = Message("fish.rules.pairs", "Collect the most pairs to win. Equal top scores share the win.")
        book = Message(
            "fish.rules.pair", "Two of a rank, such as 7C 7H, are a pair. It is laid down for you at once."
        )
    else:
        goal = Message("fish.rules.books", "Collect the most books to win. Equal top scores share the win.")
        book = Message(
            "fish.rules.book",
            "Four cards of a rank, such as 7C 7D 7H 7S, are a book. It is laid down for you at once.",
        )
    return [goal, *numbered(_deal(rules), _ask(rules), _catch(rules), _miss(rules), book, _end(rules))]


def _deal(rules: Rules) -> str:
    if rules.sets and rules["hand"] != "all":
        return Message("fish.rules.deal-sets", "Everyone gets a few cards. The rest is the pile.")
    if rules["hand"] == "auto":
        return Message(
            "fish.rules.deal", "Two players get 7 cards each, and three to six get 5. The rest is the pile."
        )
    if rules["hand"] == "all":
        return Message(
            "fish.rules.deal-all",
            "All the cards are dealt, so there is no pile. It is best with three or more players.",
        )
    return Message(
        "fish.rules.deal-some", "Hands of {hand} are dealt. The rest is the pile.", hand=rules["hand"]
    )


def _ask(rules: Rules) -> str:
    if rules.sets and rules["ask"] == "card":
        return Message(
            "fish.rules.ask-member",
            "On your turn, ask another player for one card that you lack, of a family that you hold.",
        )
    if rules.sets:
        return Message(
            "fish.rules.ask-set",
            "On your turn, pick one of your cards, and ask someone for what goes with it.",
        )
    if rules["ask"] == "rank":
        return Message(
            "fish.rules.ask-rank",
            "On your turn, ask another player for a rank that you hold. With the seven of hearts in your "
            "hand you may say: ask Ben 7",
        )
    return Message(
        "fish.rules.ask-card",
        "On your turn, ask another player for one card that you lack, of a rank that you hold. With the "
        "seven of hearts you may say: ask Ben 7C",
    )


def _catch(rules: Rules) -> str:
    return joined(
        [
            Message("fish.rules.catch-all", "If they have any, they hand over all of them.")
            if rules["ask"] == "rank"
            else Message("fish.rules.catch-it", "If they have it, you get it."),
            Message("fish.rules.same", "Then you ask the same player again.")
            if rules["follow-up"] == "same"
            else Message("fish.rules.anyone", "Then you ask again, anyone you like."),
        ]
    )


def _miss(rules: Rules) -> str:
    draws = rules["hand"] != "all"
    return joined(
        [
            Message("fish.rules.miss-draw", 'If not, they say "Go Fish" and you draw a card.')
            if draws
            else Message("fish.rules.miss", 'If not, they say "Go Fish".'),
            Message("fish.rules.left", "The turn passes to the left.")
            if rules["after-miss"] == "left"
            else Message("fish.rules.asked", 'The turn passes to the player who said "Go Fish".'),
            Message("fish.rules.lucky", "But if you drew what you asked for, you show it and go again.")
            if draws and rules["lucky-draw"] == "yes"
            else None,
        ]
    )


def _end(rules: Rules) -> str:
    if rules["end"] == "first-out":
        return Message(
            "fish.rules.first-out",
            "The game ends when someone has laid down all their cards, or the pile is empty. If your last "
            "card is taken from you, you draw a new one.",
        )
    return Message(
        "fish.rules.all-books",
        "The game goes on until every card is laid down. An empty hand draws a card if there is a pile, and "
        "otherwise is out. With no pile, a miss just ends your turn.",
    )


def pages(rules: Rules) -> list[Page]:
    if rules.sets:
        return _pages_for_sets(rules, rules.sets)
    if rules["book"] == "2":
        goal = Page(
            Message(
                "fish.lesson.pair",
                "Two cards with the same number or letter are a pair. Whoever makes the most pairs wins.",
            ),
            ["7H 7S"],
        )
        which, held = Message("fish.lesson.which-pair", "Which card would make this a pair?"), "QH"
    else:
        goal = Page(
            Message("fish.lesson.book", "Four of a kind are a book. Whoever makes the most books wins."),
            ["7C 7D 7H 7S"],
        )
        which, held = Message("fish.lesson.which-book", "Which card would make this a book?"), "QC QD QH"
    return [
        goal,
        Page(
            which,
            [held, "5S QS 9D"],
            right="QS",
            wrong=dict.fromkeys(["5S", "9D"], NOT_ALIKE),
            why=Message("fish.lesson.queen", "It is a queen too. The suit doesn't matter."),
        ),
        *(_asking_for_a_card() if rules["ask"] == "card" else _asking_for_a_rank()),
        *_answer_pages(rules, ["7H", "7C"]),
    ]


def _pages_for_sets(rules: Rules, deck: SetDeck) -> list[Page]:
    first, *_ = sets = list(deck.sets.values())
    return [
        Page(_SETS_GOAL, [first]),
        matching_page(deck),
        Page(_ask(rules), [[cards[0] for cards in sets[:3]]]),
        *_answer_pages(rules, first[:2]),
    ]


def _answer_pages(rules: Rules, catch: Sequence[str]) -> list[Page]:
    if rules["hand"] == "all":
        miss = Message("fish.lesson.miss", 'If they don\'t, they say "Go Fish!", and it is their turn.')
    else:
        miss = Message(
            "fish.lesson.miss-draw", 'If they don\'t, they say "Go Fish!", and you take a card from the pile.'
        )
    return [
        Page(
            Message("fish.lesson.catch", "If they have it, they must give it to you, and you go again."),
            [catch],
        ),
        Page(miss, ["?"]),
    ]


def _asking_for_a_card() -> list[Page]:
    return [
        Page(
            Message(
                "fish.lesson.ask-card",
                "On your turn, ask someone for one card that you need to go with yours.",
            ),
            ["7H 7S KD", "7C"],
        ),
        Page(
            Message("fish.lesson.which-card", "These are your cards. Which card could you ask for?"),
            ["7H 7S KD", "4C KH 9S"],
            right="KH",
            wrong=dict.fromkeys(["4C", "9S"], _NONE_HELD),
            why=Message("fish.lesson.king", "You have a king, so you may ask for another king."),
        ),
    ]


def _asking_for_a_rank() -> list[Page]:
    twos, kings, nines = (
        Message("fish.lesson.twos", "Twos"),
        Message("fish.lesson.kings", "Kings"),
        Message("fish.lesson.nines", "Nines"),
    )
    return [
        Page(
            Message("fish.lesson.ask", 'On your turn, pick one of your cards and ask someone: "Any sevens?"'),
            ["7H KD 4S"],
        ),
        Page(
            Message("fish.lesson.what", "These are your cards. What could you ask for?"),
            ["7H KD 4S"],
            [twos, kings, nines],
            kings,
            Message("fish.lesson.kind", "You can only ask for a kind that you have."),
            dict.fromkeys([twos, nines], _NONE_HELD),
        ),
    ]
