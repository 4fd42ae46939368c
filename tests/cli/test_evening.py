"""The evening from a shell."""

import json
import re
import uuid

import pytest

from tests.cli.shell import answer, eventually, look_until, play_to_the_end, refusal

pytestmark = pytest.mark.slow

ANN, BEN, CY = ["--name", "Ann"], ["--name", "Ben"], ["--name", "Cy"]
WAR = ["--game", "war", "--rule", "battles=1"]


def test_agains_options_set_the_next_round(tmp_path):
    answer("solo", "--detach", *WAR)
    assert "once this round is over" in refusal("again", "--game", "memory")
    play_to_the_end()
    assert "did you mean memory?" in refusal("again", "--game", "memroy")
    assert answer("again", "--rule", "battles=2")["rules"] == {"battles": "2"}
    play_to_the_end()
    (tmp_path / "rules.toml").write_text('game = "memory"\ncards = 26\n')
    now = answer("again", "--rules", str(tmp_path / "rules.toml"), "--rule", "cards=12")
    assert (now["round"], now["game"], now["rules"]) == (3, "memory", {"cards": "12"})
    assert answer("autoplay", "HARD")["players"][0]["autoplay"] == "hard"
    assert answer("wait")["result"]["verified"]
    assert answer("autoplay", "off")["players"][0]["autoplay"] is None


def test_a_game_from_a_file_is_played_once_each_player_has_named_it(tmp_path):
    game = tmp_path / "quick.py"
    game.write_text('from p2p_fish.games.war import War\n\n\nclass Quick(War):\n    name = "quick"\n')
    address = answer("host", "--detach", "--players", 2, "--auto", "easy", *WAR, *ANN)["address"]
    answer("join", address, "--detach", *BEN)
    play_to_the_end(*BEN)
    eventually(lambda now: now["phase"] == "over", *ANN)
    answer("again", "--game", game, "--rule", "battles=1", *ANN)
    eventually(lambda now: "Ben can't play" in (now["next"]["problem"] or ""), *ANN)
    assert "--game FILE.py" in refusal("again", *BEN)
    answer("again", "--game", game, *BEN)
    last, _ = play_to_the_end(*BEN)
    assert (last["game"], last["rules"], last["result"]["verified"]) == ("quick", {"battles": "1"}, True)


def test_a_latecomer_who_lacks_the_next_game_takes_their_seat_by_naming_its_file(tmp_path):
    game = tmp_path / "quick.py"
    game.write_text('from p2p_fish.games.war import War\n\n\nclass Quick(War):\n    name = "quick"\n')
    address = answer("host", "--detach", "--players", 2, "--bots", 1, *WAR, *ANN)["address"]
    play_to_the_end(*ANN)
    answer("join", address, "--detach", "--auto", "easy", *BEN)
    answer("again", "--game", game, "--rule", "battles=1", *ANN)
    eventually(lambda now: now["phase"] == "paused", *ANN)
    assert "--game FILE.py" in refusal("status", *BEN)
    answer("join", address, "--detach", "--auto", "easy", "--game", game, *BEN)
    last, _ = play_to_the_end(*ANN)
    assert (last["game"], last["result"]["signed_by"]) == ("quick", ["Ann", "Ben"])


def test_scripts_see_and_join_the_open_table_and_not_the_one_in_play():
    title = uuid.uuid4().hex[:8]
    answer("host", "--detach", "--table", title, "--players", 2, "--bots", 1, *WAR, *ANN)
    address = answer("host", "--detach", "--table", title, "--no-talk", *BEN)["address"]

    def ours(listing):
        return [(each["playing"], each["seated"]) for each in json.loads(listing) if each["table"] == title]

    both = [(False, ["Ben"]), (True, ["Ann", "Minnow"])]
    look_until(lambda listing: ours(listing) == both, "--all", "--json")
    look_until(lambda listing: re.search(f"{title}.*in play", listing))
    assert ours(look_until(ours, "--json")) == both[:1]
    assert answer("join", title, "--detach", *CY)["join_command"].endswith(address)
    assert "no talk" in refusal("say", "psst", *CY)
