"""What a face needs to serve on this computer's network: its addresses, a port, and limits on strangers."""

from p2p_fish.net.addresses import Address, chosen_interface, local_hosts, no_network, parse_address
from p2p_fish.net.doctor.obstacles import obstacles
from p2p_fish.net.endpoint import PortTaken, listen
from p2p_fish.net.limits import Allowance, Rate
from p2p_fish.net.link.packets import keep_packets_small
from p2p_fish.net.tasks import run_quietly

__all__ = [
    "Address",
    "Allowance",
    "PortTaken",
    "Rate",
    "chosen_interface",
    "keep_packets_small",
    "listen",
    "local_hosts",
    "no_network",
    "obstacles",
    "parse_address",
    "run_quietly",
]
