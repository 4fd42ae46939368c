"""`doctor` names each trouble, and what to do on this operating system."""

import errno
import socket
import typing

import pytest

from p2p_fish.errors import FishError
from p2p_fish.net import addresses, limits
from p2p_fish.net.discovery import mdns
from p2p_fish.net.discovery.announcement import Announcement
from p2p_fish.net.doctor import doctor
from p2p_fish.net.doctor.advice import Trouble, advice
from p2p_fish.net.tasks import run_quietly
from tests.node.players import PATIENCE, eventually

HERE = "127.0.0.1"


def problems(findings):
    return [each for each in findings if not each.ok]


@pytest.mark.slow
def test_a_healthy_computer_has_no_problem_and_sees_the_open_table(room, monkeypatch):
    monkeypatch.setattr(doctor, "_LISTEN_AT_MOST_SECONDS", PATIENCE)
    monkeypatch.setattr(limits, "PROBE", PATIENCE)
    ann = room.host()
    seen = f'"{room.title}" answers at {ann.address}.'
    findings = eventually(lambda: (found := doctor.examine(HERE))[-1].what == seen and found)
    assert not problems(findings)
    assert all(any(word in each.what for each in findings) for word in ("TCP", "5353", "Multicast"))


@pytest.mark.parametrize(
    ("up", "chosen", "trouble"),
    [
        ({}, None, "on no network"),
        ({"eth0": "fe80::1"}, None, "on no network"),
        ({"eth0": "2001:db8::1", "docker0": "192.0.2.9"}, None, "IPv4 is needed"),
        ({"eth0": "2001:db8::1", "clat": "192.0.0.2"}, None, "IPv4 is needed"),
        ({"tun0": "192.0.2.9"}, None, "Only a VPN"),
        ({"eth0": "169.254.3.4", "docker0": "192.0.2.9"}, None, "No router"),
        ({"eth0": "192.0.2.5"}, "192.0.2.6", "has no working address 192.0.2.6"),
        ({"eth0": "192.0.2.5", "tun0": "192.0.2.9"}, None, None),
    ],
)
def test_interfaces_are_judged(monkeypatch, up, chosen, trouble):
    monkeypatch.setattr(addresses, "_working_addresses", lambda: list(up.items()))
    finding, _ = doctor._interfaces(chosen)
    assert finding.ok if trouble is None else (not finding.ok and trouble in finding.what and finding.advice)


@pytest.mark.parametrize(
    ("number", "trouble"), [(errno.EADDRINUSE, "5353"), (errno.ENOPROTOOPT, "Multicast")]
)
@pytest.mark.parametrize(
    ("platform", "tool"), [("linux", "sudo"), ("win32", "Task Manager|Windows Security")]
)
def test_mdns_that_cannot_start_is_explained_for_this_system(monkeypatch, number, trouble, platform, tool):
    def fails(**_):
        raise OSError(number, "no")

    monkeypatch.setattr(mdns, "AsyncZeroconf", fails)
    monkeypatch.setattr(doctor, "sys", type("sys", (), {"platform": platform}))
    [problem] = problems(doctor.examine(HERE))
    assert trouble in problem.what and "HOST:PORT" in problem.advice
    assert any(word in problem.advice for word in tool.split("|"))


def test_an_announcement_that_is_lost_is_a_problem(monkeypatch):
    async def lost(self, record):
        pass

    monkeypatch.setattr(mdns.Discovery, "advertise", lost)
    for name in ("_LISTEN_AT_LEAST_SECONDS", "_LISTEN_AT_MOST_SECONDS"):
        monkeypatch.setattr(doctor, name, 0.05)
    [problem] = problems(doctor.examine(HERE))
    assert "Multicast is blocked" in problem.what


def test_a_table_that_is_announced_but_does_not_answer_points_to_its_hosts_firewall():
    with socket.socket() as closed:
        closed.bind((HERE, 0))
        record = Announcement((HERE,), closed.getsockname()[1], bytes(32), True, "Den")
        [finding] = run_quietly(doctor._tables(HERE, [record]))
    assert not finding.ok and "Den" in finding.what and "firewall" in finding.advice


def test_a_bad_interface_is_refused():
    with pytest.raises(FishError, match="not an IPv4 address"):
        doctor.examine("wifi")


def test_every_trouble_has_advice_and_the_firewall_has_its_own_for_each_system():
    systems = ("win32", "darwin", "linux", "freebsd14")
    assert all(advice(trouble, system) for trouble in typing.get_args(Trouble) for system in systems)
    assert len({advice("firewall", system) for system in systems}) == len(systems)
