"""Returning to a seat that was kept."""

import contextlib
from dataclasses import replace

from p2p_fish.actions import HISTORY
from p2p_fish.errors import FishError
from p2p_fish.locale.messages import Message
from p2p_fish.net import limits
from p2p_fish.net.mesh.chat import Chat
from p2p_fish.net.room.tickets import offered_rules
from p2p_fish.node import game_files
from p2p_fish.node.arriving import coming_back
from p2p_fish.node.history import archive
from p2p_fish.node.node import Node
from p2p_fish.node.saved_room import SavedRoom, keep_room
from p2p_fish.node.stages.hosting import Hosting
from p2p_fish.node.stages.joining import Joining
from p2p_fish.node.stages.seated import Seated
from p2p_fish.store.database import StoreError
from p2p_fish.store.store import SavedRound, SavedTable, Ticket
from p2p_fish.table.charter import Charter
from p2p_fish.table.next_round.votes import read_note
from p2p_fish.table.wire import Malformed


async def resume_as_asked(node: Node) -> None:
    name, typed = node.profile.name, node.plan.target
    games = archive.games_in(node.store, name)
    meant = coming_back.matching(games, typed)
    if not meant:
        meant = coming_back.matching(archive.unsettled_in(node.store, name), typed)
        node.warn(
            FishError(
                Message(
                    "resume.unsettled",
                    "This game is over, but its ending may not have reached everyone: "
                    "stay until they are back.",
                )
            )
        )
    if not meant:
        raise FishError(Message("resume.ended", "That game has just ended."), HISTORY)
    others = coming_back.reminder(games, name, meant[0])
    if others:
        node.warn(others)
    try:
        await resume(node, meant[0].seat)
    except StoreError:
        raise
    except FishError as error:
        # A game that can't be resumed must not hide the rest.
        error.actions += others.actions if others else []
        raise


async def resume(node: Node, table: SavedTable | Ticket | SavedRoom) -> None:
    node.return_to(table.secret)
    game_files.load_again(node.store, table.secret)
    find_game = game_files.finder(node.store, table.secret, offers=True)
    if isinstance(table, SavedRoom):
        find_game(table.listing.game, table.listing.revision)
        _open_again(node, table)
        return
    if isinstance(table, Ticket):
        find_game(table.game, table.revision)
        guest = Joining(node, node.listen(node.plan.port), table).guest
        node.tell_kept_talk()
        guest.tick()
        await node.until(guest.answered.is_set, limits.FIRST_GRACE)
        return
    latest = node.store.latest_round(table)
    with contextlib.suppress(Malformed):  # sitting down reports a damaged store
        Charter.decode(latest.charter, find_game)
    if not table.solo:
        table.port = node.listen_again(table.port).port
    try:
        seated = Seated(node, table)
    except Malformed:
        raise node.store.damaged() from None
    session = seated.session
    if session.current.mine.has_left:
        node.store.close_table(table)
        raise FishError(
            Message("resume.left", "You had left that table, so there is no unfinished game there."), HISTORY
        )
    node.tell_kept_talk()
    if node.endpoint:
        seated.connect(Chat(node.identity, session.rounds.room, node.kept.talk, session.current.charter.talk))
        await node.until(lambda: session.caught_up, limits.HANDSHAKE)


def _open_again(node: Node, room: SavedRoom) -> None:
    was = room.listing
    node.plan = replace(
        node.plan,
        kind="host",
        players=was.seats or None,
        private=was.private,
        talk=was.talk,
        watchers=was.watchers,
    )
    Hosting(node, was.title, offered_rules(was), room).review()
    node.tell_kept_talk()


def turn_from_other_tables(node: Node) -> None:
    keep_room(node.store, None)
    for table in node.store.open_tables():
        # A seat that was killed after its game had ended was kept only in case of another round.
        latest = node.store.latest_round(table)
        if latest.result and not _has_agreed(table, latest, node.identity.public):
            node.store.close_table(table)
    if waiting := coming_back.reminder(
        archive.games_in(node.store, node.profile.name), node.profile.name, None
    ):
        node.warn(waiting)


def _has_agreed(table: SavedTable, latest: SavedRound, key: bytes) -> bool:
    """If so, the next round may have begun with us in it."""
    return any(
        note.agrees for note in map(read_note, table.notes) if (note.key, note.round) == (key, latest.id)
    )
