"""How a terminal starts the web server, shows its invitation, sees who is connected and sends them away.

The server writes a file that only its owner can read: a port on loopback, and a token. A call is one line of
JSON each way, which faces/web/host/channel.py answers.
"""

import contextlib
import json
import socket
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from p2p_fish import clock
from p2p_fish.actions import action
from p2p_fish.client.invitation import PRIVACY, Invitation, invitation_lines, qr_rows
from p2p_fish.client.spawn import spawn
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message, joined, own_language
from p2p_fish.store.home import Home

__all__ = ["PRIVACY", "Invitation", "invitation_lines", "qr_rows"]

_ANSWER_SECONDS = 30.0
_RIVAL_SECONDS = 3.0
START = action(Message("action.web", "Start the web server"), "web")
STOP = action(Message("action.web-stop", "Stop the web server"), "web", "--stop")
WHO = action(Message("action.web-who", "List the browsers"), "web", "--who")
RUNNING_ALREADY = Message("web.running", "The web server is running already.")
_NOT_RUNNING = Message("web.not-running", "The web server is not running.")


class ServerOptions(NamedTuple):
    home: str
    interface: str | None = None
    port: int = 0  # 0: the same as last time, if it is free
    game_files: Sequence[str] = ()
    until_unwanted: bool = False


class Visitor(NamedTuple):
    """A browser, with one of its players."""

    number: int
    name: str | None
    address: str
    device: str
    connected: bool
    table: str | None

    @property
    def line(self) -> str:
        table = self.table and Message("web.at-table", 'at "{table}"', table=self.table)
        away = None if self.connected else Message("web.out-of-touch", "out of touch")
        return Message(
            "web.visitor",
            "{number}. {name} ({notes})",
            number=self.number,
            name=self.name or Message("web.nameless", "No name yet"),
            notes=joined([self.device, self.address, table, away], ", "),
        )


def web_folder(home: Home) -> Path:
    return home.path / "web"


def owner_file(home: Home) -> Path:
    return web_folder(home) / "owner.json"


class Web:
    def __init__(self, pid: int, port: int, token: str) -> None:
        self.pid = pid
        self._port = port
        self._token = token
        self._offered: set[str] = set()

    def invitation(self, address: str | None = None) -> Invitation:
        """With a table's address it leads straight there. This program's game files are offered too."""
        from p2p_fish.plugins.catalog import FILES

        for file in set(FILES.values()) - self._offered if address else ():
            self.offer_game(file)
        return Invitation(*self.call("invitation", *filter(None, [address])))

    def host_url(self) -> str:
        """Return the link to the host's page. It is a secret."""
        return str(self.call("host-url"))

    def new_invitation(self) -> None:
        """Make the invitation and the code useless. Those who are in stay in."""
        self.call("new-invitation")

    def offer_game(self, file: str) -> None:
        self._offered.add(file)
        self.call("game", file)

    def visitors(self) -> list[Visitor]:
        """Return the browsers that are connected or have a seat."""
        return [Visitor(*each) for each in self.call("visitors")]

    def send_away(self, who: str | int) -> Visitor:
        """Give up a browser's seats, shut it out, and change the invitation. `who` is a name or number."""
        return Visitor(*self.call("send-away", str(who)))

    def stop(self) -> None:
        """Return when every seat is saved and the port is free."""
        self.call("stop")

    def answers(self) -> bool:
        with contextlib.suppress(FishError):
            return bool(self.call("pid") == self.pid)
        return False

    def call(self, command: str, *args: str) -> Any:
        request = {"token": self._token, "command": command, "args": args, "language": own_language()}
        try:
            with socket.create_connection(("127.0.0.1", self._port), _ANSWER_SECONDS) as channel:
                channel.sendall(json.dumps(request).encode() + b"\n")
                with channel.makefile("rb") as lines:
                    reply = json.loads(lines.readline())
            if "error" in reply:
                raise FishError.from_json(reply) if "code" in reply else FishError(reply["error"], STOP)
            return reply["answer"]
        except TimeoutError:
            raise FishError(
                Message("web.no-answer", "The web server doesn't answer: is its program suspended?")
            ) from None
        except (OSError, ValueError, TypeError, KeyError):
            raise FishError(_NOT_RUNNING, START) from None


def find(home: Home) -> Web | None:
    """Return this home's server, if it is running."""
    with contextlib.suppress(OSError, ValueError, TypeError):
        if (web := Web(**json.loads(owner_file(home).read_bytes()))).answers():
            return web
    return None


def running(home: Home) -> Web:
    if web := find(home):
        return web
    raise FishError(_NOT_RUNNING, START)


def start(home: Home, interface: str | None) -> Web:
    """Return the running server, or else a new one that stops by itself once nobody uses it."""
    return find(home) or detach(ServerOptions(str(home.path), interface, until_unwanted=True))


def detach(options: ServerOptions) -> Web:
    """Start a server in a process that outlives this one and its terminal."""
    try:
        child = spawn("p2p_fish.faces.web.detached_server")
    except OSError as error:
        raise FishError(
            Message(
                "web.no-background", "The web server can't run in the background ({why}).", why=error.strerror
            )
        ) from None
    assert child.stdin and child.stdout
    with child.stdout:
        with child.stdin:
            child.stdin.write(json.dumps([options, own_language()]).encode())
        report = json.loads(child.stdout.readline() or "null")
    ended = Message("web.ended", "The web server ended as it started.")
    failure = FishError.from_json(report) if report else FishError(ended, START)
    # A rival that started at the same moment may not be listening yet.
    deadline = clock.now() + _RIVAL_SECONDS * (failure.code == RUNNING_ALREADY.code)
    while not (web := find(Home(options.home))):
        if clock.now() > deadline:
            raise failure
        time.sleep(0.1)
    return web
