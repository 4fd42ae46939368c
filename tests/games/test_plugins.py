"""What could make a game's file hang a seat or divide a table, and the games that are added to a home."""

import json
import os
import subprocess
import sys

import pytest

from p2p_fish.bots.simulate import simulate
from p2p_fish.cli import main
from p2p_fish.engine.model.faults import FileFault
from p2p_fish.errors import FishError
from p2p_fish.plugins import catalog, loading, loops
from p2p_fish.plugins.catalog import find_game, make_rules
from p2p_fish.plugins.pinned import pinned_game
from tests.games.helpers import Dealer
from tests.games.test_files import SOURCE, run
from tests.games.test_slips import LINES, rules_of, written

SETS = """
from functools import reduce
from operator import or_, sub
from p2p_fish import kit

class Suit:
    def __init__(self, name):
        self.name = name

TEXT, KEYS = "hgfedcba", dict.fromkeys("hgfedcba")
less = KEYS.keys()
less -= {"z"}
MADE = [
    reduce(set.union, [{each} for each in TEXT]),
    reduce(or_, [frozenset(each) for each in TEXT]),
    KEYS.keys() - {"z"},
    *map(sub, [KEYS.keys()], [{"z"}]),
    less,
    [each.name for each in {Suit(name) for name in TEXT}],
]

class Sets(kit.Game):
    about = " ".join("".join(each) for each in MADE)
"""


@pytest.mark.slow
def test_a_set_has_one_order_under_every_hash_seed_however_it_is_made(tmp_path):
    (tmp_path / "sets.py").write_text(SETS)
    code = "from p2p_fish.plugins.catalog import find_game; print(find_game('sets.py').about)"
    for seed in "12":
        env = os.environ | {"PYTHONHASHSEED": seed}
        said = subprocess.run(
            [sys.executable, "-c", code], env=env, cwd=tmp_path, capture_output=True, text=True
        )
        assert said.stdout.split() == ["abcdefgh"] * 6, said.stderr


def test_things_that_a_set_cannot_tell_apart_are_a_mistake_everywhere(tmp_path):
    with pytest.raises(FileFault, match="keep them in a list"):
        rules_of(tmp_path, TOP="ORDER = list({object(), object()})")


def test_floats_add_up_alike_under_every_python(tmp_path):
    assert rules_of(tmp_path, CLASS="about = repr([sum([0.1] * 10), sum([1, 2])])").info.about == "[1.0, 3]"


def test_an_iterator_of_itertools_can_be_kept_in_a_game_and_each_copy_goes_its_own_way(tmp_path):
    rules = rules_of(tmp_path, TOP="import itertools", BEGIN="self.order = itertools.cycle('abc')")
    engine = Dealer(rules, 2, 0).engine
    assert next(engine.game.order) == "a"
    assert [next(engine.copy().game.order), next(engine.game.order), next(engine.game.order)] == list("bbc")


def test_a_name_that_this_python_lacks_is_refused_on_loading(tmp_path):
    with pytest.raises(FileFault, match=rf"line {LINES['AFTER']}: .*has no `math.from_the_future`"):
        rules_of(tmp_path, TOP="import math", AFTER="math.from_the_future()")


@pytest.mark.parametrize(
    ("body", "limit", "told"),
    [
        ("sorted(self.deck.cards * 50)", ("MAX_SECONDS", 0.05), "0.05 seconds"),
        ("kept.append('x' * 10**6 + str(len(kept)))", ("MAX_MEGABYTES", 1), "1 MB of memory"),
    ],
)
def test_a_loop_with_heavy_laps_is_refused_by_its_time_or_memory(tmp_path, monkeypatch, body, limit, told):
    monkeypatch.setattr(loops, *limit)
    rules = rules_of(tmp_path, AFTER=f"kept = []\n        while True: {body}")
    with pytest.raises(FileFault, match=f"line {LINES['AFTER'] + 1}: this loop .*{told}"):
        simulate(rules, ["easy", "easy"], 1)


@pytest.mark.slow
def test_check_game_finds_what_differs_only_in_a_second_process(tmp_path, capsys):
    hashed = 'self.do(kit.Announce("luck", 0, what=str("luck".__hash__())))'
    status, answer = run(
        capsys, "check-game", written(tmp_path, CLASS="players = range(2, 3)", BEGIN=hashed), "--games", "5"
    )
    assert status == 1
    assert "differently in a second process" in answer["problems"][0]


SEVENS = """
from p2p_fish import kit

ROWS = kit.Zone("rows", shape="fan")

class Sevens(kit.Game):
    players = range(3, 5)
    deck = kit.STANDARD_DECK.part(kit.STANDARD_DECK.having("H"))
    zones = (kit.PILE, kit.HAND, ROWS)

    def begin(self):
        self.do(kit.Deal({seat: len(range(at, 13, len(self.seats))) for at, seat in enumerate(self.seats)}))

    def fits(self, card):
        laid = [self.deck.place[each] for each in self.cards(ROWS)]
        return card == "7H" or any(abs(self.deck.place[card] - each) == 1 for each in laid)

    def moves(self, hand):
        return [kit.Move("play", cards=card) for card in hand if self.fits(card)] or [kit.Move("pass")]

    def effects(self, move):
        return [kit.Lay(move.cards, ROWS)] if move.cards else [kit.HoldsNone(self.deck.where(self.fits))]

    def after(self, move):
        if not self.counts[self.speaker]:
            self.do(kit.End())
"""


def test_check_game_finds_a_game_that_sticks_once_one_player_has_left_and_shows_it(tmp_path, capsys):
    (tmp_path / "sevens.py").write_text(SEVENS)
    status, answer = run(capsys, "check-game", str(tmp_path / "sevens.py"), "--games", "1")
    assert status == 1
    for words in ("the game is stuck", "in a game of 3 players", "leaves after move", ": pass"):
        assert words in answer["problems"][0]


@pytest.mark.slow
def test_check_game_says_what_each_seat_can_learn(tmp_path, capsys):
    (tmp_path / "mine.py").write_text(SOURCE)
    learns = run(capsys, "check-game", str(tmp_path / "mine.py"), "--games", "1")[1]["learns"]
    assert set(learns) >= {
        '"draw", from pile to hand: only that player sees the cards',
        '"play", from hand to discard: everyone sees the cards',
        'the move "draw" tells everyone that the hand holds none of certain cards',
    }


def test_a_copy_without_its_last_newline_is_the_same_game_and_opens_the_rounds_of_release_2(tmp_path):
    (tmp_path / "whole.py").write_text(SOURCE)
    (tmp_path / "cut.py").write_text(SOURCE.rstrip())
    whole, cut = (find_game(str(tmp_path / name)) for name in ("whole.py", "cut.py"))
    assert whole.revision == cut.revision
    as_it_stood = loading.hashlib.sha256(SOURCE.rstrip().encode()).hexdigest()[:32]
    assert pinned_game("cut", as_it_stood).revision == as_it_stood


def test_a_file_that_is_not_the_hosts_is_said_to_differ_whatever_it_is_called(tmp_path):
    (tmp_path / "other name.py").write_text(SOURCE + "# one comment more\n")
    find_game(str(tmp_path / "other name.py"))
    with pytest.raises(FishError, match=r"other name\.py differs from the host's file"):
        pinned_game("hosts-game", "f" * 32)


def test_a_file_may_have_the_name_of_a_built_in_game_and_rounds_of_both_open(tmp_path, monkeypatch):
    monkeypatch.setattr(catalog, "GAMES", dict(catalog.GAMES))
    monkeypatch.setattr(catalog, "FILES", {})
    (tmp_path / "war.py").write_text(SOURCE)
    mine = find_game(str(tmp_path / "war.py"))
    assert make_rules("war", {}).info is mine is pinned_game("war", mine.revision)
    assert pinned_game("war", "1").title == "War"


@pytest.mark.slow
def test_an_added_game_is_in_every_list_until_it_is_removed(tmp_path, capsys):
    def listed():
        return {each["game"]: each["title"] for each in run(capsys, "games")[1]}

    file = tmp_path / "Our Game.py"
    file.write_text(SOURCE.replace('"Crazy Eights"', '"Ours"'))
    assert run(capsys, "add-game", str(file))[1]["game"] == "our-game"
    file.write_text(SOURCE.replace('"Crazy Eights"', '"Ours, mended"'))
    assert listed()["our-game"] == "Ours"
    run(capsys, "add-game", str(file))
    file.unlink()
    assert listed()["our-game"] == "Ours, mended"
    assert run(capsys, "simulate", "--game", "our-game", "--games", "1", "--levels", "easy,easy")[0] == 0
    assert "choose our-game" in run(capsys, "remove-game", "chess")[1]["error"]
    assert "built in" in run(capsys, "remove-game", "war")[1]["error"]
    assert run(capsys, "remove-game", "Our Game") == (0, {"game": "our-game"})
    assert "our-game" not in listed()


@pytest.mark.parametrize(
    ("name", "text", "told"), [("war.py", SOURCE, "built-in"), ("bad.py", "oops", "line 1")]
)
def test_a_game_that_cannot_be_listed_is_not_added(tmp_path, capsys, home, name, text, told):
    (tmp_path / name).write_text(text)
    assert told in run(capsys, "add-game", str(tmp_path / name))[1]["error"]
    assert not list(home.glob("games/*"))


def test_a_long_simulation_says_how_far_it_is_beside_its_answer(capsys, monkeypatch):
    monkeypatch.setattr("p2p_fish.clock.now", iter(range(0, 1000, 2)).__next__)
    with pytest.raises(SystemExit):
        main(["simulate", "--games", "4", "--json"])
    said = capsys.readouterr()
    assert json.loads(said.out)["games"] == 4
    assert "2 of 4 games played" in said.err
