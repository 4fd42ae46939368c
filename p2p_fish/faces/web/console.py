"""The terminal in which `p2p-fish web` runs: it shows who comes and goes, and takes a few commands."""

import contextlib
import os
import shutil
import sys
import threading
import time
from collections.abc import Callable

from p2p_fish.client.printing import is_terminal, show, show_aside
from p2p_fish.errors import FishError
from p2p_fish.faces.web import remote
from p2p_fish.faces.web.invitation import PRIVACY, Invitation, how_to_scan, how_to_type, qr_lines
from p2p_fish.faces.web.remote import ServerOptions, Visitor, Web
from p2p_fish.net.doctor.obstacles import obstacles
from p2p_fish.store.home import Home

HELP = 'Type "who", "kick NAME", "code" (shows it again), "new" (changes it) or "quit".'
STOPPED = "The web server has stopped. `p2p-fish web` brings everyone back to their games."
_LOOK_SECONDS = 1.0
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def run(wish: ServerOptions, invite: Callable[[Web], None]) -> None:
    """Serve until Ctrl+C, "quit" or `web --stop`."""
    from p2p_fish.faces.web.server import serve

    def attend() -> None:
        with contextlib.suppress(FishError, OSError):  # the server has stopped
            server = remote.running(Home(wish.home))
            invite(server)
            console = _Console(server, invite)
            threading.Thread(target=console.obey, daemon=True).start()
            console.announce_visitors()

    with contextlib.suppress(KeyboardInterrupt):
        serve(wish, threading.Thread(target=attend, daemon=True).start, show_aside)
    show_aside(STOPPED)


def show_invitation(invitation: Invitation, *more: str) -> None:
    """The QR code comes last but for one line, so that all of it fits a small window."""
    import click

    host = invitation.address.partition(":")[0]
    troubles = [f"{each.what}: see `p2p-fish doctor`." for each in obstacles([host])]
    show(PRIVACY, *troubles, *more, how_to_scan(invitation))
    # With colours of its own, the code is the right way round on a light terminal too.
    coloured = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    for line in qr_lines(invitation.url):
        click.echo(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" if coloured else line)
    show(how_to_type(invitation))


def visitor_lines(visitors: list[Visitor]) -> list[str]:
    return [str(each) for each in visitors] or ["No browser is connected."]


def sent_away(visitor: Visitor) -> str:
    who = visitor.name or f"Browser {visitor.number}"
    return f"{who} has been sent away, and the invitation has changed."


class _Console:
    def __init__(self, server: Web, invite: Callable[[Web], None]) -> None:
        self._server = server
        self._show_invitation = invite
        self._shown = server.invitation()
        self._lines_below = 0
        self._showing = threading.Lock()

    def announce_visitors(self) -> None:
        """Show the invitation again when it changes, or when arrivals have pushed it out of the window."""
        known: dict[int, str | None] = {}
        while True:
            with self._showing:
                for visitor in self._server.visitors():
                    if known.get(visitor.number, "") != visitor.name:
                        known[visitor.number] = visitor.name
                        self._lines_below += 1
                        show_aside(f"Connected: {visitor}")
                if self._server.invitation() != self._shown or self._has_scrolled_away():
                    self._invite()
            time.sleep(_LOOK_SECONDS)

    def obey(self) -> None:
        """The end of the input doesn't stop the server, which may run with none."""
        # Unbuffered, since Python can't exit while a thread holds the lock of a buffered input.
        with (
            contextlib.suppress(OSError, ValueError, AttributeError),
            open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines,
        ):
            for line in lines:
                try:
                    with self._showing:
                        self._do(line.decode(sys.stdin.encoding, "replace"))
                except FishError as error:
                    show_aside(str(error))

    def _do(self, line: str) -> None:
        command, _, rest = line.strip().partition(" ")
        match command.lower(), rest.strip():
            case "", _:
                pass
            case "who", "":
                show_aside(*visitor_lines(self._server.visitors()))
            case "kick", who if who:
                show_aside(sent_away(self._server.send_away(who)))
                self._invite()
            case "new", "":
                self._server.new_invitation()
                self._invite()
            case "code", "":
                self._invite()
            case "quit" | "stop" | "exit", "":
                self._server.stop()
            case _:
                show_aside(HELP)

    def _has_scrolled_away(self) -> bool:
        if not (self._lines_below and is_terminal(sys.stdout)):
            return False
        return self._lines_below + len(qr_lines(self._shown.url)) + 2 > shutil.get_terminal_size().lines

    def _invite(self) -> None:
        self._shown, self._lines_below = self._server.invitation(), 0
        self._show_invitation(self._server)
