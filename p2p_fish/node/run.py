"""A seat from its first moment to its last, on the event loop that it is given."""

from collections.abc import Callable
from dataclasses import replace

from p2p_fish.bots.levels import read_level
from p2p_fish.errors import FishError
from p2p_fish.node import crash
from p2p_fish.node.arriving.take_seat import check, take_profile, take_seat
from p2p_fish.node.attending import keep_attending
from p2p_fish.node.control.channel import SeatFile
from p2p_fish.node.control.server import Server
from p2p_fish.node.node import Node
from p2p_fish.view.plan import Plan


async def live(
    plan: Plan, detached: bool, born: Callable[[Node], None], seated: Callable[[SeatFile], None]
) -> FishError | None:
    """Run a seat, and return why it ended if that wasn't by choice. Ending the node from `born` ends this."""
    profile = None
    try:
        plan = replace(plan, level=read_level(plan.level), auto=plan.auto and read_level(plan.auto))
        check(plan)
        profile = take_profile(plan)
        node = Node(plan, profile, detached)
    except Exception as error:
        if profile:
            profile.close()
        return crash.explain(error, profile.folder if profile else None)
    server = Server(node)

    async def sit_down() -> None:
        await take_seat(node)
        if not node.ending.is_set():
            node.tasks.spawn(keep_attending(node))
            seated(await server.open())

    try:
        born(node)
        node.tasks.spawn(sit_down())
        await node.ending.wait()
        await node.close()
    finally:
        server.stop_listening()
        profile.close()
    await server.close()
    return node.failure
