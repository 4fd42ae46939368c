"""How a terminal starts the web server, shows its invitation, sees who is connected and sends them away.

The server writes a file that only its owner can read: a port on loopback, and a token. owner.py answers.
"""

import contextlib
import json
import socket
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from p2p_fish import clock
from p2p_fish.client.spawn import spawn
from p2p_fish.errors import FishError
from p2p_fish.faces.web.invitation import Invitation, invitation_lines, joining_address, qr_rows
from p2p_fish.store.home import Home
from p2p_fish.view.status import Status

__all__ = ["Invitation", "ServerOptions", "Visitor", "Web", "find", "invitation_lines", "qr_rows", "start"]

_ANSWER_SECONDS = 30.0
_RIVAL_SECONDS = 3.0
_NOT_RUNNING = "The web server is not running: `p2p-fish web` starts it."


class ServerOptions(NamedTuple):
    """How a server is to run."""

    home: str
    interface: str | None = None
    port: int = 0  # 0: the same as last time, if it is free
    game_files: Sequence[str] = ()
    until_unwanted: bool = False


class Visitor(NamedTuple):
    number: int
    name: str | None
    address: str
    device: str
    connected: bool
    table: str | None

    def __str__(self) -> str:
        notes = [self.device, self.address, *[f'at "{self.table}"'] * bool(self.table)]
        notes += ["out of touch"] * (not self.connected)
        return f"{self.number}. {self.name or 'No name yet'} ({', '.join(notes)})"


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

    def invitation(self, status: Status | None = None) -> Invitation:
        """With a seat's status it leads straight to that table, whose game is offered if it is a file's."""
        from p2p_fish.plugins.catalog import FILES

        games = {status["game"], (status.get("next") or status)["game"]} if status else set()
        for file in {FILES[game] for game in games if game in FILES} - self._offered:
            self.offer_game(file)
        table = joining_address(status) if status else None
        return Invitation(*self._call("invitation", *[table] if table else []))

    def new_invitation(self) -> None:
        """Make the invitation and the code useless. Those who are in stay in."""
        self._call("new-invitation")

    def offer_game(self, file: str) -> None:
        self._offered.add(file)
        self._call("game", file)

    def visitors(self) -> list[Visitor]:
        """Return the browsers that are connected or have a seat."""
        return [Visitor(*each) for each in self._call("visitors")]

    def send_away(self, who: str | int) -> Visitor:
        """Give up a browser's seat, shut it out, and change the invitation. `who` is its name or number."""
        return Visitor(*self._call("send-away", str(who)))

    def stop(self) -> None:
        """Return when every seat is saved and the port is free."""
        self._call("stop")

    def answers(self) -> bool:
        with contextlib.suppress(FishError):
            return bool(self._call("pid") == self.pid)
        return False

    def _call(self, command: str, *args: str) -> Any:
        request = json.dumps({"token": self._token, "command": command, "args": args}).encode()
        try:
            with socket.create_connection(("127.0.0.1", self._port), _ANSWER_SECONDS) as channel:
                channel.sendall(request + b"\n")
                with channel.makefile("rb") as lines:
                    reply = json.loads(lines.readline())
            if "error" in reply:
                raise FishError(reply["error"])
            return reply["answer"]
        except TimeoutError:
            raise FishError("The web server doesn't answer: is its program suspended?") from None
        except (OSError, ValueError, TypeError, KeyError):
            raise FishError(_NOT_RUNNING) from None


def find(home: Home) -> Web | None:
    """Return this home's server, if it is running."""
    with contextlib.suppress(OSError, ValueError, TypeError):
        if (web := Web(**json.loads(owner_file(home).read_bytes()))).answers():
            return web
    return None


def running(home: Home) -> Web:
    if web := find(home):
        return web
    raise FishError(_NOT_RUNNING)


def start(home: Home, interface: str | None) -> Web:
    """Return the running server, or else a new one that stops by itself once nobody uses it."""
    return find(home) or detach(ServerOptions(str(home.path), interface, until_unwanted=True))


def detach(wish: ServerOptions) -> Web:
    """Start a server in a process that outlives this one and its terminal."""
    try:
        child = spawn("p2p_fish.faces.web.detached_server")
    except OSError as error:
        raise FishError(f"The web server can't run in the background ({error.strerror}).") from None
    assert child.stdin and child.stdout
    with child.stdout:
        with child.stdin:
            child.stdin.write(json.dumps(wish._asdict()).encode())
        failure = child.stdout.readline().decode().strip()
    deadline = clock.now() + _RIVAL_SECONDS * ("already" in failure)
    while not (web := find(Home(wish.home))):
        if clock.now() > deadline:
            raise FishError(failure or "The web server ended as it started: try `p2p-fish web`.")
        time.sleep(0.1)
    return web
