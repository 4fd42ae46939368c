"""The terminal in which `p2p-fish web` runs: it shows who comes and goes, and takes a few commands."""

import contextlib
import errno
import os
import shutil
import signal
import sys
import threading
import time
from collections.abc import Callable, Container, Iterator

from p2p_fish.client.home import Home
from p2p_fish.client.invitation import PRIVACY, Invitation, how_to_scan, how_to_type, qr_lines
from p2p_fish.client.network import obstacles
from p2p_fish.client.printing import is_terminal, show, show_aside
from p2p_fish.client.web import ServerOptions, Visitor, Web, running
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, Plural

HELP = Message(
    "web.help",
    'Type "who", "kick NAME", "allow NAME", "host" (opens the host\'s page), "code", "new" or "quit".',
)
STOPPED = Message(
    "web.stopped", "The web server has stopped. `p2p-fish web` brings everyone back to their games."
)
_LOOK_SECONDS = 1.0
_OPENING_SECONDS = 5.0
_WHITE_ON_BLACK, _PLAIN = "\x1b[97;40m", "\x1b[0m"


def run(options: ServerOptions, begin: Callable[[Web], None], invite: Callable[[Web], None]) -> None:
    """Serve until Ctrl+C, "quit" or `web --stop`."""
    from p2p_fish.faces.web.server import serve

    def attend() -> None:
        with contextlib.suppress(FishError, OSError):  # the server has stopped
            server = running(Home(options.home))
            invite(server)
            begin(server)
            console = _Console(server, invite)
            threading.Thread(target=console.obey, daemon=True).start()
            console.announce_visitors()

    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or a shell's `&` would stop us at the first read
    with contextlib.suppress(KeyboardInterrupt):
        serve(options, threading.Thread(target=attend, daemon=True).start, show_aside)
    show_aside(STOPPED)


def show_invitation(invitation: Invitation, *more: str) -> None:
    """The QR code comes last but for one line, so that all of it fits a small window."""
    import click

    troubles = [
        Message("web.obstacle", "{what} See `p2p-fish doctor`.", what=each.what)
        for each in obstacles([invitation.address.partition(":")[0]])
    ]
    show(PRIVACY, *troubles, *more, how_to_scan(invitation))
    # With colours of its own, the code is the right way round on a light terminal too.
    coloured = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    for line in qr_lines(invitation.url):
        click.echo(f"{_WHITE_ON_BLACK}{line}{_PLAIN}" if coloured else line)
    show(how_to_type(invitation))


def visitor_lines(visitors: list[Visitor]) -> list[str]:
    return [each.line for each in visitors] or [Message("web.no-visitors", "No browser is connected.")]


def sent_away(visitor: Visitor) -> str:
    who = visitor.name or Message("web.device", "Device {number}", number=visitor.number)
    return Message(
        "web.has-been-sent-away", "{name} has been sent away, and the invitation has changed.", name=who
    )


def allowed(count: int) -> str:
    return Plural(
        "web.allowed", "{count} request has been granted.", "{count} requests have been granted.", count
    )


def open_host_page(server: Web) -> None:
    import webbrowser

    # A browser that is started here may not return until it is closed.
    opening = threading.Thread(target=webbrowser.open, args=(server.call("host-ticket"),), daemon=True)
    opening.start()
    opening.join(_OPENING_SECONDS)


def _typed_lines() -> Iterator[str]:
    """The end of the input doesn't stop the server, which may run with none."""
    # Unbuffered, since Python can't exit while a thread holds the lock of a buffered input.
    with (
        contextlib.suppress(OSError, ValueError, AttributeError),
        open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines,
    ):
        while True:
            try:
                yield from (line.decode(sys.stdin.encoding, "replace") for line in lines)
                return
            except OSError as error:
                if error.errno != errno.EIO:
                    raise
                time.sleep(_LOOK_SECONDS)  # we are in the background, until `fg`


class _Console:
    def __init__(self, server: Web, invite: Callable[[Web], None]) -> None:
        self._server = server
        self._show_invitation = invite
        self._shown = server.invitation()
        self._lines_below = 0
        self._showing = threading.Lock()

    def announce_visitors(self) -> None:
        """Show the invitation again when it changes, or when arrivals have pushed it out of the window."""
        known: set[object] = set()
        asked: Container[object] = ()
        while True:
            with self._showing:
                for visitor in self._server.visitors():
                    if (visitor.number, visitor.name) not in known:
                        known.add((visitor.number, visitor.name))
                        self._lines_below += 1
                        show_aside(Message("web.connected", "Connected: {visitor}", visitor=visitor.line))
                asking = dict.fromkeys(map(tuple, self._server.call("requests")))
                for number, text in (each for each in asking if each not in asked):
                    self._lines_below += 1
                    show_aside(
                        Message(
                            "web.to-allow",
                            '{request} To say yes, type "allow {number}".',
                            request=text,
                            number=number,
                        )
                    )
                asked = asking
                if self._server.invitation() != self._shown or self._has_scrolled_away():
                    self._invite()
            time.sleep(_LOOK_SECONDS)

    def obey(self) -> None:
        for line in _typed_lines():
            try:
                with self._showing:
                    self._do(line)
            except FishError as error:
                show_aside(error.message)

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
            case "allow", who if who:
                show_aside(allowed(self._server.call("allow", who)))
            case "host", "":
                open_host_page(self._server)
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
