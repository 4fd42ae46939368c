"""A game goes on through firewalls, crashes, sleep, loss and partitions."""

import signal

from tests.lan.games import at_a_choice, finish, mid_game, seat_all, short_game, wait_for_away
from tests.lan.network import until

NOTHING_INBOUND = "ct state established accept; drop"
NOTHING_BUT_MDNS = f"ip daddr 224.0.0.251 udp dport 5353 accept; {NOTHING_INBOUND}"


def test_players_whose_firewalls_block_everything_inbound_play_over_outbound_links(ann, ben, cy):
    ben.firewall(NOTHING_INBOUND)
    cy.firewall(NOTHING_BUT_MDNS)
    ben.sit("join", ann.sit("host", "--players", 3, *short_game(3))["address"])
    cy.sit("join", cy.tables()[0]["table"])
    finish(ann, ben, cy)


def test_two_who_cannot_reach_each_other_play_through_a_third_who_is_not_the_host(ann, ben, cy):
    seat_all(ann, ben, cy)
    mid_game(ann, ben, cy)
    ann.shun(cy)
    cy.shun(ann)
    finish(ann, ben, cy)


def test_a_killed_player_resumes_with_the_same_hand_and_so_do_all_at_once(ann, ben, cy):
    everyone = ann, ben, cy
    seat_all(*everyone)
    before = [(status["head"], status["hand"]) for status in mid_game(*everyone)]
    for killed in ((ben,), everyone):
        for computer in killed:
            computer.kill()
        if ann not in killed:
            wait_for_away(ann, ben)
            assert ann.status["phase"] == "paused"
        for computer in killed:
            computer.sit("resume")
        assert [(status["head"], status["hand"]) for status in at_a_choice(everyone)] == before
    finish(*everyone)


def test_the_others_finish_when_the_host_is_gone_for_good(ann, ben, cy):
    seat_all(ann, ben, cy)
    hands = [status["hand"] for status in mid_game(ann, ben, cy)[1:]]
    ann.lose_power()
    for computer in (ben, cy):
        wait_for_away(computer, ann)
        computer.fish("drop", "Ann")
    assert [status["hand"] for status in at_a_choice((ben, cy))] == hands
    assert "Ann" not in finish(ben, cy, dropped=["Ann"])["result"]["winners"]


def test_players_whose_addresses_all_change_find_each_other_again(ann, ben):
    seat_all(ann, ben)
    mid_game(ann, ben)
    ann.move_to("198.51.100.7")
    ben.move_to("198.51.100.8")
    finish(ann, ben)
    assert ben.status["address"].startswith("198.51.100.8:")


def test_a_laptop_that_sleeps_is_seen_as_away_and_rejoins_when_it_wakes(ann, ben):
    seat_all(ann, ben)
    mid_game(ann, ben)
    ben.cut_off()
    ben.signal(signal.SIGSTOP)
    wait_for_away(ann, ben)
    ben.firewall()
    ben.signal(signal.SIGCONT)
    wait_for_away(ann)
    finish(ann, ben)


def test_a_game_is_played_with_a_fifth_of_all_packets_lost(ann, ben, cy):
    for computer in (ann, ben, cy):
        computer.firewall("numgen random mod 5 == 0 drop")
    address = ann.sit("host", "--players", 3, "--rule", "hand=17", "--rule", "book=2")["address"]
    for guest in (ben, cy):
        until(
            lambda guest=guest: (
                not guest.fish("join", address, "--detach", "--name", guest.name, status=None).returncode
            )
        )
    finish(ann, ben, cy)


def test_a_partition_that_heals_forks_nothing(ann, ben, cy):
    seat_all(ann, ben, cy)
    mid_game(ann, ben, cy)
    cy.cut_off()
    wait_for_away(cy, ann, ben)
    wait_for_away(ann, cy)
    ann.fish("drop", "Cy")  # a vote that Ben never joins, and which lapses when Cy is back
    cy.firewall()
    finish(ann, ben, cy)
