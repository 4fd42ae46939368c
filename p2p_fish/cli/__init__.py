"""The command line. Whatever goes wrong in a command is printed here, as one sentence.

`status` and moves must start fast, so each command imports what is heavy only when it runs.
"""

import errno
import gc
import os
import sys
from typing import NoReturn

from p2p_fish.actions import RESUME
from p2p_fish.errors import FishError
from p2p_fish.locale.languages import default_language
from p2p_fish.locale.messages import Message, speak, worded


def main(args: list[str] | None = None) -> NoReturn:
    try:
        if args is None:
            _load_for_good()
        sys.exit(_run(args))
    except KeyboardInterrupt:  # while starting up, or while reporting the first one
        sys.exit(1)


def _load_for_good() -> None:
    """What is loaded lasts as long as the process, so spare it the garbage collector, now and at exit."""
    gc.disable()
    import p2p_fish.cli.main_group  # noqa: F401

    gc.freeze()
    gc.enable()


def _run(args: list[str] | None) -> int:
    import threading

    import click

    from p2p_fish.cli.main_group import fish
    from p2p_fish.cli.options import Settings, misuse
    from p2p_fish.client.printing import show_aside
    from p2p_fish.view.spelling import explained, in_a_shell

    threading.excepthook = lambda hook: show_aside(explained(_explain(hook.exc_value or hook.exc_type())))
    for stream in (sys.stdout, sys.stderr):
        # For what click prints by itself, such as a mistyped option.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")

    settings = Settings()
    speak(default_language())
    try:
        # On Windows, click would take the "kings?" of a move for a file pattern.
        status = fish.main(args, "p2p-fish", obj=settings, standalone_mode=False, windows_expand_args=False)
        return status if isinstance(status, int) else 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "p2p-fish"
        failure, status = FishError(misuse(error)), 2
        failure.code = "usage"
        advice = [Message("command.help", "`{command} --help` tells how to use it.", command=command)]
        # Click may not have got as far as this option.
        settings.json |= "--json" in (sys.argv[1:] if args is None else args)
    except Exception as error:
        stopped = FishError(Message("command.stopped", "Stopped."))
        failure, status, advice = stopped if isinstance(error, click.Abort) else _explain(error), 1, []

    sentence = explained(failure, lambda way: in_a_shell(way, *settings.options_for(settings.name)))
    line = " ".join(worded(sentence).split())
    show_aside(line, *advice)
    try:
        if settings.json and not settings.has_reported:
            settings.report({"error": line, "code": failure.code, "actions": failure.actions}, [])
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        # Or Python would try again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def _explain(error: BaseException) -> FishError:
    if isinstance(error, FishError):
        return error
    if isinstance(error, OSError) and error.strerror:
        problem = f'"{error.strerror}"' + (f" ({error.filename})" if error.filename else "")
        if error.errno == errno.ENOSPC:
            return FishError(
                Message("system.full", "The system says {problem}: make room on the disk.", problem=problem)
            )
        return FishError(
            Message("system.error", "The system says {problem}: check that, and try again.", problem=problem)
        )
    # The place and the kind only: an exception's text may hold a key or a hand, as its locals may.
    place, frames = "an unknown place", error.__traceback__
    while frames:
        if (module := frames.tb_frame.f_globals.get("__name__", "")).startswith("p2p_fish"):
            place = f"{module} line {frames.tb_lineno}"
        frames = frames.tb_next
    message = Message(
        "system.bug",
        "p2p-fish has a bug ({kind} in {place}): please report it.",
        kind=type(error).__name__,
        place=place,
    )
    return FishError(message, RESUME)
