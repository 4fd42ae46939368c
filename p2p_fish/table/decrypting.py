"""Turns the chain into the story of the game, with the cards of whichever hands can be decrypted."""

from collections.abc import Mapping, Sequence

from p2p_fish.crypto.group import Scalar
from p2p_fish.engine.model.decks import Card
from p2p_fish.engine.model.moves import SeatNo
from p2p_fish.engine.run.round import Round, Said
from p2p_fish.table.steps.state import Held, Left, Played, PlayedAtOnce, State, Supplied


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
            case Played() | PlayedAtOnce():
                self.round.carry_out({played.seat: self.said(state, played) for played in _plays(state)})
            case Left(seats):
                self.round.leave(sorted(seats))

    def broke_the_rules(self, state: State) -> list[SeatNo]:
        """Before `follow`: the seats whose moves in this step their hands, where known, did not allow."""
        plays = [played for played in _plays(state) if played.seat in self._secrets]
        round_ = self.round
        return [p.seat for p in plays if round_ and not round_.permits(p.seat, self.said(state, p))]

    def said(self, state: State, played: Played) -> Said:
        """The move, with the cards that it passed or laid face down, as far as they can be read."""
        laid = [self._card(state, [Held(played.seat, cipher)]) for cipher in played.laid]
        return Said(played.move, self._card(state, played.passed), laid)

    def _card(self, state: State, copies: Sequence[Held]) -> Card | None:
        held = next((held for held in copies if held.seat in self._secrets), None)
        return state.faces.read(self._secrets[held.seat], held.cipher) if held else None


def _plays(state: State) -> tuple[Played, ...]:
    happened = state.happened
    if isinstance(happened, PlayedAtOnce):
        return happened.plays
    return (happened,) if isinstance(happened, Played) else ()
