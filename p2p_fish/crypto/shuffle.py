"""The proved shuffle (Terelius-Wikström): the same cards under the same key, in an order that nobody sees.

Position i of the new deck takes card π(i) of the old, re-encrypted with ρᵢ.

1. The shuffler commits to π, with Cⱼ = rⱼG + Hᵢ where j = π(i).
2. The hash of everything so far gives each old card a weight uⱼ. Let vᵢ = u[π(i)].
3. The shuffler commits to the running product of the vᵢ, with the chain Dᵢ = dᵢG + vᵢDᵢ₋₁, from D₋₁ = H.
4. The hash of everything so far gives each link a weight wᵢ, which makes one equation of the whole chain.
   That is sound because v is fixed before w, by C and u.
5. One linear relation shows that C holds a matrix whose rows add up to one, that this matrix takes u to v,
   and that Πv = Πu, which for unforeseen u only a permutation can do; and that the new deck weighted by v
   is a re-encryption of the old deck weighted by u.
"""

import functools
import secrets
from collections.abc import Iterable, Sequence

from p2p_fish.crypto import sigma
from p2p_fish.crypto.elgamal import Cipher, pack_ciphers, reencrypt
from p2p_fish.crypto.group import (
    ORDER,
    G,
    Point,
    ProofError,
    Scalar,
    Term,
    hash_to_point,
    pack_points,
    point_sum,
    random_scalar,
    secret_sum,
    split_points,
    times,
)
from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.sigma import Equation, Public, Relation, Witness

H = hash_to_point("chain-base")


@functools.cache
def generator(i: int) -> Point:
    """Return Hᵢ. Whoever knew a relation between these could open C in two ways, so each is hashed."""
    return hash_to_point("generator", i.to_bytes(4, "big"))


def shuffle(context: bytes, key: Point, cards: Sequence[Cipher]) -> tuple[list[Cipher], bytes]:
    """Return the cards in a secret random order, and the proof that they are the same cards."""
    order = list(range(len(cards)))
    secrets.SystemRandom().shuffle(order)
    rho = [random_scalar() for _ in cards]
    after = [reencrypt(cards[j], key, rho_i) for j, rho_i in zip(order, rho, strict=True)]
    return after, prove_shuffle(context, key, cards, after, order, rho)


def seeded_mix(
    seed: bytes, key: Point, cards: Sequence[Cipher]
) -> tuple[list[Cipher], list[int], list[Scalar]]:
    """Return the cards in the order that a secret seed gives, with that order and ρ, for `prove_shuffle`."""
    order = sorted(range(len(cards)), key=lambda j: digest("mix-order", seed, j.to_bytes(4)))
    rho = [Scalar(int.from_bytes(digest("mix-rho", seed, j.to_bytes(4))) % (ORDER - 1) + 1) for j in order]
    return [reencrypt(cards[j], key, rho_i) for j, rho_i in zip(order, rho, strict=True)], order, rho


def prove_shuffle(
    context: bytes,
    key: Point,
    before: Sequence[Cipher],
    after: Sequence[Cipher],
    order: Sequence[int],
    rho: Sequence[int],
) -> bytes:
    """Prove that after[i] is before[order[i]], re-encrypted with rho[i]."""
    r = [random_scalar() for _ in before]
    columns = [times(r_j, G) for r_j in r]
    for i, j in enumerate(order):
        columns[j] += generator(i)

    seed, u = _card_weights(context, key, before, after, columns)
    v = [u[j] for j in order]

    d = [random_scalar() for _ in before]
    chain = [H]
    d_total = 0  # the last link is d_total·G + (Πv)·H
    for d_i, v_i in zip(d, v, strict=True):
        chain.append(secret_sum([(d_i, G), (v_i, chain[-1])]))
        d_total = (d_i + v_i * d_total) % ORDER

    statement, w = _link_weights(seed, chain)
    witness = Witness([sum(r), _dot(u, r), -_dot(v, rho), d_total, _dot(w, d), *v])
    relation = _relation(key, before, after, columns, chain, u, w)
    return pack_points(columns + chain[1:]) + sigma.prove(statement, [[relation]], [witness])


def verify_shuffle(
    context: bytes, key: Point, before: Sequence[Cipher], after: Sequence[Cipher], proof: bytes
) -> None:
    if len(after) != len(before):
        raise ProofError("a shuffle changes the number of cards")
    columns, rest = split_points(proof, len(before))
    links, rest = split_points(rest, len(before))
    chain = [H, *links]
    seed, u = _card_weights(context, key, before, after, columns)
    statement, w = _link_weights(seed, chain)
    sigma.verify(statement, [[_relation(key, before, after, columns, chain, u, w)]], rest)


def _card_weights(
    context: bytes, key: Point, before: Sequence[Cipher], after: Sequence[Cipher], columns: list[Point]
) -> tuple[bytes, list[int]]:
    """Return the hash of all that comes before u, and u."""
    decks = pack_ciphers(before), pack_ciphers(after)
    seed = digest("shuffle-seed", context, bytes(key), *decks, pack_points(columns))
    return seed, _weights(seed, len(before))


def _link_weights(seed: bytes, chain: list[Point]) -> tuple[bytes, list[int]]:
    """Return the hash of all that comes before w, which is the whole statement, and w."""
    statement = digest("proof-shuffle", seed, pack_points(chain[1:]))
    return statement, _weights(statement, len(chain) - 1)


def _weights(seed: bytes, count: int) -> list[int]:
    return [sigma.short_hash("shuffle-weight", seed, i.to_bytes(4, "big")) for i in range(count)]


def _relation(
    key: Point,
    before: Sequence[Cipher],
    after: Sequence[Cipher],
    columns: list[Point],
    chain: list[Point],
    u: list[int],
    w: list[int],
) -> Relation:
    n = len(before)
    # The secrets, by their numbers.
    r_sum, r_by_u, rho_by_v, d_total, d_by_w = range(5)
    v = range(5, 5 + n)

    def by_u(points: Iterable[Point]) -> list[Term]:
        return list(zip(u, points, strict=True))

    def by_v(points: Iterable[Public]) -> list[tuple[int, Public]]:
        return list(zip(v, points, strict=True))

    generators = [generator(i) for i in range(n)]
    u_product = functools.reduce(lambda product, u_j: product * u_j % ORDER, u, 1)
    links = list(zip(w, chain[1:], strict=True))  # wᵢDᵢ
    links_before = [[term] for term in zip(w, chain[:-1], strict=True)]  # wᵢDᵢ₋₁
    equations = [
        Equation(point_sum(columns) - point_sum(generators), [(r_sum, G)]),
        Equation(by_u(columns), [(r_by_u, G), *by_v(generators)]),
        Equation(by_u(old.a for old in before), [(rho_by_v, G), *by_v(new.a for new in after)]),
        Equation(by_u(old.b for old in before), [(rho_by_v, key), *by_v(new.b for new in after)]),
        Equation([(1, chain[-1]), (-u_product, H)], [(d_total, G)]),
        Equation(links, [(d_by_w, G), *by_v(links_before)]),
    ]
    return Relation(5 + n, equations)


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(left, right, strict=True))
