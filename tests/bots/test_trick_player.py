"""The computer players that any trick game gets."""

import random
from pathlib import Path

import pytest

from p2p_fish.bots import playouts
from p2p_fish.bots.levels import any_games_player
from p2p_fish.plugins.catalog import find_game, make_rules
from tests.games import euchre
from tests.games.helpers import Dealer
from tests.games.trick_helpers import ORDER, dealt


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    """The count of playouts then decides, whatever the machine."""
    monkeypatch.setattr(playouts, "MAX_SECONDS", 60)


def choice_at(table):
    view = table.round.view(table.round.speaker)
    return any_games_player(type(table.game), "normal", random.Random(0)).move(view)


def hands_with(*holdings):
    """Return four hands that begin as given. They are filled up with cards of other suits."""
    hands = [holding.split() for holding in holdings]
    named = {card[-1] for hand in hands for card in hand}
    rest = [rank + suit for rank in ORDER for suit in "CDHS" if suit not in named]
    return [" ".join([*hand, *(rest.pop() for _ in range(13 - len(hand)))]) for hand in hands]


def test_where_points_are_bad_it_gives_the_costliest_card_away():
    table = dealt("hearts", *hands_with("5S 6S 7S", "AS 9S 10S", "KS JS 8S", "QS 2S 3S 4S"), deals=1)
    for name, seat in zip(table.names, range(4), strict=True):
        kept = [card for card in table.round.hand(seat) if card[-1] != "S"]
        table.say(f"{name}: pass {' '.join(kept[-3:])}")
    while table.game.speaker != 0 or table.game.led or not table.game.played:
        seat = table.game.speaker
        moves = [move for move in table.round.moves(seat) if move.cards[0][-1] != "S"]
        table.round.play(moves[-1 if seat == 0 else 0])
        table.settle()
    for line in ("Ann: play 5S", "Ben: play AS", "Cy: play 8S"):
        table.say(line)
    assert choice_at(table).cards == ("QS",)


@pytest.mark.parametrize(("partners_card", "ours"), [("KD", "2D"), ("3D", "AD")])
def test_it_takes_a_trick_for_its_side_but_not_from_its_partner(partners_card, ours):
    table = dealt("spades", *hands_with("4D 5D 6D 7D", "KD 3D 8D", "9D 10D JD QD", "AD 2D"), deals=1)
    for line in ("Ann: bid 3", "Ben: bid 3", "Cy: bid 3", "Di: bid 3", "Ann: play 4D"):
        table.say(line)
    table.say(f"Ben: play {partners_card}")
    table.say("Cy: play QD")
    assert choice_at(table).cards == (ours,)


@pytest.mark.parametrize(
    ("own_rule", "is_quick"),
    [
        ("", True),
        (
            "    def points(self, seat):\n        return self.played.index(self.taken(self.leader)[0])\n",
            False,
        ),
        ("    def best(self, trick):\n        return min(trick, key=self.strength)\n", False),
    ],
)
def test_a_game_with_a_rule_that_quick_deals_lack_is_played_out_by_the_engine(tmp_path, own_rule, is_quick):
    source = Path(euchre.__file__).read_text(encoding="utf-8")
    (tmp_path / "mine.py").write_text(
        f"{source}\n\nclass Mine(Euchre):\n    pass\n{own_rule}", encoding="utf-8"
    )
    game = find_game(str(tmp_path / "mine.py"))
    dealer = Dealer(make_rules(game.name, {}), 4, seed=0)
    view, bot = dealer.round.view(dealer.speaker()), any_games_player(game, "normal", random.Random(0))
    assert bot.move(view) in view.moves
    assert bot._is_quick == is_quick
