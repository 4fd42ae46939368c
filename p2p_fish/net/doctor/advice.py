"""What `doctor` tells people to do, for each kind of trouble and each operating system."""

from typing import Literal

from p2p_fish.locale.messages import Message, joined

Trouble = Literal[
    "no network", "only ipv6", "virtual", "no router", "firewall", "blocked", "nat",
    "port busy", "no multicast", "no tables", "no answer",
]  # fmt: skip

# A refusal by macOS stops links as well as discovery, and shows only as "no route to host".
LOCAL_NETWORK = Message(
    "advice.local-network",
    "macOS may be keeping your terminal off the local network: play in Apple's Terminal, or allow yours in "
    "System Settings > Privacy & Security > Local Network.",
)

_SAME_NETWORK = Message("advice.same-network", "Connect to the same Wi-Fi or cable as the other players.")
_BY_ADDRESS = Message("advice.by-address", "Or join by the address on the host's screen, as HOST:PORT.")
_NAT = Message(
    "advice.nat-hides",
    "A host in WSL 2, a container or a virtual machine, or behind a second router, is hidden by NAT.",
)
_OWN_NETWORK = Message(
    "advice.own-network",
    "Any home router will do, even with no internet, and so will a hotspot made by a laptop or an Android "
    "phone. An iPhone's hotspot gives no IPv4 address on some mobile networks.",
)

_EVERYWHERE: dict[Trouble, list[str]] = {
    "no network": [_SAME_NETWORK, Message("advice.solo", "A game against the computer needs no network.")],
    "only ipv6": [
        Message("advice.ipv4", "Switch on IPv4 in the router, or use another Wi-Fi."),
        _OWN_NETWORK,
    ],
    "virtual": [_SAME_NETWORK, Message("advice.vpn", "On a shared VPN, join by address.")],
    "no router": [
        Message(
            "advice.no-router",
            "That will do for a cable between two computers. Otherwise, connect to the network again.",
        )
    ],
    "firewall": [
        Message(
            "advice.firewall",
            "A player who only joins needs no change: it is enough that the host can be reached.",
        )
    ],
    "blocked": [
        Message(
            "advice.blocked",
            "Windows does that for good if its first question is cancelled, or if you aren't an "
            "administrator. As one, run `wf.msc`, and under Inbound Rules delete Python's rules with a red "
            "sign. Then host again, and choose Allow. Without one, let another player host: joining by "
            "address needs no rule.",
        )
    ],
    "nat": [
        Message(
            "advice.nat",
            "To host, run p2p-fish outside it, or give it the real network: networkingMode=mirrored in WSL's "
            ".wslconfig, a bridged adapter for a virtual machine, or --network host for a container.",
        )
    ],
    "port busy": [Message("advice.port-busy", "Close that program."), _BY_ADDRESS],
    "no multicast": [
        Message("advice.multicast", "Turn off any VPN, and let UDP port 5353 through the firewall."),
        _BY_ADDRESS,
    ],
    "no tables": [
        Message(
            "advice.no-tables",
            "If one is open, see that both computers are on the same network. Guest Wi-Fi often hides "
            "tables: join by the address on the host's screen, or use another network.",
        ),
        _OWN_NETWORK,
        _NAT,
    ],
    "no answer": [
        Message(
            "advice.no-answer",
            "Its host has gone, or has a firewall in the way: make this check there too, or let another "
            "player host. Guest Wi-Fi may also keep computers apart: try another network.",
        ),
        _OWN_NETWORK,
        _NAT,
    ],
}

_WINDOWS_NETWORK = Message("advice.windows-network", "Look in Settings > Network & internet.")
_WINDOWS_FIREWALL = Message(
    "advice.windows-firewall",
    "In Settings > Network & internet, make this network Private. In Windows Security > Firewall & network "
    "protection > Allow an app through firewall, allow Python on private networks. That takes an "
    "administrator. If Windows' first question was cancelled, also delete Python's block rules in `wf.msc`.",
)
_WINDOWS: dict[Trouble, str] = {
    "no network": _WINDOWS_NETWORK,
    "no router": _WINDOWS_NETWORK,
    "firewall": _WINDOWS_FIREWALL,
    "no multicast": _WINDOWS_FIREWALL,
    "port busy": Message(
        "advice.windows-port",
        "`netstat -ano -p udp` shows the number of its process, and Task Manager its name.",
    ),
}

_MAC_NETWORK = Message("advice.mac-network", "Look in System Settings > Network.")
_MAC_PRIVACY = Message(
    "advice.mac-privacy",
    "From macOS 15, a terminal such as iTerm or VS Code's must be allowed in System Settings > Privacy & "
    "Security > Local Network, or joining by address fails too. Apple's Terminal is always allowed, and "
    "isn't in that list, but keep its window open.",
)
_MAC: dict[Trouble, str] = {
    "no network": _MAC_NETWORK,
    "no router": _MAC_NETWORK,
    "firewall": Message(
        "advice.mac-firewall",
        "In System Settings > Network > Firewall > Options, allow incoming connections for Python.",
    ),
    "no multicast": _MAC_PRIVACY,
    "no tables": _MAC_PRIVACY,
    "no answer": _MAC_PRIVACY,
    "port busy": Message(
        "advice.mac-port", "`sudo lsof -nP -iUDP:5353` shows which it is. Leave mDNSResponder running."
    ),
}

_LINUX_NETWORK = Message("advice.linux-network", "`ip address` shows which interfaces are up.")
_LINUX: dict[Trouble, str] = {
    "no network": _LINUX_NETWORK,
    "no router": _LINUX_NETWORK,
    "firewall": Message(
        "advice.linux-firewall",
        "Host with --port 7352, and open that port and the one for discovery: "
        "with ufw, `sudo ufw allow 7352/tcp` and `sudo ufw allow 5353/udp`; "
        "with firewalld, `sudo firewall-cmd --add-port=7352/tcp --add-service=mdns`.",
    ),
    "no multicast": Message(
        "advice.linux-multicast",
        "`sudo ufw allow 5353/udp` or `sudo firewall-cmd --add-service=mdns` opens the port.",
    ),
    "port busy": Message(
        "advice.linux-port",
        "`sudo ss -ulpn sport = :5353` shows which it is. For Avahi, set disallow-other-stacks=no "
        "in /etc/avahi/avahi-daemon.conf, and restart it.",
    ),
}


def advice(trouble: Trouble, platform: str) -> str:
    """Return a paragraph, and perhaps another for the system, which is a value of `sys.platform`."""
    here = {"win32": _WINDOWS, "darwin": _MAC, "linux": _LINUX}.get(platform, {}).get(trouble)
    return joined([joined(_EVERYWHERE[trouble]), here], "\n")
