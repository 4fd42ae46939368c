"""Plays the same seeded games of a file here and in a second process, which hashes text differently.

Run as a module, this is that process: it takes the file's path, and prints each game's story as JSON.
"""

import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from itertools import zip_longest

from p2p_fish.bots.checking import tables
from p2p_fish.bots.trial import NAMES, Problem
from p2p_fish.engine.model.faults import Mistake, fault_in_game
from p2p_fish.engine.model.game import Game
from p2p_fish.engine.model.rules import Rules
from p2p_fish.engine.run.open_dealer import OpenDealer
from p2p_fish.engine.run.round import Round
from p2p_fish.plugins.loading import LOADED, GameFile, run_game

_GAMES = 12


def check_second_process(game: type[Game]) -> Iterator[Problem]:
    if game.revision not in LOADED:
        return
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    command = [sys.executable, "-m", __name__, LOADED[game.revision].path]
    environment = os.environ | {"PYTHONHASHSEED": seed}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as other:
        ours = _stories(game)
        theirs = json.loads(other.communicate()[0] or "[]")
    for here, there in zip_longest(ours, theirs, fillvalue=["nothing"]):
        if differences := [
            pair for pair in zip_longest(here, there, fillvalue="nothing") if pair[0] != pair[1]
        ]:
            cause = (
                "it plays differently in a second process, so it would divide a table: something in it "
                "depends on the order of a set, or on where an object is in memory"
            )
            yield Problem(
                str(fault_in_game(game, Mistake(cause))),
                "One game has {} where the other has {}.".format(*differences[0]),
            )
            return


def _stories(game: type[Game]) -> list[list[str]]:
    mixes = tables(game)
    return [_story(*mixes[seed * len(mixes) // _GAMES], random.Random(seed)) for seed in range(_GAMES)]


def _story(rules: Rules, players: int, rng: random.Random) -> list[str]:
    round_, names, story = Round(rules, players, 0), NAMES[:players], []
    dealer = OpenDealer(round_, rng.sample(rules.deck.cards, len(rules.deck.cards)), rng)
    while (seat := dealer.speaker()) is not None:
        if not (moves := sorted(round_.moves(seat), key=lambda move: move.words(names))):
            break
        story.append(f"the moves {[' '.join(move.words(names)) for move in moves]} for {names[seat]}")
        round_.play(rng.choice(moves))
    story += [json.dumps(event.as_json(names)) for event in round_.events]
    return [*story, f"the scores {round_.engine.scores()}, won by {list(round_.engine.winners())}"]


if __name__ == "__main__":
    json.dump(_stories(run_game(GameFile.read(sys.argv[1]))), sys.stdout)
