"""A deck of one's own travels in the charter, so no other computer needs its file."""

import subprocess
import sys

import pytest
from msgspec.structs import replace

from p2p_fish.engine.model.sets import SETS
from p2p_fish.plugins.cards_file import read_cards
from p2p_fish.table.charter import MAX_CHARTER
from tests.table.helpers import Table, make_charter
from tests.table.test_negotiation import Lobby, gossip

WORDS = read_cards(
    "Spanish animals\ndog,perro\n🐱,gato\ncow,vaca\nbig bird,pájaro\nhorse,caballo\nfish,pez\n"
)


def biggest_deck():
    """250 cards of 30 characters, with four bytes to each."""
    cards = [chr(0x20000 + number) * 30 for number in range(250)]
    return read_cards("\n".join(f"{one},{other}" for one, other in zip(cards[::2], cards[1::2], strict=True)))


@pytest.mark.slow
def test_its_record_verifies_in_a_process_that_has_never_seen_the_deck(tmp_path):
    table = Table(2, "memory", {SETS: WORDS.text})
    assert table.finish().result.verified
    (tmp_path / "game.fish").write_bytes(table.seats[1].record())
    command = [sys.executable, "-m", "p2p_fish", "verify", "game.fish"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert checked.returncode == 0 and "perro" not in checked.stdout and "Spanish animals" in checked.stdout


@pytest.mark.slow
def test_the_biggest_deck_is_dealt_and_rebuilt_within_the_limits_on_messages():
    table = Table(among=make_charter(3, "go-fish", {SETS: biggest_deck().text}))
    assert MAX_CHARTER / 2 < len(table.charter.encode()) < MAX_CHARTER
    table.run(until=lambda: any(seat.choices for seat in table.seats))
    table.leave(2)
    assert table.run(until=lambda: all(len(each.roster) == 2 and each.stage == "play" for each in table.here))


def test_a_host_can_propose_the_biggest_deck_for_the_next_round():
    ann, ben = Lobby(2).people
    deck = biggest_deck()
    ann.talks.propose(replace(ann.talks.terms.proposal, game="go-fish", rules=((SETS, deck.text),)))
    ann.agree()
    gossip(ann, ben)
    ben.agree()
    gossip(ann, ben)
    assert ann.playing == ben.playing and ben.playing.rules.sets.text == deck.text
