"""Agreeing on the next round, in memory: honest people, lost and late notes, and a host who cheats."""

import random

import pytest
from msgspec.structs import replace

from p2p_fish.crypto.identity import Identity
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.next_round.negotiation import Negotiation
from p2p_fish.table.next_round.terms import Ending, Terms, same_again
from p2p_fish.table.next_round.votes import Agreement, Entrant, NextRoundVote, NextRoundVotes, Signed
from p2p_fish.table.standing import MAX_TALLY, Standing
from p2p_fish.table.wire import Malformed
from tests.table.helpers import make_charter


class Person:
    """Agrees only when told to, and keeps a list of the rules that they were shown at that moment."""

    def __init__(self, lobby, identity):
        self.lobby, self.identity, self.key = lobby, identity, identity.public
        self.book = NextRoundVotes(lobby.last.table)
        self.talks = Negotiation(lobby.last, identity, self.book, 60, lambda bot: False, pinned_game)
        self.away, self.consented, self.began = set(), [], None
        self.review()

    def review(self):
        if not self.began:
            self.talks.review(self.lobby.ending.stayers, self.lobby.ending, self.away, self.lobby.now)
            if self.talks.unsent:
                self.book.write(self.identity, self.talks.mine, 0)
            self.began = self.talks.agreement()

    def agree(self):
        self.talks.agree()
        self.consented.append(self.talks.terms.proposal.rules)
        self.review()

    def propose(self, battles):
        if self.talks.has_agreed(self.key):
            self.consented.append(rules(battles))
        self.talks.propose(replace(self.talks.terms.proposal, rules=rules(battles)))
        self.review()

    def hear(self, other):
        for blob in list(other.book.blobs.values()):
            self.book.learn(blob, self.lobby.last.keys)
        if other.began and not self.began:
            self.talks.hear(other.began, other.key)
        self.review()

    @property
    def playing(self):
        return self.began and Charter.decode(self.began.charter, pinned_game)


class Lobby:
    def __init__(self, people=3, tally=None):
        self.last, identities = make_charter(people, "war")
        standing = Standing(1, tally or {"Ben": 1})
        self.ending, self.now = Ending(bytes(32), frozenset(self.last.seats), self.last.seats, standing), 0
        self.people = [Person(self, each) for each in identities]

    def forged(self, author, serial, battles, /, turns=None, **changes):
        """A note in which the author proposes these rules and is ready for them; with `turns`, has signed."""
        proposal = replace(same_again(self.last), changes=1, rules=rules(battles), **changes)
        terms = Terms(self.last, self.ending.stayers, proposal, pinned_game)
        charter = terms.charter(self.ending).id
        signed = turns and Signed.by(author.identity, charter, turns)
        note = NextRoundVote(author.key, 0, self.last.id, proposal, terms.id, (), charter, serial, signed)
        book = NextRoundVotes(self.last.table)
        book.write(author.identity, note, serial)
        return book.blobs[author.key]


def completed(host, *guests):
    """The agreement that a host can make of what the guests have last signed."""
    charter, turns = guests[0].talks.charter, guests[0].talks.mine.signed.turns
    signatures = [Signed.by(host.identity, charter.id, turns), *(each.talks.mine.signed for each in guests)]
    return Agreement(charter.encode(), turns, tuple(each.signature for each in signatures))


def rules(battles):
    return (("battles", str(battles)),)


def tell(person, blob):
    person.book.learn(blob, person.lobby.last.keys)
    person.review()


def gossip(*people):
    for _ in range(4):
        for one in people:
            for other in people:
                one.hear(other)


@pytest.mark.parametrize("serials", [(1, 1), (1, 2)], ids=["one serial", "two serials"])
def test_a_host_with_two_sets_of_terms_gets_neither_dealt_until_all_have_agreed_to_one(serials):
    lobby = Lobby()
    ann, ben, cy = lobby.people
    for person, serial, battles in zip((ben, cy), serials, (2, 9), strict=True):
        tell(person, lobby.forged(ann, serial, battles))
        person.agree()
    gossip(ben, cy)
    assert not ben.began and not cy.began and ben.talks.terms == cy.talks.terms
    (asked_again,) = [each for each in (ben, cy) if not each.talks.has_agreed(each.key)]
    asked_again.agree()
    gossip(ben, cy)
    ben.talks.hear(completed(ann, ben, cy), ann.key)
    gossip(ben, cy)
    assert ben.playing == cy.playing
    assert all(tuple(ben.playing.rules.values.items()) in each.consented for each in (ben, cy))


def test_a_host_who_collects_two_agreements_cannot_send_two_people_into_different_rounds():
    lobby = Lobby()
    ann, ben, cy = lobby.people
    tell(ben, lobby.forged(ann, 1, 2))
    gossip(ben, cy)
    ben.agree()
    cy.agree()
    gossip(ben, cy)
    first = completed(ann, ben, cy)
    # A latecomer changes the charter, which both sign without being asked.
    ghost = Entrant("Ghost", Identity.generate().public, bytes(16), None, "", "")
    tell(ben, lobby.forged(ann, 2, 2, added=(ghost,)))
    gossip(ben, cy)
    second = completed(ann, ben, cy)
    for person, agreement in ((ben, first), (cy, second)):
        person.talks.hear(agreement, ann.key)
        person.review()
    gossip(ben, cy)
    assert ben.began == cy.began == second != first


def test_one_who_has_signed_a_later_charter_follows_all_whom_they_keep_into_an_earlier_one():
    lobby = Lobby()
    ann, ben, cy = lobby.people
    tell(ben, lobby.forged(ann, 1, 2))
    gossip(ben, cy)
    ben.agree()
    cy.agree()
    gossip(ben, cy)
    first = completed(ann, ben, cy)
    ghost = Entrant("Ghost", Identity.generate().public, bytes(16), None, "", "")
    tell(ben, lobby.forged(ann, 2, 2, added=(ghost,)))
    cy.hear(ben)  # who is ready, but hasn't signed
    ben.talks.hear(first, ann.key)
    gossip(ben)
    cy.hear(ben)
    assert (ben.began, cy.began) == (first, None)
    cy.away = {ann.key}
    cy.review()
    cy.talks.vote([ann.key])
    cy.review()
    assert cy.began == first


def test_an_agreement_with_a_signature_missing_or_made_for_other_terms_is_refused():
    lobby = Lobby()
    ann, ben, cy = lobby.people
    tell(ben, lobby.forged(ann, 1, 9))
    gossip(ben, cy)
    ben.agree()
    cy.agree()
    gossip(ben, cy)
    whole = completed(ann, ben, cy)
    anns, _, cys = whole.signatures
    other = Signed.by(ben.identity, lobby.last.id, whole.turns).signature
    for signatures in ((anns, cys), (anns, anns, cys), (anns, other, cys)):
        with pytest.raises(Malformed):
            cy.talks.hear(replace(whole, signatures=signatures), ann.key)


def test_nobody_signs_for_a_bot_that_the_host_puts_in_their_name():
    lobby = Lobby()
    ann, ben, _ = lobby.people
    mole = Entrant("Mole", Identity.generate().public, bytes(16), ben.key, "easy", "")
    tell(ben, lobby.forged(ann, 1, 2, added=(mole,)))
    ben.agree()
    assert ben.talks.mine.ready is None and "isn't yours" in ben.talks.problem


def test_a_guest_cannot_take_the_table_from_a_host_whom_the_others_follow():
    lobby = Lobby()
    ann, ben, cy = lobby.people
    tell(ben, lobby.forged(cy, 1, 9, author=cy.key, removed=(ann.key,)))
    gossip(ann, ben)
    assert {(each.talks.host, each.talks.terms.changed) for each in (ann, ben)} == {(ann.key, False)}


def test_a_host_who_agrees_but_never_signs_can_be_left_out():
    lobby = Lobby()
    ann, ben, cy = lobby.people
    for person in (ben, cy):
        tell(person, lobby.forged(ann, 1, 2))
        person.agree()
    gossip(ben, cy)
    assert (ben.talks.waiting_for, ben.talks.may_drop) == ([ann.key], [])
    lobby.now = 60
    for person in (ben, cy):
        person.review()
        person.talks.vote([ann.key])
        person.review()
    gossip(ben, cy)
    assert ben.playing == cy.playing and ben.playing.names == ("Ben", "Cy")


def test_a_game_that_someone_lacks_is_not_agreed_to_and_the_others_can_tell():
    lobby = Lobby(2)
    ann, ben = lobby.people
    ann.talks.propose(replace(ann.talks.terms.proposal, revision="2"))
    ann.review()
    gossip(ann, ben)
    ben.agree()
    assert "another version of War" in ben.talks.problem and not ben.talks.has_agreed(ben.key)
    assert ann.talks.note_of(ben.key).lacks_game


def test_a_long_evenings_tally_keeps_those_at_the_table():
    lobby = Lobby(2, {"Ben": 1} | {f"Aa{number}": 1 for number in range(2 * MAX_TALLY)})
    tally = lobby.people[0].talks.charter.tally
    assert len(tally) == MAX_TALLY and tally["Ben"] == 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_through_delays_and_partitions_all_end_in_one_round_that_each_agreed_to(seed):
    rng = random.Random(seed)
    people = Lobby(rng.randint(2, 4)).people
    for _ in range(60):
        one, other = rng.sample(people, 2)
        deed = rng.random()
        if one.began or deed < 0.6:
            one.hear(other)
        elif deed < 0.75:
            one.away ^= {other.key}
            one.review()
        elif deed < 0.85:
            one.agree()
        elif one.talks.host == one.key:
            one.propose(rng.randint(1, 4))
    for person in people:
        person.away = set()
    gossip(*people)
    for person in people:
        if not person.began:
            person.agree()
    gossip(*people)
    (charter,) = {each.playing for each in people}
    assert all(tuple(charter.rules.values.items()) in each.consented for each in people)
    assert charter.tally == {"Ben": 1}


def test_a_backup_begins_a_round_that_it_signed_for_after_the_copy_was_made():
    lobby = Lobby()
    ann, ben, cy = lobby.people
    tell(ben, lobby.forged(ann, 1, 2))
    gossip(ben, cy)
    ben.agree()
    cy.agree()
    gossip(ben, cy)
    copy, signed_then = list(ben.book.blobs.values()), ben.talks.mine.signed
    ghost = Entrant("Ghost", Identity.generate().public, bytes(16), None, "", "")
    tell(ben, lobby.forged(ann, 2, 2, added=(ghost,)))
    gossip(ben, cy)
    later = completed(ann, ben, cy)

    book = NextRoundVotes(lobby.last.table, copy)
    restored = Negotiation(lobby.last, ben.identity, book, 60, lambda bot: False, pinned_game)
    restored.review(lobby.ending.stayers, lobby.ending, (), 0)
    assert restored.mine.signed == signed_then != ben.talks.mine.signed
    restored.hear(later, cy.key)  # from only one of the two others
    assert restored.agreement() == later
