"""Play on phones: starts the web server, and shows its QR code and who has come."""

import os
import sys
import webbrowser
from collections.abc import Iterable
from functools import partial
from typing import cast

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from p2p_fish.client import web as remote
from p2p_fish.client.home import Home
from p2p_fish.faces.screen.art.canvas import Canvas
from p2p_fish.faces.screen.frame.base import FishApp, in_background
from p2p_fish.faces.screen.frame.dialogs import NEVER_MIND, Question, TitledScreen, message
from p2p_fish.faces.screen.frame.widgets import Item, Menu, Picture
from p2p_fish.locale.messages import Message, joined
from p2p_fish.view.plan import Plan

ON_PHONES = Message("screen.phones", "Play on phones and tablets")
_HOSTS_PAGE = Message("screen.hosts-page", "Open the host's page")
_LOOK_SECONDS = 2.0
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


class Phones(TitledScreen):
    def __init__(self, plan: Plan, address: str | None = None) -> None:
        """With a table's `address`, the code leads straight to that table."""
        super().__init__(ON_PHONES)
        self._plan, self._address = plan, address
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
            self._invitation, self._visitors = self._web.invitation(self._address), self._web.visitors()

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
                *[Item("host", _HOSTS_PAGE, self._open_hosts_page)] * bool(self._web),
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

    def _open_hosts_page(self) -> None:
        def show_link(link: str) -> None:
            if link:
                how = Message(
                    "screen.hosts-link",
                    "Open this link in a browser on this computer, and keep it to yourself:",
                )
                self.app.push_screen(message(_HOSTS_PAGE, joined([how, link], "\n\n")))

        if web := self._web:
            in_background(self, lambda: "" if _open_browser(web) else web.host_url(), show_link, self._failed)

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
            lines = [
                (Message("screen.scan", "Point a camera at this picture."), "bold"),
                (Message("screen.open-address", "Or, on the same Wi-Fi, open:"), ""),
                (invitation.address, "accent bold"),
                (Message("screen.type-code", "Then type the code:"), ""),
                (invitation.code, "accent bold"),
                (remote.PRIVACY, "quiet"),
            ]
        canvas.paragraphs(canvas.region.shrink((1, 1, 0, 1)), lines)


def _open_browser(web: remote.Web) -> bool:
    """With no desktop, Python would start a text browser, in the terminal that the screen is using."""
    has_desktop = sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY"))
    )
    return has_desktop and webbrowser.open(web.call("host-ticket"))
