"""What a seat keeps besides its rounds, so that after a crash or a restart all is as it was."""

import msgspec

from p2p_fish.net.mesh.chat import Line
from p2p_fish.store.store import Store


class SeatState(msgspec.Struct, omit_defaults=True):
    autoplay: str | None = None  # the level at which the computer plays the person's seat
    goes_along: bool = False  # it also agrees to play again when someone else does
    covered: bool = False  # that was the others' wish, and ends at the person's next tap
    hands_on: bool = False
    talk: list[Line] = []
    rules: dict[str, dict[str, str]] = {}  # the house rules that the table last had for each earlier game


def stored_state(store: Store, secret: bytes) -> SeatState:
    try:
        return (
            msgspec.msgpack.decode(data, type=SeatState)
            if (data := store.seat_state(secret))
            else SeatState()
        )
    except msgspec.DecodeError:
        raise store.damaged() from None


def keep_state(store: Store, secret: bytes, state: SeatState) -> None:
    data = b"" if state == SeatState() else msgspec.msgpack.encode(state)
    if data != store.seat_state(secret):
        store.keep_seat_state(secret, data)
