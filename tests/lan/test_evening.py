"""A whole evening on real computers: five rounds of three games, while people come, go, watch and crash."""

from collections import Counter

from tests.cli.shell import answer
from tests.lan.games import at_a_choice, finish, report
from tests.lan.network import until


def names(status):
    return [each["name"] for each in status["players"]]


def sees(computer, holds):
    return until(lambda: holds(now := computer.status) and now, lambda: computer.status)


def again(*computers):
    """Agree to the terms of the first, each once they are shown."""
    terms = computers[0].status["next"]["id"]
    for computer in computers:
        sees(computer, lambda now: now["next"]["id"] == terms)
        computer.call("again")


def test_an_evening_of_five_rounds_and_three_games_ends_with_one_tally(lan, ann, ben, cy, tmp_path):
    di = lan.computer("Di")
    wins, played = Counter(), []

    def play(*computers):
        last = finish(*computers)
        wins.update(last["result"]["winners"])
        played.append((last["round"], last["game"], names(last)))
        for computer in computers:
            assert +Counter(computer.status["tally"]) == wins, report(computers)()

    # Cy and Di come while the first round is in play. Scripts of the first release see no open table.
    ann.sit("host", "--table", "Kitchen", "--players", 2, "--game", "war", "--rule", "battles=2")
    ben.sit("join")
    at_a_choice((ann, ben))
    (listed,) = until(lambda: cy.json("tables", "--all", "--wait", 1))
    assert (listed["table"], listed["playing"], listed["seated"]) == ("Kitchen", True, ["Ann", "Ben"])
    assert cy.json("tables", "--wait", 1) == []
    assert cy.sit("join")["phase"] == "lobby"
    assert di.sit("watch", "Kitchen")["watching"]
    sees(ben, lambda now: "Di" in now["watchers"] and names(now["next"]) == ["Ann", "Ben", "Cy"])
    sees(cy, lambda now: (now.get("meanwhile") or {}).get("phase") == "playing")
    play(ann, ben)

    # Another game, with a bot. Ben agrees, and crashes before the host has.
    ann.fish("addbot", "easy")
    ann.call("terms", "tic-war", "battles=2")
    sees(ben, lambda now: now["next"]["game"] == "tic-war")
    ben.fish("again")
    ben.kill()
    ann.fish("again")
    assert sees(ann, lambda now: now["phase"] == "paused")["waiting_for"] == ["Ben"]
    ben.sit("resume")
    play(ann, ben, cy)
    assert sees(di, lambda now: now["result"] and now["round"] == 2)["tally"] == cy.status["tally"]

    # The host is lost for good, and her bot with her. Di stops watching, and takes a seat at Ben's table.
    ann.lose_power()
    sees(ben, lambda now: now["host"])
    ben.fish("kick", "Ann")
    di.fish("leave")
    di.sit("join", "Kitchen")
    ben.fish("again", "--game", "memory", "--rule", "cards=12")
    again(ben, cy)
    for computer in (ben, cy, di):
        sees(computer, lambda now: now["game"] == "memory" and now["zones"])
        computer.call("autoplay", "hard")
    for computer in (ben, cy, di):
        sees(computer, lambda now: now["phase"] == "over")
        computer.call("autoplay", "off")
    play(ben, cy, di)

    # Ben goes home, so Cy hosts. Then a bare `again`.
    ben.fish("leave")
    sees(cy, lambda now: now["host"])
    cy.fish("again", "--game", "war", "--rule", "battles=1")
    again(cy, di)
    play(cy, di)
    again(di, cy)
    play(cy, di)

    assert played == [
        (1, "war", ["Ann", "Ben"]),
        (2, "tic-war", ["Ann", "Ben", "Cy", "Minnow"]),
        (3, "memory", ["Ben", "Cy", "Di"]),
        (4, "war", ["Cy", "Di"]),
        (5, "war", ["Cy", "Di"]),
    ]
    recorded = Counter()
    for number, (computer, back) in enumerate(((ben, 2), (cy, 3), (di, 2), (di, 1), (cy, 0))):
        file = tmp_path / f"{number}.fish"
        answer("export", file, "--back", back, "--home", computer.home)
        result = answer("verify", file)
        assert result["verified"]
        recorded.update(result["winners"])
    assert recorded == wins
