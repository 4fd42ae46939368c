"""A LAN of network namespaces: a switch, and computers that run the real program. Nothing leaves it.

No computer has a default route. Needs Linux, root, iproute2 and nftables.
"""

import contextlib
import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import time

from p2p_fish.client.control import connect
from p2p_fish.errors import FishError
from p2p_fish.store.home import Home

PATIENCE = 120


def why_unavailable():
    if missing := [tool for tool in ("ip", "nft") if not shutil.which(tool)]:
        return f"network namespaces need {' and '.join(missing)} (iproute2, nftables)"
    name = f"fish-{secrets.token_hex(4)}"
    made = subprocess.run(["ip", "netns", "add", name], capture_output=True, text=True)
    if made.returncode:
        return f"network namespaces can't be made here: {made.stderr.strip()}"
    subprocess.run(["ip", "netns", "delete", name], check=True)
    return None


def until(holds, what="", pause=0.05):
    """Return the first true value of `holds`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := holds()):
        assert time.monotonic() < deadline, what() if callable(what) else what
        time.sleep(pause)
    return value


class Namespace:
    def __init__(self):
        self.id = f"fish-{secrets.token_hex(4)}"
        subprocess.run(["ip", "netns", "add", self.id], check=True)

    def ip(self, *commands):
        subprocess.run(["ip", "-n", self.id, "-batch", "-"], input="\n".join(commands), text=True, check=True)

    def inside(self, *command):
        return ["ip", "netns", "exec", self.id, *map(str, command)]

    def delete(self):
        """End what we started in here, which nothing else can be in."""
        pids = subprocess.run(["ip", "netns", "pids", self.id], capture_output=True, text=True).stdout
        for pid in pids.split():
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)
        subprocess.run(["ip", "netns", "delete", self.id], check=True)


class Computer(Namespace):
    def __init__(self, name, home):
        super().__init__()
        self.name = name
        self.home = home
        self.address = None
        self.pid = None
        # The default of all interfaces is what is under test, and here they are all ours.
        self.env = {**os.environ, "P2P_FISH_HOME": str(home), "PYTHONIOENCODING": "utf-8"}
        self.env.pop("P2P_FISH_INTERFACE", None)
        self.ip("link set lo up")

    # The machine.

    def move_to(self, address):
        self.address = address
        self.ip("address flush dev eth0", f"address add {address}/24 dev eth0")

    def firewall(self, inbound="", outbound=""):
        """Replace the nftables rules. With no arguments, let everything through."""
        chains = "".join(
            f"chain {hook} {{ type filter hook {hook} priority 0; iif lo accept; oif lo accept\n{rules}\n}}\n"
            for hook, rules in (("input", inbound), ("output", outbound))
        )
        rules = f"flush ruleset\ntable inet wall {{\n{chains}}}\n"
        subprocess.run(self.inside("nft", "-f", "-"), input=rules, text=True, check=True)

    def cut_off(self):
        self.firewall("drop", "drop")

    def shun(self, *others):
        addresses = ", ".join(other.address for other in others)
        self.firewall(f"ip saddr {{ {addresses} }} drop")

    def patch(self, code):
        """Run this code at the start of every Python process on this computer."""
        folder = self.home.with_name(f"{self.home.name}-patch")
        folder.mkdir()
        (folder / "sitecustomize.py").write_text(code)
        self.env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), self.env.get("PYTHONPATH")]))

    def start(self, code):
        return subprocess.Popen(
            self.inside(sys.executable, "-u", "-c", code), env=self.env, stdout=subprocess.PIPE, text=True
        )

    def signal(self, number):
        os.kill(self.pid, number)

    def kill(self):
        self.signal(signal.SIGKILL)
        until(lambda: not self.is_running())

    def lose_power(self):
        self.cut_off()
        self.kill()

    # The program.

    def fish(self, *args, status=0):
        done = subprocess.run(
            self.inside(sys.executable, "-m", "p2p_fish", *args),
            env=self.env,
            input="",
            capture_output=True,
            encoding="utf-8",
            timeout=PATIENCE,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.returncode), done.stderr
        return done

    def json(self, *args):
        return json.loads(self.fish(*args, "--json").stdout)

    def sit(self, *args):
        status = self.json(*args, "--detach", "--name", self.name)
        self.pid = status["pid"]
        return status

    def tables(self, count=1):
        return until(lambda: len(found := self.json("tables", "--wait", "1")) >= count and found, "no tables")

    def call(self, *words, **options):
        """Do what the command does, without the cost of a process."""
        return connect(Home(self.home), self.name).call(*words, **options)["status"]

    def is_running(self):
        try:
            connect(Home(self.home), self.name)
        except FishError:
            return False
        return True

    @property
    def status(self):
        return self.call("status")

    @property
    def away(self):
        return {each["name"] for each in self.status["players"] if not each["online"] and not each["left"]}


class Lan:
    def __init__(self, folder):
        self.folder = folder
        self.switch = Namespace()
        self.switch.ip("link add switch up type bridge mcast_snooping 0")
        self.computers = []

    def computer(self, name, plugged=True):
        number = len(self.computers) + 1
        computer = Computer(name, self.folder / str(number))
        self.computers.append(computer)
        if plugged:
            self.plug(number, computer)
            computer.ip("link set eth0 up")
            computer.move_to(f"192.0.2.{number}")
        return computer

    def plug(self, number, computer):
        self.switch.ip(f"link add port{number} up master switch type veth peer name eth0 netns {computer.id}")

    def close(self):
        for namespace in (*self.computers, self.switch):
            namespace.delete()
