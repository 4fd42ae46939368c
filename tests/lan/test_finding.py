"""Finding a table, on networks as they really are."""

import json
import subprocess
import sys

from tests.lan.games import finish, seat_all, short_game
from tests.lan.network import PATIENCE, until

NO_MULTICAST = "ip daddr 224.0.0.0/4 drop"
HOLD_5353 = """
import socket, time
held = socket.socket(type=socket.SOCK_DGRAM)
held.bind(("", 5353))
print("held")
time.sleep(600)
"""
WATCH = """
import time
from p2p_fish.client.nearby import TableWatcher
TableWatcher(None, lambda tables: print([table.table for table in tables])).start()
time.sleep(600)
"""


def test_three_computers_find_each_other_and_agree_on_the_last_head(ann, ben, cy):
    commands = {ann: ("host", "--players", 3, *short_game(3)), ben: ("join",), cy: ("join",)}
    playing = []
    for computer, command in commands.items():
        routes = subprocess.run(computer.inside("ip", "route"), capture_output=True, text=True).stdout
        assert "default" not in routes
        if computer is not ann:
            assert [table["host"] for table in computer.tables()] == ["Ann"]
        arguments = (*command, "--name", computer.name, "--auto", "normal", "--json")
        playing.append(
            subprocess.Popen(
                computer.inside(sys.executable, "-m", "p2p_fish", *arguments),
                env=computer.env,
                stdout=subprocess.PIPE,
            )
        )
    ends = [json.loads(process.communicate(timeout=PATIENCE)[0]) for process in playing]
    assert [process.returncode for process in playing] == [0, 0, 0]
    assert [end["phase"] for end in ends] == ["over"] * 3
    assert len({end["head"] for end in ends}) == 1

    cy.fish("export", cy.home / "game")
    assert ends[0]["result"]["verified"]
    assert ann.json("verify", cy.home / "game") == ends[0]["result"]
    assert ann.json("replay", cy.home / "game")["head"] == ends[0]["head"]


def test_a_search_need_not_wait_for_a_multicast_answer(ann, ben):
    ann.sit("host")
    ben.firewall(inbound=NO_MULTICAST)
    assert [table["host"] for table in ben.tables()] == ["Ann"]


def test_without_multicast_the_hosts_command_works_and_tables_suggests_it(ann, ben):
    ben.firewall(NO_MULTICAST, NO_MULTICAST)
    shown = ann.fish("host", "--players", 2, *short_game(2), "--port", 4000, "--detach", "--name", "Ann")
    assert f"p2p-fish join {ann.address}:4000" in shown.stdout
    assert "join HOST:PORT" in ben.fish("tables", "--wait", 1).stdout
    ben.sit("join", f"{ann.address}:4000")
    finish(ann, ben)


def test_dead_addresses_are_raced_with_the_one_that_works(ann, ben):
    # Each looks likelier to be the LAN than the real one. Ben has a route to them, on which nothing answers.
    for number in range(4):
        ann.ip(
            f"link add dead{number} up type veth peer name end{number}",
            f"link set end{number} up",
            f"address add 192.168.{number}.1/24 dev dead{number}",
        )
    ben.ip("route add 192.168.0.0/16 via 192.0.2.99")
    assert ann.sit("host", "--players", 2, *short_game(2))["address"].startswith("192.168.")
    assert ben.tables()[0]["address"].startswith(f"{ann.address}:")
    ben.sit("join")
    finish(ann, ben)


def test_the_address_is_not_taken_from_the_host_name(ann, ben):
    ann.patch("import socket; socket.gethostname = socket.getfqdn = lambda *_: '127.0.1.1'")
    address = ann.sit("host")["address"]
    assert address.startswith(f"{ann.address}:")
    assert ben.tables()[0]["address"] == address


def test_with_no_network_solo_works_and_the_rest_say_what_is_wrong(lan):
    alone = lan.computer("Ann", plugged=False)
    alone.ip("link set lo down")
    assert alone.json("solo", "--auto", "easy", *short_game(2))["result"]["verified"]
    for command in ("host", "tables", "join"):
        assert "no network" in alone.fish(command, status=1).stderr
    assert not all(finding["ok"] for finding in alone.json("doctor"))


def test_with_the_mdns_port_taken_play_by_address_works_and_says_why(ann, ben):
    for computer in (ann, ben):
        assert computer.start(HOLD_5353).stdout.readline() == "held\n"
    assert "5353" in ben.fish("tables", status=1).stderr
    assert any("5353" in finding["what"] and not finding["ok"] for finding in ben.json("doctor"))
    seat_all(ann, ben)
    assert any("5353" in warning for warning in ann.status["warnings"])
    finish(ann, ben)


def test_a_table_whose_host_loses_power_leaves_the_list(ann, ben):
    lists = ben.start(WATCH).stdout
    ann.sit("host", "--table", "Kitchen")
    assert lists.readline() == "['Kitchen']\n"
    ann.lose_power()
    assert lists.readline() == "[]\n"


def test_tables_and_players_with_one_name_can_be_told_apart(lan):
    first, second, guest = (lan.computer("Ann") for _ in range(3))
    hosts = [
        each.sit("host", "--table", "Kitchen", "--players", 2, *short_game(2)) for each in (first, second)
    ]
    assert {table["address"] for table in guest.tables(2)} == {host["address"] for host in hosts}
    refusal = guest.fish("join", "Kitchen", "--detach", status=1).stderr
    assert all(host["address"] in refusal for host in hosts)

    guest.sit("join", hosts[1]["address"])
    assert len({player["name"] for player in finish(second, guest)["players"]}) == 2
    assert first.status["phase"] == "lobby"


def test_a_title_with_dots_accents_and_emoji_works_and_a_long_one_is_shortened(ann, ben):
    title = "Zoë's café v1.2.local. 🐟" + "🎣" * 300
    ann.sit("host", "--table", title)
    listed = ben.tables()[0]["table"]
    assert listed == title[:39] + "…"
    assert ben.sit("join", listed)["table"] == listed


def test_both_sides_are_told_which_version_to_upgrade(ann, ben):
    ben.patch("import p2p_fish.table.wire; p2p_fish.table.wire.VERSION += 1")
    address = ann.sit("host")["address"]
    assert "older" in ben.tables()[0]["problem"]
    assert "older" in ben.fish("join", address, "--detach", status=1).stderr
    assert "upgrade it on this computer" in until(lambda: ann.status["warnings"])[0]
