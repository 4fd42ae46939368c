import itertools
import math

import pytest

from p2p_fish.crypto import shuffle as shuffling
from p2p_fish.crypto import sigma
from p2p_fish.crypto.elgamal import Cipher, decrypt, face_up, halves, pack_ciphers
from p2p_fish.crypto.group import IDENTITY, ORDER, G, pack_points, secret_sum, times
from p2p_fish.crypto.shuffle import H, generator, prove_shuffle, shuffle, verify_shuffle
from p2p_fish.crypto.sigma import Witness
from tests.crypto.examples import CARDS, CONTEXT, HAND, X, face_down, holds, x

HALF = pow(2, -1, ORDER)


@pytest.mark.parametrize("count", [0, 1, 2, 52, 125])
def test_shuffles_keep_the_cards_and_change_every_point(count):
    deck = [face_up(card, X) for card in CARDS[:count]]
    for _ in range(2):
        after, proof = shuffle(CONTEXT, X, deck)
        assert holds(verify_shuffle, CONTEXT, X, deck, after, proof)
        assert set(halves(after)).isdisjoint(halves(deck))
        deck = after
    assert sorted(CARDS.index(decrypt(x, cipher)) for cipher in deck) == list(range(count))


def test_every_order_comes_up():
    # A fair shuffle misses one of the six less than once in 10¹⁵ runs.
    orders = {tuple(decrypt(x, cipher) for cipher in shuffle(CONTEXT, X, HAND)[0]) for _ in range(200)}
    assert orders == set(itertools.permutations(CARDS[:3]))


def test_52_cards_and_their_proof_take_8704_bytes():
    after, proof = shuffle(CONTEXT, X, face_down(CARDS[:52]))
    assert len(pack_ciphers(after) + proof) == 8704


def test_a_deck_whose_keys_cancel_can_be_shuffled():
    deck = [face_up(card, X - X) for card in CARDS[:3]]
    assert holds(verify_shuffle, CONTEXT, IDENTITY, deck, *shuffle(CONTEXT, IDENTITY, deck))


A, B, C = HAND


@pytest.mark.parametrize(
    ("after", "order", "valid"),
    [
        pytest.param([C, A, B], [2, 0, 1], True, id="honest"),
        pytest.param([A, A, C], [0, 1, 2], False, id="a copy"),
        pytest.param([A, A, C], [0, 0, 2], False, id="a copy that is committed to"),
        pytest.param([A, B, face_up(CARDS[9], X)], [0, 1, 2], False, id="a card swapped in"),
        pytest.param([A._replace(a=A.a + G), B, C], [0, 1, 2], False, id="a card made unreadable"),
        pytest.param([A._replace(b=A.b + G), B._replace(b=B.b - G), C], [0, 1, 2], False, id="marks"),
        pytest.param([A._replace(b=B.b), B._replace(b=A.b), C], [0, 1, 2], False, id="halves swapped"),
    ],
)
def test_only_the_same_cards_can_be_proved_to_be_a_shuffle(after, order, valid):
    proof = prove_shuffle(CONTEXT, X, HAND, after, order, [0, 0, 0])
    assert holds(verify_shuffle, CONTEXT, X, HAND, after, proof) == valid


def blend_holds(matrix, make_chain, committed=None):
    """Pass off a blend of two cards as a shuffle, by committing to a matrix that need not be a permutation.

    make_chain(seed, u, v) gives the two links as multiples of H. All blinding is left at zero.
    """
    after = face_down(CARDS[:2])
    before = [
        Cipher(*(secret_sum((matrix[i][j], after[i][half]) for i in range(2)) for half in range(2)))
        for j in range(2)
    ]
    committed = committed or matrix
    columns = [secret_sum((committed[i][j], generator(i)) for i in range(2)) for j in range(2)]
    seed, u = shuffling._card_weights(CONTEXT, X, before, after, columns)
    v = [row[0] * u[0] + row[1] * u[1] for row in matrix]
    chain = [H, *(times(link, H) for link in make_chain(seed, u, v))]
    statement, w = shuffling._link_weights(seed, chain)
    relation = shuffling._relation(X, before, after, columns, chain, u, w)
    proof = pack_points(columns + chain[1:]) + sigma.prove(statement, [[relation]], [Witness([0] * 5 + v)])
    return holds(verify_shuffle, CONTEXT, X, before, after, proof)


def true_chain(seed, u, v):
    return v[0], v[0] * v[1]


def chain_that_jumps_to_the_right_product(seed, u, v):
    return v[0], math.prod(u)


def chain_whose_errors_cancel_under_foreseen_weights(seed, u, v):
    _, w = shuffling._link_weights(seed, [H, H, H])
    # Solve w₀(first − v₀) + w₁(Πu − v₁·first) = 0.
    first = (w[0] * v[0] - w[1] * math.prod(u)) * pow(w[0] - w[1] * v[1], -1, ORDER)
    return first, math.prod(u)


BLEND = [[2, -1], [0, 1]]  # its rows add up to one


def test_a_matrix_that_is_a_permutation_passes():
    assert blend_holds([[0, 1], [1, 0]], true_chain)


def test_a_matrix_that_keeps_the_product_but_scales_cards_fails():
    assert not blend_holds([[2, 0], [0, HALF]], true_chain)


def test_committing_to_a_permutation_and_using_another_matrix_fails():
    assert not blend_holds([[2, 0], [0, HALF]], true_chain, committed=[[1, 0], [0, 1]])


@pytest.mark.parametrize(
    "make_chain",
    [true_chain, chain_that_jumps_to_the_right_product, chain_whose_errors_cancel_under_foreseen_weights],
)
def test_a_matrix_that_blends_cards_fails(make_chain):
    assert not blend_holds(BLEND, make_chain)


def test_that_blend_would_pass_if_the_chains_weights_were_foreseen(monkeypatch):
    link_weights = shuffling._link_weights
    monkeypatch.setattr(shuffling, "_link_weights", lambda seed, chain: link_weights(seed, [H, H, H]))
    assert blend_holds(BLEND, chain_whose_errors_cancel_under_foreseen_weights)


def test_the_cards_weights_depend_on_both_decks_and_the_commitment():
    given = [CONTEXT, X, HAND, HAND, CARDS[:3]]
    others = [b"", G, HAND[::-1], HAND[::-1], CARDS[1:4]]
    variants = [given, *([*given[:i], other, *given[i + 1 :]] for i, other in enumerate(others))]
    weights = [weight for variant in variants for weight in shuffling._card_weights(*variant)[1]]
    assert len(set(weights)) == 3 * len(variants)
    assert max(weights).bit_length() > 120
