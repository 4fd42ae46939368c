"""What scripts/fuzz.py attacks. Each `read` may refuse its input cleanly, and must raise nothing else."""

import contextlib
import json
from pathlib import Path
from unittest import mock

import msgpack
from msgspec.structs import replace

from p2p_fish.crypto.identity import Identity
from p2p_fish.errors import FishError
from p2p_fish.net import limits
from p2p_fish.net.discovery.announcement import Announcement, read_announcement
from p2p_fish.net.link import frames
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.mesh.people import People
from p2p_fish.net.room.tickets import offered_rules
from p2p_fish.net.watch.watch_lists import WatchLists
from p2p_fish.node.reports.hearsay import Painter, read_hearsay
from p2p_fish.node.reports.next_round_report import next_round
from p2p_fish.plugins.catalog import find_game, make_rules
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter, Player
from p2p_fish.table.log import gossip
from p2p_fish.table.log.drop_votes import DropVote
from p2p_fish.table.log.evidence import equivocators
from p2p_fish.table.log.log import Log
from p2p_fish.table.message import Kind, peek
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.table.next_round.terms import Ending
from p2p_fish.table.next_round.votes import (
    NextRoundVotes,
    read_agreement,
    read_note,
)
from p2p_fish.table.onlooker import Onlooker
from p2p_fish.table.record import MAGIC, DamagedRecord, audit
from p2p_fish.table.seat import Seat
from p2p_fish.table.standing import Standing
from p2p_fish.table.steps import order
from p2p_fish.table.steps.step import Invalid
from p2p_fish.table.wire import Malformed, Unsupported, pack, unpack
from tests.fuzz.files import CardLists, RulesFiles
from tests.fuzz.people import PageRequests, SeatCommands, TypedLines

FINDINGS = Path(__file__).with_name("findings")
VECTORS = Path(__file__).parents[2] / "protocol" / "vectors"
EVENING = json.loads((VECTORS / "evening-3.json").read_text())
KEY, SHORT, SIGNATURE = bytes(32), bytes(16), bytes(64)


def stored(name, folder="records-3"):
    return (VECTORS / folder / f"{name}.fish").read_bytes()


def stored_log(name, folder="records-3"):
    charter, chain, *_ = msgpack.unpackb(stored(name, folder)[len(MAGIC) + 1 :])
    log = Log(Charter.decode(charter, pinned_game), None)
    for blob in (blob for step in chain for part in step for blob in part):
        log.add(peek(blob), vouched=True)
    return log


def any_signature_will_do(module):
    """A fuzzer can't sign, and a peer can."""
    return mock.patch(f"p2p_fish.{module}.signed_by", lambda *_: True)


class Frames:
    """A link's bytes, and the readers of what a frame carries."""

    def __init__(self):
        self.log = log = stored_log("cancelled")
        seated = (frames.ListedPlayer("Ann", KEY, ""), frames.ListedPlayer("Bo", KEY, "hard", "Ann"))
        rules = ("book", "2"), ("hand", "all")
        offer = frames.TableListing("Kitchen", "Ann", "go-fish", rules, 1, 3, False, table=KEY, seated=seated)
        contact = frames.Contact(KEY, (("192.0.2.1", 4000),))
        whereabouts = frames.Whereabouts(KEY, 1, ("192.0.2.1",), 4000, SIGNATURE)
        watchers, charter = (frames.Watcher("Cy", KEY),), log.charter.encode()
        self.examples = (
            frames.Welcome(KEY, offer),
            frames.Hello(KEY, SIGNATURE),
            frames.Join("Ben", SHORT, SHORT, "Den"),
            frames.Return(KEY),
            frames.Refuse("full"),
            frames.Knock(KEY),
            frames.Place(SHORT, offer, seated, (KEY,), 2, (("Ann", 1),), (contact,)),
            frames.Redirect(contact),
            frames.Start(charter),
            frames.Beat(((KEY, 1),), (frames.LogCursor(KEY, pack((1, log.charter.id, SHORT)), True),)),
            frames.Mail((log.final.messages[0].blob,)),
            frames.Answer(KEY, (), False),
            frames.Noted(bytes.fromhex(EVENING["notes"][0]["bytes"])),
            frames.Agreed(bytes.fromhex(EVENING["agreements"][0]["bytes"])),
            frames.Choosing(KEY),
            whereabouts,
            frames.Say(KEY, 1, "Hello", SIGNATURE),
            frames.Person(
                KEY, 1, frames.PersonState(True, False, 1, (frames.Ask("nudge", KEY, 1, 1),)), SIGNATURE
            ),
            frames.Watch("Cy", SHORT, None, KEY),
            frames.Board(SHORT, KEY, offer, seated, charter, (KEY,), False, watchers, (whereabouts,)),
            frames.Picture(Painter(log.charter).picture(log.chain[:1], (), False)),
            frames.Final(KEY),
            frames.Watchers(KEY, 1, watchers, (KEY,), (), SIGNATURE),
            frames.CaughtUp(),
            frames.Ping(),
            frames.Parting(),
            frames.Farewell(),
        )
        self.samples = [frames.preamble(), *map(frames.write_frame, self.examples)]
        self.me = Identity(KEY)

    def read(self, data):
        with contextlib.suppress(Malformed):
            frames.read_preamble(data)
        with contextlib.suppress(Malformed):
            frames.read_length(data[: frames.LENGTH_SIZE], limits.FRAME)
        with contextlib.suppress(Malformed, FishError):
            self.read_contents(frames.read_frame(data[frames.LENGTH_SIZE :]))

    def read_contents(self, frame):
        if offer := getattr(frame, "offer", None):
            offered_rules(offer)
        match frame:
            case frames.Start(charter) | frames.Board(charter=charter):
                Charter.decode(charter, pinned_game)
            case frames.Beat(logs=reaches):
                for reach in reaches:
                    gossip.missing(self.log, reach.reach)
            case frames.Mail(messages) | frames.Answer(messages=messages):
                for message in messages:
                    peek(message)
            case frames.Noted(note):
                read_note(note)
            case frames.Agreed(agreement):
                Charter.decode(read_agreement(agreement).charter, pinned_game)
            case frames.Whereabouts():
                with any_signature_will_do("net.mesh.address_book"):
                    book = AddressBook(KEY, None)
                    book.learn(frame)
                    AddressBook(KEY, None, book.pack()).of(frame.key)
            case frames.Say():
                with any_signature_will_do("net.mesh.chat"):
                    Chat(self.me, SHORT, []).read(frame)
            case frames.Picture():
                read_hearsay(frame.json, self.log.charter.encode()).facts("game", "Den", "Cy")
            case frames.Person():
                with any_signature_will_do("net.mesh.people"):
                    People(self.me).learn(SHORT, frame)
            case frames.Watchers():
                with any_signature_will_do("net.watch.watch_lists"):
                    WatchLists(self.me).learn(frame, SHORT, from_host=True)


class Messages:
    """Whatever a seat might sign, heard in a real game at the head that it names."""

    def __init__(self):
        for file in ("turnover.py", "medley.py"):
            find_game(str(VECTORS / file))
        games = (
            "go-fish",
            "quartet",
            "go-ticking",
            "old-maid",
            "memory",
            "war",
            "turnover",
            "medley",
            "hearts",
        )
        logs = [stored_log(f"{game}-leaver") for game in games]
        logs += [stored_log("go-ticking-leaver", folder) for folder in ("records", "records-2")]
        self.entries = {head: entry for log in logs for head, entry in log.entries.items()}
        kinds = {}
        for number, log in enumerate(logs):
            for message in log.held.values():
                is_move = message.kind is Kind.MOVE
                kinds[message.kind, (number, message.body[:7]) if is_move else message.version] = message.blob
        self.samples = list(kinds.values())

    def read(self, data):
        with contextlib.suppress(Malformed, Invalid):
            message = peek(data)
            if message.kind is Kind.STOP:
                DropVote.read(message)
            elif message.kind in order.STEPS and (entry := self.entries.get(message.head)):
                value = order.hear(entry.state, entry.next_place, message, vouched=False)
                others = {seat: heard for seat, (_, heard) in entry.heard.items()}
                order.after(entry.state, others | {message.seat: value})


class Logs:
    """A list of messages from the other seats, given to a seat that acts on them, and to a watcher."""

    def __init__(self):
        self.me, other, third = (Identity(bytes([number]) * 32) for number in range(3))
        players = [
            Player(name, each.public, SHORT)
            for name, each in (("Ann", self.me), ("Ben", other), ("Cy", third))
        ]
        self.charter = Charter.new("Kitchen", make_rules("war", {}), players)
        self.samples = []
        for going in (Seat.leave, lambda seat: seat.vote({0}), lambda seat: seat.vote({0, 3 - seat.me})):
            seats = [self.seat(me, each) for me, each in ((1, other), (2, third))]
            going(seats[0])
            sent = []
            for seat in 3 * seats:
                for blob in sent:
                    seat.receive(blob)
                seat.act()
                sent += seat.drain().send
            self.samples.append(pack(sent))

    def seat(self, me, identity):
        return Seat(self.charter, me, identity, bytes([me + 1]) * 64)

    def read(self, data):
        seat, watcher = self.seat(0, self.me), Onlooker(self.charter)
        with contextlib.suppress(Malformed), any_signature_will_do("table.log.log"):
            for blob in unpack(data, tuple[bytes, ...], limits.FRAME):
                if (message := peek(blob)).seat == seat.me:
                    continue  # that one can't be signed by a peer either
                watcher.receive(blob)
                if message.kind is Kind.ACK:
                    watcher.reach(message.head)
                seat.receive(blob)
                self.act(seat)

    def act(self, seat):
        try:
            seat.act()
        except Malformed as error:
            raise AssertionError("a seat signed what no seat may") from error
        assert seat.me not in seat.faults and seat.waiting_for <= seat.roster
        assert seat.missing(seat.reach()) == []


class Notes:
    """A note or an agreement, and all that follows from it. A fuzzer can't sign, so notes go unchecked."""

    def __init__(self):
        self.last = last = Charter.decode(bytes.fromhex(EVENING["last"]["charter"]), pinned_game)
        self.ending = Ending(
            bytes.fromhex(EVENING["last"]["head"]), frozenset(last.seats), last.seats, Standing(2, {})
        )
        self.samples = [bytes.fromhex(each["bytes"]) for each in EVENING["notes"] + EVENING["agreements"]]

    def read(self, data):
        book = NextRoundVotes(self.last.table)
        ben = Negotiation(self.last, Identity(bytes([2]) * 32), book, 0, lambda bot: False, pinned_game)
        with contextlib.suppress(Malformed):
            book.notes[self.last.keys[0]] = replace(
                read_note(data), key=self.last.keys[0], round=self.last.id
            )
        for _ in range(2):
            ben.review(self.ending.stayers, self.ending, (), 0)
            ben.agree()
        next_round(ben)
        with contextlib.suppress(Malformed):
            ben.hear(read_agreement(data), self.last.keys[0])


class DiscoveryRecords:
    """A port, a line of addresses, and a line for each TXT pair."""

    def __init__(self):
        text = Announcement((), 1, bytes(32), True, "Zoë's 🐟", "Zoë", "go-fish", 2).text()
        pairs = (f"{name}={value}".encode() for name, value in text.items())
        self.samples = [b"\n".join((b"\x0f\xa0192.0.2.1 224.0.0.1", *pairs))]

    def read(self, data):
        hosts, *lines = data[2:].split(b"\n")
        pairs = (line.partition(b"=") for line in lines)
        text = {name: value if equals else None for name, equals, value in pairs}
        with contextlib.suppress(Malformed):
            record = read_announcement(text, hosts.decode("latin-1").split(" "), int.from_bytes(data[:2]))
            assert all(len(f"{name}={value}".encode()) <= 255 for name, value in record.text().items())


class Records:
    """A record file: as it is, and as if every signature were good."""

    def __init__(self):
        self.samples = [stored(name, "records") for name in ("cancelled", "unfinished", "evidence")]
        for name in ("cancelled", "evidence-of-one", "wordy-goodbye", "unknown-game"):
            self.samples += stored(name, "records-2"), stored(name)
        self.samples += map(stored, ("divided", "accepted"))

    def read(self, data):
        for signatures in (contextlib.nullcontext(), any_signature_will_do("table.log.log")):
            with contextlib.suppress(DamagedRecord, Unsupported), signatures:
                found = audit(data, pinned_game)
                found.replay_json()
                equivocators(found.messages)


TARGETS = {
    "frame": Frames,
    "message": Messages,
    "log": Logs,
    "note": Notes,
    "discovery": DiscoveryRecords,
    "record": Records,
    "rules": RulesFiles,
    "cards": CardLists,
    "line": TypedLines,
    "request": PageRequests,
    "command": SeatCommands,
}
