"""One prover for every proof: linear relations (Camenisch-Stadler) with OR (Cramer-Damgård-Schoenmakers).

An equation says P = Σ wₖ·Q for public points P and Q and secret scalars wₖ. A relation is some equations
that share their secrets. A clause is some relations, its branches, of which at least one holds. A proof
shows that each of its clauses holds, and nothing else: not the secrets, and not which branches.

Each branch has a challenge e and a response zₖ for each secret, and they give each of its equations the
commitment Σ zₖ·Q + e·P. The hash of all commitments is the proof's challenge, and the challenges of a
clause's branches must XOR to it. So in each clause one challenge is out of the prover's hands, and only
the secrets can answer it with the commitments unchanged.
"""

import functools
import operator
import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from p2p_fish.crypto.group import (
    SCALAR_SIZE,
    Point,
    ProofError,
    Term,
    pack_points,
    pack_scalar,
    parse_scalar,
    public_sum,
    random_scalar,
    secret_sum,
)
from p2p_fish.crypto.hashing import digest

CHALLENGE_SIZE = 16

# A public point may be given as the terms of a sum. It is never worked out on its own: its scalars are
# multiplied into those of the commitment, which saves a multiplication for each term.
Public = Point | list[Term]


class Equation(NamedTuple):
    """left = Σ secrets[k]·Q, over each (k, Q) of `right`."""

    left: Public
    right: Sequence[tuple[int, Public]]


class Relation(NamedTuple):
    secret_count: int
    equations: list[Equation]


class Witness(NamedTuple):
    """Why a clause holds."""

    secrets: Sequence[int]
    branch: int = 0


Clause = Sequence[Relation]


class _Answer(NamedTuple):
    challenge: int
    responses: list[int]


def prove(statement: bytes, clauses: Sequence[Clause], witnesses: Sequence[Witness]) -> bytes:
    """Return a proof. `statement` must hash the context and every point that the clauses are made from."""
    # Every branch starts as a made-up answer, the true one too, so the work is the same whichever is true.
    drafts = [[_draft(branch, alone=len(clause) == 1) for branch in clause] for clause in clauses]
    commitments = [
        secret_sum(_commitment_terms(equation, answer))
        for clause, answers in zip(clauses, drafts, strict=True)
        for branch, answer in zip(clause, answers, strict=True)
        for equation in branch.equations
    ]
    challenge = _challenge(statement, commitments)

    proof = [challenge.to_bytes(CHALLENGE_SIZE, "big")]
    for answers, witness in zip(drafts, witnesses, strict=True):
        if answers:  # a clause with no branch is false, and has nothing to answer
            shortfall = challenge ^ _xor(answer.challenge for answer in answers)
            answers[witness.branch] = _correct(answers[witness.branch], shortfall, witness)
        proof += [answer.challenge.to_bytes(CHALLENGE_SIZE, "big") for answer in answers[:-1]]
        proof += [pack_scalar(z) for answer in answers for z in answer.responses]
    return b"".join(proof)


def verify(statement: bytes, clauses: Sequence[Clause], proof: bytes) -> None:
    """Raise ProofError unless `proof` shows every clause to hold."""
    if not all(clauses):
        raise ProofError("a proof chooses from nothing")
    challenge, answered = _parse(proof, clauses)
    commitments = [
        public_sum(_commitment_terms(equation, answer))
        for branch, answer in answered
        for equation in branch.equations
    ]
    if _challenge(statement, commitments) != challenge:
        raise ProofError("a proof does not hold")


def short_hash(label: str, *parts: bytes) -> int:
    """Return a 128-bit number that nobody can foresee before the parts are fixed."""
    return int.from_bytes(digest(label, *parts)[:CHALLENGE_SIZE], "big")


def _challenge(statement: bytes, commitments: list[Point]) -> int:
    return short_hash("challenge", statement, pack_points(commitments))


def _commitment_terms(equation: Equation, answer: _Answer) -> list[Term]:
    """Return the terms of Σ zₖ·Q + e·P."""
    scaled = [(answer.responses[k], point) for k, point in equation.right]
    if answer.challenge:
        scaled.append((answer.challenge, equation.left))
    terms = []
    for scalar, public in scaled:
        if isinstance(public, Point):
            terms.append((scalar, public))
        else:
            terms += [(scalar * factor, point) for factor, point in public]
    return terms


def _draft(branch: Relation, alone: bool) -> _Answer:
    # A branch alone has no others to hide among, and e = 0 saves it a multiplication in each equation.
    challenge = 0 if alone else secrets.randbits(8 * CHALLENGE_SIZE)
    return _Answer(challenge, [random_scalar() for _ in range(branch.secret_count)])


def _correct(draft: _Answer, shortfall: int, witness: Witness) -> _Answer:
    """Return the answer with the same commitments to another challenge: zₖ′ = zₖ + (e − e′)·wₖ."""
    challenge = draft.challenge ^ shortfall
    step = draft.challenge - challenge
    return _Answer(challenge, [z + step * w for z, w in zip(draft.responses, witness.secrets, strict=True)])


def _parse(proof: bytes, clauses: Sequence[Clause]) -> tuple[int, list[tuple[Relation, _Answer]]]:
    """Return the proof's challenge, and every branch with its answer."""
    position = 0

    def take(size: int) -> bytes:
        nonlocal position
        position += size
        if position > len(proof):
            raise ProofError("a proof is too short")
        return proof[position - size : position]

    challenge = int.from_bytes(take(CHALLENGE_SIZE), "big")
    answered = []
    for clause in clauses:
        challenges = [int.from_bytes(take(CHALLENGE_SIZE), "big") for _ in clause[1:]]
        challenges.append(challenge ^ _xor(challenges))
        for branch, e in zip(clause, challenges, strict=True):
            responses = [parse_scalar(take(SCALAR_SIZE), allow_zero=True) for _ in range(branch.secret_count)]
            answered.append((branch, _Answer(e, [*responses])))
    if position < len(proof):
        raise ProofError("a proof is too long")
    return challenge, answered


def _xor(numbers: Iterable[int]) -> int:
    return functools.reduce(operator.xor, numbers, 0)
