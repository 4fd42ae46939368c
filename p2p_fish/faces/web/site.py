"""What every part of a running server shares."""

import dataclasses
import socket
from collections.abc import Callable
from pathlib import Path

from p2p_fish.faces.web.browsers import Browsers
from p2p_fish.faces.web.entrance import Entrance
from p2p_fish.faces.web.invitation import Invitation
from p2p_fish.faces.web.remote import web_folder
from p2p_fish.faces.web.seat_channel import SeatChannel
from p2p_fish.faces.web.seat_pool import SeatPool
from p2p_fish.net.addresses import local_hosts, parse_address
from p2p_fish.plugins import copies
from p2p_fish.plugins.catalog import find_game
from p2p_fish.store.home import Home
from p2p_fish.text import MAX_NAME, clean
from p2p_fish.view.plan import Plan


class Site:
    def __init__(self, home: Home, interface: str | None, log: Callable[[str], None]) -> None:
        """`log` tells the person at this computer something."""
        self.home = home
        self.interface = interface
        self._log = log
        self.computer = clean(socket.gethostname().partition(".")[0], MAX_NAME) or "a computer"
        self.door = Entrance(web_folder(home))
        self.browsers = Browsers(web_folder(home) / "browsers", self)
        self.pool = SeatPool()
        self._copies = web_folder(home) / "games"

    def invitation(self, table: str | None, host: str | None = None) -> Invitation:
        """`table` is a table's id. `host` is the address at which a browser has reached us, if one has."""
        if not host or host.startswith("127."):
            host = next(iter(local_hosts(self.interface)), "127.0.0.1")
        address, query = f"{host}:{self.door.kept.port}", f"&t={table}" if table else ""
        return Invitation(f"http://{address}/?i={self.door.kept.invitation}{query}", address, self.door.code)

    def table_id(self, address: str | None) -> str | None:
        parsed = parse_address(address or "")
        return self.door.table_id(parsed) if parsed else None

    def renew_invitation(self) -> None:
        self.door.renew()
        self.tell_all()

    def offer_game(self, file: str) -> None:
        """Only this computer's user may name a file. A restart offers a copy of it, as it is now."""
        game = find_game(file)
        copy = copies.keep(self._copies, game.revision) or file
        self.pool.load(copy)
        others = (each for each in self.door.kept.game_files if Path(each).name != Path(copy).name)
        self.door.kept.game_files = [*others, copy]
        self.door.save()

    def tell_all(self) -> None:
        for browser in self.browsers:
            browser.feed.changed()

    async def take_seat(self, plan: Plan) -> SeatChannel:
        plan = dataclasses.replace(plan, interface=self.interface, runner=self.computer)
        return SeatChannel(await self.pool.next().seat(plan))

    def log(self, line: str) -> None:
        self._log(line)
