"""Moves with parts, which a person puts together and then confirms: some cards, or a player for each card."""

from collections.abc import Sequence

from p2p_fish.actions import Action, action
from p2p_fish.client.cards import card_signs
from p2p_fish.faces.screen.art.choice import Hotspot, Pickable, Picker, spot_of
from p2p_fish.locale.messages import Message, Plural, joined
from p2p_fish.view.picture import OfferView, PickView

GIVE_UP = action(Message("screen.other-move", "Another move"), "back")


class Assembler(Picker):
    def __init__(self, offer: OfferView, buttons: Sequence[Action]) -> None:
        self.parts, self._label, self._others = offer["parts"], offer["label"], list(map(Pickable, buttons))
        super().__init__()
        self.has_moves = True

    def _offer(self, picks: Sequence[PickView], words: list[str] | None) -> None:
        """Offer these picks, and the button that confirms if there are `words` to send."""
        self.picks = {spot_of(pick): pick for pick in picks}
        self.available = dict.fromkeys(self.picks)
        whole = (
            [Pickable(action(self._label, "move", *self.parts["words"], *words))] if words is not None else []
        )
        self.buttons = [*whole, *self._others]
        self.offered = [*self.picks, *(each.button for each in self.buttons)]

    @property
    def awaits_yes(self) -> bool:
        return len(self.buttons) > len(self._others) and self.cursor == self.buttons[0].button

    def _pressed(self, spot: Hotspot) -> Action | None:
        return next((each.action for each in self.buttons if each.button == spot), None)


class CardChooser(Assembler):
    """So many cards of one zone."""

    def _pick_up(self, picked: list[Hotspot]) -> None:
        parts, self.picked = self.parts, picked
        picks = [
            PickView(kind="card", value=card, label=card, zone=parts["zone"], cards=[card])
            for card in parts["cards"]
        ]
        self._offer(picks, [spot.value for spot in picked] if len(picked) >= parts["least"] else None)
        self.cursor = picked[-1] if picked else self.offered[0]
        if len(picked) == parts["most"]:
            self.cursor = self.buttons[0].button

    def take(self, spot: Hotspot) -> Action | None:
        if spot in self.picked:
            self._drop(spot)
        elif spot in self.picks and len(self.picked) < self.parts["most"]:
            self._pick_up([*self.picked, spot])
        return self._pressed(spot)

    def prepare(self, words: list[str]) -> Action | None:
        self._pick_up([spot for spot in self.picks if spot.value in words])
        self.cursor = self.buttons[0].button
        return self.buttons[0].action

    def prompt(self) -> str:
        count = len(self.picked)
        if not count:
            return ""
        so_far = Plural("screen.chosen", "{count} card is chosen.", "{count} cards are chosen.", count)
        if count < self.parts["least"]:
            return joined([self.parts["prompt"], so_far])
        more = Message("screen.more-or-confirm", "Choose more, or press ↑ and Enter to confirm.")
        return joined([so_far, more if count < self.parts["most"] else _CONFIRM])


class PlayerChooser(Assembler):
    """A player for each of some cards, one card after another. A click on a card goes back to it."""

    card: str | None = None  # whose player is being asked for

    def _pick_up(self, picked: list[Hotspot], card: str | None = None) -> None:
        """Each of `picked` is a player's name, with the card as its zone."""
        self.picked, self.given = picked, {spot.zone: spot.value for spot in picked}
        cards = self.parts["cards"]
        self.card = card or next((each for each in cards if each not in self.given), None)
        if self.card:
            self._offer(
                [PickView(kind="option", value=name, label=name) for name in self.parts["players"]], None
            )
        else:
            self._offer([], [word for each in cards for word in (each, self.given[each])])
        self.cursor = self.offered[0]

    def take(self, spot: Hotspot) -> Action | None:
        if spot.kind == "part":
            self._pick_up(self.picked, spot.value)
        elif spot in self.picks and self.card:
            self._pick_up(
                [*(each for each in self.picked if each.zone != self.card), spot._replace(zone=self.card)]
            )
            self.cursor = spot if self.card else self.cursor
        return self._pressed(spot)

    def put_back(self) -> None:
        self._pick_up(self.picked[:-1])

    def prepare(self, words: list[str]) -> Action | None:
        self._pick_up([Hotspot("option", words[words.index(card) + 1], card) for card in self.parts["cards"]])
        return self.buttons[0].action

    def prompt(self) -> str:
        if not self.card:
            return _CONFIRM
        return joined(
            [self.parts["prompt"], Message("screen.now-card", "Now: {card}", card=card_signs(self.card))]
        )


_CONFIRM = Message("screen.confirm", "Enter confirms, and Esc goes back.")


def is_made_of(words: list[str], offer: OfferView) -> bool:
    """Tell whether a move is one of those for which an offer with parts stands."""
    parts = offer.get("parts")
    return bool(parts and {*parts["words"], *parts["cards"] * (parts["kind"] == "players")} <= set(words))


def assembler(offer: OfferView, buttons: Sequence[Action]) -> Assembler:
    return (CardChooser if offer["parts"]["kind"] == "cards" else PlayerChooser)(offer, buttons)
