"""Making a move out of picks, in any order. All comes from the offers, so none is illegal."""

from collections.abc import Sequence
from typing import NamedTuple

from p2p_fish.actions import Action, action
from p2p_fish.faces.screen.art.card_art import Glow
from p2p_fish.locale.messages import Message, joined, listed
from p2p_fish.view.picture import OfferView, PickView


class Hotspot(NamedTuple):
    """Something to click or point at: a pick, an offer's "button", or a card to "look" at."""

    kind: str
    value: str
    zone: str = ""


def spot_of(pick: PickView) -> Hotspot:
    return Hotspot(pick["kind"], pick["value"], pick.get("zone", ""))


class Pickable(NamedTuple):
    action: Action
    spots: tuple[Hotspot, ...] = ()
    careful: bool = False  # one slip would make it, so it needs confirming

    @property
    def button(self) -> Hotspot:
        return Hotspot("button", " ".join(self.action["words"]))


class Picker:
    def __init__(self, moves: Sequence[OfferView] = (), buttons: Sequence[Action] = ()) -> None:
        """`buttons` are what the table offers besides the game's moves."""
        self.picks = {spot_of(pick): pick for move in moves for pick in move["picks"]}
        self.picked: list[Hotspot] = []
        self.has_moves = bool(moves)
        self._offers = [*(_pickable(move, len(moves) > 1) for move in moves), *map(Pickable, buttons)]
        # Enter is also pressed to see what happens next, so the cursor never starts on a lesser button.
        self._lesser = {Pickable(each).button for each in buttons if each.get("weight") == "button"}
        self.cursor: Hotspot | None = None
        self._pick_up([])
        if declining := next((move for move in moves if "unasked_after" in move), None):
            self.cursor = _pickable(declining).button

    def _pick_up(self, picked: list[Hotspot]) -> None:
        self.picked = picked
        self._left = [offer for offer in self._offers if set(picked) <= set(offer.spots)]
        rests = [[spot for spot in offer.spots if spot not in picked] for offer in self._left]
        self.available = dict.fromkeys(spot for rest in rests for spot in rest)
        self.buttons = [offer for offer in self._offers if not offer.spots or set(offer.spots) == set(picked)]
        # Two cards of one move are equals: either may come first.
        nexts = (spot for rest in rests for spot in rest if spot.kind == rest[0].kind)
        self.offered = list(dict.fromkeys([*nexts, *(offer.button for offer in self.buttons)]))
        self.cursor = next((spot for spot in self.offered if spot not in self._lesser), None)
        if picked and not self.available:  # it only needs confirming, and another may be picked instead
            self.cursor = picked[-1] if len(self._left) == 1 else self._left[0].button
            self.offered += [offer.spots[0] for offer in self._offers if offer.careful]

    def take(self, spot: Hotspot) -> Action | None:
        """Note one click or Enter, and return the action if that settles one."""
        for offer in self.buttons:
            if spot == offer.button:
                return offer.action
        if self.picked == [spot] and len(self._left) == 1 and self._left[0].careful:
            return self._left[0].action
        if spot in self.picked:
            self._drop(spot)
        elif spot in self.picks:
            self._pick_up([*self.picked, spot] if spot in self.available else [spot])
            if len(self._left) == 1 and not self._left[0].careful:
                return self._left[0].action
        return None

    def _drop(self, spot: Hotspot) -> None:
        self._pick_up([each for each in self.picked if each != spot])
        self.cursor = spot

    def put_back(self) -> None:
        if self.picked:
            self._drop(self.picked[-1])

    @property
    def awaits_yes(self) -> bool:
        """Tell whether all has been picked, and Enter would make the move."""
        return bool(self.picked) and not self.available

    def prompt(self) -> str:
        """Say what is to be chosen next. Before the first pick, the view's headline says it."""
        if not self.picked:
            return ""
        picked = listed([self.picks[spot]["label"] for spot in self.picked])
        wanted = next((self.picks[spot] for spot in self.offered if spot in self.available), None)
        again = Message("screen.pick-again", "Pick it again to confirm.")
        then = again if self.cursor in self.picked and not wanted else _asking_for(wanted)
        return joined([Message("screen.picked", "You have picked {picked}.", picked=picked), then])

    def point_near(self, spot: Hotspot) -> None:
        """Among numbered places, the cursor stays where the last one was picked."""
        places = [
            each for each in self.offered if each.kind == spot.kind == "place" and each.zone == spot.zone
        ]
        if places and spot.value:
            self.cursor = min(places, key=lambda each: abs(int(each.value) - int(spot.value)))

    def prepare(self, words: list[str]) -> Action | None:
        """Set a move up, so that Enter makes it."""
        for offer in self._offers:
            if offer.action["words"] in (["move", *words], words):
                self._pick_up(list(offer.spots[:-1]))
                self.cursor = offer.spots[-1] if offer.spots else offer.button
                if offer.careful or sum(self.cursor in each.spots for each in self._left) > 1:
                    self._pick_up(list(offer.spots))
                    self.cursor = offer.button
                return offer.action
        return None

    def spot_in(self, zone: str, place: str, card: str | None) -> Hotspot | None:
        """Return the pick that a card stands for. `place` is empty for the top of a stack."""
        spots = [
            spot
            for spot, pick in self.picks.items()
            if spot.zone == zone
            and (card in pick.get("cards", ()) if spot.kind == "card" else spot.value == place)
        ]
        return min(
            spots, key=lambda spot: spot not in self.picked and spot not in self.available, default=None
        )

    def glow(self, spot: Hotspot | None) -> Glow:
        if spot is None:
            return "plain"
        if spot in self.picked:
            return "picked-cursor" if spot == self.cursor else "picked"
        if spot == self.cursor:
            return "cursor"
        return "lit" if spot in self.offered else "plain"


def _pickable(move: OfferView, has_rivals: bool = False) -> Pickable:
    """By keys, the player is picked last."""
    spots = sorted(map(spot_of, move["picks"]), key=lambda spot: spot.kind == "player")
    careful = has_rivals and len(spots) == 1 and (spots[0].kind == "card" or "number" in move["picks"][0])
    return Pickable(action(move["label"], "move", *move["words"]), tuple(spots), careful)


def _asking_for(pick: PickView | None) -> str:
    if pick and "prompt" in pick:
        return pick["prompt"]
    if pick and pick["kind"] == "player":
        return Message("screen.pick-player", "Now pick a player.")
    if pick and pick["kind"] != "option":
        return Message("screen.pick-card", "Now pick a card.")
    if pick and "group" in pick:
        return Message("screen.pick-option", "Now choose: {group}.", group=pick["group"])
    return Message("screen.pick-button", "Now pick one of the buttons.")
