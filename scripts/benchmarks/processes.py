"""The real program, in processes of its own. Seats that need a network get one made of namespaces."""

import contextlib
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pexpect

from benchmarks.delay import SlowLan
from benchmarks.measure import seconds, show, show_moves, units
from p2p_fish.client.control import connect
from p2p_fish.store.home import Home
from tests.lan.games import at_a_choice, seat_all, wait_for_away
from tests.lan.network import Computer, Lan, why_unavailable

NAMES = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo")
LONG_GAME = ("--rule", "end=all-books")
WATCH = """
import time
from p2p_fish.client.nearby import TableWatcher
TableWatcher(None, lambda tables: print(len(tables))).start()
print("watching")
time.sleep(600)
"""


def startup() -> None:
    with tempfile.TemporaryDirectory() as home:
        fish = [str(Path(sys.executable).with_name("p2p-fish")), "--home", home]
        subprocess.run([*fish, "solo", "--detach"], check=True, capture_output=True)
        # The ask is refused, so that it costs the start-up and one call, and no play.
        commands = [[sys.executable, "-c", "import click"], [*fish, "status"], [*fish, "ask", "Nobody", "99"]]
        try:
            subprocess.run([*fish, "wait"], check=True, capture_output=True)
            rounds = [[_run_time(command) for command in commands] for _ in range(30)]
        finally:
            subprocess.run([*fish, "leave"], check=True, capture_output=True)
    click, status, ask = map(statistics.median, zip(*rounds, strict=True))
    show('python -c "import click"', 1000 * click, "ms")
    show("`status` against that", status / click, "times", 2.5)
    show("`ask` against that", ask / click, "times", 2.5)


def _run_time(command: list[str]) -> float:
    return seconds(lambda: subprocess.run(command, capture_output=True))


def deals() -> None:
    """CPU of whole processes: TLS, SQLite and the event loop included."""
    costs = []
    for _ in range(5):
        with computers(6) as table:
            gather(table)
            costs.append(_cost(table, lambda table=table: deal(table)))
    show("From start to hands dealt, six seats, 52 cards", statistics.median(costs), "units a seat")


def seats() -> None:
    """CPU and memory of whole processes in play, and at rest."""
    asks = []
    with computers(6) as table:
        gather(table)
        deal(table)
        while next_turn := turn(table):
            asks.append(_cost(table, lambda mover=next_turn[0], words=next_turn[1]: mover.call(*words)))
    show_moves("An ask and all that follows, six seats, go-fish", [asks[:-1]], 1000)

    with computers(6) as (host, *guests):
        address = host.sit("host", "--players", 6, *LONG_GAME)["address"]
        for guest in guests[1:]:
            guest.sit("join", address)
        watcher = guests[0]
        command = watcher.inside(sys.executable, "-m", "p2p_fish", "join", address, "--name", watcher.name)
        screen = pexpect.spawn(command[0], command[1:], env={**watcher.env, "TERM": "xterm-256color"})
        watcher.pid = screen.pid
        screen.expect("Ann")
        for _ in range(30):
            computer, words = turn([host, *guests])
            computer.call(*words)
            screen.expect(pexpect.TIMEOUT, timeout=0.1)
        while screen.expect([pexpect.TIMEOUT, "(?s).+"], timeout=5):
            pass  # it is still showing those moves, at a reader's pace
        before = [_cpu(each) for each in (host, watcher)]
        screen.expect(pexpect.TIMEOUT, timeout=20)
        for what, each, was in zip(
            ("A detached seat", "A seat with the full screen"), (host, watcher), before, strict=True
        ):
            show(f"{what}, six at the table: idle", 100 * (_cpu(each) - was) / 20, "% of a core", 1)
            show("  its most memory", _peak_memory(each) / 1e6, "MB", 120)


def lan() -> None:
    with computers(2) as (ann, ben):
        lists = ben.start(WATCH).stdout
        assert lists and lists.readline()
        listed, gone = [], []
        for _ in range(3):
            command = ann.inside(sys.executable, "-m", "p2p_fish", "host", "--detach", "--name", ann.name)
            ann.firewall()
            began = time.perf_counter()
            with subprocess.Popen(command, env=ann.env, stdout=subprocess.DEVNULL):
                assert lists.readline() == "1\n"
                listed.append(time.perf_counter() - began)
            ann.pid = ann.status["pid"]
            ann.lose_power()
            gone.append(seconds(lists.readline))
        show("From typing `host` until another computer lists the table", statistics.median(listed), "s", 1)
        show("From its losing power until it leaves the list", statistics.median(gone), "s")

    with computers(2) as (ann, ben):
        seat_all(ann, ben)
        at_a_choice((ann, ben))
        ben.cut_off()
        ben.signal(signal.SIGSTOP)
        show(
            "From a laptop's sleep until it is shown as away",
            seconds(lambda: wait_for_away(ann, ben)),
            "s",
            10,
        )
        ben.firewall()
        ben.signal(signal.SIGCONT)
        show("From its waking until it is back", seconds(lambda: wait_for_away(ann)), "s")

    for players in (3, 6):
        for delay in (0, 20):
            with computers(players, delay / 1000) as table:
                gather(table)
                what = f"{players} computers, {delay} ms each way"
                show(f"A deal, {what}", seconds(lambda table=table: deal(table)), "s")
                times = []
                while len(times) < 20 and (next_turn := turn(table)):
                    times.append(seconds(lambda mover=next_turn[0], words=next_turn[1]: mover.call(*words)))
                show(f"An ask, {what}", statistics.median(times), "s")
    _resume_a_long_game()


def _resume_a_long_game() -> None:
    with computers(6) as table:
        gather(table)
        deal(table)
        while sum(each["score"] for each in table[0].status["players"]) < 10 and (next_turn := turn(table)):
            next_turn[0].call(*next_turn[1])
        steps = table[1].status["step"]
        table[1].kill()
        spent = seconds(lambda: (table[1].sit("resume"), at_a_choice(table)))
        show(f"From typing `resume` until play goes on, after {steps} steps", spent, "s")


@contextlib.contextmanager
def computers(count: int, delay: float = 0) -> Iterator[list[Computer]]:
    if reason := why_unavailable():
        sys.exit(f"This part can't run: {reason}.")
    with tempfile.TemporaryDirectory() as folder:
        network = SlowLan(Path(folder), delay) if delay else Lan(Path(folder))
        with contextlib.closing(network):
            yield [network.computer(name) for name in NAMES[:count]]


def gather(table: Sequence[Computer]) -> None:
    address = table[0].sit("host", *LONG_GAME)["address"]
    for guest in table[1:]:
        guest.sit("join", address)


def deal(table: Sequence[Computer]) -> None:
    table[0].call("start")
    with contextlib.closing(connect(Home(table[0].home), table[0].name).watch()) as replies:
        next(reply for reply in replies if reply["status"]["phase"] == "playing")


def turn(table: Sequence[Computer]) -> tuple[Computer, list[str]] | None:
    statuses = zip(table, at_a_choice(table), strict=True)
    return next(
        ((each, random.choice(status["moves"])) for each, status in statuses if status["moves"]), None
    )


def _cost(table: Sequence[Computer], work: Any) -> float:
    def settled() -> None:
        work()
        time.sleep(0.02)  # for the last acks to be taken in

    return units(settled, clock=lambda: statistics.mean(map(_cpu, table)))


def _cpu(computer: Computer) -> float:
    """Seconds of CPU that the process has used, by the clock that Linux keeps for each."""
    return time.clock_gettime(~computer.pid << 3 | 2)


def _peak_memory(computer: Computer) -> int:
    lines = Path(f"/proc/{computer.pid}/status").read_text().splitlines()
    return 1024 * next(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))
