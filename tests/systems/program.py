"""Runs some build of p2p-fish, for any system, as a script would."""

import json
import os
import subprocess
import sys

from tests.node.players import eventually
from tests.systems.wine import ROOT, windows_path


class Program:
    def __init__(self, command, home, env, path=str):
        self.command = [*map(str, command)]
        self.home = home
        self.path = path  # how that system writes one of our paths
        self.env = env | {"P2P_FISH_HOME": path(home), "P2P_FISH_INTERFACE": "127.0.0.1"}
        self.env |= {"PYTHONIOENCODING": "utf-8"}
        home.mkdir(parents=True, exist_ok=True)

    @classmethod
    def here(cls, home):
        return cls([sys.executable, "-m", "p2p_fish"], home, {**os.environ, "PYTHONPATH": str(ROOT)})

    @classmethod
    def under(cls, wine, home):
        return cls(["wine", wine.python, "-m", "p2p_fish"], home, wine.env, windows_path)

    def start(self, *args):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command = [*self.command, *map(str, args)]
        return subprocess.Popen(command, env=self.env, cwd=self.home, pipesize=1 << 20, **pipes)

    def __call__(self, *args):
        """Wine hands our pipes on to a seat in the background, so they are not read to their ends."""
        with self.start(*args) as process:
            process.stdin.close()
            status = process.wait(300)
            out, errors = map(_so_far, (process.stdout, process.stderr))
        assert status == 0, errors
        return out

    def json(self, *args):
        return json.loads(self(*args, "--json"))

    def until(self, holds):
        return eventually(lambda: holds(now := self.json("status")) and now, lambda: self.json("status"))


def _so_far(pipe):
    os.set_blocking(pipe.fileno(), False)
    return (pipe.read() or b"").decode(errors="replace")
