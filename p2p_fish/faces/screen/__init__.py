"""The full screen: a second face on a running seat. Textual is loaded only once a screen is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2p_fish.client.games import Lesson
    from p2p_fish.client.history import Replay
    from p2p_fish.client.launch import Running
    from p2p_fish.view.plan import Plan


def run_lobby(plan: Plan) -> None:
    """Open the lobby. `plan` gives the home, the name and the interface."""
    from p2p_fish.faces.screen.app import LobbyApp

    LobbyApp(plan).run_to_the_end()


def run_table(running: Running) -> None:
    """Show a seat until its player goes, and then stop it."""
    watch = running.control.watch()  # before Textual loads, so that the deal is seen

    from p2p_fish.faces.screen.app import TableApp

    TableApp(running, watch=watch).run_to_the_end()


def run_replay(replay: Replay) -> None:
    from p2p_fish.faces.screen.app import PageApp
    from p2p_fish.faces.screen.pages.replay_screen import ReplayScreen

    PageApp(ReplayScreen(replay)).run_to_the_end()


def run_lesson(lesson: Lesson) -> None:
    from p2p_fish.faces.screen.app import PageApp
    from p2p_fish.faces.screen.pages.lesson_screen import LessonScreen

    PageApp(LessonScreen(lesson)).run_to_the_end()
