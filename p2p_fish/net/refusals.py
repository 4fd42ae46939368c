"""The sentences for a refusal. Only a word crosses the wire, so no stranger's text poses as advice."""

from p2p_fish.actions import HOST, SOLO, TABLES
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.table.wire import VERSION


def refused(reason: str, host: str = "") -> FishError:
    match reason:
        case "full":
            text = Message("refused.full", "That table is full: ask its host to make room, or open your own.")
            return FishError(text, TABLES, HOST)
        case "seated":
            text = Message(
                "refused.seated",
                "You already have a seat at that table, but not one that this computer has kept: play on "
                "where you sat down, or ask the others to carry on without you, and then join again.",
            )
        case "kicked":
            text = Message(
                "refused.kicked",
                "{host} sent you away from the table: you can find another, or play the computer.",
                host=host,
            )
            return FishError(text, TABLES, SOLO)
        case "closed":
            text = Message("refused.closed", "{host} closed the table: you can find another.", host=host)
        case _:
            text = Message("refused.no-table", "No table is open at that address: look for another.")
    return FishError(text, TABLES)


def version_advice(version: int) -> Message:
    if version > VERSION:
        return Message("refused.newer", "That table runs a newer p2p-fish: upgrade it on this computer.")
    return Message("refused.older", "That table runs an older p2p-fish: ask its host to upgrade.")
