"""The command line. Whatever goes wrong in a command is printed here, as one sentence.

`status` and moves must start fast, so each command imports what is heavy only when it runs.
"""

import errno
import gc
import os
import sys
from typing import NoReturn

from p2p_fish.errors import FishError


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
    from p2p_fish.cli.options import Settings
    from p2p_fish.client.printing import show_aside

    threading.excepthook = lambda hook: show_aside(_explain(hook.exc_value or hook.exc_type()))
    for stream in (sys.stdout, sys.stderr):
        # For what click prints by itself, such as a mistyped option.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")

    settings = Settings()
    try:
        # On Windows, click would take the "kings?" of a move for a file pattern.
        status = fish.main(args, "p2p-fish", obj=settings, standalone_mode=False, windows_expand_args=False)
        return status if isinstance(status, int) else 0
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "p2p-fish"
        lines, status = [_one_line(error.format_message()), f"`{command} --help` tells how to use it."], 2
        settings.json |= "--json" in (
            sys.argv[1:] if args is None else args
        )  # Click may not have got so far.
    except Exception as error:
        lines, status = ["Stopped." if isinstance(error, click.Abort) else _explain(error)], 1

    show_aside(*lines)
    try:
        if settings.json and not settings.has_reported:
            settings.report({"error": lines[0]}, [])
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        # Or Python would try again on its way out, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return status


def _explain(error: BaseException) -> str:
    if isinstance(error, FishError):
        return _one_line(str(error))
    if isinstance(error, OSError) and error.strerror:
        where = f" for {_one_line(str(error.filename))}" if error.filename else ""
        way_out = "make room on the disk" if error.errno == errno.ENOSPC else "check that, and try again"
        return f'The system says "{error.strerror}"{where}: {way_out}.'
    # The place and the kind only: an exception's text may hold a key or a hand, as its locals may.
    place, frames = "an unknown place", error.__traceback__
    while frames:
        if (module := frames.tb_frame.f_globals.get("__name__", "")).startswith("p2p_fish"):
            place = f"{module} line {frames.tb_lineno}"
        frames = frames.tb_next
    return (
        f"p2p-fish has a bug ({type(error).__name__} in {place}): please report it; "
        "`p2p-fish resume` returns to an unfinished game."
    )


def _one_line(text: str) -> str:
    return " ".join(text.split())
