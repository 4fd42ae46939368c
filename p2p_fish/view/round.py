"""Puts a round into the JSON from which every face draws it: zones, offers, the prompt, and told events."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, cast

from p2p_fish.engine.model.events import Event
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.model.operations import Interrupt, Together
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.model.sets import faces_of
from p2p_fish.engine.model.state import Pause
from p2p_fish.engine.model.zones import HAND, CardMove
from p2p_fish.engine.run.due import Choosing, Renewing, Speak
from p2p_fish.engine.run.engine import Engine
from p2p_fish.engine.run.moments import Moment
from p2p_fish.engine.run.round import Round
from p2p_fish.engine.run.telling import Teller
from p2p_fish.view.offers import offers_of, refusals_of
from p2p_fish.view.picture import GameView, Scene, Travel
from p2p_fish.view.sheet import sheet_of, sides_of
from p2p_fish.view.status import News, Status
from p2p_fish.view.verbs import as_command
from p2p_fish.view.zones import Sight, zone_id


def before_the_deal(rules: Rules) -> tuple[GameView, int]:
    """Return what is known of a game that hasn't been dealt, and the size of its pile."""
    game = _set_up(rules, rules.revision)
    return game_view(game), game.pile


@lru_cache(maxsize=16)
def _set_up(rules: Rules, revision: str) -> Game:
    return Engine(rules, rules.info.players[0], 0).game


def game_view(game: Game, note: str = "") -> GameView:
    view: GameView = {
        "title": game.title,
        "about": game.about,
        "deck": game.deck.kind,
        "scored_in": str(game.scored_in),
        "luck": game.luck,
        "note": note,
    }
    if faces := faces_of(game.deck, game.deck.cards):
        view["faces"] = faces
    return view


def show_round(status: Status, round_: Round, you: SeatNo | None, choices: Sequence[Move] = ()) -> None:
    """Add a dealt round as this seat sees it, or a watcher. The status must list its players already."""
    engine, game = round_.engine, round_.game
    names = [player["name"] for player in status["players"]]
    sight = _sight(round_, names, you)
    teller, choosing = sight.teller, _choosing(status, engine)
    for seat, (player, score) in enumerate(zip(status["players"], engine.scores(), strict=True)):
        own = [zone.of(seat) for zone in game.zones if zone.each]
        held = [HAND.of(seat)] if HAND in game.zones else [zone for zone in own if zone.seen_by != "all"]
        player["cards"], player["score"] = sum(map(game.count, held)), score
        player["laid"] = [list(cards) for zone in own if zone.shape == "sets" for cards in game.sets(zone)]
    status["pile"] = game.pile
    has_no_turn = (
        game.turn is None or game.step == Renewing.step or isinstance(engine.at_once, Together | Pause)
    )
    status["turn"] = None if has_no_turn else names[game.turn or 0]
    looking = engine.state.looking.get(you, ()) if you is not None and choices and engine.is_looking else ()
    status["zones"] = sight.zones(engine.layout, round_.hands, looking)
    status["playing"] = _game_in_play(engine, teller, names, choosing)
    if request := game.request():
        status["asking"] = {
            "player": names[request.player],
            "target": names[request.target],
            "what": request.what,
        }
    if you is not None:
        hand = round_.hand(you)
        status["hand"], status["new_card"] = list(hand.cards), round_.just_got(you)
        status["moves"] = [as_command(move.words(names)) for move in choices]
        status["offers"] = offers_of(choices, hand, you, teller, names)
        if refusals := refusals_of(choices, hand, teller):
            next(zone for zone in status["zones"] if zone["id"] == zone_id(HAND.of(you).id))["refusals"] = (
                refusals
            )
    due = engine.due()
    if choices:
        status["prompt"] = teller.prompt(hand)
    else:
        is_anothers = isinstance(due, Choosing) or (isinstance(due, Speak) and due.seat != you)
        others = [names.index(name) for name in choosing if you is None or name != names[you]]
        status["prompt"] = teller.waiting(others) if is_anothers and status["phase"] == "playing" else ""
    if faults := [*([round_.fault.message] if round_.fault else []), *teller.faults]:
        status["warnings"] = [*status.get("warnings", []), *dict.fromkeys(faults)]


def _choosing(status: Status, engine: Engine) -> list[str]:
    """Who has yet to answer isn't told in an interruption, where a quick answer would give itself away."""
    if not isinstance(due := engine.due(), Choosing) or isinstance(engine.at_once, Interrupt):
        return []
    choosers = (status["players"][seat]["name"] for seat in due.seats)
    return [name for name in choosers if name in status["waiting_for"]]


def _game_in_play(engine: Engine, teller: Teller, names: Sequence[str], choosing: list[str]) -> GameView:
    view = game_view(engine.game, teller.note())
    if any(notes := [teller.seat_note(seat) for seat in range(len(names))]):
        view["seat_notes"] = notes
    if sides := sides_of(engine, names):
        view["sides"] = sides
    if sheet := sheet_of(engine, names, teller):
        view["sheet"] = sheet
    if choosing:
        view["choosing"] = choosing
    return view


def _sight(round_: Round, names: Sequence[str], you: SeatNo | None, sees_all: bool = False) -> Sight:
    return Sight(round_.game, Teller(round_.engine, names, you), names, you, round_.secrets, sees_all)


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


def show_opened_hands(status: Status, round_: Round, you: SeatNo | None = None) -> None:
    """Turn up the hands of a round that is over. `round_` has those that were opened."""
    names = [player["name"] for player in status["players"]]
    status["zones"] = _sight(round_, names, you, sees_all=True).zones(round_.engine.layout, round_.hands)


def news_of(
    round_: Round, you: SeatNo | None, names: Sequence[str], start: int
) -> Iterator[tuple[News, Callable[[], Scene]]]:
    """Yield the events from this one on, as a seat or a watcher saw them, each with a way to its scene."""
    sight = _sight(round_, names, you)
    for number, event in enumerate(round_.seen_by(you)[start:], start):
        yield _told(event, sight.teller, names), partial(_scene, sight, round_.moments[number], event)


def story_of(round_: Round | None, names: Sequence[str], finished: bool) -> list[News]:
    """Return a replay, with every card that is known face up."""
    if round_ is None:
        return []
    sight = _sight(round_, names, None, sees_all=True)
    # A record can be exported during play, so an unfinished one must not show where a card was flipped.
    scenes = bool(round_.moments) and (finished or not any(event.place for event in round_.events))
    story = []
    for number, event in enumerate(round_.in_hindsight() if finished else round_.events):
        story.append(_told(event, sight.teller, names))
        if scenes:
            story[-1]["scene"] = _scene(sight, round_.moments[number], event)
    return story


def _told(event: Event, teller: Teller, names: Sequence[str]) -> News:
    news = event.as_json(names)
    if told := teller.tell(event):
        parts = {"speech": told.speech, "signs": list(told.signs), "mood": told.mood, "linger": told.linger}
        news |= {"text": told.text} | {key: value for key, value in parts.items() if value}
    return cast(News, news)


def _scene(sight: Sight, moment: Moment, event: Event) -> Scene:
    assert event.layout
    cards = event.cards or [None] * len(event.hops)
    return {
        "zones": sight.zones(event.layout, moment.hands),
        "scores": moment.scores,
        "score_texts": list(map(sight.teller.score, moment.scores)),
        "turn": None if moment.turn is None else sight.names[moment.turn],
        "travel": [_travel(hop, card) for hop, card in zip(event.hops, cards, strict=False)],
    }


def _travel(hop: CardMove, card: str | None) -> Travel:
    travel: Travel = {"card": card, "source": zone_id(hop.source), "to": zone_id(hop.to)}
    if hop.source_place:
        travel["source_place"] = hop.source_place
    if hop.to_place:
        travel["to_place"] = hop.to_place
    return travel
