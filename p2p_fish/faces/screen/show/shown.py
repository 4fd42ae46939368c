"""What has been shown of the seat's reports so far, and what the player has picked."""

from collections.abc import Iterable, Sequence

from p2p_fish.actions import Action, action
from p2p_fish.client.home import Pace
from p2p_fish.faces.screen.art.assembling import GIVE_UP, Assembler, assembler, is_made_of
from p2p_fish.faces.screen.art.choice import Hotspot, Picker
from p2p_fish.faces.screen.show.playback import Cue, Playback
from p2p_fish.faces.screen.show.story import Story
from p2p_fish.faces.screen.show.tableau import Spotlight, Tableau
from p2p_fish.locale.messages import Message, joined
from p2p_fish.view.model import TableView
from p2p_fish.view.picture import OfferView
from p2p_fish.view.status import HintReply, News

_REPLAY = Message("screen.replay", "Watch it face up")
_MENU = action(Message("screen.more", "More…"), "menu")


class Showing:
    def __init__(self, view: TableView, pace: Pace) -> None:
        self.view = view  # as far as it has been shown
        self.latest = view
        self.table = Tableau(view["game"], view["you"], view["seats"])
        self.story = Story()
        self.playback = Playback(pace)
        self.wants_bell = self.wants_cheer = False  # whoever acts on one clears it
        self._offered: object = None
        self._answered: object = None  # the offers that a move has been sent for
        self._on_offer: list[OfferView] = []  # all moves, or those behind the button that was pressed
        self._last_taken: Hotspot | None = None
        self._rang = False

    def hear(self, view: TableView, told: Sequence[News] = ()) -> None:
        """Take a report. Talk is told at once, and the rest in its turn."""
        self.latest = view
        talk = [news for news in told if news["event"] == "say" and self.playback.behind]
        for news in talk:
            self.story.add(news, self.table.you)
        self.playback.add(view, [news for news in told if news not in talk])

    def advance(self, now: float) -> None:
        """Show all that is due."""
        self._show(self.playback.due(now))
        flown = self.playback.flown(now)
        if flown is None:
            self.table.land()
        self.table.flown = flown or 0

    def catch_up(self) -> None:
        self._show(self.playback.everything())
        self.table.land()

    def _show(self, cues: Iterable[Cue]) -> None:
        for news, view in cues:
            if news:
                self._show_news(news)
            if view:
                self._show_view(view)
        self._renew_choice()

    def _show_news(self, news: News) -> None:
        table = self.table
        if news["event"] == "turn":
            self._rang = False  # and the seats show whose turn it is
        elif news.get("text"):
            self.story.add(news, table.you)
        if "scene" not in news:
            return
        coming = self.playback.next_view
        if self.view["stage"] in ("waiting", "dealing") or coming["round"] != self.view["round"]:
            # A round's first events come before the view that tells of it.
            self._show_view(coming | {"stage": "playing", "outcome": None, "progress": None, "room": None})
            table.zones, table.turn = [], None
        table.show(news)
        self.wants_cheer |= news.get("mood") == "good" and news.get("player") == table.you

    def _show_view(self, view: TableView) -> None:
        before, self.view, table = self.view, view, self.table
        table.land()
        table.game, table.you, table.seats = view["game"], view["you"], view["seats"]
        table.zones, table.turn = view["zones"], view["turn"]
        table.sheet_is_open = bool(view["game"].get("sheet", {}).get("open"))
        if view["round"] != before["round"]:
            table.stage, table.new = Spotlight(), set()
        if view["stage"] != before["stage"] or view["round"] != before["round"]:
            self.story.you_moved()
            self.wants_cheer |= view["stage"] == "result"

    def _renew_choice(self) -> None:
        """Start afresh when other things are on offer."""
        view = self.view
        waits = self.playback.behind or (view["moment"], view["offers"]) == self._answered
        offered = [] if waits else view["offers"], self._buttons()
        if offered == self._offered:
            return
        self._offered, before = offered, self.table.choice
        choice = self._begin(*offered)
        self.table.held_up = None
        if before.cursor in choice.offered:
            choice.cursor = before.cursor
        elif choice.has_moves and self._last_taken:
            choice.point_near(self._last_taken)
        if choice.has_moves and not self.interruption:
            # One bell a turn is enough, however many moves it has.
            self.wants_bell, self._rang = self.wants_bell or not self._rang, True

    def _begin(self, offers: list[OfferView], buttons: list[Action]) -> Picker:
        """Offer these moves, with one button for each group of them."""
        self._on_offer = offers
        groups = dict.fromkeys(each.get("group", "") for each in offers)
        if len(offers) == 1 and "parts" in offers[0]:
            self.table.choice = assembler(offers[0], buttons)
        elif len(groups) > 1:
            opening = [action(group, "group", group) for group in groups if group]
            self.table.choice = Picker([each for each in offers if "group" not in each], [*opening, *buttons])
        else:
            self.table.choice = Picker(offers, buttons)
        return self.table.choice

    def _narrow_to(self, offers: list[OfferView]) -> None:
        self._begin(offers, [GIVE_UP] * (offers != self.view["offers"]))

    def _begin_again(self) -> None:
        self._begin(self.view["offers"], self._buttons())

    @property
    def interruption(self) -> Hotspot | None:
        """Return the button that interrupts, while there is a chance that goes by unasked."""
        declines = [["move", *each["words"]] for each in self.view["offers"] if "unasked_after" in each]
        moves = (each for each in self.table.choice.buttons if declines and each.action["words"][0] == "move")
        return next((each.button for each in moves if each.action["words"] not in declines), None)

    def _buttons(self) -> list[Action]:
        """Return the actions that stand on the table. A notice has its own, and the menu has them all."""
        view, outcome = self.view, self.view["outcome"]
        buttons = [each for each in grouped(view["actions"]) if "weight" in each]
        if outcome:
            extras = [action(_REPLAY, "replay", outcome["record"])] * bool(outcome["record"])
            buttons += [each | {"weight": "button"} for each in (*extras, _MENU)]
        return sorted(buttons, key=lambda each: each["weight"] != "main")

    def take(self, spot: Hotspot) -> Action | None:
        """Act on a click or on Enter. Return an action once there is a whole one."""
        table = self.table
        if spot.kind == "look":
            table.held_up = spot.value if table.deck.kind == "tic" and table.held_up != spot.value else None
            self.story.note = table.refusals.get(spot.value) or table.deck.face(spot.value).name
            return None
        table.held_up, self.story.note = None, ""
        taken = table.choice.take(spot)
        if taken == GIVE_UP:
            self._begin_again()
        elif taken and (behind := self._behind(taken["words"])):
            self._narrow_to(behind)
        elif taken:
            if taken["words"][0] == "move":
                self._last_taken = spot
                self.moved()
            return taken
        return None

    def _behind(self, words: list[str]) -> list[OfferView]:
        """Return the moves that a button only leads to."""
        offers = [] if isinstance(self.table.choice, Assembler) else self._on_offer
        return [
            each
            for each in offers
            if words == ["group", each.get("group")]
            or ("parts" in each and words == ["move", *each["words"]])
        ]

    def moved(self) -> None:
        """Nothing is offered until the seat has answered, so a further click can't become another move."""
        self._answered = self.view["moment"], self.view["offers"]
        self.table.new.clear()
        self.table.looking_back = False
        self.story.you_moved()
        if not self.playback.behind:
            self.playback.move_on()
        self._renew_choice()

    def refused(self, why: str) -> None:
        self._answered, self.story.note = None, why
        self._renew_choice()

    def put_back(self) -> None:
        choice = self.table.choice
        if choice.has_moves and not choice.picked and self._on_offer != self.view["offers"]:
            self._begin_again()
        choice.put_back()
        self.table.looking_back = False
        self.table.held_up, self.story.note = None, ""

    def show_hint(self, hint: HintReply) -> None:
        words = hint["move"]
        self._begin_again()
        for offer in self.view["offers"]:
            if is_made_of(words, offer):
                self._narrow_to([offer])
        if move := self.table.choice.prepare(words):
            self.story.note = Message(
                "screen.hint", "Hint: {move} – {reason}", move=move["label"], reason=hint["reason"]
            )

    def bar(self) -> tuple[str, str]:
        """Return the one line that says what to do next, and its ink."""
        view, choice = self.view, self.table.choice
        if self.playback.waits_for_a_key:
            return Message("screen.step", "Press Space, or click, to see what happens next."), "flag"
        if self.playback.behind or (view["offers"] and not choice.has_moves):
            return "", ""
        if self.interruption:
            return joined([view["headline"], Message("screen.interrupt", "(Press ! to do so.)")]), "flag"
        if not choice.has_moves:
            return view["headline"], "bad bold" if view["stage"] == "paused" else "quiet"
        return choice.prompt() or view["headline"], "flag"


def grouped(actions: Iterable[Action]) -> list[Action]:
    """Return the actions with one for each group, which asks for the choice among that group."""
    shown: dict[object, Action] = {}
    for each in actions:
        if group := each.get("group"):
            asks = action(group, group) | {"group": group}
            shown.setdefault(group, asks | {"weight": each["weight"]} if "weight" in each else asks)
        else:
            shown.setdefault(tuple(each["words"]), each)
    return list(shown.values())
