"""The games for grown-ups, each played across a LAN to a verified end."""

import pytest

from tests.lan.games import finish, move
from tests.lan.test_evening import again, names, sees

pytestmark = pytest.mark.slow

# Each game with its shortest rules, and how many computer players it needs beside two people.
GAMES = (
    ("gin-rummy", ["deals=1"], 0),
    ("golf", ["deals=1"], 0),
    ("crazy-eights", [], 0),
    ("cheat", ["plays=10"], 1),
    ("hearts", ["deals=1"], 2),
    ("spades", ["deals=1"], 2),
    ("literature", [], 2),
)


def test_an_evening_of_every_game_for_grown_ups(ann, ben):
    ben.sit("join", ann.sit("host")["address"])
    for number, (game, rules, bots) in enumerate(GAMES, start=1):
        ann.call("terms", game, *rules)
        now = ann.call("fill")
        assert len(names(now["next"] or now)) == 2 + bots
        if number == 1:
            ann.call("start")
        else:
            again(ann, ben)
        for computer in (ann, ben):
            sees(computer, lambda now, number=number: now["round"] == number and now["zones"])
        for _ in range(4):
            move((ann, ben))
        for computer in (ann, ben):
            computer.call("autoplay")
        # A game can be long, so only a table that stands still counts as stuck.
        while not (now := ann.status)["result"]:
            sees(ann, lambda later, now=now: later["result"] or later["step"] > now["step"] + 20)
        assert finish(ann, ben)["game"] == game
        for computer in (ann, ben):
            computer.call("autoplay", "off")
