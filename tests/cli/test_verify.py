"""`verify` and `history` say whose word a result rests on."""

import json
import subprocess
from pathlib import Path

import pytest

from p2p_fish.node.seated.local_round import new_round
from p2p_fish.store.home import Home
from p2p_fish.store.store import Store
from tests.cli.shell import COMMAND, PATIENCE
from tests.cli.test_without_a_seat import in_process
from tests.table.helpers import Table, in_version, make_charter
from tests.table.test_endings import dealt_at, votes_out_the_rest

pytestmark = pytest.mark.slow

ANN, BEN, CY = range(3)
RELEASED_KEYS = "winners", "verified", "cheaters", "dropped", "left", "cancelled"


@pytest.fixture(scope="module")
def table():
    """Ann plays Ben and her own bot, in version 1."""
    table = Table(among=in_version(1, make_charter(3, "go-ticking", {"deck": "26"}, {CY: ANN})))
    table.finish()
    return table


@pytest.fixture
def files(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "true.fish").write_bytes(table.seats[ANN].record())
    (tmp_path / "forged.fish").write_bytes(votes_out_the_rest(table.fork(BEN, dealt_at(table))).record())
    return tmp_path


def test_verify_prints_the_scores_the_runners_and_the_signers(capsys, files):
    status, out, _ = in_process(capsys, "verify", "true.fish")
    assert status == 0
    assert "Scores: Ann " in out and "Cy (run by Ann) " in out and "signed by Ann and Ben." in out


def test_a_win_by_a_lone_vote_is_refused_with_whose_word_it_is(capsys, files):
    status, out, err = in_process(capsys, "verify", "forged.fish")
    assert status == 1 and "Ben's word alone" in err
    assert "Ann and Cy were away" in out and "on the word of Ben" in out
    assert "wins" not in out and "Checked and true" not in out


def test_two_records_name_whoever_signed_two_histories(capsys, files):
    status, out, err = in_process(capsys, "verify", "true.fish", "forged.fish")
    assert (status, err) == (1, "These records prove that Ben signed two histories.\n")
    assert "restored backup" in out
    found = json.loads(in_process(capsys, "verify", "true.fish", "forged.fish", "--json")[1])
    assert (found["two_histories"], [each["verified"] for each in found["records"]]) == (
        ["Ben"],
        [True, False],
    )


def test_records_that_each_verify_fail_together_if_their_winners_differ(capsys, files):
    """In version 2, any two could vote the others out."""
    table = Table(among=in_version(2, make_charter(4, "war", {"battles": "2"})))
    table.run(until=lambda: all(seat.dealt for seat in table.seats))
    for file, away in (("one.fish", {0, 1}), ("other.fish", {2, 3})):
        table.away.clear()
        table.queue.clear()
        table.drop(*away)
        table.finish()
        (files / file).write_bytes(table.here[0].record())
        assert in_process(capsys, "verify", file)[0] == 0
    status, out, _ = in_process(capsys, "verify", "one.fish", "other.fish", "--json")
    found = json.loads(out)
    assert (status, found["verified"], found["disagree"], found["cheaters"]) == (1, False, True, [])
    assert not any(each["verified"] for each in found["records"])


def test_with_no_file_verify_checks_the_last_game(capsys, home, table):
    status, _, err = in_process(capsys, "verify")
    assert status == 1 and "no game in the history" in err
    stored_by_the_release(home, table.seats[BEN], table.saved[BEN])
    status, out, _ = in_process(capsys, "verify", "--json")
    assert (status, json.loads(out)["signed_by"]) == (0, ["Ann", "Ben"])


def test_two_copies_of_one_history_blame_nobody(capsys, files):
    status, out, _ = in_process(capsys, "verify", "true.fish", "true.fish")
    assert (status, out.splitlines()[-1]) == (0, "Nobody signed two histories.")


@pytest.mark.parametrize(
    "as_text",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: b"\xff\xfe" + data.decode("latin-1").encode("utf-16-le"),
    ],
    ids=["CRLF", "UTF-16"],
)
def test_a_record_that_was_copied_as_text_is_called_that(capsys, files, as_text):
    (files / "text.fish").write_bytes(as_text((files / "true.fish").read_bytes()))
    status, _, err = in_process(capsys, "verify", "text.fish")
    assert status == 1 and "line ends" in err


def stored_by_the_release(home, seat, messages, **result):
    """Ben's store, with a result as the first release judged and wrote it."""
    folder = Home(home).folder("Ben")
    folder.mkdir(parents=True)
    (folder / "name").write_text("Ben")
    saved = new_round(seat.charter, seat.charter.keys[BEN])
    judged = seat.result.as_json(seat.charter.names)
    saved.counts, saved.result = True, {key: judged[key] for key in RELEASED_KEYS} | result
    with Store(folder) as store:
        store.identity()
        store.save(saved)
        store.append(saved.id, {BEN: messages})


def test_history_corrects_a_stored_win_by_a_lone_vote(capsys, home, table):
    seat = votes_out_the_rest(table.fork(BEN, dealt_at(table)))
    stored_by_the_release(
        home, seat, [each.blob for each in seat.log.held.values()], winners=["Ben"], verified=True
    )
    past = json.loads(in_process(capsys, "history", "--json")[1])
    (game,) = past["games"]
    assert (game["result"]["winners"], game["result"]["verified"], past["tally"]["Ben"]) == ([], False, 0)
    assert (game["result"]["signed_by"], game["runners"]) == (["Ben"], [None, None, "Ann"])


@pytest.mark.parametrize("file", ["-", "/dev/stdout"])
def test_a_record_goes_through_a_pipe(home, table, file):
    if file != "-" and not Path(file).exists():
        pytest.skip("this system has no such file")
    stored_by_the_release(home, table.seats[BEN], table.saved[BEN])
    record = subprocess.run(
        [*COMMAND, "export", file], capture_output=True, timeout=PATIENCE, check=True
    ).stdout
    checked = subprocess.run([*COMMAND, "verify", "-"], input=record, capture_output=True, timeout=PATIENCE)
    assert (checked.returncode, checked.stderr) == (0, b"")
