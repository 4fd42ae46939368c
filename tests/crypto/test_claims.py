"""True claims hold and lies fail, also when the liar builds the proof by hand."""

import itertools

import pytest

from p2p_fish.crypto import claims, sigma
from p2p_fish.crypto.elgamal import Cipher, decrypt, encrypt, face_up
from p2p_fish.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    pack_points,
    public_key,
    random_scalar,
    secret_sum,
    times,
)
from p2p_fish.crypto.sigma import Witness
from tests.crypto.examples import CARDS, CONTEXT, HAND, X, Y, face_down, holds, x, y


def test_a_key_that_cancels_another_cannot_be_proved():
    rogue = X - Y  # with Y, the pile's key would be X alone
    assert not holds(
        claims.verify_key, CONTEXT, rogue, sigma.prove(*claims._key(CONTEXT, rogue), [Witness([x])])
    )


def test_a_key_of_zero_is_refused():
    assert not holds(claims.verify_key, CONTEXT, IDENTITY, claims.prove_key(CONTEXT, 0))


def test_a_proof_of_one_kind_is_not_a_proof_of_another():
    # With no cards, these three have the same equation.
    proof = claims.prove_key(CONTEXT, x)
    assert not holds(claims.verify_shares, CONTEXT, X, [], [], proof)
    assert not holds(claims.verify_show, CONTEXT, X, [], [], proof)


def test_the_others_shares_leave_a_card_under_the_drawers_key():
    (top,) = face_down(CARDS[:1], X + Y)
    (share,), _ = claims.prove_shares(CONTEXT, x, [top])
    assert decrypt(y, Cipher(top.a, top.b - share)) == CARDS[0]


def test_false_shares_fail():
    true, _ = claims.prove_shares(CONTEXT, x, HAND)
    other, _ = claims.prove_shares(CONTEXT, y, HAND)
    cancelling = [true[0] + G, true[1] - G, true[2]]
    for shares, secret in [(other, x), (other, y), (cancelling, x), (true[:2], x), ([*true, G], x)]:
        proof = sigma.prove(*claims._shares(CONTEXT, X, HAND, shares), [Witness([secret])])
        assert not holds(claims.verify_shares, CONTEXT, X, HAND, shares, proof)


@pytest.mark.parametrize("numbers", [(0, 1, 3), (1, 0, 2), (0, 0, 2), (0, 1), (0, 1, 2, 3)])
def test_showing_other_cards_than_the_slots_hold_fails(numbers):
    cards = [CARDS[number] for number in numbers]
    assert not holds(claims.verify_show, CONTEXT, X, HAND, cards, claims.prove_show(CONTEXT, x, HAND, cards))


def test_holds_any_is_proved_by_a_slot_with_its_own_card_and_no_other_way():
    among = [CARDS[2], CARDS[9], CARDS[0], CARDS[1]]
    for slot, card in itertools.product(range(3), range(4)):
        proof = claims.prove_any(CONTEXT, x, HAND, among, slot, card)
        assert holds(claims.verify_any, CONTEXT, X, HAND, among, proof) == (CARDS[slot] == among[card])


def test_holds_any_works_with_one_slot_and_one_card():
    proof = claims.prove_any(CONTEXT, x, HAND[:1], CARDS[:1], 0, 0)
    assert holds(claims.verify_any, CONTEXT, X, HAND[:1], CARDS[:1], proof)


@pytest.mark.parametrize("among", [CARDS[5:9], []])
def test_holds_any_fails_for_a_true_copy_of_a_card_that_was_not_named(among):
    rho = random_scalar()
    copy = encrypt(CARDS[0], X, rho)
    answer = sigma.prove(*claims._any(CONTEXT, X, HAND, among, copy), [Witness([x]), Witness([rho])])
    assert not holds(claims.verify_any, CONTEXT, X, HAND, among, pack_points(copy) + answer)


def test_an_empty_hand_holds_none_and_never_any():
    assert holds(claims.verify_none, CONTEXT, X, [], CARDS[:4], claims.prove_none(CONTEXT, x, [], CARDS[:4]))
    proof = claims.prove_any(CONTEXT, x, [], CARDS[:4], 0, 0)
    assert not holds(claims.verify_any, CONTEXT, X, [], CARDS[:4], proof)


def test_empty_lists_are_proved_like_any_others():
    assert holds(claims.verify_shares, CONTEXT, X, [], *claims.prove_shares(CONTEXT, x, []))
    assert holds(claims.verify_show, CONTEXT, X, [], [], claims.prove_show(CONTEXT, x, [], []))
    assert holds(claims.verify_none, CONTEXT, X, HAND, [], claims.prove_none(CONTEXT, x, HAND, []))
    assert holds(claims.verify_blind, CONTEXT, [], *claims.prove_blind(CONTEXT, []))


@pytest.mark.parametrize("hand", [HAND, HAND[:1], HAND[::-1]])
def test_denying_a_card_that_is_held_fails(hand):
    among = [CARDS[7], CARDS[0], CARDS[8]]
    assert not holds(claims.verify_none, CONTEXT, X, hand, among, claims.prove_none(CONTEXT, x, hand, among))


def denial_holds(t, u, named, held):
    """Deny CARDS[0], which is in the one slot, with tags and secrets of the liar's choice."""
    hand, among = HAND[:1], CARDS[:1]
    claim = claims._none(CONTEXT, X, hand, among, public_key(t), [named], [held])
    proof = pack_points([public_key(t), named, held]) + sigma.prove(*claim, [Witness([t, u])])
    return holds(claims.verify_none, CONTEXT, X, hand, among, proof)


def test_a_denial_with_a_false_tag_fails():
    t = random_scalar()
    tag = times(t, CARDS[0])
    assert not denial_holds(t, -t * x, tag + G, tag)
    assert not denial_holds(t, -t * x, tag, tag + G)


def test_a_denial_with_a_multiplier_of_zero_fails_even_with_no_tags_to_collide():
    claim = claims._none(CONTEXT, X, [], CARDS[:1], IDENTITY, [IDENTITY], [])
    proof = pack_points([IDENTITY, IDENTITY]) + sigma.prove(*claim, [Witness([0, 0])])
    assert not holds(claims.verify_none, CONTEXT, X, [], CARDS[:1], proof)


def test_a_denial_that_decrypts_with_another_key_fails():
    t = random_scalar()
    assert not denial_holds(t, -t * y, times(t, CARDS[0]), times(t, decrypt(y, HAND[0])))


@pytest.mark.parametrize("weights", [(1, 1), (2**127 + 5, 2**126 + 9)])
def test_a_denial_whose_secret_is_picked_to_fit_a_weighted_sum_fails(weights):
    # U = aM and V = bM differ, yet t = (w₁a + w₂b) / (w₁ + w₂) satisfies the sum of their equations.
    (w1, w2), a, b = weights, random_scalar(), random_scalar()
    card, slot = CARDS[0], HAND[0]
    named, held = times(a, card), times(b, card)
    t = (w1 * a + w2 * b) * pow(w1 + w2, -1, ORDER) % ORDER
    u = -t * x
    weighted = secret_sum([(w1 * t, card), (w2 * t, slot.b), (w2 * u, slot.a)])
    assert secret_sum([(w1, named), (w2, held)]) == weighted
    assert not denial_holds(t, u, named, held)


def test_a_passed_card_opens_for_the_receiver_alone():
    passed, proof = claims.prove_pass(CONTEXT, x, HAND[1], CARDS[:25], 1, Y)
    assert holds(claims.verify_pass, CONTEXT, X, HAND[1], CARDS[:25], Y, passed, proof)
    assert decrypt(y, passed) == CARDS[1]
    assert {passed.b, decrypt(x, passed), decrypt(random_scalar(), passed)}.isdisjoint(CARDS)


def test_passing_a_card_that_is_not_in_the_slot_fails():
    passed, proof = claims.prove_pass(CONTEXT, x, HAND[1], CARDS[:4], 3, Y)
    assert not holds(claims.verify_pass, CONTEXT, X, HAND[1], CARDS[:4], Y, passed, proof)


@pytest.mark.parametrize(
    ("among", "key", "shift", "valid"),
    [
        pytest.param(CARDS[:4], Y, IDENTITY, True, id="honest"),
        pytest.param(CARDS[4:8], Y, IDENTITY, False, id="not among those named"),
        pytest.param([], Y, IDENTITY, False, id="none named"),
        pytest.param(CARDS[:4], X, IDENTITY, False, id="under another key"),
        pytest.param(CARDS[:4], Y, G, False, id="unreadable"),
    ],
)
def test_the_card_in_the_slot_passes_only_if_named_and_readable(among, key, shift, valid):
    rho = random_scalar()
    a, b = encrypt(CARDS[0], key, rho)
    passed = Cipher(a + shift, b)
    claim = claims._pass(CONTEXT, X, HAND[0], among, Y, passed)
    proof = sigma.prove(*claim, [Witness([x, rho]), Witness([rho])])
    assert holds(claims.verify_pass, CONTEXT, X, HAND[0], among, Y, passed, proof) == valid


def test_a_pass_that_decrypts_with_another_key_fails():
    (slot,), rho = face_down(CARDS[:1], Y), random_scalar()
    passed = encrypt(CARDS[0], Y, rho)
    claim = claims._pass(CONTEXT, X, slot, CARDS[:4], Y, passed)
    proof = sigma.prove(*claim, [Witness([y, rho]), Witness([rho])])
    assert not holds(claims.verify_pass, CONTEXT, X, slot, CARDS[:4], Y, passed, proof)


def test_a_receivers_key_cannot_be_picked_to_turn_one_card_into_another():
    # Under this key, CARDS[1] masked with ρ is CARDS[0] masked with ρ + 1.
    receiver, rho = CARDS[1] - CARDS[0], random_scalar()
    passed = encrypt(CARDS[1], receiver, rho)
    claim = claims._pass(CONTEXT, X, HAND[0], CARDS[1:4], receiver, passed)
    proof = sigma.prove(*claim, [Witness([x, rho + 1]), Witness([rho])])
    assert not holds(claims.verify_pass, CONTEXT, X, HAND[0], CARDS[1:4], receiver, passed, proof)


def test_blinded_cards_match_when_equal_and_mean_nothing_else():
    after, _ = claims.prove_blind(CONTEXT, [*face_down(CARDS[:2]), face_up(CARDS[0], X)])
    tags = [decrypt(x, cipher) for cipher in after]
    assert tags[0] == tags[2] != tags[1]
    assert set(tags).isdisjoint(CARDS)


@pytest.mark.parametrize(
    ("multipliers", "valid"),
    [
        ([(5, 5), (5, 5), (5, 5)], True),
        ([(5, 5), (5, 5), (6, 6)], False),
        ([(5, 5), (5, 6), (5, 5)], False),
        ([(5, 5), (6, 5), (5, 5)], False),
        ([(5, 5), (5, 5)], False),
        ([(0, 0), (0, 0), (0, 0)], False),
    ],
)
def test_blinding_needs_one_nonzero_multiplier_for_every_point(multipliers, valid):
    s = multipliers[0][0]
    after = [Cipher(times(j, a), times(k, b)) for (j, k), (a, b) in zip(multipliers, HAND, strict=False)]
    answer = sigma.prove(*claims._blind(CONTEXT, HAND, after, public_key(s)), [Witness([s])])
    assert holds(claims.verify_blind, CONTEXT, HAND, after, bytes(public_key(s)) + answer) == valid
