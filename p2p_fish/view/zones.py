"""The zones of a round, as one onlooker sees them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from p2p_fish.engine.model.decks import Card, suit_of
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.moves import Hand, SeatNo
from p2p_fish.engine.model.zones import HAND, PILE, Layout, Spot, Zone, ZoneId, grid_columns, place_name
from p2p_fish.engine.run.moments import Hands
from p2p_fish.engine.run.telling import Teller
from p2p_fish.locale.messages import Message
from p2p_fish.view.picture import CardGroup, ZoneView

_TOP_OF_A_STACK = 3
_SUITS_BY_COLOUR = "CDSH"  # no two of a colour side by side


@dataclass(frozen=True)
class Sight:
    game: Game
    teller: Teller
    names: Sequence[str]
    you: SeatNo | None
    secrets: Mapping[int, Card] = field(default_factory=dict)  # the hidden cards known on this computer
    sees_all: bool = False  # the round is over, and each hand that is known is shown

    def zones(self, layout: Layout, hands: Hands, looking: Collection[Card | int] = ()) -> list[ZoneView]:
        """`looking` are the face-down cards that this onlooker is looking at."""
        seats = range(len(self.names))
        owned = ([zone.of(seat) for seat in seats] if zone.each else [zone] for zone in self.game.zones)
        return [self._zone(zone, layout, hands, looking) for zones in owned for zone in zones]

    def _zone(self, zone: Zone, layout: Layout, hands: Hands, looking: Collection[Card | int]) -> ZoneView:
        if zone.name == PILE.name:
            return self._with_cards(zone, [None] * layout.pile)
        if zone.name == HAND.name and zone.owner is not None:
            known = hands[zone.owner] if self._is_open(zone.owner) else None
            hand = layout.opened.get(zone.owner, known)
            if hand is None:
                return self._with_cards(zone, [None] * layout.counts[zone.owner])
            return self._hand(zone, self.game.deck.sort(hand))
        spots = layout.zones[zone.id]
        sees = zone.seen_by == "owner" and self._is_open(zone.owner)
        faces = [self._face(spot, sees or spot.identity in looking) if spot else "" for spot in spots]
        view = self._with_cards(zone, faces)
        if places := [place for place, spot in enumerate(spots, 1) if spot and spot.identity in looking]:
            view["looking"] = places
        if zone.shape == "sets":
            view["sets"] = [list(cards) for cards in layout.sets(zone.id)]
        elif zone.shape == "grid":
            view["columns"] = grid_columns(len(spots))
            view["places"] = [place_name(place + 1, len(spots)) for place in range(len(spots))]
        elif zone.shape == "trick":
            view["played_by"] = self._players_of(spots)
            if (last := layout.last_trick) and last.zone == zone.id:
                view["last"] = {
                    "cards": [spot.card or "" for spot in last.spots],
                    "played_by": self._players_of(last.spots),
                    "taken_by": self.names[last.taker],
                }
        return view

    def _is_open(self, owner: SeatNo | None) -> bool:
        return self.sees_all or owner == self.you

    def _face(self, spot: Spot, is_seen: bool) -> Card | None:
        return spot.card or self.secrets.get(spot.mark) if spot.up or is_seen else None

    def _players_of(self, spots: Sequence[Spot | None]) -> list[str]:
        return ["" if spot.played_by is None else self.names[spot.played_by] for spot in spots if spot]

    def _hand(self, zone: Zone, cards: tuple[Card, ...]) -> ZoneView:
        orders = self._orders(cards)
        view = self._with_cards(zone, orders[0]["cards"] if orders else cards)
        if orders and zone.owner == self.you:
            view["orders"] = orders
        if groups := cards and self.teller.groups(Hand(cards)):
            view["groups"] = [
                {"code": getattr(label, "code", str(number)), "label": label, "cards": its}
                for number, (label, its) in enumerate(groups)
            ]
        return view

    def _orders(self, cards: tuple[Card, ...]) -> list[CardGroup]:
        if self.game.deck.kind != "standard" or not cards:
            return []
        by_suit = sorted(cards, key=lambda card: _SUITS_BY_COLOUR.index(suit_of(card)))
        orders: list[CardGroup] = [
            {"code": "rank", "label": Message("order.rank", "By rank"), "cards": list(cards)},
            {"code": "suit", "label": Message("order.suit", "By suit"), "cards": by_suit},
        ]
        return orders[::-1] if self.game.hand_by_suit else orders

    def _with_cards(self, zone: Zone, faces: Sequence[str | None]) -> ZoneView:
        cards = list(faces)
        return {
            "id": zone_id(zone.id),
            "name": zone.name,
            "title": zone.heading,
            "owner": None if zone.owner is None else self.names[zone.owner],
            "seen_by": zone.seen_by,
            "shape": zone.shape,
            "count": len(cards) - cards.count(""),
            "cards": cards[-_TOP_OF_A_STACK:] if zone.shape == "stack" else cards,
        }


def zone_id(zone: ZoneId) -> str:
    name, owner = zone
    return name if owner is None else f"{name}:{owner}"
