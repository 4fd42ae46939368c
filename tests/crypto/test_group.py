import copy

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from p2p_fish.crypto.elgamal import decrypt, encrypt, face_up, pack_ciphers, parse_ciphers, reencrypt
from p2p_fish.crypto.group import (
    IDENTITY,
    ORDER,
    G,
    Point,
    ProofError,
    card_point,
    pack_points,
    pack_scalar,
    parse_points,
    parse_scalar,
    point_sum,
    public_sum,
    random_scalar,
    secret_sum,
    times,
)
from p2p_fish.crypto.hashing import digest
from tests.crypto import reference
from tests.crypto.examples import CARDS, HAND, X, Y, x, y

M = CARDS[0]
scalars = st.sampled_from([0, 1, -1, ORDER, ORDER - 1]) | st.integers(-(2**300), 2**300)
points = st.sampled_from([IDENTITY, G, Point.parse(bytes(G)), -G, M, -M, CARDS[1]])


@pytest.mark.slow
@given(st.lists(st.tuples(scalars, points), max_size=4))
@example([(5, M), (-5, M)])
@example([(5, M), (5, -M), (1, G)])
def test_both_kinds_of_sum_agree_with_schoolbook_arithmetic(terms):
    expected = reference.encode(reference.total((k, reference.decode(bytes(p))) for k, p in terms))
    assert bytes(secret_sum(terms)) == bytes(public_sum(terms)) == expected


def test_the_identity_is_a_point_like_any_other():
    assert M - M == point_sum([]) == times(0, M) == times(7, IDENTITY) == -IDENTITY == IDENTITY
    assert M + IDENTITY == IDENTITY - -M == point_sum([G, -G, M]) == M
    assert Point.parse(bytes(M - M)) == IDENTITY


def test_arithmetic_leaves_its_operands_alone():
    point = M + G
    _ = -point, times(3, point), public_sum([(3, point)]), point + point
    assert point == M + G


def test_equal_points_are_one_key_however_they_were_made():
    assert len({M + M, times(2, M), Point.parse(bytes(M + M)), copy.deepcopy(M + M)}) == 1
    assert M != -M
    assert bytes(M) != M


def test_a_point_does_not_print_its_value():
    assert repr(CARDS[0]) == repr(CARDS[1])


@pytest.mark.parametrize(
    "data",
    [
        b"",
        bytes(32),
        bytes(34),
        bytes(G)[:-1],
        bytes(G) + b"\0",
        b"\0" + bytes(G)[1:],
        b"\4" + bytes(G)[1:],
        b"\4" + reference.G[0].to_bytes(32) + reference.G[1].to_bytes(32),
        b"\2" + bytes(32),
        b"\2" + (5).to_bytes(32),  # not on the curve
        b"\2" + (reference.P + 1).to_bytes(32),  # a second name for x = 1, which is on it
    ],
)
def test_what_is_not_the_one_encoding_of_a_point_is_refused(data):
    with pytest.raises(ProofError):
        Point.parse(data)


@pytest.mark.parametrize("data", [b"", b"\1" * 31, b"\0" + b"\1" * 32, bytes(32), ORDER.to_bytes(32)])
def test_a_scalar_out_of_range_is_refused(data):
    with pytest.raises(ProofError):
        parse_scalar(data)


def test_scalars_and_lists_come_back_as_they_were_packed():
    assert [parse_scalar(pack_scalar(k)) for k in (1, ORDER - 1)] == [1, ORDER - 1]
    assert parse_points(pack_points([G, IDENTITY, M]), 3) == [G, IDENTITY, M]
    assert parse_ciphers(pack_ciphers(HAND), 3) == HAND
    assert parse_points(b"", 0) == parse_ciphers(b"", 0) == []


@pytest.mark.parametrize("count", [-1, 0, 2, 4, 10**12])
def test_a_list_of_another_length_is_refused(count):
    with pytest.raises(ProofError):
        parse_ciphers(pack_ciphers(HAND), count)


def test_parts_of_a_hash_do_not_run_together():
    inputs = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b""), ("abc",)]
    assert len({digest(*parts) for parts in inputs}) == len(inputs)


def test_each_card_of_each_deck_has_its_own_point():
    assert len({*CARDS, card_point("other", "1"), card_point("test1", "")}) == len(CARDS) + 2


def test_only_the_whole_key_decrypts():
    cipher = reencrypt(encrypt(M, X + Y, random_scalar()), X + Y, random_scalar())
    assert decrypt(x + y, cipher) == decrypt(x, face_up(M, X)) == M
    assert M not in (decrypt(x, cipher), decrypt(y, cipher))
