"""The fuzzer's targets for what a person sends: typed lines, a page's requests, and a seat's commands."""

import contextlib
import json
import tempfile
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from p2p_fish.client.typed import COMMANDS
from p2p_fish.errors import FishError
from p2p_fish.faces.text.complete import completions
from p2p_fish.faces.web import games, shapes
from p2p_fish.faces.web.calls import Calls
from p2p_fish.faces.web.door import Door
from p2p_fish.faces.web.host.page import HostCalls
from p2p_fish.faces.web.wire.conversation import decode, signatures
from p2p_fish.faces.web.wire.seal import BrokenSeal, Seal
from p2p_fish.locale.languages import best_language
from p2p_fish.net.addresses import Address
from p2p_fish.plugins.catalog import BUILT_IN, is_file
from p2p_fish.words import Unclear
from tests.node.players import Room, short
from tests.text.tables import TRICKS, others, parse, position, view_of


class TypedLines:
    """A byte that chooses a game, and lines, each of which may answer the question about the one before."""

    def __init__(self):
        names = [*(game.name for game in BUILT_IN), TRICKS]
        self.tables = [position(game, *others(game, "Ben", "Mary Ann")) for game in names]
        self.samples = [b"\0" + "\n".join(f"{command} Ben" for command in COMMANDS).encode()]
        for number, status in enumerate(self.tables):
            offer = status["offers"][0]
            lines = offer["label"], " ".join(offer["words"]), *offer["words"], "yes"
            self.samples.append(bytes([number]) + "\n".join(lines).encode())

    def read(self, data):
        status, asked = self.tables[sum(data[:1]) % len(self.tables)], None
        for line in data[1:].decode(errors="surrogateescape").split("\n"):
            *before, last = line.split(" ")
            completions(before, last, view_of(status))
            try:
                assert parse(line, status, asked)
            except Unclear as question:
                asked = question
                assert not str(question).startswith("There is a mistake in")  # a parser raised


class PageRequests:
    """A call's arguments, read as those of every call, and as a page's hello and its first frame."""

    def __init__(self):
        self.door = Door(Path(__file__).with_name("no-such-folder"))
        table = self.door.table_id(Address("127.0.0.1", 4000))
        bodies = (
            {"player": "a", "kind": "solo", "game": "memory", "preset": "1", "bots": 1, "level": "easy"},
            {"player": "a", "kind": "host", "game": "go-ticking", "rules": {"hand": "5"}, "players": 3},
            {"player": "a", "kind": "join", "table": table, "along": ["b"]},
            {"player": "a", "words": ["terms"], "choice": {"game": "go-fish", "rules": {"book": "2"}}},
            {"key": "k" * 32, "wishes": {"languages": ["es-419"], "tv": table}, "cursors": {"a": "b.1.2"}},
        )
        self.samples = [json.dumps(body).encode() for body in bodies]

    def read(self, data):
        calls = *signatures(Calls).values(), *signatures(HostCalls).values()
        for form, answer in (
            (shapes.Sit, games.new_table),
            (shapes.Sit, lambda wish: self.door.table_address(wish.table)),
            (shapes.Do, lambda wish: games.terms_words(wish.choice or shapes.GameChoice(), 2)),
            (shapes.GameChoice, games.lesson),
            (shapes.Hello, lambda hello: best_language(hello.wishes.languages)),
            *((takes, repr) for takes, _ in calls if takes),
        ):
            with contextlib.suppress(FishError):
                answer(decode(data, form))
        with contextlib.suppress(BrokenSeal):
            Seal(X25519PrivateKey.generate(), data[:32], at_server=True, longest=100).unwrap(data[32:])
            raise AssertionError("a made-up frame was opened")


class SeatCommands:
    """A command and its arguments, a line each, for a real seat in a solo game. It must go on running."""

    # These end the seat, wait for ever, or run a file.
    LEFT_OUT = ("leave", "quit", "watch", "wait", "load-game")

    def __init__(self):
        self.folder = tempfile.TemporaryDirectory()
        self.room = Room(Path(self.folder.name))
        self.ann = self.room.sit("solo", "Ann", bots=1, level="easy", rules=short(2))
        commands = (
            *("status", "hint", "usage", "events", "start", "stay", "again", "seen ab", "say hi"),
            *("move ask Ben 7", "if-at ab move ask Ben K", "read sevens", "drop Ben", "kick Ben", "admit Cy"),
            *("terms go-fish book=2", "addbot easy", "autoplay off", "hands-on on"),
            *("partner Ben", "fill easy", "here", "person away", "nudge Ben", "cover Ben"),
        )
        self.samples = [command.replace(" ", "\n").encode() for command in commands]

    def read(self, data):
        command, *args = data.decode(errors="surrogateescape").split("\n")
        if command in self.LEFT_OUT or any(map(is_file, args)):
            return
        with contextlib.suppress(FishError):
            self.ann(command, *args)
        assert self.ann.running and not self.ann.node.failure

    def close(self):
        self.room.close()
        self.folder.cleanup()
