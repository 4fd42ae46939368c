"""The sentences for the engine's own events, where a game has none of its own."""

from collections.abc import Sequence

from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.parts import Moves
from p2p_fish.engine.model.wording import Told, Words, counted_cards
from p2p_fish.engine.model.zones import OUT
from p2p_fish.locale.messages import Message, Plural, joined, listed

_MOST_NAMED = 4
_MOST_MOVES_LISTED = 6
_OF_MANY_CARDS = ("deal", "spread", "collect", "reshuffle", "shift", "set-out", "trick", "show", "look")


def usual_telling(event: Event, say: Words) -> Told | None:
    text = _of_cards(event, say) or _of_hidden_cards(event, say) or _of_the_table(event, say)
    if not text:
        return None
    seen = [card for card in event.cards if card]
    is_many = event.kind in _OF_MANY_CARDS or (event.kind == "draw" and seen[1:])
    signs = [] if is_many else seen[-_MOST_NAMED:] if event.kind == "pick-up" else seen
    return Told(
        text,
        signs=signs,
        mood="good" if event.kind in ("lay", "collect") else "",
        linger=event.kind == "show",
    )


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
        case "collect" if seat is not None:
            return say.sentence(
                seat,
                "told.collect",
                "You collect {cards}.",
                "{name} collects {cards}.",
                cards=counted_cards(count),
            )
    return ""


def _of_hidden_cards(event: Event, say: Words) -> str:
    seat, other, cards = event.player, say.name(event.target), say.cards(event.cards)
    to_you = say.you is not None and event.target == say.you
    match event.kind:
        case "put":
            return say.sentence(
                seat, "told.put", "You put {cards} face down.", "{name} puts {cards} face down.", cards=cards
            )
        case "pass" if event.hops and to_you:
            return Message("told.pass.to-you", "{name} passes you {cards}.", name=say.name(seat), cards=cards)
        case "pass" if event.hops:
            return say.sentence(
                seat,
                "told.pass",
                "You pass {other} {cards}.",
                "{name} passes {other} {cards}.",
                other=other,
                cards=cards,
            )
        case "look":
            return say.sentence(
                seat, "told.look", "You look at {cards}.", "{name} looks at {cards}.", cards=cards
            )
        case "swap" if to_you:
            return Message("told.swap.with-you", "{name} swaps a card with you.", name=say.name(seat))
        case "swap" if event.target is not None:
            return say.sentence(
                seat,
                "told.swap-with",
                "You swap a card with {other}.",
                "{name} swaps a card with {other}.",
                other=other,
            )
        case "swap":
            return say.sentence(
                seat, "told.swap", "You swap one card for another.", "{name} swaps one card for another."
            )
        case "show" if event.cards:
            return say.sentence(seat, "told.show", "You show {cards}.", "{name} shows {cards}.", cards=cards)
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
        case "end" if event.what == "left":
            return Message("told.end-left", "A player has gone, so the match is over.")
        case "end":
            return Message("told.end", "The game is over.")
        case "trick":
            return say.sentence(seat, "told.trick", "You take the trick.", "{name} takes the trick.")
        case "score" if event.what:
            return say.sentence(
                seat, "told.score", "You score {points}.", "{name} scores {points}.", points=event.what
            )
        case "bid" if event.what:
            return say.sentence(seat, "told.bid", "You bid {bid}.", "{name} bids {bid}.", bid=event.what)
        case "turn-down":
            return ""
    return _shifting(event, say) if event.hops else _announcing(event, say)


def _shifting(event: Event, say: Words) -> str:
    (zone, owner), count = event.hops[0].to, len(event.cards)
    cards = say.cards(event.cards) if count <= _MOST_NAMED else counted_cards(count)
    if event.kind == "set-out" and zone != OUT.name:
        return Message("told.set-out", "On the table: {cards}.", cards=cards)
    if owner is not None:
        return say.sentence(owner, "told.shift-to", "You take {cards}.", "{name} takes {cards}.", cards=cards)
    if zone == OUT.name:
        return Message("told.shift-out", "Out of the game: {cards}.", cards=cards)
    return say.sentence(event.player, "told.shift", "You move {cards}.", "{name} moves {cards}.", cards=cards)


def _announcing(event: Event, say: Words) -> str:
    """Say an event of the game's own in the words that it was announced with."""
    target = "" if event.target is None else say.name(event.target)
    cards = say.cards(event.cards) if event.cards else ""
    words = joined([event.kind.replace("-", " "), target, say.deck.say(event.what), cards])
    return say.sentence(event.player, "told.announce", "You: {words}.", "{name}: {words}.", words=words)


def what_would_do(moves: Moves, typed: Sequence[str], say: Words) -> str:
    """Name some legal moves: first those with the verb that was typed."""
    nearest = sorted(moves, key=lambda move: [move.verb] != list(typed[:1]))[:_MOST_MOVES_LISTED]
    spelt = listed(['"' + " ".join(move.words(say.names)) + '"' for move in nearest], "or")
    if len(moves) > len(nearest):
        return Message("game.some-moves", "Among your moves are {moves}.", moves=spelt)
    return Message("game.all-moves", "You can say {moves}.", moves=spelt) if moves else ""
