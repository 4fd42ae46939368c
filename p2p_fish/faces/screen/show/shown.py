"""One player's view of a table: what has been shown of the seat's reports so far, and what they can do."""

from collections.abc import Iterable

from p2p_fish.faces.screen.art.canvas import width_of
from p2p_fish.faces.screen.art.choice import Hotspot, Pickable, Picker
from p2p_fish.faces.screen.lobby.terms_text import who_runs
from p2p_fish.faces.screen.show.playback import Cue, Playback
from p2p_fish.faces.screen.show.story import Story
from p2p_fish.faces.screen.show.tableau import NO_GAME, SeatLabel, Spotlight, Tableau
from p2p_fish.faces.text.sentences import tell, waiting
from p2p_fish.locale.messages import listed
from p2p_fish.store.preferences import Pace
from p2p_fish.view.spelling import spelled
from p2p_fish.view.status import HintReply, News, PlayerStatus, Reply, Status

_WANTED = {"card": "a card", "place": "a card", "player": "a player"}


class TableView:
    def __init__(self, status: Status, pace: Pace) -> None:
        self.status = status  # as far as it has been shown
        self.latest = status
        self.table = Tableau(status.get("playing", NO_GAME), status["you"])
        self.story = Story()
        self.playback = Playback(pace)
        self.banner_folded = False
        self.wants_bell = self.wants_cheer = False  # whoever acts on one clears it
        self._offered: object = None
        self._answered: object = None  # the offers that a move has been sent for
        self._last_taken: Hotspot | None = None
        self._rang = self._heard = False
        self.table.seats = [seat_of(player, status) for player in status["players"]]

    def hear(self, reply: Reply) -> None:
        """Take a report. Talk is told at once, and the rest in its turn."""
        reply = reply | {"status": _on_show(reply["status"])}
        self.wants_bell |= len(reply["status"]["knocking"]) > len(self.latest["knocking"])
        known = self.latest.get("warnings", []) if self._heard else []
        self.latest, self._heard = reply["status"], True
        told = [news.get("text") for news in reply["news"]]
        for warning in self.latest.get("warnings", []):
            if warning not in known and warning not in told:
                self._tell({"event": "notice", "text": warning})
        talk = [news for news in reply["news"] if news["event"] == "say" and self.playback.behind]
        for news in talk:
            self._tell(news)
        self.playback.add(reply | {"news": [news for news in reply["news"] if news not in talk]})

    def advance(self, now: float, hidden: bool = False) -> None:
        """Show all that is due. While the table is `hidden`, the stage waits."""
        self._show(self.playback.due(now, hidden))
        flown = self.playback.flown(now)
        if flown is None:
            self.table.land()
        self.table.flown = flown or 0

    def catch_up(self) -> None:
        self._show(self.playback.everything())
        self.table.land()

    def _show(self, cues: Iterable[Cue]) -> None:
        for news, status in cues:
            if news:
                self._show_news(news)
            if status:
                self._show_status(status)
        self._renew_choice()

    def _show_news(self, news: News) -> None:
        table = self.table
        if news["event"] == "turn":
            self._rang = False  # and the seats show whose turn it is
        else:
            self._tell(news)
        if "scene" not in news:
            return
        coming = self.playback.next_status
        if self.status["phase"] in ("lobby", "dealing") or coming["round"] != self.status["round"]:
            # A round's first events come before the status that tells of it.
            self._show_status(coming | {"phase": "playing", "result": None, "progress": None, "next": None})
            table.zones, table.scores, table.turn = [], [], None
        table.show(news)
        self.wants_cheer |= news.get("mood") == "good" and news.get("player") == table.you

    def _tell(self, news: News) -> None:
        if text := tell(news, self.latest):
            self.story.add(news, spelled(text) if news["event"] == "notice" else text, self.table.you)
            self.story.lines[-1].touched |= text in self.latest.get("warnings", [])

    def _show_status(self, status: Status) -> None:
        before, self.status, table = self.status, status, self.table
        table.land()
        table.game, table.you = status.get("playing", NO_GAME), status["you"]
        table.seats = [seat_of(player, status) for player in status["players"]]
        table.zones, table.turn = status.get("zones", []), status["turn"]
        table.scores = [player["score"] for player in status["players"]]
        if status["round"] != before["round"]:
            table.stage, table.new = Spotlight(), set()
            self.story.you_moved()
        if status["phase"] != before["phase"]:
            self.banner_folded, self.story.note = False, ""
            if status["phase"] == "over":
                self.wants_cheer = True
                self.story.you_moved()

    @property
    def in_room(self) -> bool:
        """Tell whether the table waits for a game, and doesn't play one or show its end."""
        coming = self.status.get("next")
        return self.status["phase"] == "lobby" or bool(
            coming and coming["agreed"] and (coming["waiting_for"] or coming["problem"])
        )

    def _renew_choice(self) -> None:
        """Start afresh when other things are on offer."""
        status = self.status
        moves = status.get("offers", []) if status["phase"] == "playing" else []
        on_offer = status["round"], status["step"], moves
        if self.playback.behind or on_offer == self._answered:
            moves = []
        buttons = self._buttons()
        offered = on_offer if moves else None, buttons
        if offered == self._offered:
            return
        self._offered, before = offered, self.table.choice
        choice = self.table.choice = Picker(moves, buttons)
        self.table.held_up = None
        if before.cursor in choice.offered:
            choice.cursor = before.cursor
        elif moves and self._last_taken:
            choice.point_near(self._last_taken)
        if moves:
            # One bell a turn is enough, however many moves it has.
            self.wants_bell, self._rang = self.wants_bell or not self._rang, True

    def _buttons(self) -> list[Pickable]:
        status = self.status
        if status["phase"] == "over":
            return _buttons_at_the_end(status)
        if status["phase"] == "playing":
            return [Pickable("I'm back: let me play", ["autoplay", "off"])] * bool(autoplay_of(self.latest))
        if status["phase"] != "paused":
            return []
        mine = status["votes"].get(status["you"], [])
        first = Pickable("Show the pause" if self.banner_folded else "Keep waiting", ["banner"])
        first = Pickable("Take back my vote", ["stay"]) if mine else first
        names = to_drop(status)
        if not names or set(names) == set(mine) or status.get("watching"):
            return [first]
        whom = listed(names) if width_of(listed(names)) <= 24 else "them"  # the banner has the names
        return [first, Pickable(f"Carry on without {whom}", ["drop", *names])]

    def take(self, spot: Hotspot) -> list[str] | None:
        """Act on a click or on Enter. Return a command once there is a whole one."""
        table = self.table
        if spot.kind == "look":
            table.held_up = spot.value if table.deck == "tic" and table.held_up != spot.value else None
            return None
        table.held_up = None
        command = table.choice.take(spot)
        if command == ["banner"]:
            self.banner_folded, command = not self.banner_folded, None
        elif command and command[0] == "move":
            self._last_taken = spot
            self.moved()
        self._renew_choice()
        return command

    def moved(self) -> None:
        """Nothing is offered until the seat has answered, so a further click can't become another move."""
        status = self.status
        self._answered = status["round"], status["step"], status.get("offers", [])
        self.table.new.clear()
        self.story.you_moved()
        if not self.playback.behind:
            self.playback.move_on()
        self._renew_choice()

    def refused(self, why: str) -> None:
        self._answered, self.story.note = None, spelled(why)
        self._renew_choice()

    def put_back(self) -> None:
        self.table.choice.put_back()
        self.table.held_up, self.story.note = None, ""

    def show_hint(self, hint: HintReply) -> None:
        if offer := self.table.choice.prepare(hint["move"]):
            self.story.note = f"Hint: {offer.label.rstrip('.!')}. {hint['reason']}"

    def bar(self) -> tuple[str, str]:
        """Return the one line that says what to do next, and its ink."""
        status, choice = self.status, self.table.choice
        if self.playback.behind:
            return (
                ("Press Space, or click, to see what happens next.", "flag")
                if self.playback.waits_for_a_key
                else ("", "")
            )
        if not choice.has_moves:
            if status["moves"] or (
                status["phase"] == "playing" and not status.get("prompt") and not status["address"]
            ):
                return "", ""
            return waiting(status), "bad bold" if status["phase"] == "paused" else "quiet"
        if not choice.picked:
            return status.get("prompt") or waiting(status), "flag"
        so_far = listed([choice.picks[spot]["label"] for spot in choice.picked])
        wanted = (
            _WANTED.get(spot.kind, "one of the buttons") for spot in choice.offered if spot in choice.picks
        )
        return f"{so_far[:1].upper()}{so_far[1:]}: now pick {next(wanted, 'one of the buttons')}.", "flag"


def _on_show(status: Status) -> Status:
    """Someone who waits for the next round watches the one in play."""
    meanwhile = status.get("meanwhile")
    return meanwhile | {"late": True, "next": None, "you": status["you"]} if meanwhile else status


def _buttons_at_the_end(status: Status) -> list[Pickable]:
    coming, result = status.get("next"), status["result"]
    buttons = []
    if coming:
        label = f"Agree, and play {coming['title']}" if coming["changed"] else "Play again"
        buttons += [Pickable(label, ["agree", coming["id"]])] * (not coming["problem"])
        buttons += [Pickable("Change the game", ["setup"]), Pickable("Players", ["menu"])] * status["host"]
        buttons += [Pickable("Menu", ["menu"])] * (not status["host"] and bool(coming["may_drop"]))
    if (
        result
        and not result["cancelled"]
        and status["you"] not in result["dropped"]
        and not status.get("watching")
    ):
        buttons.append(Pickable("Watch it face up", ["replay"]))
    return [*buttons, Pickable("Leave", ["leave"])]


def autoplay_of(status: Status) -> str | None:
    return next((each.get("autoplay") for each in status["players"] if each["name"] == status["you"]), None)


def to_drop(status: Status) -> list[str]:
    """Return whom a vote would name: the absent and the voted against, or else whoever is slow."""
    others = [player for player in status["players"] if player["name"] != status["you"]]
    voted = {name for names in status["votes"].values() for name in names}
    named = [p["name"] for p in others if not p["left"] and (not p["online"] or p["name"] in voted)]
    return named or [p["name"] for p in others if p["name"] in status["waiting_for"] and not p["bot"]]


def seat_of(player: PlayerStatus, status: Status) -> SeatLabel:
    name = player["name"]
    runs = who_runs(player["bot"], player.get("runner"), status["you"])
    states = (
        (name in status["faults"], "cheated", "bad bold"),
        (player["left"], "left", "quiet"),
        (not player["online"], "away", "bad bold"),
        (player.get("new_key"), "new key!", "bad bold"),
        (player.get("autoplay"), "autoplay", "talk"),
    )
    word, ink = next(((word, ink) for holds, word, ink in states if holds), ("", "quiet"))
    return SeatLabel(name, ", ".join(filter(None, (word, runs))), ink)
