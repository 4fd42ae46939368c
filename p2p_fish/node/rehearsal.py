"""Plays one round between real seats in memory, with every signature and proof, and audits its record."""

import random
import secrets

from p2p_fish.bots.trial import NAMES
from p2p_fish.crypto.identity import Identity
from p2p_fish.engine.model.bot import Bot
from p2p_fish.engine.model.faults import FileFault, Mistake, fault_in_game
from p2p_fish.engine.model.rules import Rules
from p2p_fish.node.keys import new_table_secret, seat_secret
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import NONCE_SIZE, Charter, Player
from p2p_fish.table.record import audit
from p2p_fish.table.seat import Seat


def rehearse(rules: Rules, players: int, leave_at: int, stop_at: int) -> FileFault | None:
    """One player leaves after `leave_at` choices, and the rest after `stop_at`. Return what went wrong."""
    seats = _seats(rules, players)
    rng, choices = random.Random(), 0
    bots = {seat: rules.info.bots.get("normal", Bot)(rng) for seat in seats}
    while True:
        _deliver(seats)
        chooser = next((seat for seat in seats if seat.choices), None)
        if not (chooser and chooser.round):
            break
        choices += 1
        if choices == leave_at or choices >= stop_at:
            seats[-1].leave()
            _deliver(seats)
            seats.pop()
        else:
            chooser.play(bots[chooser].move(chooser.round.view(chooser.me)))
    for round_ in filter(None, (seat.round for seat in seats)):
        if fault := round_.fault or round_.engine.fault:
            return fault
    checked = audit(seats[0].record(), pinned_game)
    if checked.result.verified:
        return None
    cause = (
        f"an honest player would be told that they {next(iter(checked.faults.values()), 'held up the game')}"
    )
    return fault_in_game(rules.info, Mistake(f"with real proofs, {cause}"))


def _seats(rules: Rules, players: int) -> list[Seat]:
    identities = [Identity.generate() for _ in range(players)]
    seated = [
        Player(name, me.public, secrets.token_bytes(NONCE_SIZE))
        for name, me in zip(NAMES, identities, strict=False)
    ]
    charter, secret = Charter.new("Rehearsal", rules, seated), new_table_secret()
    return [
        Seat(charter, seat, identity, seat_secret(secret, charter, identity.public))
        for seat, identity in enumerate(identities)
    ]


def _deliver(seats: list[Seat]) -> None:
    busy = True
    while busy:
        busy = False
        for seat in seats:
            seat.act()
            for message in seat.drain().send:
                busy = True
                for other in seats:
                    other.receive(message)
