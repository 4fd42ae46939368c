"""The invitation to the web server's page as people see it: a QR code, an address and a short code."""

from typing import NamedTuple

from p2p_fish.client.printing import can_show
from p2p_fish.locale.messages import Message

MARGIN = 4  # modules, as the QR standard asks
_HALF_BLOCKS = "█▀▄ "  # by which of two rows are dark; the light parts are drawn, as on a dark terminal
PRIVACY = Message(
    "web.privacy", "The computer that serves the page knows the cards of everyone who plays through it."
)


class Invitation(NamedTuple):
    url: str  # what the QR code holds
    address: str  # to type in a browser
    code: str  # to type there


def qr_rows(url: str) -> list[list[bool]]:
    """Return the QR code with its margin. True is dark."""
    import segno

    return [[bool(dark) for dark in row] for row in segno.make_qr(url).matrix_iter(border=MARGIN)]


def qr_lines(url: str) -> list[str]:
    """Return the QR code in half blocks, to be shown light on dark. Empty if the terminal has none."""
    if not can_show(_HALF_BLOCKS):
        return []
    rows = qr_rows(url)
    rows.append([True] * len(rows))
    return [
        "".join(_HALF_BLOCKS[2 * upper + lower] for upper, lower in zip(*rows[top : top + 2], strict=True))
        for top in range(0, len(rows) - 1, 2)
    ]


def how_to_scan(invitation: Invitation) -> str:
    return Message("web.scan", "Scan the QR code, or open {url}", url=invitation.url)


def how_to_type(invitation: Invitation) -> str:
    return Message(
        "web.type",
        "With no camera, open {address} and type the code {code}.",
        address=invitation.address,
        code=invitation.code,
    )


def invitation_lines(invitation: Invitation) -> list[str]:
    return [PRIVACY, how_to_scan(invitation), *qr_lines(invitation.url), how_to_type(invitation)]
