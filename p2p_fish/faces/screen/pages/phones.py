"""Play on phones: starts the web server, and shows its QR code and who has come."""

from collections.abc import Iterable
from functools import partial
from typing import cast

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from p2p_fish.client import web as remote
from p2p_fish.client.control import Control
from p2p_fish.client.games import game_files
from p2p_fish.client.home import Home
from p2p_fish.faces.screen.art.canvas import Canvas
from p2p_fish.faces.screen.frame.base import FishApp, in_background
from p2p_fish.faces.screen.frame.dialogs import NEVER_MIND, Question, TitledScreen
from p2p_fish.faces.screen.frame.widgets import Item, Menu, Picture
from p2p_fish.locale.messages import Message
from p2p_fish.view.plan import Plan

ON_PHONES = Message("screen.phones", "Play on phones and tablets")
_LOOK_SECONDS = 2.0
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


class Phones(TitledScreen):
    def __init__(self, plan: Plan, control: Control | None = None) -> None:
        """With a seat's `control`, the code leads straight to that table."""
        super().__init__(ON_PHONES)
        self._plan, self._control = plan, control
        self._web: remote.Web | None = None
        self._invitation: remote.Invitation | None = None
        self._visitors: list[remote.Visitor] = []
        self._trouble: str = Message("screen.one-moment", "One moment…")
        self._busy = False

    def contents(self) -> Iterable[Widget]:
        with Horizontal():
            yield Picture(self._draw_code, id="code")
            with Vertical():
                yield Picture(self._draw_address, id="address")
                yield Menu(Message("screen.connected", "Connected"))

    def on_mount(self) -> None:
        self._show()
        self._look()
        self.set_interval(_LOOK_SECONDS, self._look)

    def _look(self) -> None:
        def ask() -> None:
            if self._web is None:
                self._web = remote.start(Home(self._plan.home), self._plan.interface)
                for file in game_files().values():
                    self._web.offer_game(file)
            address = self._control.call("status")["view"]["address"] if self._control else None
            self._invitation, self._visitors = self._web.invitation(address), self._web.visitors()

        if not self._busy:
            self._busy = True
            in_background(self, ask, self._answered, self._failed)

    def _answered(self, _: object) -> None:
        self._busy = False
        self._show()

    def _failed(self, why: str) -> None:
        """The page then stays as it is: opening it again tries again."""
        self._trouble, self._invitation, self._visitors, self._web = why, None, [], None
        self._busy = True
        self._show()

    def _show(self) -> None:
        for picture in self.query(Picture):
            picture.redraw()
        people = [
            Item(str(each.number), each.line, partial(self._ask_about, each)) for each in self._visitors
        ]
        self.query_one(Menu).offer(
            [
                Item("back", Message("screen.keep-serving", "Done: keep serving"), self.action_close),
                *[Item("stop", Message("screen.stop-serving", "Stop serving"), self._stop)] * bool(self._web),
                None,
                *(people or [Item("nobody", Message("screen.nobody-yet", "Nobody has come yet."), None)]),
            ]
        )

    def _ask_about(self, visitor: remote.Visitor) -> None:
        def send_away() -> None:
            if self._web:
                in_background(
                    self,
                    partial(self._web.send_away, str(visitor.number)),
                    lambda _: self._look(),
                    self._failed,
                )

        cost = Message("screen.send-away-cost", "They would lose their seat, and the code would change.")
        label = Message("screen.send-away", "Send them away")
        self.app.push_screen(Question(visitor.line, cost, {NEVER_MIND: None, label: send_away}))

    def _stop(self) -> None:
        if web := self._web:
            self._busy = True
            in_background(self, web.stop, lambda _: self.action_close(), self._failed)

    def _draw_code(self, canvas: Canvas) -> None:
        if self._invitation is None:
            return
        dots = remote.qr_rows(self._invitation.url)
        rows = [*dots, [False] * len(dots)][: (len(dots) + 1) // 2 * 2]
        if not canvas.blocks or len(rows) // 2 > canvas.region.height or len(dots) > canvas.region.width:
            why = (
                Message("screen.qr-room", "Make the window bigger to see the QR code.")
                if canvas.blocks
                else Message("screen.no-qr", "This terminal can't draw a QR code.")
            )
            canvas.paragraphs(canvas.region.shrink((2, 2, 0, 2)), [(why, "quiet")])
            return
        # With no colour, blocks are in the terminal's own ink, which on a dark one is light.
        light_ink = not canvas.solid and cast(FishApp, self.app).palette.dark
        for y in range(len(rows) // 2):
            pairs = zip(rows[2 * y], rows[2 * y + 1], strict=True)
            row = "".join(_HALVES[upper != light_ink, lower != light_ink] for upper, lower in pairs)
            canvas.put(
                (canvas.region.width - len(dots)) // 2,
                y + min(1, canvas.region.height - len(rows) // 2),
                row,
                "qr",
            )

    def _draw_address(self, canvas: Canvas) -> None:
        lines = [(self._trouble, "accent bold")]
        if invitation := self._invitation:
            lines = [(Message("screen.scan", "Point a camera at this picture."), "bold")]
            if invitation.code:
                lines += [
                    (Message("screen.open-address", "Or, on the same Wi-Fi, open:"), ""),
                    (invitation.address, "accent bold"),
                ]
                lines += [
                    (Message("screen.type-code", "Then type the code:"), ""),
                    (invitation.code, "accent bold"),
                ]
            lines += [(remote.PRIVACY, "quiet")]
        canvas.paragraphs(canvas.region.shrink((1, 1, 0, 1)), lines)
