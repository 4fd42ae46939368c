"""What beginners get wrong in a game's file, and what could make two computers play one differently."""

import os
import subprocess
import sys
import time

import pytest

from p2p_fish import kit
from p2p_fish.bots import bot_file
from p2p_fish.bots.checking import check_round
from p2p_fish.bots.levels import read_level
from p2p_fish.bots.simulate import simulate
from p2p_fish.engine.model.faults import FileFault
from p2p_fish.engine.run.round import Round
from p2p_fish.plugins.catalog import find_game, make_rules
from tests.games.helpers import Dealer
from tests.table.helpers import Table

GAME = """\
from collections import Counter, defaultdict
from p2p_fish import kit
PLAYED = kit.Zone("played")
TOP
class Mine(kit.Game):
    deck = kit.STANDARD_DECK.part(kit.STANDARD_DECK.having("A", "K", "Q"))
    zones = (kit.PILE, kit.HAND, PLAYED)
    CLASS
    def begin(self):
        BEGIN
        self.do(kit.Deal(3))
    def moves(self, hand):
        MOVES
        return [kit.Move("play", cards=card) for card in hand]
    def effects(self, move):
        EFFECTS
        return [kit.Lay(move.cards, PLAYED)]
    def after(self, move):
        AFTER
        if not self.counts[self.speaker]:
            self.do(kit.End())
    END
"""
PLACES = ("TOP", "CLASS", "BEGIN", "MOVES", "EFFECTS", "AFTER", "END")
LINES = {line.strip(): number for number, line in enumerate(GAME.splitlines(), 1)}


def written(tmp_path, **code):
    lines = [
        line.replace(line.strip(), code.get(line.strip(), "pass")) if line.strip() in PLACES else line
        for line in GAME.splitlines()
    ]
    (tmp_path / "slip.py").write_text("\n".join(lines))
    return str(tmp_path / "slip.py")


def rules_of(tmp_path, **code):
    return make_rules(find_game(written(tmp_path, **code)).name, {})


# Where the code goes, the code, and the cause. A mistake in what a function returns gets its first line.
SLIPS = [
    ("TOP", "import helpers", "can't use `helpers`"),
    ("TOP", "from pathlib import Path", "can't use `pathlib`"),
    ("TOP", 'DECK = kit.Deck("snap", ["cat", "cat"])', "takes a dict"),
    ("TOP", 'DECK = kit.Deck("uno", {"red-1": ("red", 1)})', 'write "1", not 1'),
    *(("CLASS", f"{name} = 0", f"`{name}` belongs to the kit") for name in ("turn", "top", "count", "score")),
    ("CLASS", "players = 4", "must be a range"),
    ("CLASS", "title = None", "must be text"),
    ("CLASS", 'house_rules = [kit.HouseRule("hand", 5, (5, 7), "Cards")]', "words in quotes"),
    ("CLASS", 'presets = [kit.Preset("Big", "", {"size": "9"})]', 'the preset "Big" fails'),
    ("END", "def __init__(self): self.best = 0", "has no `__init__`"),
    ("END", "def cards(self): return []", "`cards` belongs to the kit"),
    ("END", "def score(self): return 0", "as `score(self, seat)`"),
    ("END", "def score(self, seat): pass", "returned None"),
    ("END", "def winners(self, seats): return seats[0]", "a list of seats"),
    ("END", "def lesson(self, rules): return []", "@classmethod"),
    ("END", "def allows(self, move): return False", "`allows` refuses"),
    ("END", "def go_on(self): yield kit.Turn(0)", "must not return or yield"),
    ("END", "def score(self, seat): return len(self.cards(kit.HAND.of(seat)))", "a move that Lays them"),
    *(("BEGIN", f"self.{name} = 3", f"`{name}` belongs to the kit") for name in ("left", "cards", "moves")),
    ("BEGIN", "self.do(kit.Deal(12 / 4))", "whole number"),
    ("BEGIN", 'self.do(kit.Deal("3"))', "whole number"),
    ("BEGIN", "self.do(kit.Shift(kit.PILE, PLAYED, -1))", "0 or more"),
    ("BEGIN", 'self.do(kit.Flip(kit.PILE, "played"))', "must be a Zone"),
    ("BEGIN", "self.do(kit.End)", "needs its brackets"),
    ("BEGIN", "self.do(kit.Draw())", "need a `player`"),
    ("BEGIN", "self.order = (seat for seat in self.seats)", "can't be copied"),
    ("AFTER", "self.do(kit.Flip(PLAYED, place=9))", "no card at place 9"),
    ("AFTER", 'self.do(kit.Announce("leave", 0))', "only the engine"),
    ("AFTER", 'self.do(kit.Announce("snap", cards=[7]))', "7 is not a card"),
    ("AFTER", "self.turn += 1", "`turn` belongs to the kit"),
    ("AFTER", "Mine.best = 1", "all share `Mine.best`"),
    ("AFTER", "type(self).best = 1", "all share"),
    ("AFTER", "PLAYED.seen.append(move)", "all share `PLAYED.seen`"),
    ("AFTER", "self.luck_of = hash(move.verb)", "can't use `hash`"),
    ("END", "def remember(self, seen=[]): seen.append(1)", "all share `seen`"),
    ("EFFECTS", "self.last = move", "do that in `after`"),
    ("MOVES", "return", "returned nothing"),
    ("MOVES", 'return kit.Move("pass")', "one by itself"),
    ("MOVES", "return list(hand)", "must give Moves"),
    ("MOVES", 'return [kit.Move("play", hand[0])]', "cards=card"),
    ("MOVES", 'return [kit.Move("Play card", cards=hand[0])]', "one word in small letters"),
    ("MOVES", 'return [kit.Move("bid", what=3)]', "short text"),
    ("EFFECTS", "return", "returned nothing"),
    ("EFFECTS", "return [kit.Give(move.cards, PLAYED)]", "a seat's number"),
    ("EFFECTS", "return [kit.Lay(move.cards, PLAYED), kit.Flip(PLAYED, place=9)]", "no card at place 9"),
]


@pytest.mark.parametrize(("place", "code", "cause"), SLIPS, ids=[code for _, code, _ in SLIPS])
def test_a_slip_gets_its_line_and_cause(tmp_path, place, code, cause):
    with pytest.raises(FileFault) as caught:
        simulate(rules_of(tmp_path, **{place: code}), ["easy", "easy"], 1)
    assert f"slip.py, line {LINES[place] - code.startswith('return')}: " in str(caught.value)
    assert cause in str(caught.value)


DIVIDING = {
    "a question that changes the game": {
        "CLASS": "asked = 0",
        "MOVES": "self.tick()",
        "AFTER": "self.do(kit.Draw(self.asked % 2, self.speaker))",
        "END": "def tick(self): self.asked += 1",
    },
    "a counter in the class": {
        "CLASS": "seen = Counter(); verbs_seen = set(); pair = ([], [])",
        "AFTER": "self.seen[0] += 1; self.verbs_seen.add(move.cards); self.pair[0].append(1); "
        "self.check_up()",
        "END": "def check_up(self): assert self.seen[0] == len(self.pair[0]) == len(self.verbs_seen) "
        "== self.count(PLAYED)",
    },
    "one list in two places": {
        "BEGIN": "self.tricks = [[]] * 2",
        "AFTER": "self.tricks[0].append(1); assert self.tricks[1]",
    },
    "a list of the file's own, put in self": {
        "TOP": "NONE_YET = []",
        "BEGIN": "self.seen = NONE_YET",
        "AFTER": "self.seen.append(1); assert len(self.seen) == self.count(PLAYED)",
    },
    "a look at the card that is passed face down": {
        "CLASS": "passed = False",
        "MOVES": 'if not self.passed: return [kit.Move("pass", hidden=card) for card in hand]',
        "EFFECTS": "if not self.passed: return [kit.Pass(move.hidden or self.deck.cards, self.next_seat())]",
        "AFTER": "self.passed = True; assert move.hidden is None",
    },
    "a `notice` that strikes the rest of a move": {
        "MOVES": 'if len(hand) > 1: return [kit.Move("play", cards=hand[:2])]',
        "EFFECTS": "return [kit.Lay(card, PLAYED) for card in move.cards]",
        "END": 'def notice(self, event): event.kind == "play" and self.cancel("lay")',
    },
    "a claim about an empty hand": {
        "CLASS": "def notice(self, event): self.turn is None and self.cancel()",
        "BEGIN": "self.do(kit.Shift(kit.PILE, PLAYED, 1))",
        "MOVES": 'return [kit.Move("pass")]',
        "EFFECTS": 'return [kit.HoldsNone("AS")]',
    },
}


@pytest.mark.parametrize("slip", DIVIDING)
def test_no_honest_player_is_taken_for_a_cheat(tmp_path, slip):
    checked = Table(2, rules_of(tmp_path, **DIVIDING[slip]).game).finish()
    assert (checked.result.verified, checked.faults) == (True, {})


def test_a_player_keeps_the_moves_that_work_and_is_told_the_way_out_if_none_does(tmp_path):
    for keep, told in ((3, "HoldsNone.$"), (0, "leave this round")):
        moves = f'return [kit.Move("pass"), *(kit.Move("play", cards=card) for card in hand[:{keep}])]'
        effects = 'if move.verb == "pass": return [kit.HoldsNone(self.deck.cards)]'
        dealer = Dealer(rules_of(tmp_path, MOVES=moves, EFFECTS=effects), 2, 0)
        assert len(dealer.round.moves(dealer.speaker())) == keep
        with pytest.raises(FileFault, match=told):
            raise dealer.round.fault


def test_check_game_lets_a_game_keep_objects_of_its_own(tmp_path):
    rules = rules_of(tmp_path, TOP="class Bid: size = 0", BEGIN="self.bids = [Bid()]")
    assert check_round(rules, 2, 0) is None


def test_a_game_with_no_winner_can_be_simulated(tmp_path):
    rules = rules_of(tmp_path, END="def winners(self, seats): return []")
    assert simulate(rules, ["normal", "easy"], 2).as_json()["wins"] == [0, 0]


def test_sets_have_one_order_however_they_are_made_and_in_a_package_too(tmp_path):
    made = 'A = defaultdict(set); A[0].update("gfedcba"); B = frozenset("j"); B |= set("ihlk")'
    written(tmp_path, TOP=made, CLASS='about = "".join([*A[0], *B])')
    (tmp_path / "games-1.dist-info").mkdir()
    (tmp_path / "games-1.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1\n")
    (tmp_path / "games-1.dist-info/entry_points.txt").write_text("[p2p_fish.games]\npacked = slip\n")
    code = (
        "from p2p_fish.plugins.catalog import named; print(named('packed').about, named('packed').revision)"
    )
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    said = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True, check=True)
    assert said.stdout.split() == ["abcdefghijkl", find_game(str(tmp_path / "slip.py")).revision]


def test_a_bot_that_dawdles_is_told_where(tmp_path, monkeypatch):
    monkeypatch.setattr(bot_file, "MAX_SECONDS", 0.5)
    monkeypatch.setattr(time, "dawdle", lambda: time.sleep(30), raising=False)
    (tmp_path / "slow.py").write_text("import time\ndef choose(view):\n    time.dawdle()\n")
    with pytest.raises(FileFault, match=r"slow.py, line 3: `choose` still hasn't answered"):
        simulate(make_rules("go-fish", {}), [read_level(str(tmp_path / "slow.py")), "easy"], 1)


def test_a_bot_that_changes_its_view_changes_nothing_else(tmp_path):
    meddle = "view.game.seen.append(1); view.game.do(kit.End()); return view.moves.pop()"
    (tmp_path / "meddler.py").write_text(f"from p2p_fish import kit\ndef choose(view):\n    {meddle}\n")
    rules, level = rules_of(tmp_path, CLASS="seen = []"), read_level(str(tmp_path / "meddler.py"))
    (round_,) = simulate(rules, [level, level], 1, keep_events=True).rounds
    assert (round_.game.seen, round_.engine.turns) == ([], 5)


@pytest.mark.parametrize("said", ["catch catches", "fly flies", "play plays", "miss misses", "are is"])
def test_any_verb_can_be_said_of_another_player(said):
    verb, does = said.split()
    assert kit.Words(["Ann"], None, kit.TIC_DECK).does(0, f"{verb} out") == f"Ann {does} out"


def test_a_move_with_more_cards_than_the_hand_never_reaches_the_game(tmp_path):
    rules = rules_of(tmp_path, MOVES="assert len(hand) <= 3")
    round_ = Round(rules, 2, 0)
    round_.done(rules.deck.cards[:6])
    assert not round_.engine.allows(kit.Move("play", cards=rules.deck.cards))
