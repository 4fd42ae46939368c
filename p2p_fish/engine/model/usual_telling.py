"""The sentences for the engine's own events, where a game has none of its own."""

from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.wording import Told, Words, counted_cards
from p2p_fish.locale.messages import Message, Plural, joined

_MOST_NAMED = 4


def usual_telling(event: Event, say: Words) -> Told | None:
    text = _of_cards(event, say) or _of_the_table(event, say)
    if not text:
        return None
    seen = [card for card in event.cards if card]
    is_many = event.kind in ("deal", "spread", "collect", "reshuffle") or (event.kind == "draw" and seen[1:])
    signs = [] if is_many else seen[-_MOST_NAMED:] if event.kind == "pick-up" else seen
    return Told(text, signs=signs, mood="good" if event.kind in ("lay", "collect") else "")


def _of_cards(event: Event, say: Words) -> str:
    """Tell what a player did with some cards."""
    seat, count, seen = event.player, len(event.cards), [card for card in event.cards if card]
    cards = say.cards(event.cards)
    few = cards if count <= _MOST_NAMED else counted_cards(count)
    in_a_replay = joined(seen) if say.you is None and len(seen) == count else ""
    match event.kind:
        case "deal":
            dealt = in_a_replay or counted_cards(count)
            return say.sentence(seat, "told.deal", "You get {cards}.", "{name} gets {cards}.", cards=dealt)
        case "draw":
            new = Plural("told.new-cards", "{count} new card", "{count} new cards", count=count)
            drawn = (in_a_replay or new) if count > 1 else few
            return say.sentence(seat, "told.draw", "You draw {cards}.", "{name} draws {cards}.", cards=drawn)
        case "play":
            return say.sentence(seat, "told.play", "You play {cards}.", "{name} plays {cards}.", cards=cards)
        case "lay":
            return say.sentence(
                seat, "told.lay", "You lay down {cards}.", "{name} lays down {cards}.", cards=cards
            )
        case "give":
            return _giving(event, say, cards if seen else Message("told.card-face-down", "a card, face down"))
        case "take" if say.you is not None and event.target == say.you:
            return Message(
                "told.take.from-you", "{name} takes {cards} from you.", name=say.name(seat), cards=few
            )
        case "take":
            return say.sentence(
                seat,
                "told.take",
                "You take {cards} from {other}.",
                "{name} takes {cards} from {other}.",
                cards=few,
                other=say.name(event.target),
            )
        case "flip":
            return say.sentence(
                seat, "told.flip", "You turn over {cards}.", "{name} turns over {cards}.", cards=few
            )
        case "pick-up":
            return say.sentence(
                seat, "told.pick-up", "You pick up {cards}.", "{name} picks up {cards}.", cards=few
            )
        case "collect":
            return say.sentence(
                seat,
                "told.collect",
                "You collect {cards}.",
                "{name} collects {cards}.",
                cards=counted_cards(count),
            )
    return ""


def _giving(event: Event, say: Words, cards: str) -> str:
    if say.you is not None and event.target == say.you:
        return Message(
            "told.give.to-you", "{name} gives you {cards}.", name=say.name(event.player), cards=cards
        )
    return say.sentence(
        event.player,
        "told.give",
        "You give {other} {cards}.",
        "{name} gives {other} {cards}.",
        other=say.name(event.target),
        cards=cards,
    )


def _of_the_table(event: Event, say: Words) -> str:
    seat, count = event.player, len(event.cards)
    match event.kind:
        case "spread":
            return Plural(
                "told.spread",
                "{count} card is laid out, face down.",
                "{count} cards are laid out, face down.",
                count,
            )
        case "turn":
            return say.sentence(seat, "told.turn", "It is your turn.", "It is {name}'s turn.")
        case "reveal":
            return Message("told.reveal", "Face up now: {cards}.", cards=say.cards(event.cards))
        case "reshuffle":
            return Plural(
                "told.reshuffle",
                "{count} card is shuffled into the pile.",
                "{count} cards are shuffled into the pile.",
                count,
            )
        case "leave":
            return say.sentence(seat, "told.leave", "You have left the game.", "{name} has left the game.")
        case "end" if event.what == "alone":
            return Message("told.end-alone", "Only one player is left, so the game is over.")
        case "end":
            return Message("told.end", "The game is over.")
    return ""
