"""What a player's machine has to show to watchers."""

from p2p_fish.net.link.frames import ListedPlayer
from p2p_fish.net.room.guest import Guest
from p2p_fish.net.room.lobby import Lobby
from p2p_fish.net.watch.feed import Show
from p2p_fish.node.seated.life import RoundState
from p2p_fish.node.seated.session import Session


def show_of(side: Session | Lobby | Guest | None) -> Show | None:
    if isinstance(side, Lobby):
        return Show(side.offer(), side.players, side.players[0].key, side.chat)
    if isinstance(side, Guest):
        return Show(None, side.players, side.ticket.host, side.chat) if side.chat else None
    if not side or not side.mesh or not (offer := side.mesh.offer()):
        return None
    side.save()
    negotiation = side.evening.negotiation
    players = tuple(ListedPlayer(each.name, each.key, each.level) for each in negotiation.terms.players())
    keys = [each.key for each in players]
    book = side.mesh.book.signed
    return Show(
        offer,
        players,
        negotiation.host or b"",
        side.mesh.chat,
        side.current.mine.log.chain,
        tuple(key for key in side.current.charter.keys if key in side.presence.away),
        side.state is RoundState.PAUSED,
        tuple(book[key] for key in keys if key in book),
    )
