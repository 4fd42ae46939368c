"""Words, and a zone, that several of the built-in games use."""

from p2p_fish.kit import Event, Message, Page, Plural, Rules, SeatNo, SetDeck, Told, Words, Zone, joined

DISCARD = Zone("discard", Message("zone.discard", "Discard pile"))

DRAW, PASS = Message("label.draw", "Draw a card"), Message("label.pass-turn", "Pass")
READY = {"ready": Message("verb.ready", "go on to the next deal")}
ONE_DEAL = Message("preset.one-deal", "One deal")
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


def say_pass(seat: SeatNo | None, say: Words) -> str:
    return say.sentence(seat, "told.passes", "You pass.", "{name} passes.")


def say_discard(event: Event, say: Words) -> Told:
    text = say.sentence(
        event.player,
        "told.discard",
        "You discard {card}.",
        "{name} discards {card}.",
        card=say.cards(event.cards),
    )
    return Told(text, signs=[card for card in event.cards if card])


def say_knock(seat: SeatNo | None, say: Words) -> Told:
    text = say.sentence(seat, "told.knock", "You knock.", "{name} knocks.")
    return Told(text, Message("told.knock-cry", "Knock!"), mood="big")
