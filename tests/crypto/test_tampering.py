"""What every kind of proof must do: hold as it was made, and fail with any one thing changed."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2p_fish.crypto import sigma
from p2p_fish.crypto.elgamal import Cipher
from p2p_fish.crypto.group import IDENTITY, ORDER, G, Point
from tests.crypto.examples import CARDS, VERIFIERS, holds, honest

each_kind = pytest.mark.parametrize("kind", VERIFIERS)

# For the examples, with 3 slots and 4 cards named: the points that a proof starts with, and its size by the
# table in protocol/proofs.md.
LEADING_POINTS = {
    "key": 0,
    "shares": 0,
    "show": 0,
    "any": 2,
    "none": 8,
    "pass": 0,
    "hand": 0,
    "blind": 1,
    "shuffle": 6,
}
SIZES = {
    "any": 50 + 48 * 7,
    "none": 113 + 33 * 7,
    "pass": 64 + 48 * 4,
    "hand": 80,
    "blind": 81,
    "shuffle": 176 + 98 * 3,
}


def changes(value):
    """Yield `value` with one thing changed, in every way."""
    if isinstance(value, bytes):
        yield from (b"", value + b"\0", value.upper())
    elif isinstance(value, Point):
        yield from (value + G, -value, IDENTITY)
    elif isinstance(value, Cipher):
        yield from (value._replace(a=a) for a in changes(value.a))
        yield from (value._replace(b=b) for b in changes(value.b))
    else:
        yield from ([], value[1:], value[:-1], [*value, value[0]], value[::-1])
        for i, item in enumerate(value):
            yield from ([*value[:i], other, *value[i + 1 :]] for other in changes(item))


def changed_statements(inputs):
    for name in inputs.keys() - {"proof"}:
        for other in changes(inputs[name]):
            yield name, inputs | {name: other}


def overwritten(inputs, start, data):
    proof = inputs["proof"]
    return inputs | {"proof": proof[:start] + data + proof[start + len(data) :]}


def changed_points(kind, inputs):
    for start in range(0, 33 * LEADING_POINTS[kind], 33):
        for other in changes(Point.parse(inputs["proof"][start : start + 33])):
            yield start, overwritten(inputs, start, bytes(other))


@each_kind
def test_an_honest_proof_holds_and_has_the_specified_size(kind):
    inputs = honest(kind)
    assert holds(VERIFIERS[kind], **inputs)
    assert len(inputs["proof"]) == SIZES.get(kind, 48)


@each_kind
def test_changing_any_part_of_the_statement_or_context_fails(kind):
    for name, changed in changed_statements(honest(kind)):
        assert not holds(VERIFIERS[kind], **changed), name


@each_kind
def test_changing_any_element_of_the_proof_fails(kind):
    inputs = honest(kind)
    for start, changed in changed_points(kind, inputs):
        assert not holds(VERIFIERS[kind], **changed), start
    # The rest is challenges and responses, of 16 and 32 bytes.
    for start in range(33 * LEADING_POINTS[kind] + 15, len(inputs["proof"]), 16):
        changed = overwritten(inputs, start, bytes([inputs["proof"][start] ^ 1]))
        assert not holds(VERIFIERS[kind], **changed), start


@each_kind
def test_the_challenge_depends_on_every_point_and_the_context(kind, monkeypatch):
    # A point that is left out of the hash still spoils an honest proof if changed, but lets a forger pick
    # it after the challenge. So this looks at the hash itself.
    hashes = []
    monkeypatch.setattr(sigma, "verify", lambda statement, clauses, proof: hashes.append(statement))
    inputs = honest(kind)
    VERIFIERS[kind](**inputs)
    for _, changed in [*changed_statements(inputs), *changed_points(kind, inputs)]:
        holds(VERIFIERS[kind], **changed)
    assert len(set(hashes)) == len(hashes) > 5


@each_kind
def test_a_proof_of_another_length_fails(kind):
    inputs = honest(kind)
    proof = inputs["proof"]
    for other in [*(proof[:size] for size in range(len(proof))), proof + b"\0", proof + proof[-32:]]:
        assert not holds(VERIFIERS[kind], **inputs | {"proof": other})


@each_kind
def test_points_off_the_curve_and_scalars_out_of_range_are_refused_as_such(kind):
    inputs = honest(kind)
    for start in range(0, 33 * LEADING_POINTS[kind], 33):
        with pytest.raises(sigma.ProofError, match="not on the curve"):
            VERIFIERS[kind](**overwritten(inputs, start, b"\2" + (5).to_bytes(32)))
    with pytest.raises(sigma.ProofError, match="out of range"):
        VERIFIERS[kind](**overwritten(inputs, len(inputs["proof"]) - 32, ORDER.to_bytes(32)))


@each_kind
def test_a_proof_of_all_zeros_fails(kind):
    inputs = honest(kind)
    assert not holds(VERIFIERS[kind], **inputs | {"proof": bytes(len(inputs["proof"]))})


@pytest.mark.slow
@each_kind
@given(start=st.integers(0, 500), junk=st.binary(min_size=8, max_size=70))
def test_junk_in_a_proof_is_refused_cleanly(kind, start, junk):
    inputs = honest(kind)
    assert not holds(VERIFIERS[kind], **overwritten(inputs, start % len(inputs["proof"]), junk))


@pytest.mark.parametrize("kind", [kind for kind in VERIFIERS if kind != "key"])
def test_pairs_with_the_identity_in_them_are_proved_like_any_others(kind):
    unmasked = [Cipher(IDENTITY, card) for card in CARDS[:3]]
    assert holds(VERIFIERS[kind], **honest(kind, unmasked))


def test_several_threads_can_prove_and_verify_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda kind: holds(VERIFIERS[kind], **honest(kind)), [*VERIFIERS] * 8))
