"""A prover's secrets show neither in its proofs nor in the work that it does."""

import itertools

import pytest

from p2p_fish.crypto import claims, group
from p2p_fish.crypto.elgamal import decrypt, reencrypt
from p2p_fish.crypto.group import pack_points, random_scalar
from p2p_fish.crypto.shuffle import prove_shuffle
from tests.crypto.examples import CARDS, CONTEXT, HAND, VERIFIERS, X, Y, honest, x

VARIABLE_TIME = {"secp256k1_ec_pubkey_tweak_mul", "secp256k1_ec_pubkey_tweak_add"}


@pytest.fixture
def calls(monkeypatch):
    """Returns a function that runs an action, and lists the calls that it made to the curve library."""
    library, names = group.lib, []

    class Spy:
        def __getattr__(self, name):
            names.append(name)
            return getattr(library, name)

    def run(action, *arguments):
        action(*arguments)  # so that caches are as full for the first action as for the last
        names.clear()
        action(*arguments)
        return tuple(names)

    monkeypatch.setattr(group, "lib", Spy())
    return run


@pytest.mark.parametrize("kind", VERIFIERS)
def test_only_verifiers_multiply_in_variable_time(kind, calls):
    inputs = honest(kind)
    assert VARIABLE_TIME.isdisjoint(calls(honest, kind))
    assert VARIABLE_TIME.intersection(calls(lambda: VERIFIERS[kind](**inputs)))


def test_decrypting_takes_constant_time(calls):
    assert "secp256k1_ecdh" in calls(decrypt, x, HAND[0])


def test_holds_any_does_the_same_work_whichever_card_is_held(calls):
    assert len({calls(claims.prove_any, CONTEXT, x, HAND, CARDS[:3], i, i) for i in range(3)}) == 1


def test_a_pass_does_the_same_work_whichever_card_it_is(calls):
    slots = [reencrypt(slot, X, random_scalar()) for slot in HAND]
    assert len({calls(claims.prove_pass, CONTEXT, x, slots[i], CARDS[:3], i, Y) for i in range(3)}) == 1


def test_a_shuffle_does_the_same_work_whatever_the_order(calls):
    def prove(order):
        rho = [random_scalar() for _ in order]
        after = [reencrypt(HAND[j], X, rho_i) for j, rho_i in zip(order, rho, strict=True)]
        prove_shuffle(CONTEXT, X, HAND, after, order, rho)

    assert len({calls(prove, order) for order in itertools.permutations(range(3))}) == 1


@pytest.mark.parametrize("kind", VERIFIERS)
def test_two_proofs_of_one_claim_share_nothing_and_name_no_card(kind):
    def pieces(data):
        return {data[start : start + 12] for start in range(len(data) - 11)}

    first, second = honest(kind)["proof"], honest(kind)["proof"]
    assert pieces(first).isdisjoint(pieces(second) | pieces(pack_points(CARDS[:7])))


@pytest.mark.parametrize("kind", VERIFIERS)
def test_no_nonce_is_used_twice_or_left_out(kind, monkeypatch):
    # The verifier can't tell, but two responses with one nonce give away a relation between their secrets.
    nonces = []
    correct = claims.sigma._correct

    def spy(draft, shortfall, witness):
        nonces.extend(draft.responses)
        return correct(draft, shortfall, witness)

    monkeypatch.setattr(claims.sigma, "_correct", spy)
    honest(kind)
    honest(kind)
    assert len(set(nonces)) == len(nonces) >= 2
    assert min(nonces).bit_length() > 200
