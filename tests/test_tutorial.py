"""The tutorial's changes are made one step after another, and the kit's reference names the whole kit."""

import json
import re
from pathlib import Path

import pytest

from p2p_fish import kit
from p2p_fish.bots.simulate import simulate
from p2p_fish.cli import main
from p2p_fish.plugins.catalog import find_game, make_rules

DOCS = Path(__file__).parent.parent / "docs"


def run(capsys, *args):
    with pytest.raises(SystemExit) as stopped:
        main([*args, "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert stopped.value.code == 0, answer


@pytest.mark.slow
def test_each_step_of_the_tutorial_gives_a_game_that_passes_its_check(capsys, tmp_path):
    path = tmp_path / "crazy-stars.py"
    run(capsys, "new-game", str(path))
    steps = (DOCS / "adding-a-game.md").read_text(encoding="utf-8").split("\n## ")
    changing = [diffs for step in steps if (diffs := re.findall(r"```diff\n(.*?)```", step, re.DOTALL))]
    assert len(changing) == 4
    for diffs in changing:
        text = path.read_text(encoding="utf-8")
        for diff in diffs:
            old, new = (
                "".join(line[1:] for line in diff.splitlines(True) if line[0] != other) for other in "+-"
            )
            assert text.count(f"\n{old}") == 1, old
            text = text.replace(f"\n{old}", f"\n{new}")
        path.write_text(text, encoding="utf-8")
        run(capsys, "check-game", str(path), "--games", "5")
    rules = make_rules(find_game(str(path)).name, {})
    rounds = simulate(rules, ["easy", "easy"], 10, seed=0, keep_events=True).rounds
    assert (rules.info.title, rules.deck) == ("Crazy Stars", kit.TIC_DECK)
    assert any(event.kind == "tic" for round_ in rounds for event in round_.events)


def test_the_reference_has_every_name_of_the_kit():
    reference = (DOCS / "kit.md").read_text(encoding="utf-8")
    assert not [name for name in kit.__all__ if not re.search(rf"`{name}\b", reference)]
