"""The program agrees with protocol/vectors/network-3.json, which is made from the specification alone."""

import json
import subprocess
import sys
from pathlib import Path

import msgpack
import pytest

from p2p_fish.crypto.identity import Identity, signed_by
from p2p_fish.net.link import frames
from p2p_fish.net.link.link import hello_digest, nonce_of
from p2p_fish.net.mesh.address_book import AddressBook
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.mesh.people import People
from p2p_fish.net.room.safety_words import words_for
from p2p_fish.net.watch.watch_lists import WatchLists
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.log import gossip
from p2p_fish.table.log.log import Log
from p2p_fish.table.message import message_id
from p2p_fish.table.record import MAGIC
from p2p_fish.table.wire import Malformed

ROOT = Path(__file__).parents[2]
FILE = ROOT / "protocol" / "vectors" / "network-3.json"
VECTORS = json.loads(FILE.read_text())
unhex = bytes.fromhex


def each_of(cases):
    return pytest.mark.parametrize("case", cases, ids=lambda case: case.get("note") or case["words"])


def read(written):
    data = unhex(written)
    assert frames.read_length(data[:4], len(data)) == len(data) - 4
    frame = frames.read_frame(data[4:])
    assert frames.write_frame(frame) == data
    return frame


def outcome(take):
    try:
        return take()
    except Malformed:
        return None


def test_the_script_makes_the_stored_vectors():
    made = subprocess.run([sys.executable, "scripts/make_network_vectors.py"], cwd=ROOT, capture_output=True)
    assert json.loads(made.stdout) == VECTORS


def test_of_version_2s_vectors_only_the_preamble_has_changed():
    earlier = json.loads(FILE.with_name("network.json").read_text())
    earlier["handshake"]["preamble"] = VECTORS["handshake"]["preamble"]
    assert earlier == {part: VECTORS[part] for part in earlier}


@each_of(VECTORS["handshake"]["hello"])
def test_the_handshake(case):
    given = VECTORS["handshake"]
    nonce, hello = nonce_of(unhex(given["secret"])), read(case["frame"])
    assert frames.preamble() == unhex(given["preamble"])
    assert read(given["welcome"]) == frames.Welcome(nonce, None)
    assert isinstance(read(given["return"]), frames.Return)
    assert hello.key == Identity(unhex(given["dialler_private"])).public
    signed = hello_digest(unhex(given["listener"]), nonce, hello.key)
    assert signed_by(hello.key, signed, hello.signature) == case["valid"]


@each_of(VECTORS["words"])
def test_the_words(case):
    assert words_for(*(unhex(case[key]) for key in ("host", "guest", "secret", "salt"))) == case["words"]


@each_of(VECTORS["whereabouts"])
def test_whereabouts(case):
    book = AddressBook(unhex(case["table"]), None)
    assert outcome(lambda: book.learn(read(case["frame"]))) == (case["valid"] or None)


@each_of(VECTORS["talk"])
def test_talk(case):
    chat = Chat(Identity.generate(), unhex(case["room"]), [])
    assert outcome(lambda: chat.read(read(case["frame"]))) == case["shown"]


@each_of(VECTORS["people"])
def test_a_persons_state(case):
    people = People(Identity.generate())
    assert outcome(lambda: people.learn(unhex(case["room"]), read(case["frame"]))) == (case["valid"] or None)


@each_of(VECTORS["frames"])
def test_frames_with_no_signature(case):
    in_full = outcome(lambda: frames.write_frame(frames.read_frame(unhex(case["frame"])[4:])).hex())
    assert in_full == case["in_full"]


@each_of(VECTORS["watchers"])
def test_lists_of_watchers(case):
    lists = WatchLists(Identity.generate())
    assert outcome(lambda: lists.learn(read(case["frame"]), unhex(case["room"]), True)) == (
        case["valid"] or None
    )


@each_of(VECTORS["reach"]["cases"])
def test_what_answers_a_reach(case):
    record = (FILE.parent / VECTORS["reach"]["record"]).read_bytes()
    charter, steps, _ = msgpack.unpackb(record[len(MAGIC) + 1 :])
    log = Log(Charter.decode(charter, pinned_game), None)
    for message in (message for step in steps for part in step for message in part):
        log.receive(message)
    assert [message_id(each).hex() for each in gossip.missing(log, unhex(case["reach"]))] == case["answer"]
    if case["note"] == "no seat":
        behind = Log(log.charter, None)
        for message in (message for part in steps[0] for message in part):
            behind.receive(message)
        assert gossip.reach(behind).hex() == case["reach"]
