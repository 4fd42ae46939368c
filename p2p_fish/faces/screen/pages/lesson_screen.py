"""A game's lesson: a few pictures, some of them with a question to practise on."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Region
from textual.widget import Widget

from p2p_fish.actions import action
from p2p_fish.client.games import Lesson
from p2p_fish.faces.screen.art.canvas import Canvas, wrap
from p2p_fish.faces.screen.art.card_art import Glow, draw_card
from p2p_fish.faces.screen.art.choice import Hotspot, Pickable, Picker
from p2p_fish.faces.screen.art.deck import Deck
from p2p_fish.faces.screen.art.parts import draw_buttons, draw_confetti
from p2p_fish.faces.screen.art.spread import Fan
from p2p_fish.faces.screen.frame.dialogs import TitledScreen
from p2p_fish.faces.screen.table.felt import Pointing
from p2p_fish.locale.messages import Message, joined
from p2p_fish.view.picture import LessonPage

_WRONG = Message("screen.wrong", "Not quite.")


class LessonScreen(TitledScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding(
            "pageup,backspace", "turn(-1)", Message("screen.page-before", "Page before"), key_display="pgup"
        ),
        Binding("pagedown", "turn(1)", Message("screen.next-page", "Next page"), key_display="pgdn"),
        Binding("escape,q", "close", Message("screen.close", "Close")),
    ]

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(Message("screen.lesson", "How to play {title}", title=lesson["title"]))
        self._pages, self._kind = lesson["pages"], lesson["deck"]
        self._open(0)

    def contents(self) -> Iterable[Widget]:
        yield Pointing(self._paint, lambda: self.choice, self._take)

    @property
    def page(self) -> LessonPage:
        return self._pages[self._at]

    def _open(self, at: int, answer: str | None = None) -> None:
        self._at, self._answer = at, answer
        page = self.page
        self._deck = Deck(self._kind, page.get("faces"))
        shown = {card for row in page["rows"] for card in row}
        self._by_card = bool(page["answers"]) and set(page["answers"]) <= shown
        if page["answers"] and answer is None:
            self.choice = Picker(buttons=[action(each, "answer", each) for each in page["answers"]])
        else:
            last = at == len(self._pages) - 1
            label = Message("screen.lets-play", "Let's play!") if last else Message("screen.next", "Next")
            self.choice = Picker(buttons=[action(label, "next")])

    def action_turn(self, by: int) -> None:
        if self._at + by >= len(self._pages):
            self.action_close()
        else:
            self._open(max(0, self._at + by))
            self.query_one(Pointing).redraw()

    def _take(self, spot: Hotspot | None) -> None:
        match spot and (taken := self.choice.take(spot)) and taken["words"]:
            case ["answer", answer]:
                self._open(self._at, answer)
                self.query_one(Pointing).redraw()
            case ["next"]:
                self.action_turn(1)

    def _paint(self, canvas: Canvas) -> None:
        page, whole = self.page, canvas.region
        area = whole.shrink((1, max(2, (whole.width - 100) // 2)) * 2)
        right = self._answer in page["right"]
        if right:
            draw_confetti(canvas, Region(0, 0, whole.width, whole.height // 2 + 4), self._at)
        text = wrap(page["text"], area.width)
        for y, row in enumerate(text, area.y):
            canvas.centre(area, y, f" {row} ", "bold")
        # The room for the reason is kept from the start, so that the cards stay where they are.
        verdict = Message("screen.right", "Yes!") if right else _WRONG
        reasons = page.get("wrong", {})
        why = wrap(
            joined(
                [
                    verdict,
                    page["why"]
                    if right
                    else reasons.get(self._answer or "", "" if self._by_card else page["why"]),
                ]
            ),
            area.width,
        )
        longest = max(
            len(wrap(joined([_WRONG, text]), area.width)) for text in (page["why"], *reasons.values())
        )
        foot = area.bottom - 2 - max(longest * bool(page["answers"]), 2)
        self._draw_cards(canvas, Region.from_corners(0, area.y + len(text), whole.width, foot))
        for y, row in enumerate(why if self._answer is not None else (), foot):
            canvas.centre(area, y, row, "good bold" if right else "accent bold")
        if self._by_card and self._answer is None:
            canvas.centre(
                area,
                area.bottom - 1,
                Message("screen.click-a-card", "Click a card, or use ← → and Enter."),
                "flag",
            )
        else:
            draw_buttons(canvas, area, self.choice)
        dots = " ".join("●" if number == self._at else "·" for number in range(len(self._pages)))
        canvas.centre(whole, whole.bottom - 1, dots, "quiet")

    def _draw_cards(self, canvas: Canvas, area: Region) -> None:
        rows = self.page["rows"]
        room = area.height // max(len(rows), 1)
        height = min((Fan(row, self._deck, area.width, room).height for row in rows if row), default=0)
        top = area.y + (area.height - height * len(rows)) // 2
        for number, row in enumerate(rows):
            place = Region(area.x, top + number * height, area.width, height)
            for slot in Fan(row, self._deck, area.width, height, grouped=False).slots(place):
                spot = Pickable(action("", "answer", slot.card or "")).button
                draw_card(canvas, slot, self._deck, self._glow(spot, slot.card))
                if self._by_card and spot in self.choice.offered:
                    canvas.mark(spot, slot.shows)

    def _glow(self, spot: Hotspot, card: str | None) -> Glow:
        if not self._by_card:
            return "plain"
        if self._answer is not None:
            return "picked" if card in self.page["right"] else "cursor" if card == self._answer else "plain"
        return "cursor" if spot == self.choice.cursor else "plain"
