"""Real seats on loopback, each on a thread of the test's process and driven through its control channel."""

import asyncio
import contextlib
import secrets
import threading
import time
from concurrent.futures import Future

from p2p_fish.client.control import Control
from p2p_fish.errors import FishError
from p2p_fish.net.addresses import parse_address
from p2p_fish.net.tasks import run_quietly
from p2p_fish.node.history import archive
from p2p_fish.node.run import live
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.store.database import StoreError
from p2p_fish.store.home import Home
from p2p_fish.store.store import Store
from p2p_fish.table.record import audit
from p2p_fish.view.plan import Plan

PATIENCE = 90
# Can't end within the few asks that a test makes before it does its real work.
LONG = {"end": "all-books"}


def short(seats):
    """Rules that leave so small a pile that the game ends within a few asks."""
    return {"hand": str(51 // seats)}


def offered(view):
    """Return the command of each action of a view, a status or a notice."""
    return [" ".join(action["words"]) for action in view["actions"]]


def ways_out(error):
    return [" ".join(action["words"]) for action in error.actions]


def eventually(look, what=""):
    """Return the first true value of `look()`."""
    deadline, pause = time.monotonic() + PATIENCE, 0.01
    while not (value := look()):
        assert time.monotonic() < deadline, f"waited in vain: {what() if callable(what) else what}"
        time.sleep(pause := min(1.3 * pause, 0.2))
    return value


class Killed(StoreError):
    """Ends a seat as a power cut would: it stores and sends nothing more."""


class Player:
    def __init__(self, plan):
        self.plan = plan
        self.name = plan.name
        self.home = Home(plan.home)
        self.folder = self.home.folder(plan.name or "")
        self.failure = None
        self._seated = Future()
        self._thread = threading.Thread(target=self._live, name=plan.name, daemon=True)

    def _live(self):
        def born(node):
            self.node, self._loop = node, asyncio.get_running_loop()

        try:
            self.failure = run_quietly(live(self.plan, True, born, self._seated.set_result))
        finally:
            if not self._seated.done():
                self._seated.set_exception(self.failure or FishError("ended"))

    def sit(self):
        self._thread.start()
        self.control = Control(self._seated.result(PATIENCE))
        return self

    def __call__(self, command, *args, **options):
        return self.control.call(command, *args, **options)

    @property
    def status(self):
        return self("status")["status"]

    @property
    def address(self):
        return parse_address(self.status["address"])

    @property
    def key(self):
        with Store(self.folder) as store:
            return store.identity().public

    @property
    def stored(self):
        """The messages that the player's store holds of their newest round."""
        with Store(self.folder) as store:
            latest = store.rounds()[-1]
            return store.messages(latest.id, latest.me)

    @property
    def running(self):
        return self._thread.is_alive()

    def inside(self, work):
        """Return `work(node)`, run on the seat's own thread."""

        async def run():
            return work(self.node)

        return asyncio.run_coroutine_threadsafe(run(), self._loop).result(PATIENCE)

    def story(self, event=None):
        with contextlib.closing(self.control.watch()) as replies:
            news = next(replies)["news"]
        return [each for each in news if event in (None, each["event"])]

    def notices(self):
        return " ".join(each["text"] for each in self.story("notice"))

    @property
    def view(self):
        return self("status")["view"]

    def shown(self, holds):
        """Return the first view of which that holds."""
        return eventually(lambda: holds(now := self.view) and now, lambda: self.view)

    def is_offered(self, command):
        return self.shown(lambda now: command in offered(now))

    def until(self, holds):
        """Return the first status of which that holds."""
        return eventually(lambda: holds(now := self.status) and now, lambda: self.status)

    def reaches(self, phase):
        return self.until(lambda now: now["phase"] == phase)

    def sees(self, *, away=()):
        def agrees(now):
            return {each["name"] for each in now["players"] if not each["online"]} == set(away)

        return self.until(agrees)

    def kill(self):
        if self.running and hasattr(self, "node"):
            try:
                self._loop.call_soon_threadsafe(self.node.fail, Killed("killed"))
            except RuntimeError:
                assert self._loop.is_closed()
        self.ended()

    def ended(self):
        """Wait for the seat's end, and return why it failed, if it did."""
        self._thread.join(PATIENCE)
        assert not self.running
        return self.failure

    def audit(self):
        return audit(archive.last_record(self.home, self.name), pinned_game)


class Room:
    """Every player has a home of their own, as on computers of their own."""

    def __init__(self, folder):
        self.folder = folder
        self.title = f"Table {secrets.token_hex(4)}"
        self.players = []

    def sit(self, kind, name, home=None, **wishes):
        home = str(self.folder / (home or name))
        player = Player(Plan(kind, home, name, **{"interface": "127.0.0.1", **wishes}))
        self.players.append(player)
        return player.sit()

    def host(self, name="Ann", **wishes):
        return self.sit("host", name, **{"title": self.title, **wishes})

    def join(self, host, name="Ben", **wishes):
        return self.sit("join", name, target=str(host.address), **wishes)

    def resume(self, player, **wishes):
        return self.sit("resume", player.name, player.plan.home, **{"auto": player.plan.auto, **wishes})

    def table(self, *names, auto=None, bots=0, **wishes):
        """Seat these people, the first as host. The game starts as the last sits down."""
        seats = len(names) + bots
        host = self.host(names[0], players=seats, bots=bots, auto=auto, **{"rules": short(seats), **wishes})
        return [host, *(self.join(host, name, auto=auto) for name in names[1:])]

    def game(self, *names, **wishes):
        """Return the players of a game that is dealt and waits for one of them."""
        players = self.table(*names, **{"rules": LONG, **wishes})
        settled(players)
        return players

    def close(self):
        for player in self.players:
            player.kill()


def settled(players):
    """Wait until all agree on a head at which one of them must choose, or the game is over."""

    def look():
        seen = [player.status for player in players]
        still = any(now["moves"] for now in seen) or all(now["phase"] == "over" for now in seen)
        calm = all(now["phase"] in ("playing", "over") for now in seen)
        return still and calm and len({now["head"] for now in seen}) == 1 and seen

    return eventually(look, lambda: [player.status for player in players])


def mover(players):
    """Return who must choose, and their moves."""
    seen = settled(players)
    return next(
        ((each, now["moves"]) for each, now in zip(players, seen, strict=True) if now["moves"]), (None, [])
    )


def play(players, moves=1):
    for _ in range(moves):
        player, choices = mover(players)
        if player is None:
            return
        player("move", *secrets.choice(choices))


def finish(players):
    """Play to the end, see that all agree with each other and with their records, and return the result."""
    play(players, 10_000)
    return agreed(players)


def agreed(players):
    ends = [player.reaches("over") for player in players]
    assert all((now["head"], now["result"]) == (ends[0]["head"], ends[0]["result"]) for now in ends)
    checked = players[-1].audit()
    assert checked.finished
    assert checked.result.as_json(checked.charter.names) == ends[0]["result"]
    return ends[0]["result"]
