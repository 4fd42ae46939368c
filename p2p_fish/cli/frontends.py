"""Takes a seat, and gives it a face: the full screen, the line prompt, or none."""

import contextlib
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from p2p_fish.cli.at_table import farewell
from p2p_fish.cli.options import Settings
from p2p_fish.client import launch
from p2p_fish.client.printing import at_a_terminal, is_terminal, show, show_aside
from p2p_fish.errors import FishError
from p2p_fish.faces import screen
from p2p_fish.faces.text import views
from p2p_fish.faces.text.lines import PipedLines
from p2p_fish.faces.text.narrator import Narrator
from p2p_fish.faces.text.prompt import Lines, Prompt
from p2p_fish.faces.text.welcome import offer_lesson, welcome
from p2p_fish.store.preferences import Pace, Preferences
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import Status

# Long enough for a person to step back in while the computer plays for them. Reading has its own pace.
_BOT_PAUSE_SECONDS = 0.5


def take_seat(settings: Settings, plan: Plan, plain: bool, detach: bool, pace: Pace | None) -> None:
    if detach:
        _detach(settings, plan)
        return
    if not plain and not plan.auto and settings.allows_screen():
        running = launch.start(plan)
        try:
            screen.run_table(running)
        finally:
            running.stop()
        return
    watched = not settings.json and (is_terminal(sys.stdout) if plan.auto else at_a_terminal())
    running = launch.start(replace(plan, pace=_BOT_PAUSE_SECONDS) if watched else plan)
    if plan.auto and pace == "step":  # nobody is there to press a key
        pace = "slow"
    try:
        _follow_in_lines(settings, running, plan.auto is not None, pace if watched else None)
    finally:
        running.stop()


def _detach(settings: Settings, plan: Plan) -> None:
    control = launch.detach(plan)
    status = control.call("status")["status"]
    in_lobby = status["phase"] == "lobby"
    verb = "start" if in_lobby and status["host"] and not status["seats"] else "wait"
    runs = "You watch" if status.get("watching") else "Your seat runs"
    how = f"{runs} in the background until you leave. Next: {settings.command(verb, control.name)}"
    lines = views.table(status) if in_lobby else [views.heading(status), *status.get("warnings", [])]
    settings.report(status, [*lines, how])


def _follow_in_lines(settings: Settings, running: launch.Running, auto: bool, pace: Pace | None) -> None:
    tell = _teller(settings, auto)
    narrator = Narrator(running.control, tell, choosing=not auto, pace=pace)
    tell(*welcome(narrator.status, choosing=not auto))
    has_left = False
    try:
        if auto:
            narrator.start()
            narrator.wait_until(lambda status: status["phase"] == "over")
        else:
            has_left = _prompt(settings, running, narrator, tell)
        final, ended_elsewhere = narrator.status, narrator.ended and not has_left
    except KeyboardInterrupt:
        raise FishError(f"Stopped. {farewell(settings, running.name, narrator.status)}") from None
    finally:
        running.stop()
        narrator.close()
    if narrator.failure:
        raise narrator.failure
    if has_left:
        tell("You have left the table.")
    elif ended_elsewhere:
        tell("Your seat has ended.")
    elif not auto:
        tell(farewell(settings, running.name, final))
    settings.report(final, [])


def _prompt(
    settings: Settings, running: launch.Running, narrator: Narrator, tell: Callable[..., None]
) -> bool:
    """Run the prompt, and return whether the player left for good."""
    preferences = Preferences(settings.folder()) if at_a_terminal() and not settings.json else None
    if preferences:
        narrator.on_new_game = lambda status: tell(*offer_lesson(status, preferences))
    if narrator.pacer.pace == "step":
        tell('Press Enter for each step of play, or type "pace normal".')
    lines: Lines
    with contextlib.ExitStack() as stack:
        if settings.allows_editing():
            from prompt_toolkit.patch_stdout import patch_stdout

            from p2p_fish.faces.text.keyboard import Keyboard

            lines = Keyboard(lambda: narrator.status)
            narrator.show_live = lines.show_above
            stack.enter_context(patch_stdout())
        else:
            lines = PipedLines()
        prompt = Prompt(
            running.control, narrator, lines, tell, preferences, partial(_invite_browsers, settings)
        )
        narrator.start()
        prompt.run()
    return prompt.has_left


def _invite_browsers(settings: Settings, status: Status) -> list[str]:
    from p2p_fish.faces.web import remote
    from p2p_fish.plugins.catalog import FILES

    server = remote.start(settings.folder(), settings.interface)
    for file in FILES.values():
        server.offer_game(file)
    return remote.invitation_lines(server.invitation(status))


def _teller(settings: Settings, auto: bool) -> Callable[..., None]:
    """With --json the story goes to standard error, if anyone is there to follow it."""
    if not settings.json:
        return show
    if auto and not is_terminal(sys.stderr):
        return lambda *lines: None
    return show_aside
