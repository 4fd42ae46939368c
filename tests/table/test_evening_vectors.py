"""The program agrees with protocol/vectors/evening-3.json, which is made from the specification alone."""

import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from p2p_fish.crypto.identity import Identity
from p2p_fish.errors import FishError
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.table.next_round.terms import Ending, Terms
from p2p_fish.table.next_round.votes import NextRoundVotes, Proposal, read_agreement
from p2p_fish.table.standing import Standing
from p2p_fish.table.wire import Malformed, unpack

ROOT = Path(__file__).parents[2]
VECTORS = json.loads((ROOT / "protocol" / "vectors" / "evening-3.json").read_text())
unhex = bytes.fromhex
GIVEN = VECTORS["last"]
LAST = Charter.decode(unhex(GIVEN["charter"]), pinned_game)
STANDING = Standing(
    LAST.played + 1, Counter(LAST.tally) + Counter(GIVEN["winners"]), Counter(GIVEN["autoplayed"])
)
ENDING = Ending(unhex(GIVEN["head"]), frozenset(GIVEN["stayers"]), LAST.queue[1:] + LAST.queue[:1], STANDING)


def each_of(part):
    return pytest.mark.parametrize("case", VECTORS[part], ids=lambda case: case["note"])


def outcome(work):
    try:
        return work()
    except (Malformed, FishError):
        return None


def test_the_script_makes_the_stored_vectors():
    made = subprocess.run([sys.executable, "scripts/make_evening_vectors.py"], cwd=ROOT, capture_output=True)
    assert json.loads(made.stdout) == VECTORS


@each_of("terms")
def test_terms_lead_to_their_id_and_charter(case):
    terms = Terms(LAST, ENDING.stayers, unpack(unhex(case["proposal"]), Proposal, 4096), pinned_game)
    charter = outcome(lambda: terms.charter(ENDING, [*map(unhex, case["without"])]).encode().hex())
    assert (terms.id.hex(), charter) == (case["id"], case["charter"])


@each_of("notes")
def test_a_note_is_taken_only_if_valid(case):
    assert (
        bool(outcome(lambda: NextRoundVotes(LAST.table).learn(unhex(case["bytes"]), LAST.keys)))
        == case["valid"]
    )


@each_of("agreements")
def test_an_agreement_has_its_signers(case):
    ben = Negotiation(
        LAST, Identity(bytes([2]) * 32), NextRoundVotes(LAST.table), 60, lambda bot: False, pinned_game
    )
    ben.review(ENDING.stayers, ENDING, (), 0)
    signers = outcome(lambda: [key.hex() for key in ben.signers(read_agreement(unhex(case["bytes"])))])
    assert signers == case["signers"]
