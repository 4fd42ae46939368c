"""Cards and rules: pure, with no cryptography and no I/O."""

from p2p_fish.games.cards import Card, Deck
from p2p_fish.games.catalog import GAMES, make_rules
from p2p_fish.games.events import Event
from p2p_fish.games.game import Game
from p2p_fish.games.moves import (
    Claim,
    Draw,
    Give,
    Hand,
    HoldsAny,
    HoldsNone,
    IllegalMove,
    Lay,
    Move,
    NewCardIs,
    NewCardIsNot,
    Pass,
    SeatNo,
    Speak,
)
from p2p_fish.games.round import Round, View
from p2p_fish.games.rules import MAX_PLAYERS, MIN_PLAYERS, BadRules, GameInfo, HouseRule, Rules

__all__ = [
    "GAMES",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "BadRules",
    "Card",
    "Claim",
    "Deck",
    "Draw",
    "Event",
    "Game",
    "GameInfo",
    "Give",
    "Hand",
    "HoldsAny",
    "HoldsNone",
    "HouseRule",
    "IllegalMove",
    "Lay",
    "Move",
    "NewCardIs",
    "NewCardIsNot",
    "Pass",
    "Round",
    "Rules",
    "SeatNo",
    "Speak",
    "View",
    "make_rules",
]
