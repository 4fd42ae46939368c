"""What lies on the table at one moment, in a live game or a replay."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypedDict

from p2p_fish.faces.screen.art.choice import Picker
from p2p_fish.faces.screen.art.deck import Deck
from p2p_fish.faces.screen.show.playback import flies, is_beat
from p2p_fish.locale.messages import Message
from p2p_fish.view.model import Badge
from p2p_fish.view.picture import CardGroup, GameView, TakenTrick, Travel, ZoneView
from p2p_fish.view.status import News


class Seat(TypedDict):
    """As much of a `SeatView` as a replay has too."""

    name: str
    you: bool
    badges: list[Badge]
    points: int
    score: str


@dataclass
class Spotlight:
    """The thing that is happening. A question stays up for as long as it is being answered."""

    text: str = ""
    mood: str = ""
    actor: str = ""
    other: str = ""
    speech: dict[str, str] = field(default_factory=dict)
    cards: list[str | None] = field(default_factory=list)
    answered: bool = False
    backwards: bool = False  # cards went from the other to the actor

    def after(self, news: News) -> "Spotlight":
        player, target, said = news.get("player", ""), news.get("target", ""), news.get("speech", "")
        cards: list[str | None] = [*(news.get("signs") or news.get("cards", []))]
        speech = {player: said} if said else {}
        text, mood = news.get("text", ""), news.get("mood", "")
        if not (target or said or any(cards)):
            # There is nothing to look at, so what the player was doing stays up.
            return (
                replace(self, text=text, mood=mood, answered=True)
                if player == self.actor
                else Spotlight(text, mood, player)
            )
        if player and player == self.other and target in ("", self.actor) and not self.answered:
            stage = Spotlight(text, mood, self.actor, player, self.speech | speech, cards or self.cards, True)
        else:
            stage = Spotlight(text, mood, player, target, speech, cards, answered=not said)
        owners = {zone["id"]: zone["owner"] for zone in news["scene"]["zones"]}
        stage.backwards = any(owners.get(each["source"]) == stage.other for each in news["scene"]["travel"])
        return stage


@dataclass
class Tableau:
    game: GameView
    you: str
    seats: Sequence[Seat] = ()
    zones: list[ZoneView] = field(default_factory=list)
    turn: str | None = None
    stage: Spotlight = field(default_factory=Spotlight)
    choice: Picker = field(default_factory=Picker)
    new: set[str] = field(default_factory=set)  # cards that came to the player since their last move
    held_up: str | None = None  # a card that was clicked, to see which others are like it
    flight: list[Travel] = field(default_factory=list)
    flown: float = 0
    order: str = ""  # the code of the way in which the hand is sorted
    looking_back: bool = False  # at the last trick
    sheet_is_open: bool = False
    frame: int = 0  # of the confetti
    _landing: News | None = None
    _deck: tuple[object, Deck] | None = None

    @property
    def deck(self) -> Deck:
        printed = self.game["deck"], self.game.get("faces")
        if not self._deck or self._deck[0] != printed:
            self._deck = printed, Deck(*printed)
        return self._deck[1]

    @property
    def has_grid(self) -> bool:
        return any(zone["shape"] == "grid" for zone in self.zones)

    @property
    def refusals(self) -> dict[str, str]:
        """Return why each card of the hand that can't be played now can't."""
        zones = self.zones_of(self.you) if self.choice.has_moves else []
        return {card: why for zone in zones for card, why in zone.get("refusals", {}).items()}

    @property
    def orders(self) -> list[CardGroup]:
        return next((zone["orders"] for zone in self.zones_of(self.you) if "orders" in zone), [])

    @property
    def last_trick(self) -> TakenTrick | None:
        return next((zone["last"] for zone in self.zones if "last" in zone), None)

    def is_awaited(self, name: str) -> bool:
        return name == self.turn or name in self.game.get("choosing", ())

    def note_of(self, name: str) -> str:
        notes = zip(self.seats, self.game.get("seat_notes", ()), strict=False)
        return next((note for seat, note in notes if seat["name"] == name), "")

    def zones_of(self, owner: str | None) -> list[ZoneView]:
        return [zone for zone in self.zones if zone["owner"] == owner]

    def show(self, news: News) -> None:
        """Begin to show an event. Its cards have left their zones, but reach the others only on `land`."""
        self.land()
        scene = news["scene"]
        if is_beat(news):
            self.stage = (
                Spotlight(Message("screen.dealt", "The cards are dealt."))
                if news["event"] == "deal"
                else self.stage.after(news)
            )
        self._landing = news
        self.sheet_is_open &= not scene["travel"]
        if not flies(news):
            self.land()
            return
        self.flight, self.flown = [each for each in scene["travel"] if each["source"] != each["to"]], 0
        filling = {each["to"] for each in self.flight}
        before = {zone["id"]: zone for zone in self.zones}
        self.zones = [
            before.get(zone["id"], _emptied(zone)) if zone["id"] in filling else zone
            for zone in scene["zones"]
        ]

    def land(self) -> None:
        news, self._landing = self._landing, None
        if news is None:
            return
        scene = news["scene"]
        self.zones, self.turn = scene["zones"], scene["turn"]
        texts = scene.get("score_texts") or map(str, scene["scores"])
        self.seats = [
            seat | {"points": points, "score": text}
            for seat, points, text in zip(self.seats, scene["scores"], texts, strict=True)
        ]
        mine = {zone["id"] for zone in self.zones_of(self.you) if zone["seen_by"] == "owner"}
        has_played = news.get("player") == self.you and any(each["source"] in mine for each in self.flight)
        if news["event"] == "deal" or has_played:
            self.new.clear()
        else:
            self.new |= {each["card"] for each in self.flight if each["card"] and each["to"] in mine}
        self.flight = []


def _emptied(zone: ZoneView) -> ZoneView:
    return zone | {"count": 0, "cards": [], "sets": [], "groups": [], "orders": []}


def is_laid_open(zone: ZoneView) -> bool:
    """Tell whether a zone belongs in the middle of the table, and not at its owner's seat."""
    if zone["owner"] is None:
        return True
    return zone["shape"] == "fan" and zone["name"] != "hand" and zone["seen_by"] == "all"
