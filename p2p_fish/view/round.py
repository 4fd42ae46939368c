"""Puts a round into the JSON from which every face draws it: zones, offers, the prompt, and told events."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, cast

from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.picks import Pick
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.model.zones import HAND, PILE, CardMove, Layout, Zone, ZoneId, grid_columns, place_name
from p2p_fish.engine.run.due import Speak
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.moments import Hands
from p2p_fish.engine.run.round import Round
from p2p_fish.engine.run.telling import Teller
from p2p_fish.view.picture import GameView, OfferView, PickView, Scene, Travel, ZoneView
from p2p_fish.view.status import News, Status
from p2p_fish.view.verbs import as_command

_TOP_OF_A_STACK = 3


def before_the_deal(rules: Rules) -> tuple[GameView, int]:
    """Return what is known of a game that hasn't been dealt, and the size of its pile."""
    game = _set_up(rules, rules.revision)
    return game_view(game), game.pile


@lru_cache(maxsize=16)
def _set_up(rules: Rules, revision: str) -> Game:
    return Engine(rules, rules.info.players[0], 0).game


def game_view(game: Game, note: str = "") -> GameView:
    return {
        "title": game.title,
        "about": game.about,
        "deck": game.deck.kind,
        "scored_in": str(game.scored_in),
        "luck": game.luck,
        "note": note,
    }


def show_round(status: Status, round_: Round, you: SeatNo | None, choices: Sequence[Move] = ()) -> None:
    """Add a dealt round as this seat sees it, or a watcher. The status must list its players already."""
    engine, game = round_.engine, round_.game
    names = [player["name"] for player in status["players"]]
    teller = Teller(engine, names, you)
    for seat, (player, score) in enumerate(zip(status["players"], engine.scores(), strict=True)):
        own = [zone.of(seat) for zone in game.zones if zone.each]
        player["cards"] = sum(game.count(zone) for zone in own if zone.seen_by != "all")
        player["score"] = score
        player["laid"] = [list(cards) for zone in own if zone.shape == "sets" for cards in game.sets(zone)]
    status["pile"] = game.pile
    status["turn"] = None if game.turn is None else names[game.turn]
    status["zones"] = _zones(game, engine.layout, _only(round_.hands, you), names)
    status["playing"] = game_view(game, teller.note())
    if request := game.request():
        status["asking"] = {
            "player": names[request.player],
            "target": names[request.target],
            "what": request.what,
        }
    if you is not None:
        hand = round_.hand(you)
        status["hand"], status["new_card"] = list(hand.cards), round_.just_got(you)
        offers = [teller.offer(move, hand) for move in choices]
        status["moves"] = [as_command(move.words(names)) for move in choices]
        status["offers"] = [
            OfferView(words=words, label=offer.label, picks=[_pick(pick) for pick in offer.picks])
            for words, offer in zip(status["moves"], offers, strict=True)
        ]
    due = engine.due()
    if choices:
        status["prompt"] = teller.prompt(hand)
    else:
        is_anothers = isinstance(due, Speak) and due.seat != you and status["phase"] == "playing"
        status["prompt"] = teller.waiting() if is_anothers else ""
    if faults := [*([round_.fault.message] if round_.fault else []), *teller.faults]:
        status["warnings"] = [*status.get("warnings", []), *dict.fromkeys(faults)]


class Standing(NamedTuple):
    """A seat's place in a round, as its game says."""

    place: int
    score: str


def standings(
    round_: Round, names: Sequence[str], you: SeatNo | None, barred: Collection[SeatNo] = ()
) -> list[Standing]:
    """Return each seat's standing. Those who have gone, or are barred from winning, come last."""
    engine, teller = round_.engine, Teller(round_.engine, names, you)
    return list(map(Standing, engine.places(barred), map(teller.score, engine.scores())))


def result_line(round_: Round, names: Sequence[str], you: SeatNo | None) -> str:
    """Return what the scores don't tell of a finished game, such as who has the Old Maid; or nothing."""
    return Teller(round_.engine, names, you).result()


def show_opened_hands(status: Status, round_: Round) -> None:
    """Turn up the hands of a round that is over, for a watcher. `round_` has those that were opened."""
    names = [player["name"] for player in status["players"]]
    status["zones"] = _zones(round_.game, round_.engine.layout, round_.hands, names)


def news_of(
    round_: Round, you: SeatNo | None, names: Sequence[str], start: int
) -> Iterator[tuple[News, Callable[[], Scene]]]:
    """Yield the events from this one on, as a seat or a watcher saw them, each with a way to its scene."""
    teller = Teller(round_.engine, names, you)
    for number, event in enumerate(round_.seen_by(you)[start:], start):
        hands = _only(round_.moments[number].hands, you)
        yield _told(event, teller, names), partial(_scene, round_, teller, number, event, hands, names)


def story_of(round_: Round | None, names: Sequence[str], finished: bool) -> list[News]:
    """Return a replay, with every card that is known face up."""
    if round_ is None:
        return []
    teller = Teller(round_.engine, names, None)
    # A record can be exported during play, so an unfinished one must not show where a card was flipped.
    scenes = bool(round_.moments) and (finished or not any(event.place for event in round_.events))
    story = []
    for number, event in enumerate(round_.in_hindsight() if finished else round_.events):
        story.append(_told(event, teller, names))
        if scenes:
            story[-1]["scene"] = _scene(round_, teller, number, event, round_.moments[number].hands, names)
    return story


def _told(event: Event, teller: Teller, names: Sequence[str]) -> News:
    news = event.as_json(names)
    if told := teller.tell(event):
        parts = {"speech": told.speech, "signs": list(told.signs), "mood": told.mood, "linger": told.linger}
        news |= {"text": told.text} | {key: value for key, value in parts.items() if value}
    return cast(News, news)


def _scene(
    round_: Round, teller: Teller, number: int, event: Event, hands: Hands, names: Sequence[str]
) -> Scene:
    moment = round_.moments[number]
    assert event.layout
    cards = event.cards or [None] * len(event.hops)
    return {
        "zones": _zones(round_.game, event.layout, hands, names),
        "scores": moment.scores,
        "score_texts": list(map(teller.score, moment.scores)),
        "turn": None if moment.turn is None else names[moment.turn],
        "travel": [_travel(hop, card) for hop, card in zip(event.hops, cards, strict=False)],
    }


def _travel(hop: CardMove, card: str | None) -> Travel:
    travel: Travel = {"card": card, "source": _id(hop.source), "to": _id(hop.to)}
    if hop.source_place:
        travel["source_place"] = hop.source_place
    if hop.to_place:
        travel["to_place"] = hop.to_place
    return travel


def _zones(game: Game, layout: Layout, hands: Hands, names: Sequence[str]) -> list[ZoneView]:
    owned = ([zone.of(seat) for seat in range(len(names))] if zone.each else [zone] for zone in game.zones)
    return [_zone(zone, game, layout, hands, names) for zones in owned for zone in zones]


def _zone(zone: Zone, game: Game, layout: Layout, hands: Hands, names: Sequence[str]) -> ZoneView:
    cards: list[str | None]
    if zone.name == PILE.name:
        cards = [None] * layout.pile
    elif zone.name == HAND.name and zone.owner is not None:
        hand = hands[zone.owner]
        cards = [None] * layout.counts[zone.owner] if hand is None else list(game.deck.sort(hand))
    else:
        cards = [(spot.card if spot.up else None) if spot else "" for spot in layout.zones[zone.id]]
    view: ZoneView = {
        "id": _id(zone.id),
        "name": zone.name,
        "title": zone.heading,
        "owner": None if zone.owner is None else names[zone.owner],
        "seen_by": zone.seen_by,
        "shape": zone.shape,
        "count": len(cards) - cards.count(""),
        "cards": cards[-_TOP_OF_A_STACK:] if zone.shape == "stack" else cards,
    }
    if zone.shape == "sets":
        view["sets"] = [list(cards) for cards in layout.sets(zone.id)]
    elif zone.shape == "grid":
        view["columns"] = grid_columns(len(cards))
        view["places"] = [place_name(place + 1, len(cards)) for place in range(len(cards))]
    return view


def _pick(pick: Pick) -> PickView:
    extras = {
        "zone": pick.zone and _id(pick.zone.id),
        "cards": list(pick.cards),
        "group": pick.group,
        "sign": pick.sign,
        "prompt": pick.prompt,
    }
    shown = {"kind": pick.kind, "value": pick.value, "label": pick.label}
    return cast(PickView, shown | {key: value for key, value in extras.items() if value})


def _only(hands: Hands, seat: SeatNo | None) -> Hands:
    return tuple(hand if owner == seat else None for owner, hand in enumerate(hands))


def _id(zone: ZoneId) -> str:
    name, owner = zone
    return name if owner is None else f"{name}:{owner}"
