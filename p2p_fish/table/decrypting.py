"""Turns the chain into the story of the game, with the cards of whichever hands can be decrypted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from p2p_fish.crypto.group import Scalar
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import Move, SeatNo
from p2p_fish.engine.run.round import Round, Said
from p2p_fish.table.steps.state import Held, Left, Played, State, Supplied


class HandDecryptor:
    """A live seat reads with its own secret, and the audit with all that were opened."""

    def __init__(self, secrets: Mapping[SeatNo, Scalar]) -> None:
        self._secrets = secrets
        self.round: Round | None = None

    def follow(self, state: State) -> None:
        if state.first is None:
            return
        if self.round is None:
            self.round = Round(state.charter.rules, len(state.keys), state.first, careful=True)
        match state.happened:
            case Supplied(cards):
                self.round.done(
                    [card if isinstance(card, str) else self._card(state, card) for card in cards]
                )
            case Played() as played:
                self.round.carry_out({played.seat: self.said(state, played)})
            case Left(seats):
                self.round.leave(sorted(seats))

    def said(self, state: State, played: Played) -> Said:
        return Said(played.move, self._card(state, played.passed))

    def move(self, state: State, played: Played) -> Move:
        """The move, with the card that it passed face down if either end of that can be read."""
        return replace(played.move, hidden=self._card(state, played.passed))

    def _card(self, state: State, copies: Sequence[Held]) -> Card | None:
        held = next((held for held in copies if held.seat in self._secrets), None)
        return state.faces.read(self._secrets[held.seat], held.cipher) if held else None
