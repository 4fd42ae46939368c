"""The three programs: the lobby, a table by itself, and one page such as a replay."""

from dataclasses import replace
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.screen import ModalScreen, Screen
from textual.widgets import Static

from p2p_fish.client.control import ReplyStream
from p2p_fish.client.home import Home, Preferences
from p2p_fish.client.launch import Running, start
from p2p_fish.client.printing import show
from p2p_fish.errors import FishError
from p2p_fish.faces.screen.frame.base import FishApp, in_background
from p2p_fish.faces.screen.frame.dialogs import message
from p2p_fish.faces.screen.frame.widgets import words
from p2p_fish.faces.screen.lobby.lobby_screen import LobbyScreen
from p2p_fish.faces.screen.table.table_screen import TableScreen
from p2p_fish.locale.messages import Message
from p2p_fish.view.plan import Plan
from p2p_fish.view.spelling import program


class SeatApp(FishApp):
    """A program that may have a seat running, and stops it when it ends."""

    def __init__(self, encoding: str | None = None) -> None:
        super().__init__(encoding)
        self.running: Running | None = None
        self.table: TableScreen | None = None

    def sit(self, running: Running, watch: ReplyStream) -> None:
        self.running = running
        self.table = TableScreen(running.control, watch, running.plan, self.got_up)
        self.push_screen(self.table)

    def crash_folder(self) -> Path | None:
        return Home(self.running.plan.home).folder(self.running.name) if self.running else None

    def got_up(self, failure: FishError | None) -> None:
        raise NotImplementedError

    def run_to_the_end(self) -> None:
        try:
            super().run_to_the_end()
        finally:
            if self.running:
                self.running.stop()
        if self.table and self.table.game_is_on():
            show(
                Message(
                    "screen.saved",
                    "Your game is saved. `{command}` takes you back to it.",
                    command=f"{program()} resume",
                )
            )


class TableApp(SeatApp):
    def __init__(
        self, running: Running, encoding: str | None = None, watch: ReplyStream | None = None
    ) -> None:
        super().__init__(encoding)
        self._watch = watch or running.control.watch()
        self.running = running
        self._failure: FishError | None = None

    def on_mount(self) -> None:
        assert self.running
        self.sit(self.running, self._watch)

    def got_up(self, failure: FishError | None) -> None:
        self._failure, self.table = failure, None
        self.exit()

    def run_to_the_end(self) -> None:
        super().run_to_the_end()
        if self._failure:
            raise self._failure


class Busy(ModalScreen[None]):
    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Static(words(Message("screen.taking-seat", "Taking a seat…")))


class LobbyApp(SeatApp):
    def __init__(self, plan: Plan, encoding: str | None = None) -> None:
        super().__init__(encoding)
        self._lobby = LobbyScreen(plan, self._take_seat)
        self._home = Home(plan.home)

    def crash_folder(self) -> Path:
        return super().crash_folder() or self._home.path

    def on_mount(self) -> None:
        self.push_screen(self._lobby)

    def _take_seat(self, plan: Plan) -> None:
        if isinstance(self.screen, Busy):
            return

        def launch() -> ReplyStream:
            # Noted at once, so that Ctrl+C stops it too.
            self.running = start(replace(plan, hands_on=Preferences(self._home).hands_on))
            return self.running.control.watch()

        self.push_screen(Busy())
        in_background(self, launch, self._seated, self._no_seat)

    def _seated(self, watch: ReplyStream) -> None:
        assert self.running
        self._lobby.rest()
        self._back_to_lobby()
        self.sit(self.running, watch)

    def _no_seat(self, why: str) -> None:
        self.switch_screen(message(Message("screen.failed", "That didn't work"), why))

    def _back_to_lobby(self) -> None:
        while self.screen is not self._lobby:
            self.pop_screen()

    def got_up(self, failure: FishError | None) -> None:
        def stopped(_: object) -> None:
            self.running = None
            self._back_to_lobby()
            self._lobby.wake()
            if failure:
                self.push_screen(
                    message(Message("screen.seat-gone", "You are no longer at the table"), failure.message)
                )

        assert self.running
        self.table = None
        self.show_notices([])
        in_background(self, self.running.stop, stopped, stopped)


class PageApp(FishApp):
    def __init__(self, page: Screen[None], encoding: str | None = None) -> None:
        super().__init__(encoding)
        self._page = page

    def on_mount(self) -> None:
        self.push_screen(self._page, lambda _: self.exit())
