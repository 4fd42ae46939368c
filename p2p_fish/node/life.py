"""A seat from its first moment to its last, on the event loop that it is given."""

from collections.abc import Callable

from p2p_fish.errors import FishError
from p2p_fish.node import crash, opening
from p2p_fish.node.control import SeatFile
from p2p_fish.node.node import Node
from p2p_fish.node.plan import Plan
from p2p_fish.node.server import Server


async def live(
    plan: Plan, detached: bool, born: Callable[[Node], None], seated: Callable[[SeatFile], None]
) -> FishError | None:
    """Run a seat, and return why it ended if that wasn't by choice. Ending the node from `born` ends this."""
    profile = None
    try:
        opening.check(plan)
        profile = opening.take_profile(plan)
        node = Node(plan, profile, detached)
    except Exception as error:
        if profile:
            profile.close()
        return crash.explain(error, profile.folder if profile else None)
    server = Server(node)

    async def take_seat() -> None:
        await opening.take_seat(node)
        if not node.ending.is_set():
            seated(await server.open())

    try:
        born(node)
        node.tasks.spawn(take_seat())
        await node.ending.wait()
        await node.close()
    finally:
        server.stop_listening()
        profile.close()
    await server.close()
    return node.failure
