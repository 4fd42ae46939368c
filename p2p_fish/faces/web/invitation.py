"""The invitation as people see it: a QR code, an address and a short code."""

from typing import NamedTuple

from p2p_fish.client.printing import can_show
from p2p_fish.view.status import Status

_MARGIN = 2
_HALF_BLOCKS = "█▀▄ "  # by which of two rows are dark; the light parts are drawn, as on a dark terminal
PRIVACY = (
    "The computer that serves the page knows the cards of everyone who plays through it, "
    "and others on this network could read what the page is sent."
)


class Invitation(NamedTuple):
    url: str  # what the QR code holds
    address: str  # to type in a browser
    code: str | None  # to type there; None after too many wrong guesses


def joining_address(status: Status) -> str | None:
    """Return the HOST:PORT at which a newcomer finds this seat's table, if there is one."""
    return status["join_command"].split()[-1] if status["join_command"] else None


def qr_rows(url: str) -> list[list[bool]]:
    """Return the QR code with its margin. True is dark."""
    import segno

    return [[bool(dark) for dark in row] for row in segno.make_qr(url).matrix_iter(border=_MARGIN)]


def qr_svg(url: str) -> bytes:
    import io

    import segno

    drawing = io.BytesIO()
    segno.make_qr(url).save(drawing, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return drawing.getvalue()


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
    return f"Scan the QR code, or open {invitation.url}"


def how_to_type(invitation: Invitation) -> str:
    if invitation.code is None:
        return "Too many wrong codes were tried: `p2p-fish web --new-invitation` makes a new one."
    return f"With no camera, open {invitation.address} and type the code {invitation.code}."


def invitation_lines(invitation: Invitation) -> list[str]:
    return [PRIVACY, how_to_scan(invitation), *qr_lines(invitation.url), how_to_type(invitation)]
