import json
import subprocess
import sys
from pathlib import Path

import pytest

from p2p_fish.crypto.elgamal import Cipher
from p2p_fish.crypto.group import Point, card_point, hash_to_point
from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.identity import fingerprint
from p2p_fish.crypto.shuffle import H, generator
from tests.crypto import reference
from tests.crypto.examples import VERIFIERS, holds

ROOT = Path(__file__).parents[2]
VECTORS = json.loads((ROOT / "protocol/vectors/proofs.json").read_text(encoding="utf-8"))
VECTORS["proofs"] += json.loads((ROOT / "protocol/vectors/proofs-2.json").read_text(encoding="utf-8"))[
    "proofs"
]

each_proof = pytest.mark.parametrize("vector", VECTORS["proofs"], ids=lambda v: f"{v['kind']}: {v['note']}")


def inputs(vector, point=Point.parse, pair=Cipher):
    def value(text):
        if isinstance(text, list):
            return [value(item) for item in text]
        data = bytes.fromhex(text)
        return point(data) if len(data) == 33 else pair(point(data[:33]), point(data[33:]))

    return {
        name: bytes.fromhex(text) if name in ("context", "proof") else value(text)
        for name, text in vector["inputs"].items()
    }


@each_proof
def test_the_package_agrees_with_the_vector(vector):
    assert holds(VERIFIERS[vector["kind"]], **inputs(vector)) == vector["valid"]


@pytest.mark.slow
@each_proof
def test_a_verifier_that_follows_the_specification_agrees_with_the_vector(vector):
    given = inputs(vector, reference.decode, lambda a, b: (a, b))
    if vector["valid"]:
        assert reference.verify(vector["kind"], **given).hex() == vector["statement"]
    else:
        with pytest.raises(reference.Refused):
            reference.verify(vector["kind"], **given)


def test_every_kind_of_proof_has_good_and_bad_vectors():
    found = {(vector["kind"], vector["valid"]) for vector in VECTORS["proofs"]}
    assert found == {(kind, valid) for kind in VERIFIERS for valid in (True, False)}


@pytest.mark.parametrize("vector", VECTORS["digests"])
def test_digests_are_as_specified(vector):
    given = vector["label"], *map(bytes.fromhex, vector["parts"])
    assert digest(*given).hex() == reference.digest(*given).hex() == vector["digest"]


@pytest.mark.parametrize("vector", VECTORS["points"])
def test_hashed_points_are_as_specified(vector):
    given = vector["label"], *map(bytes.fromhex, vector["parts"])
    assert bytes(hash_to_point(*given)) == reference.encode(reference.point(*given))
    assert bytes(hash_to_point(*given)).hex() == vector["point"]


def test_cards_and_generators_are_the_hashed_points():
    stored = [vector["point"] for vector in VECTORS["points"]]
    cards = [card_point("example", name) for name in ("AS", "2H", "JD", "KC")]
    assert [bytes(point).hex() for point in (H, generator(0), generator(1), generator(124), *cards)] == stored


def test_fingerprints_are_as_specified():
    (vector,) = VECTORS["fingerprints"]
    key = bytes.fromhex(vector["key"])
    assert fingerprint(key) == vector["fingerprint"]
    assert vector["fingerprint"].replace("-", "") == reference.digest("fingerprint", key)[:10].hex()


def test_the_script_makes_the_same_cases_afresh():
    script = [sys.executable, ROOT / "scripts/make_proof_vectors.py"]
    fresh = json.loads(subprocess.run(script, capture_output=True, check=True).stdout)["proofs"]
    verdicts = [(v["kind"], v["note"], holds(VERIFIERS[v["kind"]], **inputs(v))) for v in fresh]
    assert verdicts == [(v["kind"], v["note"], v["valid"]) for v in VECTORS["proofs"]]
