"""The proved shuffle (Terelius-Wikström): the same cards under the same key, in an order that nobody sees.

Position i of the new deck takes card π(i) of the old, re-encrypted with ρᵢ.

1. The shuffler commits to π, with Cⱼ = rⱼG + Hᵢ where j = π(i).
2. The hash of everything so far gives each old card a weight uⱼ. Let vᵢ = u[π(i)].
3. The shuffler commits to the running product of the vᵢ, with the chain Dᵢ = dᵢG + vᵢDᵢ₋₁, from D₋₁ = H.
4. One linear relation shows that C holds a matrix whose rows add up to one, that this matrix takes u to v,
   and that Πv = Πu, which for unforeseen u only a permutation can do; and that the new deck weighted by v
   is a re-encryption of the old deck weighted by u.
"""

import functools
import secrets
from collections.abc import Sequence

from p2p_fish.crypto import sigma
from p2p_fish.crypto.elgamal import Cipher, pack_ciphers, reencrypt
from p2p_fish.crypto.group import (
    ORDER,
    G,
    Point,
    ProofError,
    hash_to_point,
    pack_points,
    point_sum,
    random_scalar,
    secret_sum,
    split_points,
    times,
)
from p2p_fish.crypto.hashing import digest
from p2p_fish.crypto.sigma import Equation, Relation, Witness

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

    seed, u = _weights(context, key, before, after, columns)
    v = [u[j] for j in order]

    d = [random_scalar() for _ in before]
    chain = [H]
    d_total = 0  # the last link is d_total·G + (Πv)·H
    for d_i, v_i in zip(d, v, strict=True):
        chain.append(secret_sum([(d_i, G), (v_i, chain[-1])]))
        d_total = (d_i + v_i * d_total) % ORDER

    witness = Witness([sum(r), d_total, _dot(u, r), -_dot(v, rho), *v, *d])
    relation = _relation(key, before, after, columns, u, chain)
    return pack_points(columns + chain[1:]) + sigma.prove(_statement(seed, chain), [[relation]], [witness])


def verify_shuffle(
    context: bytes, key: Point, before: Sequence[Cipher], after: Sequence[Cipher], proof: bytes
) -> None:
    if len(after) != len(before):
        raise ProofError("a shuffle changes the number of cards")
    columns, rest = split_points(proof, len(before))
    links, rest = split_points(rest, len(before))
    chain = [H, *links]
    seed, u = _weights(context, key, before, after, columns)
    sigma.verify(_statement(seed, chain), [[_relation(key, before, after, columns, u, chain)]], rest)


def _weights(
    context: bytes, key: Point, before: Sequence[Cipher], after: Sequence[Cipher], columns: list[Point]
) -> tuple[bytes, list[int]]:
    """Return the hash of all that is fixed before the weights, and the weights u."""
    decks = pack_ciphers(before), pack_ciphers(after)
    seed = digest("shuffle-seed", context, bytes(key), *decks, pack_points(columns))
    return seed, [sigma.short_hash("shuffle-weight", seed, j.to_bytes(4, "big")) for j in range(len(before))]


def _statement(seed: bytes, chain: list[Point]) -> bytes:
    return digest("proof-shuffle", seed, pack_points(chain[1:]))


def _relation(
    key: Point,
    before: Sequence[Cipher],
    after: Sequence[Cipher],
    columns: list[Point],
    u: list[int],
    chain: list[Point],
) -> Relation:
    n = len(before)
    # The secrets, by their numbers.
    r_sum, d_total, r_weighted, rho_weighted = range(4)
    v, d = range(4, 4 + n), range(4 + n, 4 + 2 * n)

    def by_u(points: Sequence[Point]) -> list[tuple[int, Point]]:
        return list(zip(u, points, strict=True))

    def by_v(points: Sequence[Point]) -> list[tuple[int, Point]]:
        return list(zip(v, points, strict=True))

    generators = [generator(i) for i in range(n)]
    u_product = functools.reduce(lambda product, u_j: product * u_j % ORDER, u, 1)
    equations = [
        Equation(point_sum(columns) - point_sum(generators), [(r_sum, G)]),
        Equation([(1, chain[-1]), (-u_product, H)], [(d_total, G)]),
        Equation(by_u(columns), [(r_weighted, G), *by_v(generators)]),
        Equation(by_u([old.a for old in before]), [(rho_weighted, G), *by_v([new.a for new in after])]),
        Equation(by_u([old.b for old in before]), [(rho_weighted, key), *by_v([new.b for new in after])]),
        *(Equation(chain[i + 1], [(d[i], G), (v[i], chain[i])]) for i in range(n)),
    ]
    return Relation(4 + 2 * n, equations)


def _dot(left: Sequence[int], right: Sequence[int]) -> int:
    return sum(a * b for a, b in zip(left, right, strict=True))
