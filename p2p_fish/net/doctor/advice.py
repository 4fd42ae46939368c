"""What `doctor` tells people to do, for each kind of trouble and each operating system."""

from typing import Literal

Trouble = Literal[
    "no network", "only ipv6", "virtual", "no router", "firewall", "blocked", "nat",
    "port busy", "no multicast", "no tables", "no answer",
]  # fmt: skip

# A refusal by macOS stops links as well as discovery, and shows only as "no route to host".
LOCAL_NETWORK = (
    "macOS may be keeping your terminal off the local network: play in Apple's Terminal, or allow yours in "
    "System Settings > Privacy & Security > Local Network."
)

_BY_ADDRESS = "Or try `p2p-fish join HOST:PORT`, with the address on the host's screen."
_NAT = "A host in WSL 2, a container or a virtual machine, or behind a second router, is hidden by NAT."

_EVERYWHERE: dict[Trouble, str] = {
    "no network": "Connect to the same Wi-Fi or cable as the other players. `p2p-fish solo` needs neither.",
    "only ipv6": "Use another Wi-Fi or a phone's hotspot, or switch on IPv4 in the router.",
    "virtual": "Connect to the same Wi-Fi or cable as the other players. On a shared VPN, join by address.",
    "no router": "That will do for a cable between two computers. Otherwise, connect to the network again.",
    "firewall": "A player who only joins needs no change: it is enough that the host can be reached.",
    "blocked": (
        "Windows does that for good if its first question is cancelled, or if you aren't an administrator.\n"
        "As one, run `wf.msc`, and under Inbound Rules delete Python's rules with a red sign. Then host\n"
        "again, and choose Allow. Without one, let another player host: joining by address needs no rule."
    ),
    "nat": (
        "Let another player host, and use `p2p-fish join HOST:PORT`. To host, run p2p-fish outside it, or\n"
        "give it the real network: networkingMode=mirrored in WSL's .wslconfig, a bridged adapter for a\n"
        "virtual machine, or --network host for a container."
    ),
    "port busy": f"Close that program. {_BY_ADDRESS}",
    "no multicast": f"Turn off any VPN, and let UDP port 5353 through the firewall.\n{_BY_ADDRESS}",
    "no tables": (
        "If one is open, see that both computers are on the same network. Guest Wi-Fi often hides tables:\n"
        f"use `p2p-fish join HOST:PORT`, with the address on the host's screen, or a phone's hotspot.\n{_NAT}"
    ),
    "no answer": (
        "Its host has gone, or has a firewall in the way: run `p2p-fish doctor` there, or let another\n"
        f"player host. Guest Wi-Fi may also keep computers apart: try a phone's hotspot.\n{_NAT}"
    ),
}

_WINDOWS_NETWORK = "Look in Settings > Network & internet."
_WINDOWS_FIREWALL = (
    "In Settings > Network & internet, make this network Private. In Windows Security > Firewall & network\n"
    "protection > Allow an app through firewall, allow Python on private networks. That takes an\n"
    "administrator. If Windows' first question was cancelled, also delete Python's block rules in `wf.msc`."
)
_WINDOWS: dict[Trouble, str] = {
    "no network": _WINDOWS_NETWORK,
    "no router": _WINDOWS_NETWORK,
    "firewall": _WINDOWS_FIREWALL,
    "no multicast": _WINDOWS_FIREWALL,
    "port busy": "`netstat -ano -p udp` shows the number of its process, and Task Manager its name.",
}

_MAC_NETWORK = "Look in System Settings > Network."
_MAC_PRIVACY = (
    "From macOS 15, a terminal such as iTerm or VS Code's must be allowed in System Settings > Privacy &\n"
    "Security > Local Network, or joining by address fails too. Apple's Terminal is always allowed, and\n"
    "isn't in that list, but keep its window open."
)
_MAC: dict[Trouble, str] = {
    "no network": _MAC_NETWORK,
    "no router": _MAC_NETWORK,
    "firewall": "In System Settings > Network > Firewall > Options, allow incoming connections for Python.",
    "no multicast": _MAC_PRIVACY,
    "no tables": _MAC_PRIVACY,
    "no answer": _MAC_PRIVACY,
    "port busy": "`sudo lsof -nP -iUDP:5353` shows which it is. Leave mDNSResponder running.",
}

_LINUX_NETWORK = "`ip address` shows which interfaces are up."
_LINUX: dict[Trouble, str] = {
    "no network": _LINUX_NETWORK,
    "no router": _LINUX_NETWORK,
    "firewall": (
        "To host, use `p2p-fish host --port 7352`, and open that port and the one for discovery:\n"
        "with ufw, `sudo ufw allow 7352/tcp` and `sudo ufw allow 5353/udp`;\n"
        "with firewalld, `sudo firewall-cmd --add-port=7352/tcp --add-service=mdns`."
    ),
    "no multicast": "`sudo ufw allow 5353/udp` or `sudo firewall-cmd --add-service=mdns` opens the port.",
    "port busy": (
        "`sudo ss -ulpn sport = :5353` shows which it is. For Avahi, set disallow-other-stacks=no\n"
        "in /etc/avahi/avahi-daemon.conf, and restart it."
    ),
}


def advice(trouble: Trouble, platform: str) -> str:
    """`platform` is a value of `sys.platform`."""
    here = {"win32": _WINDOWS, "darwin": _MAC, "linux": _LINUX}.get(platform, {}).get(trouble)
    return f"{_EVERYWHERE[trouble]}\n{here}" if here else _EVERYWHERE[trouble]
