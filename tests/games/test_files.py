"""Games and bots from files and packages: how they load, and what becomes of their mistakes."""

import ast
import json
import os
import random
import re
import subprocess
import sys

import pytest

from p2p_fish import kit
from p2p_fish.bots import make_bot
from p2p_fish.bots.levels import read_level
from p2p_fish.bots.simulate import simulate
from p2p_fish.cli import main
from p2p_fish.engine.model.faults import FileFault
from p2p_fish.games import memory, old_maid, war
from p2p_fish.games.go_fish.wishes import Wishes
from p2p_fish.plugins import catalog, loops
from p2p_fish.plugins.catalog import BUILT_IN, find_game, make_rules
from p2p_fish.plugins.pinned import pinned_game
from p2p_fish.table.charter import Charter
from p2p_fish.table.wire import Unsupported
from p2p_fish.view.build.outcome import verdict
from tests.games.files import EIGHTS, EXAMPLES, PATHS, TRICKS
from tests.games.helpers import Dealer
from tests.table.helpers import Table, make_charter

pytestmark = pytest.mark.usefixtures("file_games")

SOURCE = (EXAMPLES / "crazy_eights.py").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def short_loops(monkeypatch):
    monkeypatch.setattr(loops, "MAX_LAPS", 1000)


def changed(tmp_path, old, new, name="mine.py"):
    """Write the example with one change, and return its path and the line that holds `# here`."""
    assert old in SOURCE
    text = SOURCE.replace(old, new, 1)
    (tmp_path / name).write_text(text, encoding="utf-8")
    return str(tmp_path / name), text[: text.find("# here")].count("\n") + 1


def run(capsys, *args):
    with pytest.raises(SystemExit) as stopped:
        main([*args, "--json"])
    return stopped.value.code, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    "path", [EXAMPLES / "crazy_eights.py", old_maid.__file__, memory.__file__, war.__file__]
)
def test_a_game_of_one_file_imports_only_the_kit_and_uses_no_private_name(path):
    with open(path, encoding="utf-8") as stream:  # noqa: PTH123
        nodes = list(ast.walk(ast.parse(stream.read())))
    ours = [
        node
        for node in nodes
        if isinstance(node, ast.ImportFrom) and re.match(r"p2p_fish(?!.games)", node.module)
    ]
    for node in ours:
        assert {name.name for name in node.names} <= (
            {"kit"} if node.module == "p2p_fish" else set(kit.__all__)
        )
    assert ours
    assert not [
        node.attr for node in nodes if isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr)
    ]


def test_the_example_is_at_most_150_lines():
    assert len(SOURCE.splitlines()) <= 150


@pytest.mark.slow
@pytest.mark.parametrize("game", [*(game.name for game in BUILT_IN), *map(str, PATHS)], ids=os.path.basename)
def test_check_game_passes_with_every_house_rule(capsys, monkeypatch, game):
    monkeypatch.setattr(catalog, "GAMES", {each.name: each for each in BUILT_IN})  # not the example's eights
    status, answer = run(capsys, "check-game", game, "--games", "10")
    assert (status, answer["problems"]) == (0, [])


AFTER = "        self.turns += 1\n"
MISTAKES = {
    "a syntax error": ("def begin(self) -> None:", "def begin(self)  # here", "expected ':'"),
    "an error at the top": ("DISCARD = ", "1 / 0  # here\nDISCARD = ", "ZeroDivisionError"),
    "an error in a rule": (AFTER, "        self.turnz += 1  # here\n", "turnz"),
    "an error for some hands": (
        "        if not playable:",
        "        playable[0]  # here\n        if not playable:",
        "IndexError",
    ),
    "an error in the words": (
        "        player = event.player",
        "        player = event.playr  # here",
        "playr",
    ),
    "an unknown zone": (
        "kit.Flip(kit.PILE, DISCARD))",
        'kit.Flip(kit.PILE, kit.Zone("x")))  # here',
        '"x" is not in',
    ),
    "a seat that isn't there": ("kit.Turn(self.next_seat()))", "kit.Turn(9))  # here", "no seat 9"),
    "a loop that never ends": (AFTER, "        while True:  # here\n            pass\n", "hasn't ended"),
    "chance": (
        "from p2p_fish import kit",
        "import random  # here\nfrom p2p_fish import kit",
        "same on every",
    ),
    "a question": (AFTER, "        input()  # here\n", "terminal belongs"),
    "a move that can't be proved": (
        "-> Iterator[kit.Move]:\n",
        '-> Iterator[kit.Move]:  # here\n        yield kit.Move("draw")\n',
        "can't prove its HoldsNone",
    ),
    "a move that others can't check": (
        "-> Iterator[kit.Move]:\n",
        '-> Iterator[kit.Move]:  # here\n        yield from [kit.Move("boast")] * (len(hand) > 3)\n',
        "neither shows nor proves",
    ),
    "no move": (
        "-> Iterator[kit.Move]:\n",
        "-> Iterator[kit.Move]:  # here\n        return\n",
        "gives them none",
    ),
    "a question that changes the game": (
        "        if not playable:",
        "        self.turns += 1  # here\n        if not playable:",
        "`moves` only answers a question, so it can't change `self.turns`",
    ),
    "a question that changes it by another function": (
        "    turns = 0\n",
        "    turns = 0  # here\n\n    def is_choice(self, hand):\n        return True\n\n"
        "    def waiting(self, say):\n        return self.tick()\n\n"
        "    def tick(self):\n        self.turns += 1\n        return ''\n",
        "`self.turns` changes where it must not",
    ),
    "a game that never ends": (
        "    def go_on(self) -> None:\n",
        "    most_moves = 50\n\n    def go_on(self) -> None:  # here\n        self.turns = 0\n",
        "hasn't ended after 50 moves",
    ),
    "a game that stands still": (
        "def go_on(self) -> None:\n",
        "def go_on(self):  # here\n        return\n",
        "must `do`",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("mistake", MISTAKES)
def test_check_game_gives_a_mistakes_file_line_and_cause(capsys, tmp_path, mistake):
    old, new, cause = MISTAKES[mistake]
    path, line = changed(tmp_path, old, new)
    status, answer = run(capsys, "check-game", path)
    problem = answer.get("error") or answer["problems"][0]
    assert status == 1
    assert f"mine.py, line {line}: " in problem
    assert cause in problem


def test_a_mistake_in_the_rules_ends_a_real_game_at_every_seat_and_blames_nobody(tmp_path):
    path, line = changed(tmp_path, AFTER, AFTER + "        assert self.turns < 3  # here\n")
    table = Table(2, find_game(path).name)
    checked = table.finish()
    assert (checked.result.winners, checked.result.cheaters, checked.result.verified) == ((), (), False)
    assert "no player's fault" in verdict(checked.result.as_json(table.charter.names), {})[-1]
    table.restart(0)
    assert f"line {line}" in str(table.seats[0].round.engine.fault)


def test_a_move_that_could_not_be_proved_is_never_offered_at_a_real_table(tmp_path):
    path, _ = changed(tmp_path, "        if not playable:", "        if True:")
    table = Table(2, find_game(path).name)
    table.run(until=lambda: any(seat.choices and seat.round.fault for seat in table.seats))
    troubled = next(seat for seat in table.seats if seat.round.fault)
    assert {move.verb for move in troubled.choices} == {"play"}


def test_a_list_in_the_class_belongs_to_each_round_and_each_copy(tmp_path):
    path, _ = changed(tmp_path, "    turns = 0\n", "    turns = 0\n    seen = [[]]\n")
    rules = make_rules(find_game(path).name, {})
    engine = Dealer(rules, 2, 0).engine
    engine.copy().game.seen[0].append(1)
    engine.game.seen.append(2)
    assert (engine.game.seen, Dealer(rules, 2, 0).game.seen) == ([[], 2], [[]])


@pytest.mark.slow
def test_a_set_in_a_game_has_one_order_in_every_process(tmp_path):
    path, _ = changed(tmp_path, '    ages = "6+"', '    ages = "".join(set("abcdefg") | {x for x in "hij"})')
    code = f"from p2p_fish.plugins.catalog import find_game; print(find_game({path!r}).ages)"
    for seed in "12":
        said = subprocess.run(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True
        )
        assert said.stdout.strip() == b"abcdefghij"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_the_same_game_however_windows_saved_it(tmp_path, encoding):
    (tmp_path / "Crazy Eights.py").write_bytes(SOURCE.replace("\n", "\r\n").encode(encoding))
    game = find_game(str(tmp_path / "Crazy Eights.py"))
    assert (game.name, game.revision) == (EIGHTS, make_rules(EIGHTS, {}).revision)


def test_a_charter_pins_the_files_text_and_not_what_the_file_is_called(tmp_path, monkeypatch):
    game = find_game(changed(tmp_path, "500", "400", "theirs.py")[0])
    encoded = make_charter(2, game.name)[0].encode()
    monkeypatch.setattr(catalog, "GAMES", {})
    for loaded in ("_revisions", "FILES"):
        monkeypatch.setattr(catalog, loaded, {})
    monkeypatch.delitem(catalog.LOADED, Charter.decode(encoded, lambda *_: game).revision)
    with pytest.raises(Unsupported, match="no game called"):
        Charter.decode(encoded, pinned_game)
    find_game(changed(tmp_path, "500", "300", "theirs.py")[0])
    with pytest.raises(Unsupported, match="another version"):
        Charter.decode(encoded, pinned_game)
    find_game(changed(tmp_path, "500", "400", "theirs (1).py")[0])
    assert Charter.decode(encoded, pinned_game).rules.game == "theirs"


def test_a_name_from_a_peer_is_never_taken_for_a_path(tmp_path):
    (tmp_path / "trap.py").write_text("raise SystemExit('it ran')")
    with pytest.raises(kit.BadRules, match="no game called"):
        make_rules(str(tmp_path / "trap.py"), {})


@pytest.mark.slow
def test_a_game_loads_from_an_installed_package_and_a_broken_one_spoils_nothing(tmp_path):
    changed(tmp_path, "    title = ", '    name = "packaged"\n    title = ', "good_game.py")
    (tmp_path / "bad_game.py").write_text("oops\n")
    (tmp_path / "games-1.dist-info").mkdir()
    (tmp_path / "games-1.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: games\nVersion: 1\n")
    (tmp_path / "games-1.dist-info/entry_points.txt").write_text(
        "[p2p_fish.games]\nbad = bad_game:Bad\ngood = good_game:CrazyEights\n"
    )
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    said = subprocess.run(
        [sys.executable, "-m", "p2p_fish", "games"], env=env, capture_output=True, text=True, check=True
    )
    assert re.search(r"(?m)^packaged +Crazy Eights", said.stdout)
    assert "bad_game.py, line 1: NameError" in said.stdout + said.stderr


@pytest.mark.parametrize("command", ["new-game", "new-bot"])
def test_a_new_file_never_writes_over_an_old_one(capsys, tmp_path, command):
    (tmp_path / "mine.py").write_text("precious")
    status, answer = run(capsys, command, str(tmp_path / "mine.py"))
    assert (status, (tmp_path / "mine.py").read_text()) == (1, "precious")
    assert "there already" in answer["error"]


@pytest.mark.slow
def test_the_new_bot_outscores_an_easy_one(capsys, tmp_path):
    run(capsys, "new-bot", str(tmp_path / "mine"))
    rules = make_rules("go-fish", {"end": "all-books"})
    assert (
        simulate(rules, [read_level(str(tmp_path / "mine.py")), "easy", "easy"], 40, seed=1).wins[0].mean
        > 0.5
    )


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("def choose(view)\n", "line 1: expected ':'"),
        ("def choose(view):\n    return view.movs[0]\n", "line 2: AttributeError"),
        ("\ndef choose(view):\n    return 'ask Ben 7'\n", "line 2: `choose` must return one of `view.moves`"),
        ("def choose(view):\n    while True:\n        pass\n", "line 2: this loop"),
        ("import sys\ndef choose(view):\n    sys.exit()\n", "line 3: SystemExit"),
        ("x = 1\n", "needs a function `choose(view)`"),
    ],
)
def test_a_mistake_in_a_bots_file_gets_its_line_and_cause(tmp_path, text, told):
    (tmp_path / "bot.py").write_text(text)
    with pytest.raises(FileFault, match=f"bot.py.*{re.escape(told)}"):
        simulate(make_rules("go-fish", {}), [read_level(str(tmp_path / "bot.py")), "easy"], 1)


def everything_in(value, seen):
    """Yield every text that can be reached from a value, but not through the public deck and rules."""
    if isinstance(value, str):
        yield value
    elif id(value) not in seen and not isinstance(value, kit.Deck | kit.Rules | Wishes | type):
        seen[id(value)] = value
        slots = [
            getattr(value, name) for kind in type(value).__mro__ for name in getattr(kind, "__slots__", ())
        ]
        items = (
            value.items()
            if isinstance(value, dict)
            else value
            if isinstance(value, tuple | list | set | frozenset)
            else ()
        )
        for item in (*items, *slots, *getattr(value, "__dict__", {}).values()):
            yield from everything_in(item, seen)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["go-fish", "go-ticking", "tic-maid", "memory", "war", TRICKS])
def test_a_bots_view_holds_no_card_that_its_seat_has_not_seen(game):
    dealer = Dealer(make_rules(game, {}), 3, 2, careful=True)
    for _, seat in zip(range(25), dealer.speakers(), strict=False):
        view = dealer.round.view(seat)
        seen = {card for event in view.events for card in event.cards}
        named = {
            card for claimed in (each.claim for each in view.claims) for card in getattr(claimed, "cards", ())
        }
        assert set(everything_in(view, {})) & set(dealer.game.deck.cards) <= seen | named
        dealer.round.play(make_bot("easy", random.Random(seat)).move(view))
