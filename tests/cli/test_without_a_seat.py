"""The commands that need no table, and what every command does with bad input."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest

from p2p_fish import __version__
from p2p_fish.cli import main
from p2p_fish.cli.main_group import fish as group
from p2p_fish.client import typed
from p2p_fish.view.verbs import COMMAND_WORDS
from tests.cli.shell import COMMAND, PATIENCE, answer, fish, refusal
from tests.table import cheats
from tests.table.helpers import SHORT_FISH, Table

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and devices")
COMMANDS = {name: group.get_command(None, name) for name in group.list_commands(click.Context(group))}


def in_process(capsys, *args):
    """Return the exit status and output of a command that starts no seat, without the cost of a process."""
    with pytest.raises(SystemExit) as ended:
        main([str(arg) for arg in args])
    return ended.value.code, *capsys.readouterr()


def test_version():
    assert fish("--version").stdout == f"p2p-fish {__version__}\n"


def test_no_command_and_no_terminal_lists_the_commands():
    listing = fish().stdout
    assert all(f"\n  {name} " in listing for name in COMMANDS)


def test_the_reference_names_every_command_and_option():
    reference = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    for name, command in COMMANDS.items():
        assert re.search(rf"`{name}\b", reference), name
        for option in command.params:
            if option.opts[0].startswith("--"):
                assert option.opts[0] in reference, (name, option.opts)


def test_no_move_can_be_mistaken_for_a_command():
    assert set(COMMANDS) - {"ask", "give", "lay", "keep"} <= COMMAND_WORDS
    assert set(typed.COMMANDS) <= COMMAND_WORDS


def test_games_lists_what_can_be_played(capsys):
    listed = json.loads(in_process(capsys, "games", "--json")[1])
    assert [game["game"] for game in listed][:3] == ["go-fish", "quartet", "go-ticking"]
    assert all(
        game["title"] and game["about"] and 2 <= game["players"][0] <= game["players"][1] for game in listed
    )


def test_rules_gives_each_preset_its_rules_and_usual_length(capsys):
    presets = json.loads(in_process(capsys, "rules", "quartet", "--players", 2, "--json")[1])["presets"]
    assert presets[0]["rules"] == {"hand": "7"} and presets[0]["minutes"] > 0
    assert "--rule hand=7" in in_process(capsys, "rules", "quartet", "--players", 2)[1]


def test_learn_without_a_terminal_prints_the_lesson_with_its_answers(capsys):
    status, out, _ = in_process(capsys, "learn", "go-ticking")
    assert status == 0
    assert re.search(r"Do these Tic\?\n +\[.*\] \[.*\]\nThe answer: (Yes|No)", out)


@pytest.mark.parametrize(
    "line",
    [
        "stauts",
        "ask",
        "keep it safe",
        "move",
        "flip 3",
        "stauts --help",
        "solo --pace warp",
        "status --loud",
        "ask Ben 7 --loud",
        "solo --bots 9",
        "solo --game chess",
        "solo --auto genius",
        "host --players 2 --bots 2",
        "wait --timeout nan",
        "tables --wait -1",
        "simulate --levels hard",
        "simulate --games 0",
    ],
)
def test_wrong_usage_exits_2(capsys, line):
    status, out, err = in_process(capsys, *line.split())
    assert (status, out) == (2, "")
    assert "--help" in err


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        *((line, "not at a table") for line in ["status", "hand", "wait", "ask Ben 7", "say hi", "leave"]),
        ("status --name Ann", "Ann"),
        ("resume", "game"),
        ("export out.fish", "game"),
        ("solo --rule bok=2", "did you mean book?"),
        ("solo --bots 5 --rule hand=9", "smaller hand"),
        ("solo --rules .", "is a folder"),
        ("solo --rules absent.toml", "Can't read"),
        ("move flip", "not at a table"),
        ("events", "not at a table"),
        ("solo --game absent.py", "absent.py"),
        ("rules chess", "no game called"),
        ("verify .", "is a folder"),
        ("verify absent.fish", "Can't read"),
        ("replay huge", "too big"),
        ("simulate --rules huge", "too big"),
        ("solo --home huge/home", "--home"),
    ],
)
def test_a_failure_is_one_sentence_and_exits_1(capsys, tmp_path, monkeypatch, line, reason):
    monkeypatch.chdir(tmp_path)
    with Path("huge").open("wb") as huge:
        huge.truncate(200 * 2**20)
    status, out, err = in_process(capsys, *line.split())
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert reason in err


def test_a_failure_with_json_still_prints_one_value():
    done = fish("--json", "status", status=1)
    failure = json.loads(done.stdout)
    assert (failure["error"], failure["code"]) == (done.stderr.strip(), "seat.none")
    assert "Play the computer: `p2p-fish solo`." in done.stderr


@pytest.mark.parametrize("line", ["--json", "solo --bots 9 --json", "stauts --json"])
def test_wrong_usage_with_json_prints_one_value_too(capsys, line):
    status, out, err = in_process(capsys, *line.split())
    assert (status, json.loads(out)) == (2, {"error": err.splitlines()[0], "code": "usage", "actions": []})


def test_a_closed_standard_error_does_not_spill_into_the_json(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    status, out, _ = in_process(capsys, "status", "--json")
    assert (status, list(json.loads(out))) == (1, ["error", "code", "actions"])


def test_an_empty_list_of_tables_suggests_joining_by_address(capsys, monkeypatch):
    monkeypatch.setattr("p2p_fish.client.nearby.find_tables", lambda interface, wait: [])
    status, out, _ = in_process(capsys, "tables")
    assert status == 0
    assert "join HOST:PORT" in out
    assert in_process(capsys, "tables", "--json") == (0, "[]\n", out)


def test_verify_names_a_cheat_and_exits_1_and_replay_shows_the_game(capsys, tmp_path):
    table = Table(3, "go-fish", SHORT_FISH, {1: cheats.CopiesACard})
    table.run()
    record = tmp_path / "game.fish"
    record.write_bytes(table.honest[0].record())

    status, out, err = in_process(capsys, "verify", record, "--json")
    assert (status, err) == (1, "This record proves that Ben cheated.\n")
    assert (json.loads(out)["cheaters"], json.loads(out)["verified"]) == (["Ben"], False)
    for command, expected in (("verify", 1), ("replay", 0)):
        status, out, _ = in_process(capsys, command, record)
        assert status == expected
        assert re.search("Ben cheated.*while shuffling", out)


def test_an_unexpected_exception_shows_its_place_and_no_values(capsys, monkeypatch):
    def fail(home, name):
        hand = "7H 10S"
        raise KeyError(hand)

    monkeypatch.setattr("p2p_fish.cli.options.connect", fail)
    status, _, err = in_process(capsys, "status")
    assert (status, err.count("\n")) == (1, 1)
    assert "KeyError in p2p_fish.cli.options" in err
    assert "7H" not in err


def test_an_error_cannot_be_made_to_move_the_cursor():
    assert "\x1b" not in refusal("verify", "\x1b[2Jgame\nfile")


@pytest.mark.slow
def test_a_closed_pipe_ends_the_command_quietly():
    command = [*COMMAND, "simulate", "--games", "60", "--events"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"Error" not in process.stderr.read()
        assert process.wait(PATIENCE) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_under_standard_output_is_one_sentence():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "rules"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "make room" in done.stderr


@posix_only
@pytest.mark.slow
def test_ctrl_c_stops_a_command_without_a_traceback(tmp_path):
    def heed_ctrl_c():
        """Tests that run in the background of a shell inherit deafness to it."""
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    os.mkfifo(tmp_path / "slow")
    command = [*COMMAND, "verify", tmp_path / "slow"]
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as process,
        (tmp_path / "slow").open("w"),
    ):
        process.send_signal(signal.SIGINT)
        assert process.stderr.read().strip() == "Stopped."
        assert process.wait(PATIENCE) == 1


def test_rules_teaches_go_fish_and_names_the_other_games():
    lesson = fish("rules", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert lesson.startswith("Go Fish")
    assert "rules quartet" in lesson
    assert "rules go-ticking" in lesson


def test_options_win_over_the_rules_file(tmp_path):
    (tmp_path / "ours.toml").write_text('game = "quartet"\r\nbook = 2\r\nask = "rank"', "utf-16")
    taught = answer("rules", "--rules", tmp_path / "ours.toml", "--rule", "ask=card")
    assert (taught["game"], taught["rules"]["book"], taught["rules"]["ask"]) == ("quartet", "2", "card")


def test_simulate_gives_each_level_its_share_and_repeats_with_a_seed():
    command = ["simulate", "--levels", "normal,easy,easy", "--games", 12, "--seed", 5]
    totals = answer(*command)
    assert len(totals["wins"]) == 3
    assert sum(totals["wins"]) == pytest.approx(1)
    replays = answer(*command, "--events")
    assert sum(event["event"] == "ask" for game in replays for event in game["events"]) / 12 == totals["asks"]
    assert f"seat 1, normal: {totals['wins'][0]:.1%}" in fish(*command).stdout


def test_simulate_tells_each_game_to_its_winner():
    told = fish("simulate", "--game", "war", "--games", 1, "--events").stdout
    assert re.search(r"Scores:.*(wins|share the win)!\s*$", told, re.S)


def test_history_starts_empty():
    assert answer("history").items() >= {"games": [], "tally": {}}.items()


@pytest.mark.slow
def test_doctor_reports_its_findings():
    assert {"ok", "what", "advice"} == set(answer("doctor")[0])


@pytest.mark.slow
def test_completion_says_how_to_switch_it_on():
    assert "_P2P_FISH_COMPLETE=zsh_source" in fish("completion", env={"SHELL": "/bin/zsh"}).stdout
    assert "complete " in fish(env={"_P2P_FISH_COMPLETE": "bash_source"}).stdout


@pytest.mark.slow
def test_a_refused_detach_leaves_no_process_behind(monkeypatch):
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *args, **how: started.append(popen(*args, **how)) or started[-1]
    )
    with pytest.raises(SystemExit):
        main(["solo", "--detach", "--game", "no-such-game"])
    assert [child.wait(60) for child in started] == [0]


def test_games_narrows_by_players_age_and_time():
    def names(*options):
        return {game["game"] for game in answer("games", *options)}

    assert "memory" in names("--age", 4) and "go-ticking" in names() - names("--age", 4)
    short = answer("games", "--players", 3, "--minutes", 4)
    assert short and all(game["minutes"] <= 4 and game["players"][0] <= 3 for game in short)
    assert "No game suits" in fish("games", "--players", 9).stdout


@pytest.mark.parametrize(
    "line", ["stauts", "solo --bots 9", "solo --game chess", "export", "solo --loud", "ask"]
)
def test_wrong_usage_is_told_in_the_players_language(line):
    said = fish("--language", "en_XA", *line.split(), status=2).stderr
    assert all(each.startswith("⟦") for each in said.splitlines())
