"""A player for any TrickGame. Its playouts are sensible and quick, where the game is one that allows it."""

import random

from p2p_fish.bots.deals import Guess
from p2p_fish.bots.playouts import PlayoutBot, lead_of
from p2p_fish.bots.quick_tricks import Pack, QuickDeal
from p2p_fish.engine.bases.tricks import TrickGame
from p2p_fish.engine.model.bot import View
from p2p_fish.engine.model.moves import Move
from p2p_fish.engine.run.copying import copy_of
from p2p_fish.engine.run.round import Round

_COST_OF_A_QUICK_DEAL = 11  # in moves of effort


class TrickBot(PlayoutBot):
    def __init__(self, rng: random.Random, effort: int) -> None:
        super().__init__(rng, effort)
        self._deal_number = 0
        self._is_quick = True  # until a QuickDeal is found not to fit the game
        self._packs: dict[str, Pack] = {}  # of this deal, by trumps
        self._from_view: QuickDeal | None = None

    def scores(self, view: View) -> list[float]:
        self._from_view = None
        return super().scores(view)

    def _worth_of(self, view: View, move: Move, guess: Guess, luck: int) -> float:
        game = view.game
        assert isinstance(game, TrickGame)
        if self._is_quick and game.deal_number != self._deal_number:
            self._deal_number, self._packs = game.deal_number, {}
            self._is_quick = self._fits(view, move, guess, luck)
        if not self._is_quick:
            return super()._worth_of(view, move, guess, luck)
        self._spent += _COST_OF_A_QUICK_DEAL
        if game.step == "play":
            self._from_view = self._from_view or self._quick_deal(game)
            return lead_of(game, self._from_view.with_hands(guess.hands).points_after(move.cards), view.seat)
        round_ = Round.supposing(view, guess.hands, guess.face_down)
        later = round_.game
        assert isinstance(later, TrickGame)
        for _ in self._play_on(round_, move, guess, luck):
            if later.deal_number > game.deal_number:
                return lead_of(later, later.sheet[-1].points, view.seat)
            if later.step == "play":
                quick = self._quick_deal(later).with_hands(_hands(round_))
                return lead_of(later, quick.points_after(()), view.seat)
        return 0

    def _quick_deal(self, game: TrickGame) -> QuickDeal:
        if game.trumps not in self._packs:
            self._packs[game.trumps] = Pack(game, self.rng)
        return QuickDeal(copy_of(game), self._packs[game.trumps])

    def _fits(self, view: View, move: Move, guess: Guess, luck: int) -> bool:
        """Play the deal out with the engine, and see whether a QuickDeal comes to the same points."""
        round_ = Round.supposing(view, guess.hands, guess.face_down)
        game, quick, start = round_.game, None, 0
        assert isinstance(game, TrickGame)
        try:
            for _ in self._play_on(round_, move, guess, luck):
                if game.deal_number > self._deal_number:
                    plays = [event for event in round_.events[start:] if event.kind == "play"]
                    return not quick or quick.fits(plays, game.sheet[-1].points)
                if game.step == "play" and not quick:
                    quick, start = self._quick_deal(game).with_hands(_hands(round_)), len(round_.events)
        except Exception:  # such as `points` that needs more than the tricks
            return False
        return True


def _hands(round_: Round) -> list[frozenset[str]]:
    return [hand or frozenset() for hand in round_.hands]
