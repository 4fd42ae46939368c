"""Takes a seat, and gives it a face: the full screen, the line prompt, or none."""

import contextlib
import sys
from collections.abc import Callable
from dataclasses import replace

from p2p_fish.cli.getting_up import LEFT, farewell
from p2p_fish.cli.options import Settings
from p2p_fish.client import launch
from p2p_fish.client.home import Pace, Preferences
from p2p_fish.client.printing import at_a_terminal, is_terminal, ring, show, show_aside, show_wrapped
from p2p_fish.errors import FishError
from p2p_fish.faces import screen
from p2p_fish.faces.text import views
from p2p_fish.faces.text.lines import PipedLines
from p2p_fish.faces.text.narrator import Narrator
from p2p_fish.faces.text.prompt import Lines, Prompt, welcome
from p2p_fish.locale.messages import Message, joined
from p2p_fish.view.plan import Plan
from p2p_fish.view.status import Reply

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
    reply = control.call("status")
    view = reply["view"]
    verb = "start" if plan.kind == "host" and not plan.players else "wait"
    how = Message(
        "seat.detached",
        "This runs in the background until you leave. Next: {command}",
        command=settings.command(verb, control.name),
    )
    lines = (
        views.table(view)
        if view["room"]
        else [views.heading(view), *(each["text"] for each in view["notices"])]
    )
    settings.report(reply["status"], [*lines, *_other_warnings(reply), how])


def _other_warnings(reply: Reply) -> list[str]:
    """Someone who is dealt in at once sees no waiting room, where a warning about the rules would stand."""
    notices = [notice["text"] for notice in reply["view"]["notices"]]
    return [warning for warning in reply["status"]["warnings"] if warning not in notices]


def _follow_in_lines(settings: Settings, running: launch.Running, auto: bool, pace: Pace | None) -> None:
    tell = _teller(settings, auto)
    narrator = Narrator(running.control, tell, choosing=not auto, pace=pace)
    tell(*welcome(narrator.view, choosing=not auto), *_other_warnings(narrator.told))
    has_left = False
    try:
        if auto:
            narrator.start()
            narrator.wait_until(lambda view: narrator.told["status"]["result"])
        else:
            has_left = _prompt(settings, running, narrator, tell)
        final, ended_elsewhere = narrator.told, narrator.ended and not has_left
    except KeyboardInterrupt:
        stopped = Message("command.stopped", "Stopped.")
        raise FishError(joined([stopped, farewell(settings, running.name, narrator.view)])) from None
    finally:
        running.stop()
        narrator.close()
    if narrator.failure:
        raise narrator.failure
    if has_left:
        tell(LEFT)
    elif ended_elsewhere:
        tell(Message("seat.has-ended", "Your seat has ended."))
    elif not auto:
        tell(farewell(settings, running.name, final["view"]))
    settings.report(final["status"], [])


def _prompt(
    settings: Settings, running: launch.Running, narrator: Narrator, tell: Callable[..., None]
) -> bool:
    """Run the prompt, and return whether the player left for good."""
    preferences = Preferences(settings.folder()) if at_a_terminal() and not settings.json else None
    if preferences:
        narrator.ring = ring
    lines: Lines
    with contextlib.ExitStack() as stack:
        if settings.allows_editing():
            from prompt_toolkit.patch_stdout import patch_stdout

            from p2p_fish.faces.text.keyboard import Keyboard

            lines = Keyboard(lambda: narrator.view)
            narrator.show_live = lines.show_above
            stack.enter_context(patch_stdout())
        else:
            lines = PipedLines()
        prompt = Prompt(
            running.control, narrator, lines, tell, preferences, lambda: _invite_browsers(settings, narrator)
        )
        prompt.run()
    return prompt.has_left


def _invite_browsers(settings: Settings, narrator: Narrator) -> list[str]:
    from p2p_fish.client import web as remote
    from p2p_fish.plugins.catalog import FILES

    server = remote.start(settings.folder(), settings.interface)
    for file in FILES.values():
        server.offer_game(file)
    return remote.invitation_lines(server.invitation(narrator.told["view"]["address"]))


def _teller(settings: Settings, auto: bool) -> Callable[..., None]:
    """With --json the story goes to standard error, if anyone is there to follow it."""
    if not settings.json:
        return show_wrapped if settings.allows_editing() else show
    if auto and not is_terminal(sys.stderr):
        return lambda *lines: None
    return show_aside
