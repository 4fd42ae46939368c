"""What the asking games' computer players share: a recall of the cards that move, kept from move to move."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from p2p_fish.engine.model.bot import Bot, View
from p2p_fish.engine.model.events import Event
from p2p_fish.engine.run.recall import Recall, card_set


class AskingRecall(Recall):
    """A game's subclass adds what its asks and answers tell."""

    def hear(self, event: Event) -> None:
        if event.player is None:
            return
        hand = self.hands[event.player]
        match event.kind:
            case "deal" | "draw":
                for card in event.cards:
                    hand.append(self.locate(card) if card else self.pile)
            case "show":
                hand[-1] = self.locate(event.cards[0])
            case "give" | "lay":
                for card in filter(None, event.cards):
                    self.take(event.player, card_set(self.deck, [card]))
                    located = self.locate(card)
                    if event.target is not None:
                        self.hands[event.target].append(located)
            case "leave":
                self.return_to_pile(event.player)


R = TypeVar("R", bound=Recall)


class Rememberer(Bot, ABC, Generic[R]):
    """Hears each event only once."""

    memory: R | None = None

    def scores(self, view: View) -> list[float]:
        self.memory = self.memory or self.new_memory(view)
        self.memory.catch_up(view)
        return self.weigh(view, self.memory)

    @abstractmethod
    def new_memory(self, view: View) -> R: ...

    @abstractmethod
    def weigh(self, view: View, memory: R) -> list[float]: ...
